"""`mythwright secrets`: all that is withheld, and each fact on which the two editions differ."""

from collections.abc import Iterator

from mythwright.content.linking.links import Linker
from mythwright.content.model import LINK, Entry
from mythwright.content.secrets.withheld import SORTS, Withheld
from mythwright.loading import Loaded
from mythwright.reports.differences import StateVoice
from mythwright.reports.terminal import heading, printable
from mythwright.reports.withheld import tally
from mythwright.text import listed


def listing(loaded: Loaded) -> Iterator[str]:
    secrets = loaded.withheld
    groups = {f"{sort.title()}s": [_line(one) for one in secrets if one.sort == sort] for sort in SORTS}
    groups["Folders that are skipped"] = [f"{folder}: {reason}" for folder, reason in loaded.sources.skipped]
    groups["Public links to secret pages (players see the link's words, as plain text)"] = list(
        _links_to_secrets(loaded)
    )
    voice = StateVoice(loaded.players.final_state(), loaded.whole.final_state())
    groups["Facts that differ, from the players' world to the whole of it"] = voice.sentences()
    for title, lines in groups.items():
        if lines:
            yield from (heading(title), *(printable(f"  {line}") for line in lines), "")
    yield f"Withheld from the players: {tally(loaded)}. The source files hide nothing from whoever can read them."


def _line(one: Withheld) -> str:
    reason = one.secret.reason + " (doubtful)" * one.secret.is_doubtful
    reason += f" (known by {listed(one.secret.known_by)})" if one.secret.known_by else ""
    return ": ".join(filter(None, (str(one.spot) if one.spot.line else one.spot.file, one.name, reason)))


def _links_to_secrets(loaded: Loaded) -> Iterator[str]:
    linker, public = Linker(loaded.campaign), loaded.players.campaign.entries
    for entry in public.values():
        links = (link for prose in entry.proses() for link in prose.links if link.kind == LINK)
        for target in dict.fromkeys(link.target for link in links):
            found = linker.find(target, entry)
            if isinstance(found, Entry) and found.id not in public:
                yield f"{entry.id}: {target}"
