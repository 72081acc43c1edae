"""Intention: spending it, bleeding it off, and what a milestone makes of it."""

from collections.abc import Mapping
from typing import Any

from mythwright.content.model import WORLD, Entry, Event
from mythwright.content.values import STEPS_TO_TIER
from mythwright.problems import Rule
from mythwright.rules import places, stations, tracks
from mythwright.rules.play import Milestone, Play, is_mask
from mythwright.rules.tracks import LAST_STEP, TRACK_OF, TRACKS, position
from mythwright.text import counted, fold, listed

WEIGHTY = ("significant", "major")
_BLEED_ALL = "{bleed_all: Ash, changes: [{in: Greenwood, creates: The Burn, refinement: Hates Ash%s}]}"
_STATUS_QUO = "Gods and Monsters, Destroying the Status Quo"

OFF_THE_TRACK = Rule(
    "off-the-track",
    "Each side of a track has seven steps, and a token goes no further.",
    failing="{spend: Ash, approach: mighty, times: 7}",
    passing="{spend: Ash, approach: mighty, times: 6}\n{store: Ash, in: Ford, approach: mighty}",
    source="Gods and Monsters, Intention and Power",
    ruling="Where a house rule lets the spend stand, the token stops on the last step.",
    rests_on="spend milestone bleed_all",
)
MANTLE = Rule(
    "mantle",
    "One approach of each pair is ascendant, each with an aspect of its own, and a pair has one token.",
    failing="gods/Moth.yaml: {ascendant: {bold: Drawn to Flame, subtle: Soft Wings}}",
    passing="gods/Moth.yaml: {ascendant: {bold: Drawn to Flame, swift: Soft Wings}}",
    source="Gods and Monsters, Creating the Mantle",
    ruling="At the dawn the ascendant side is the one that `steps` gives, else the higher approach; a tie has none. "
    "Its token stands one step out, and the tier is the highest that a token has reached.",
)
STARTING_SHEET = Rule(
    "starting-sheet",
    "A player's new god has ratings 3, 2, 2, 1, 1 and 0; three stunts and three refresh, each further stunt costing "
    "one refresh; and a sub-region and a community as stations.",
    failing="gods/Moth.yaml: {player: First seat, approaches: {bold: 5}}",
    passing="gods/Moth.yaml: {player: First seat, approaches: {bold: 5}, steps: {bold: 3}}",
    source="Gods and Monsters, Characters",
    ruling="A god whose file gives `steps` is already in play, and is not checked.",
    severity="warning",
)
STALE_ASPECT = Rule(
    "stale-aspect",
    "An approach that becomes ascendant at a milestone gets a new aspect. Without one it keeps its pair's old one.",
    failing="{spend: Ash, approach: clever, times: 2}\n{milestone: minor}",
    passing="{spend: Ash, approach: clever, times: 2}\n{milestone: minor, aspects: {Ash: {clever: A Spark of Wit}}}",
    source="Gods and Monsters, Changing Yourself",
    ruling="A centred pair's aspect is renamed under either approach.",
    severity="warning",
    rests_on="spend milestone bleed_all",
)
NEEDS_MILESTONE = Rule(
    "needs-milestone",
    "`mantle` follows a significant or major milestone, and `ease` any milestone, in the same game session.",
    failing="{milestone: minor}\n{mantle: Ash, geas: Cannot cross water}",
    passing="{milestone: significant}\n{mantle: Ash, geas: Cannot cross water}",
    source="Gods and Monsters, Changing Your Mantle; War of Ashes, Recovery",
    ruling="Each tale starts a game session, unless it was `played` on the same date as the one before.",
    rests_on="milestone",
)
BLEED_SEVERITY = Rule(
    "bleed-severity",
    "Bleeding off a whole tale does harm to match its steps: 1–2 a normal change, 3–4 a hostile one, 5–6 one large "
    "sub-region or several, 7 or more several large ones with one refinement, in every region of the same `type`.",
    failing="{spend: Ash, approach: mighty, times: 5}\n" + _BLEED_ALL % "",
    passing="{spend: Ash, approach: mighty, times: 5}\n" + _BLEED_ALL % ", large: true",
    source=_STATUS_QUO,
    ruling="The tokens return to where the tale began, whatever milestone or `set` came since.",
    severity="warning",
    rests_on="spend",
)
NOTHING_TO_BLEED = Rule(
    "nothing-to-bleed",
    "`bleed_all` needs a token that has moved in this tale.",
    failing=_BLEED_ALL % "",
    passing="{spend: Ash, approach: mighty}\n" + _BLEED_ALL % "",
    source=_STATUS_QUO,
    rests_on="spend milestone",
)
AFTER_BLEED_ALL = Rule(
    "after-bleed-all",
    "`bleed_all` comes at a tale's end, so that god spends no more in it.",
    failing="{spend: Ash, approach: mighty}\n" + _BLEED_ALL % "" + "\n{spend: Ash, approach: bold}",
    passing="{spend: Ash, approach: mighty}\n" + _BLEED_ALL % "" + "\nnext tale\n{spend: Ash, approach: bold}",
    source=_STATUS_QUO,
)


