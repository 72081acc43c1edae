"""Each fact of an entry, with the events and lines that made it so."""

from collections.abc import Iterator

from click import style

from mythwright.content.model import WORLD
from mythwright.narration.events import tell
from mythwright.narration.shifts import Shift, describe, item_shown, part_shown, shown
from mythwright.narration.voice import Narrator
from mythwright.reports.state import cell
from mythwright.reports.terminal import heading, printable
from mythwright.rules.facts import SETS, Export, facts_of
from mythwright.rules.replay import History
from mythwright.rules.world import Cause, Change

# The field of a file from which a fact comes at the dawn, where it has another name.
_FIELDS = {"uses_left": "uses", "stress_left": "stress", "patrons": "stations", "region": "in", "inherits": "in"}


def explain(history: History, subject: str, step: int, moment: str) -> Iterator[str]:
    voice, export = Narrator(history), Export(history.campaign, history.facts_after(step))
    kind = "world" if subject == WORLD else history.campaign.kind_of(subject)
    own: dict[str, list[Change]] = {}
    marks: dict[int, list[Change]] = {}
    for change in history.log:
        if change.cause.step <= step and change.subject == subject:
            own.setdefault(change.fact, []).append(change)
        if change.fact in ("marked_by", "_became") and change.new:
            marks.setdefault(id(change.cause), []).append(change)
    entry = history.campaign.entries.get(subject)
    where = f" ({entry.id})" if entry and entry.has_file else ""
    yield heading(
        f"{'The world' if not entry else export.value(subject, 'name')}{f', {kind}' * bool(entry)}, {moment}{where}"
    )
    if entry and subject in history.campaign.arrivals and "exists" not in own:
        yield printable(f"\nIt is not there yet: it comes into the world at {history.campaign.arrivals[subject].spot}.")
        return
    for fact in facts_of(kind):
        value, changes = cell(fact, export.value(subject, fact)), own.get(fact, [])
        if fact == "kind" or (
            fact in ("name", "exists", "consequences")
            and not any(c.cause.step for c in changes)
            and value in ("", "yes", export.key(subject))
        ):
            continue
        yield f"\n{heading(fact.replace('_', ' '))}: {printable(value or 'none')}"
        by_cause: dict[int, list[Change]] = {}
        for change in changes:
            by_cause.setdefault(id(change.cause), []).append(change)
        for key, together in by_cause.items():
            yield from _link(voice, together, marks.get(key, []))


def _link(voice: Narrator, changes: list[Change], marks: list[Change]) -> Iterator[str]:
    """One link of a fact's chain: when, what changed, and the event that did it."""
    cause, fact = changes[0].cause, changes[0].fact
    when = f"tale {cause.source.number}, {cause.source.name}" if cause.step else "at the dawn"
    what = "; ".join(dict.fromkeys(_change(voice, change, marks) for change in changes))
    yield f"  {printable(f'{when}: {what}')}  {style(printable(_place(cause, fact)), dim=True)}"
    if cause.event:
        yield printable(f"      {tell(voice, cause.step, cause.event)}")
    elif cause.step:
        yield "      It comes of one tale or game session giving way to the next."


def _change(voice: Narrator, change: Change, marks: list[Change]) -> str:
    _, subject, fact, item, old, new = change
    if fact in SETS:
        takers = [mark.new for mark in marks if mark.fact == "marked_by" and mark.new != subject]
        through = [mark.subject for mark in marks if mark.fact == "marked_by" and mark.new == subject]
        if new:
            reason = f", by the mark on {voice.name(through[-1])}" if fact == "regional_stunts" and through else ""
            return f"gained {item_shown(voice, fact, item)}{reason}"
        is_taken = takers and fact in ("marks", "stations", "regional_stunts")
        return f"lost {item_shown(voice, fact, item)}" + (f" to {voice.name(takers[0])}" if is_taken else "")
    if item is not None:
        before = f" (was {part_shown(voice, fact, old)})" if old else ""
        return f"{item_shown(voice, fact, item)} {part_shown(voice, fact, new)}{before}"
    if fact == "exists":
        heirs = [mark.new for mark in marks if (mark.subject, mark.fact) == (subject, "_became")]
        return f"became {voice.name(heirs[0])}" if heirs else describe(voice, Shift(subject, fact, item, old, new))
    return shown(voice, fact, new) + (f" (was {shown(voice, fact, old)})" if old is not None else "")


def _place(cause: Cause, fact: str) -> str:
    if cause.event:
        return str(cause.event.spot)
    keys: tuple[str, ...] = (
        fact,
        _FIELDS.get(fact, ""),
        "stations" if fact in ("marks", "marked_by", "regional_stunts") else "in",
    )
    keys += ("marked_by", "ascendant", "approaches")
    return str(cause.source.at(next((key for key in keys if key in cause.source.lines), "")))
