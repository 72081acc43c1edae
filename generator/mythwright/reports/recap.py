"""One game session as Markdown for a group chat, from one edition alone."""

import re
from collections.abc import Iterator, Mapping

from mythwright.content.model import MASK, Entry, Event
from mythwright.narration.changes import headlines
from mythwright.narration.deeds import facts_told
from mythwright.narration.events import sum_up, tell
from mythwright.narration.owed import tell_owed
from mythwright.narration.shifts import Shift, net
from mythwright.narration.voice import Narrator, shown_name
from mythwright.reports.markdown import JOINER, as_text_in_markdown
from mythwright.rules.engine.verbs import verb_of
from mythwright.rules.owed import owed
from mythwright.rules.replay import History
from mythwright.rules.story.threads import Thread, threads_in

_MOST_ROWS = 15  # of each list but the events
# Chats show `&lt;` as it stands. So a tag, an entity or `<@123>` is parted instead, as is an address with no `https:`.
_PARTED = re.compile(r"[<&](?=\S)|(?<=\w)\.(?=[^\W\d])")


def recap(history: History, step: int, words: Mapping[str, str]) -> Iterator[str]:
    """Of the game session in which the tale of that step was played."""
    voice = Narrator(history, words)
    evening = _last_session(history.campaign.tales[:step])
    for own_step, events in evening.items():
        tale = history.campaign.tales[own_step - 1]
        yield f"## {_safe(voice.say('recap_title', number=tale.number, name=shown_name(tale, words)))}"
        if summary := tale.fields.get("summary"):
            yield f"*{_safe(summary)}*"
        yield from _section(voice.word("recap_happened"), list(_happenings(voice, own_step, events)))
        yield ""
    with voice.at(step + 1):
        threads = [_thread(voice, thread) for thread in threads_in(history.facts_after(step)) if thread.is_open]
        debts = [tell_owed(voice, one) for one in owed(history, step)]
        sections = {"recap_changed": _news(voice, evening), "threads_open": threads, "owed": debts}
        lines = [line for key, rows in sections.items() for line in _section(voice.word(key), _cut(voice, rows))]
    yield from lines[1:]


def _last_session(tales: list[Entry]) -> dict[int, list[Event]]:
    """By step, the events since the last game session began. Tales that were played on one date share one."""
    evening: dict[int, list[Event]] = {}
    played = None
    for step, tale in enumerate(tales, 1):
        if not played or tale.fields.get("played") != played:
            evening = {}
        played, evening[step] = tale.fields.get("played"), []
        for event in tale.events:
            if event.verb == "session":
                played, evening = event.args.get("played", played), {step: []}
            else:
                evening[step].append(event)
    return evening


def _happenings(voice: Narrator, step: int, events: list[Event]) -> Iterator[str]:
    routine = [event for event in events if verb_of(event).routine and not event.note]
    for event in events:
        if event not in routine:
            yield " ".join((tell(voice, step, event), voice.prose(event.note.prose) if event.note else ""))
    yield from sum_up(voice, step, routine)


def _news(voice: Narrator, evening: Mapping[int, list[Event]]) -> list[str]:
    history = voice.history
    own = {None, *(event for events in evening.values() for event in events)}
    changes = [change for step in evening for change in history.changes_in(step) if change.cause.event in own]
    shifts = [
        shift
        for shift in net(changes, history.campaign)
        if history.campaign.kind_of(shift.subject) != "tale" and not shift.subject.startswith(MASK)
    ]
    return [sentence for shift, sentence in headlines(voice, shifts, len(shifts))[0] if not _is_told_already(shift)]


def _is_told_already(shift: Shift) -> bool:
    return bool(shift.event and shift.fact in facts_told(shift.event, shift.subject))


def _thread(voice: Narrator, thread: Thread) -> str:
    name, clock = voice.title(thread.subject), voice.say("clock_filled", ticks=thread.ticks, clock=thread.clock)
    return voice.say("labelled", label=name, value=clock) if thread.clock else name


def _cut(voice: Narrator, rows: list[str]) -> list[str]:
    rest = len(rows) - _MOST_ROWS
    return [*rows[:_MOST_ROWS], voice.say("recap_more", count=rest)] if rest > 0 else rows


def _section(title: str, rows: list[str]) -> list[str]:
    items = [f"- {_safe(row)}" for row in rows if row.strip()]
    return ["", f"**{_safe(title)}**", *items] if items else []


def _safe(text: str) -> str:
    text = _PARTED.sub(rf"\g<0>{JOINER}", as_text_in_markdown(" ".join(text.split())))
    return re.sub(r"^>", r"\\>", text)