def spend(play: Play, event: Event) -> None:
    god, approach, times = event.subject, event.args["approach"], event.args.get("times", 1)
    world, track = play.world, TRACK_OF[approach]
    stations.require_god(play, god)
    if world.get(god, "_bled_all") == play.step:
        message = f"{play.name(god)} has already bled off all of this tale's intention."
        cause = play.since("that was", god, "_bled_all")
        play.breaks(AFTER_BLEED_ALL, message, "move this before the `bleed_all`, or into the next tale.", cause)
    toward = 1 if approach == track[1] else -1
    distance = position(world.items(god, "steps"), track) * toward + times
    if distance > LAST_STEP:
        beyond = counted(distance - LAST_STEP, "step")
        message = f"{play.name(god)} would go {beyond} off the end of the {approach.title()} track."
        moved = tracks.side(track, position(world.items(god, "steps"), track)) or approach
        cause = play.since(
            f"there is room for {LAST_STEP - distance + times}; the token last moved", god, "steps", moved
        )
        fix = "`store` the rest in a station, `bleed` it off, or become a `monster`."
        play.breaks(OFF_THE_TRACK, message, fix, cause)
    tracks.place_token(play, god, track, min(distance, LAST_STEP) * toward)


def bleed(play: Play, event: Event) -> None:
    stations.require_god(play, event.subject)
    places.change(play, [event.subject], event.args)


def bleed_all(play: Play, event: Event) -> None:
    god, world = event.subject, play.world
    stations.require_god(play, god)
    now = world.items(god, "steps")
    start = play.tokens_at_start.get(god, now)
    moves = {track: position(now, track) - position(start, track) for track in TRACKS}
    steps = sum(map(abs, moves.values()))
    if not steps:
        message = f"{play.name(god)} has no intention to bleed off: every token is where the tale began."
        cause = play.since("a token last moved", god, "steps")
        play.breaks(NOTHING_TO_BLEED, message, "record the tale's spends before this, or use `bleed`.", cause)
    for track in TRACKS:
        tracks.place_token(play, god, track, position(start, track))
    world.put(god, "_bled_all", play.step)
    harmed = dict.fromkeys(places.change(play, [god], change) for change in event.args["changes"])
    if lacking := _harm_lacking(play, steps, [place for place in harmed if play.kind(place) == "region"]):
        play.breaks(BLEED_SEVERITY, f"Bleeding off {steps} steps at once does more harm than this.", lacking)
    play.note(steps=steps, away=[tracks.side(track, moved) for track, moved in moves.items() if moved])


