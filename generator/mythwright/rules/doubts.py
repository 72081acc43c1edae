"""What is uncertain because of a mistake that has been reported. One mistake gives one message."""

from collections.abc import Iterable

from mythwright.content.campaign import Campaign
from mythwright.content.model import Event, ids_in
from mythwright.problems import Rule
from mythwright.rules.world import Facts
from mythwright.text import fold

_EVERYONE = "*"
_OF_THE_WHOLE_TABLE = frozenset(("milestone", "session", "interest", "roll", "ritual", "ease"))
_WITHOUT_EFFECT = ("expect", "stunt", "explain")


class Doubts:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.by_verb: dict[str, set[str]] = {}
        self.entries = {entry.id for entry in campaign.entries.values() if entry.unread and entry.kind != "tale"}
        self.text = ""
        for entry in self.entries:
            self.add_text(campaign.entries[entry].unread)

    def add_text(self, unread: str) -> None:
        """Whatever is named in text that could not be read may have been changed by it."""
        self.text += f"\n{fold(unread)}"

    def add_tale(self, unread: str) -> None:
        self.add_text(unread)
        for verb in _OF_THE_WHOLE_TABLE | {"explain"}:
            if verb in unread.lower():
                self.by_verb.setdefault(verb, set()).add(_EVERYONE)

    def add_event(self, event: Event, facts: Facts) -> None:
        if event.form in _WITHOUT_EFFECT:
            return
        named = set(ids_in(event.args))
        touched = self.by_verb.setdefault(event.verb or "set", set())
        touched |= named
        for name in named:
            touched.update(facts.items(name, "patrons"), filter(None, [facts.get(name, "marked_by")]))
            touched.update(() if "creates" in event.args else facts.items(name, "_holds"))
        if event.verb in _OF_THE_WHOLE_TABLE or event.form == "explain-global" or (event.verb and not event.subject):
            touched.add(_EVERYONE)

    def may_explain(self, rule: Rule, about: Iterable[str]) -> bool:
        if not rule.rests_on or not (self.by_verb or self.text):
            return False
        subjects = {_EVERYONE, *about}
        verbs = self.by_verb if rule.rests_on == "*" else (*rule.rests_on.split(), "set", "introduce")
        return (
            any(not subjects.isdisjoint(self.by_verb.get(verb, ())) for verb in verbs)
            or not subjects.isdisjoint(self.entries)
            or any(fold(self.campaign.name_of(name)) in self.text for name in subjects - {_EVERYONE})
        )
