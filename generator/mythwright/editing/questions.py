"""What `review` asks the game master, and the line of world.yaml that each answer becomes."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from mythwright.content.audience import PLAYERS
from mythwright.content.files.find import read_bytes
from mythwright.content.markdown.callouts import CALLOUT_LINE, STANDARD_TYPES
from mythwright.content.secrets.doubts import doubts
from mythwright.content.secrets.labels import CALLOUT, bare, is_listed, judge
from mythwright.content.secrets.rows import UNLISTED
from mythwright.loading import Loaded
from mythwright.problems import Spot
from mythwright.text import counted, shortened

_SAMPLES = 3
_FAMILIAR_CALLOUTS = {*STANDARD_TYPES, "infobox", "metadata", "column", "cards"}


class Answer(NamedTuple):
    """A word to add to the list at `keys`, or the value to give it."""

    keys: tuple[str, ...]
    word: str
    is_listed: bool = True


class Question(NamedTuple):
    sort: str  # "doubt", "property" or "callout"
    subject: str
    where: str
    samples: list[str]
    to_show: Answer
    to_hide: Answer


def questions(loaded: Loaded) -> list[Question]:
    about_doubts = list(_about_doubts(loaded))
    about_queries = _about_queries(loaded, {bare(question.to_show.word) for question in about_doubts})
    return [*about_doubts, *about_queries, *_about_properties(loaded), *_about_callouts(loaded)]


def _about_doubts(loaded: Loaded) -> Iterator[Question]:
    for doubt in doubts(loaded.withheld, loaded.attachment_sizes):
        samples = [
            f"{use.spot.file}: {_words_at(loaded, use.spot) if use.sort != 'page' else use.secret.reason}"
            for use in doubt.uses[:_SAMPLES]
        ]
        if doubt.is_about_publishing:
            answers = Answer(("publish",), "all", False), Answer(("publish",), "marked", False)
            yield Question("doubt", "Notes that do not say `publish: true`", doubt.amount, samples, *answers)
        else:
            answers = Answer(("public",), doubt.label), Answer(("secret", doubt.secret.setting), doubt.label)
            yield Question("doubt", f"“{doubt.label}”", doubt.amount, samples, *answers)


def _about_queries(loaded: Loaded, asked: set[str]) -> Iterator[Question]:
    """One answer under `public` settles a label wherever it stands, so each is asked about once."""
    for secret, spots in loaded.answers(PLAYERS).labels.items():
        if secret.is_doubtful and bare(secret.label) not in asked:
            asked.add(bare(secret.label))
            label, places = secret.label.replace("*", "").strip(), list(dict.fromkeys(spots))
            samples = [f"{spot.file}: {_words_at(loaded, spot)}" for spot in places[:_SAMPLES]]
            where = f"a column or view of {counted(len(places), 'query', 'queries')}"
            answers = Answer(("public",), label), Answer(("secret", secret.setting), label)
            yield Question("doubt", f"“{label}”", where, samples, *answers)


def _words_at(loaded: Loaded, spot: Spot) -> str:
    if spot.file not in loaded.sources.on_disk:
        return "an attachment"
    lines = read_bytes(loaded.sources.on_disk[spot.file]).decode(errors="replace").splitlines()
    return shortened(" ".join(" ".join(lines[spot.line - 1 : spot.line + 2]).split()), 80)


def _about_properties(loaded: Loaded) -> Iterator[Question]:
    uses: dict[str, list[Spot]] = {}
    for one in loaded.withheld:
        if one.secret.setting == UNLISTED:
            uses.setdefault(one.secret.label, []).append(one.spot)
    for key, spots in sorted(uses.items(), key=lambda pair: -len(pair[1])):
        rows = (row for spot in spots for row in loaded.campaign.entries[spot.file].details if row.line == spot.line)
        values = Counter(row.value.plain_text() for row in rows if row.secret and row.secret.label == key)
        samples = [shortened(value, 60) for value, _ in values.most_common(_SAMPLES)]
        answers = Answer(("show",), key), Answer(("secret", "fields"), key)
        yield Question("property", f"The property `{key}`", counted(len(spots), "page"), samples, *answers)
    for key in sorted(loaded.answers(PLAYERS).unlisted - uses.keys()):  # these are in no infobox
        answers = Answer(("show",), key), Answer(("secret", "fields"), key)
        yield Question("property", f"The property `{key}`", "read by a query", [], *answers)


def _about_callouts(loaded: Loaded) -> Iterator[Question]:
    """A box is often folded so that a player at the table does not read it."""
    words = loaded.campaign.settings.secret
    uses: dict[str, list[str]] = {}
    for entry in loaded.players.campaign.entries.values():
        if "<details" not in entry.writing.public.html or entry.id not in loaded.sources.on_disk:
            continue
        text = read_bytes(loaded.sources.on_disk[entry.id]).decode(errors="replace")
        for found in CALLOUT_LINE.finditer(text):
            sort = found[1].partition("|")[0].strip().lower()
            is_settled = is_listed(sort, words.public) or judge(sort, CALLOUT, words)
            if sort and found[2] == "-" and sort not in _FAMILIAR_CALLOUTS and not is_settled:
                opening = re.sub(r"[>\s]+", " ", text[found.start(3) : found.start(3) + 200]).strip()
                uses.setdefault(sort, []).append(f"{entry.id}: {shortened(opening, 60)}")
    for sort, samples in uses.items():
        answers = Answer(("public",), sort), Answer(("secret", "callouts"), sort)
        where = f"{counted(len(samples), 'box', 'boxes')}, shown until you say otherwise"
        yield Question("callout", f"The folded callout [!{sort}]", where, samples[:_SAMPLES], *answers)