def _harm_lacking(play: Play, steps: int, harmed: list[str]) -> str:
    world = play.world
    large = [place for place in harmed if world.get(place, "large")]
    if steps < 7:
        return "" if steps < 5 or large or len(harmed) > 1 else "say `large: true`, or change several sub-regions."
    if len(large) < 2:
        return "make several sub-regions, each with `large: true`."
    if len({fold(world.get(place, "refinement", "")) for place in harmed}) > 1:
        return "give them all the same refinement."
    struck = {world.get(place, "region") for place in large}
    types = {fold(world.get(region, "type", "")) for region in struck} - {""}
    spared = [
        play.name(region)
        for region in world.items(WORLD, "_regions")
        if region not in struck and play.exists(region) and fold(world.get(region, "type", "")) in types
    ]
    return f"make a large one in {listed(spared[:5])} too." if spared else ""


def milestone(play: Play, event: Event) -> None:
    renamed = event.args.get("aspects", {})
    for god in renamed:
        stations.require_god(play, god)
    for god in dict.fromkeys((*play.world.items(WORLD, "_gods"), *renamed)):
        if play.exists(god) and not play.world.get(god, "monster") and not is_mask(god):
            _reassess(play, god, renamed.get(god, {}))
    reach_milestone(play, event.subject)


def reach_milestone(play: Play, size: str) -> None:
    play.milestones.append(Milestone(play.milestone_count, size, play.weighty_milestones))
    play.world.put(WORLD, "_milestone", play.milestone_count)
    play.milestone_count += 1
    play.weighty_milestones += size in WEIGHTY


def _reassess(play: Play, god: str, renamed: Mapping[str, str]) -> None:
    world = play.world
    steps, ascendant = world.items(god, "steps"), world.items(god, "ascendant")
    if not renamed and world.get(god, "_settled") == (*steps.items(), *ascendant, world.get(god, "tier")):
        return
    if fault := _mantle_fault({"ascendant": renamed}):
        play.breaks(MANTLE, *fault[1:], key="aspects", about=[god])
    highest = 0
    for track in TRACKS:
        at = position(steps, track)
        tier, rising = tracks.tier_at(at), tracks.side(track, at)
        highest = max(highest, tier)
        if abs(at) != STEPS_TO_TIER[tier]:
            tracks.place_token(play, god, track, STEPS_TO_TIER[tier] * (1 if at > 0 else -1))
        named = next((approach for approach in track if approach in renamed), None)
        old = world.items(god, "_pair_aspects").get(track[0])
        if named and rising and named != rising:
            message = f"At this milestone {rising.title()} is ascendant for {play.name(god)}, not {named.title()}."
            cause = play.since("the token last moved", god, "steps", rising)
            play.breaks(stations.NOT_ASCENDANT, message, f"give the aspect under `{rising}`.", cause, "aspects", [god])
        elif rising and rising not in ascendant and old and not named:
            message = f"{rising.title()} becomes ascendant for {play.name(god)}, whose aspect is still “{old}”."
            fix = f"add `aspects: {{{play.campaign.name_of(god)}: {{{rising}: A New Aspect}}}}` to this milestone."
            play.breaks(STALE_ASPECT, message, fix, about=[god])
        tracks.ascend(play, god, track, rising, renamed.get(named or ""))
    if renamed and (fault := _mantle_fault({"ascendant": world.items(god, "ascendant")})):
        play.breaks(MANTLE, *fault[1:], key="aspects", about=[god])
    world.put(god, "tier", highest)
    world.put(god, "_settled", (*world.items(god, "steps").items(), *world.items(god, "ascendant"), highest))


def _mantle_fault(fields: Mapping[str, Any]) -> tuple[str, str, str] | None:
    """The key at fault, the message and the fix."""
    for key in ("ascendant", "steps"):
        stated = [approach for approach, value in (fields.get(key) or {}).items() if value]
        if pair := next((track for track in TRACKS if set(track) <= set(stated)), None):
            message = f"`{key}` has both {pair[0].title()} and {pair[1].title()}, the two ends of one track."
            return key, message, "keep one of the two."
    aspects = [aspect for aspect in (fields.get("ascendant") or {}).values() if aspect]
    if len(set(map(fold, aspects))) < len(aspects):
        return "ascendant", "One aspect is linked to two approaches.", "give each ascendant approach its own aspect."
    return None


