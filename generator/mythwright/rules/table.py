"""What happens at a real table, beyond the books: `set`, harm and healing, and new arrivals."""

from typing import Any

from mythwright.content.events import PAGE_FIELDS
from mythwright.content.model import WORLD, Event, Id, ids_in
from mythwright.rules import artifacts, dawn, file_rules, ground, intention, interest, places, sheets
from mythwright.rules.play import Play
from mythwright.text import fold


def set_facts(play: Play, event: Event) -> None:
    subject, world = event.subject, play.world
    facts = event.args["facts"] | _edited_lists(play, event)
    if subject == WORLD:
        sheets.state_world(play, facts)
        if fault := interest.overfull(world.items(WORLD, "interest")):
            play.breaks(interest.SLOT_FULL, *fault, key="interest")
        return
    for name in ids_in(facts):
        if name != subject:
            play.require_present(name)
    if facts.get("exists") and not play.exists(subject):
        _bring_back(play, subject, is_moving="in" in facts)
    play.require_present(subject)
    if "in" in facts:
        if subject in ground.outward(world, facts["in"]):
            message = f"{play.name(subject)} would lie inside itself."
            play.refuse(file_rules.PLACE_CYCLE, message, f"move {play.name(facts['in'])} out of it first.", key="in")
        sheets.put_in(play, subject, facts["in"])
    _check_place(play, subject, facts)
    if play.kind(subject) == "god":
        intention.set_tokens(play, subject, facts)
    sheets.state(play, subject, facts)
    if facts.get("exists") is False:
        places.end(play, subject)


def _check_place(play: Play, subject: str, facts: dict[str, Any]) -> None:
    kind, world = play.kind(subject), play.world
    if kind == "community" and "marked_by" in facts:
        message, fix = places.UNMARKABLE_WORDS
        play.breaks(places.UNMARKABLE, f"{play.name(subject)} {message}", fix, key="marked_by")
    if (
        kind == "region"
        and world.get(subject, "in")
        and (key := next((k for k in ("concept", "stunt") if k in facts), ""))
    ):
        message = (
            f"{play.name(subject)} is a sub-region, and has the {key} of {play.name(world.get(subject, 'region'))}."
        )
        play.breaks(places.INHERITED_CONCEPT, message, "add `in: none` to make it a region of its own.", key=key)


def _edited_lists(play: Play, event: Event) -> dict[str, list[Any]]:
    added, removed = event.args.get("add", {}), event.args.get("remove", {})

    def identity(item: Any) -> Any:
        text = item.get("name") or item.get("text", "") if isinstance(item, dict) else item
        return fold(play.campaign.name_of(text) if text.startswith("/") or text in play.campaign.entries else text)

    lists = {}
    for key in (key for key in (*added, *removed) if key not in PAGE_FIELDS):
        current = event.args["facts"].get(key, play.world.get(event.subject, key)) or ()
        items = {identity(item): item for item in current}
        for item in removed.get(key, ()):
            if items.pop(identity(item), None) is None:
                name = play.name(item) if isinstance(item, Id) else f"“{identity(item)}”"
                fix = "write it as it stands in the list, or leave it out."
                play.refuse(file_rules.UNKNOWN_NAME, f"{name} is not among the `{key}` to remove.", fix, key="remove")
        lists[key] = list((items | {identity(item): item for item in added.get(key, ())}).values())
    return lists


def _bring_back(play: Play, subject: str, is_moving: bool) -> None:
    world = play.world
    if world.get(subject, "exists") is None:
        dawn.introduce(play, play.campaign.entries[subject])
        return
    world.put(subject, "exists", True)
    world.put(subject, "_became", None)
    parent = None if is_moving else world.get(subject, "in")
    while heir := world.get(parent, "_became"):
        parent = heir
    if parent:
        play.require_present(parent)
    if not is_moving:
        sheets.put_in(play, subject, parent)


def introduce(play: Play, event: Event) -> None:
    subject = event.subject
    if play.exists(subject):
        cause = play.since("it came into the world", subject, "exists")
        play.refuse(
            file_rules.DUPLICATE_NAME, f"{play.name(subject)} is there already.", "keep one of the two events.", cause
        )
    _bring_back(play, subject, is_moving=False)


def harm(play: Play, event: Event) -> None:
    if "stress" in event.args:
        artifacts.stress(play, event.subject, event.args["stress"])
    if "aspect" in event.args:
        play.world.put_item(event.subject, "consequences", event.args["aspect"], event.args["severity"])


def heal(play: Play, event: Event) -> None:
    subject, world = event.subject, play.world
    if "aspect" in event.args:
        world.drop(subject, *play.aspect(event.args["aspect"], subject, "consequences", "corruptions"))
    else:
        world.put(subject, "stress_left", world.get(subject, "stress"))


VERBS = {"set": set_facts, "introduce": introduce, "harm": harm, "heal": heal}
