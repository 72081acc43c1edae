"""What is withheld only because it looks secret, gathered by label, with the line of world.yaml that settles it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mythwright.content.audience import Secret
from mythwright.content.campaign import Campaign
from mythwright.content.fields.yaml_errors import quoted
from mythwright.content.model import Entry
from mythwright.content.secrets.labels import SECRET_LISTS, bare, is_listed, parts_of
from mythwright.content.secrets.withheld import Withheld, marks_within
from mythwright.problems import Problem, Spot
from mythwright.text import counted, fold, listed, nearest


class Doubt(NamedTuple):
    secret: Secret
    uses: list[Withheld]

    @property
    def label(self) -> str:
        """As world.yaml lists it, where `*` would be a glob."""
        return self.secret.label if self.secret.setting == "folders" else self.secret.label.replace("*", "").strip()

    @property
    def amount(self) -> str:
        sorts = [use.sort for use in self.uses]
        return listed(counted(sorts.count(sort), sort) for sort in dict.fromkeys(sorts))

    @property
    def is_about_publishing(self) -> bool:
        return self.secret.setting == "publish"


def doubts(withheld: Iterable[Withheld], attachments: Iterable[str]) -> list[Doubt]:
    """`attachments` are those in use: the others are published in no case."""
    used = set(attachments)
    by_label: dict[str, Doubt] = {}
    for one in withheld:
        if one.secret.is_doubtful and (one.sort != "attachment" or one.spot.file in used):
            by_label.setdefault(bare(one.secret.label), Doubt(one.secret, [])).uses.append(one)
    return list(by_label.values())


def warning_of(doubt: Doubt) -> Problem:
    if doubt.is_about_publishing:
        message = (
            f"Some notes say `publish`, `dg-publish` or `share`, so those that do not are withheld: {doubt.amount}."
        )
        fix = "in world.yaml, write `publish: marked` if that is right, or `publish: all`."
    else:
        message = f"“{doubt.label}” looks meant for the game master, so the players do not see it: {doubt.amount}."
        own = quoted(doubt.label)
        fix = f"in world.yaml, write `public: [{own}]` to show it, or `secret: {{{doubt.secret.setting}: [{own}]}}`."
    spot = doubt.uses[0].spot._replace(line=max(doubt.uses[0].spot.line, 1))
    return Problem(
        "doubtful-secret", spot, message, f"{fix} `mythwright review` does it for you.", "warning", subject=doubt.label
    )


def doubtful_labels(entries: Iterable[Entry]) -> dict[str, set[str]]:
    """By file, folded as names are."""
    found: dict[str, set[str]] = {}
    for entry in entries:
        if entry.writing.passages or entry.passages or entry.details or entry.events:
            for _, _, secret in marks_within(entry):
                if secret.is_doubtful:
                    found.setdefault(entry.id, set()).add(fold(secret.label.strip("[]*_:. ")))
    return found


def public_names(campaign: Campaign) -> set[str]:
    public = (entry for entry in campaign.entries.values() if not entry.secret or entry.id in campaign.reveals)
    return {fold(name) for entry in public for name in (entry.name, entry.stem)}


def unmatched_words(campaign: Campaign, in_queries: Iterable[Secret]) -> Iterator[Problem]:
    """A misspelt word under `secret:` hides nothing, and nothing else would show it."""
    words = campaign.settings.secret
    if not any(getattr(words, setting) for setting in SECRET_LISTS):
        return
    entries = (campaign.world, *campaign.entries.values())
    folders = {entry.folder for entry in entries} | {file.path.rpartition("/")[0] for file in campaign.attachments}
    tags = {tag for entry in entries for tag in (*entry.tags, *entry.writing.prose.tags)}
    in_use = {
        "folders": {own for folder in folders for part, paths in parts_of(folder) for own in (part, *paths)},
        "tags": {own for tag in tags for part, paths in parts_of(tag) for own in (part, *paths)},
        "keys": {
            key for entry in entries for keys in (entry.lines, *(one.lines for one in entry.events)) for key in keys
        },
    }
    in_use["labels"] = set().union(*in_use.values())
    marks = {secret.label for entry in entries for _, _, secret in marks_within(entry)}
    marks |= {holder.secret.label for holder in (*entries, *campaign.attachments) if holder.secret}  # type: ignore[attr-defined]
    marks |= {secret.label for secret in in_queries}
    marks |= {own.key for entry in entries for own in entry.properties if own.secret}
    for setting in SECRET_LISTS:
        labels = marks | in_use.get(setting, set())
        for word in getattr(words, setting):
            if not any(is_listed(label, [word], loosely=True) for label in labels) and not _is_listing(word, words):
                guess = nearest(word, in_use.get(setting) or _headings(entries), 0.7)
                yield unmatched(word, "secret", campaign.world.at("secret"), guess)


def _is_listing(word: str, words: tuple[tuple[str, ...], ...]) -> bool:
    """`Prep, Plots` is kept whole beside its parts, which answer for it."""
    return "," in word and any(word.split(",")[0].strip() in own for own in words)


def _headings(entries: Iterable[Entry]) -> set[str]:
    return {heading[2] for entry in entries for heading in entry.writing.prose.headings}


def unmatched(word: str, key: str, spot: Spot, guess: str | None = None) -> Problem:
    fix = f"did you mean “{guess}”?" if guess else "check its spelling, or remove it."
    message = f"“{word}” under `{key}` matches nothing in the campaign, so it hides nothing."
    return Problem("unmatched-word", spot, message, fix, "warning", subject=word)