def mantle(play: Play, event: Event) -> None:
    god = event.subject
    stations.require_god(play, god)
    if not any(reached.size in WEIGHTY for reached in play.milestones):
        message = (
            f"{play.name(god)} can rewrite the mantle only after a significant or major milestone in this session."
        )
        cause = play.since("the last milestone was", WORLD, "_milestone")
        play.breaks(NEEDS_MILESTONE, message, "put `milestone: significant` before this.", cause)
    for tier, text in event.args.get("boons", {}).items():
        play.world.put_item(god, "boons", tier, text)
    if "geas" in event.args:
        play.world.put(god, "geas", event.args["geas"])


def set_tokens(play: Play, god: str, fields: Mapping[str, Any]) -> None:
    """`set` of `steps` and `ascendant`. Each pair that is named is replaced."""
    if fault := _mantle_fault(fields):
        play.breaks(MANTLE, *fault[1:], key=fault[0])
    for key in ("steps", "ascendant"):
        stated = fields.get(key, {})
        for track in TRACKS:
            given = {approach: stated[approach] for approach in track if stated.get(approach)} if stated else {}
            if stated is not None and not any(approach in stated for approach in track):
                continue
            if key == "steps":
                tracks.place_token(play, god, track, position(given, track))
            else:
                tracks.ascend(play, god, track, *next(iter(given.items()), (None, None)))


def arrive(play: Play, god: Entry) -> None:
    """The tokens, ascendant approaches and tier that a god's file gives or implies."""
    fields, world = god.fields, play.world
    if fault := _mantle_fault(fields):
        play.flags(MANTLE, god, *fault)
    ratings, steps, aspects = (fields.get(key, {}) for key in ("approaches", "steps", "ascendant"))
    for track in TRACKS:
        rising = next((approach for approach in track if approach in aspects), None)
        if any(approach in steps for approach in track):
            at = position(steps, track)
        else:
            leaning = position({rising: 1} if rising else ratings, track)
            at = (leaning > 0) - (leaning < 0)
        tracks.place_token(play, god.id, track, at)
        tracks.ascend(play, god.id, track, rising or tracks.side(track, at), aspects.get(rising))
    del play.tokens_at_start[god.id]
    world.put(god.id, "tier", fields.get("tier", max(map(tracks.tier_at, (0, *world.items(god.id, "steps").values())))))
    if "player" in fields and "steps" not in fields and (fault := _sheet_fault(play, fields)):
        fix = "if this god is already in play, say where the tokens stand with `steps`."
        play.flags(STARTING_SHEET, god, fault[0], f"A new god has {fault[1]}; {god.name} has {fault[2]}.", fix)


def _sheet_fault(play: Play, fields: Mapping[str, Any]) -> tuple[str, str, str] | None:
    ratings = sorted((fields.get("approaches", {}).get(approach, 0) for approach in TRACK_OF), reverse=True)
    if ratings != [3, 2, 2, 1, 1, 0]:
        return "approaches", "ratings 3, 2, 2, 1, 1 and 0", listed(map(str, ratings))
    stunts = len(fields.get("stunts", ()))
    refresh = fields.get("refresh", max(min(6 - stunts, 3), 1))
    if stunts < 3 or refresh < 1 or stunts + refresh != 6:
        wanted = "three stunts and three refresh, each further stunt costing one refresh"
        return "stunts", wanted, f"{counted(stunts, 'stunt')} and {refresh} refresh"
    kinds = sorted(map(play.kind, fields.get("stations", ())))
    if kinds != ["community", "region"]:
        communities = counted(kinds.count("community"), "community", "communities")
        has = f"{counted(kinds.count('region'), 'place')} and {communities}"
        return "stations", "a sub-region and a community as stations", has
    return None


VERBS = {"spend": spend, "bleed": bleed, "bleed_all": bleed_all, "milestone": milestone, "mantle": mantle}
