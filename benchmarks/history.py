"""A world at its dawn, and random events that are legal in it.

Legality comes from staying clear of the hard cases, not from a second copy of the rules: tokens never leave their
ascendant side, nobody alters a station, and artifacts never wear out.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from pages import Fields, Page
from prose import Prose

REGION_COUNT = 12
PLAYER_COUNT = 5
EVENTS_PER_TALE = 10
TERRAINS = ("forest", "ocean", "mountain", "desert", "plains", "swamp")
SKILLS = ("culture", "integrity", "subtlety", "technology", "warfare", "wealth")
TRACKS = (("bold", "subtle"), ("clever", "mighty"), ("wise", "swift"))
# The ratings of a starting sheet, paired so that each track has a higher side.
RATING_PAIRS = ((3, 1), (2, 1), (2, 0))
TIER_STEPS = (1, 3, 6)


@dataclass
class Token:
    ascendant: str
    opposite: str
    steps: int = 1


@dataclass
class God:
    name: str
    tokens: list[Token]
    stations: list[str]
    full_stations: set[str] = field(default_factory=set)


@dataclass
class Mark:
    place: str
    region: str
    god: str


class World:
    def __init__(self, prose: Prose, *, gods: int, communities: int, artifacts: int, nested_places: int = 0) -> None:
        self.prose = prose
        self.random = prose.random
        self.pages: list[Page] = []
        self.gods: list[God] = []
        self.station_marks: list[Mark] = []
        self.created_marks: list[Mark] = []
        self.holders: dict[str, str] = {}
        self.regions = [self._add_region() for _ in range(REGION_COUNT)]
        homes = self.regions + self._add_nested_places(nested_places)
        self.communities = [self._add_community(self.random.choice(homes)) for _ in range(communities)]
        for _ in range(gods):
            self._add_god()
        self.artifacts = [self._add_artifact() for _ in range(artifacts)]

    def _add(self, folder: str, fields: Fields, name_length: int = 2) -> str:
        self.pages.append(Page(folder, self.prose.new_name(name_length), fields))
        return self.pages[-1].name

    def _stunt(self) -> Fields:
        return {"name": self.prose.phrase(), "text": self.prose.sentence()}

    def _add_region(self) -> str:
        fields = {"type": self.random.choice(TERRAINS), "concept": self.prose.phrase()}
        return self._add("regions", fields | {"refinement": self.prose.phrase(), "stunt": self._stunt()})

    def _add_sub_region(self, parent: str) -> str:
        return self._add("regions", {"in": parent, "refinement": self.prose.phrase()})

    def _add_nested_places(self, depth: int) -> list[str]:
        chain = [self.regions[0]]
        for _ in range(depth):
            chain.append(self._add_sub_region(chain[-1]))
        return chain[1:]

    def _add_community(self, place: str) -> str:
        skills = {skill: self.random.randint(1, 2) for skill in self.random.sample(SKILLS, 3)}
        return self._add("communities", {"in": place, "trait": self.prose.phrase(), "skills": skills})

    def _add_god(self) -> None:
        tokens, approaches = [], {}
        for track, ratings in zip(TRACKS, self.random.sample(RATING_PAIRS, 3), strict=True):
            higher, lower = self.random.sample(track, 2)
            tokens.append(Token(higher, lower))
            approaches[higher], approaches[lower] = ratings
        region = self.random.choice(self.regions)
        stations = [self._add_sub_region(region), self.random.choice(self.communities)]
        player = {"player": self.prose.new_name(1)} if len(self.gods) < PLAYER_COUNT else {}
        sheet = {
            "concept": self.prose.phrase(),
            "trouble": self.prose.phrase(),
            "approaches": approaches,
            "ascendant": {token.ascendant: self.prose.new_name(3) for token in tokens},
            "refresh": 3,
            "stunts": [self._stunt() for _ in range(3)],
            "stations": stations,
            "boons": {tier: self.prose.sentence() for tier in (1, 2, 3)},
        }
        name = self._add("gods", player | sheet, name_length=1)
        self.gods.append(God(name, tokens, stations))
        self.station_marks.append(Mark(stations[0], region, name))

    def _add_artifact(self) -> str:
        holder = self.random.choice(self.gods).name
        fields = {"concept": self.prose.phrase(), "flaw": self.prose.phrase(), "stunt": self._stunt(), "holder": holder}
        name = self._add("artifacts", fields)
        self.holders[name] = holder
        return name


class Storyteller:
    """Tells a world's tales in order. Each verb returns one event, and keeps the world up to date with it."""

    def __init__(self, world: World, secret_share: float = 0) -> None:
        self.world = world
        self.prose = world.prose
        self.random = world.random
        self.secret_share = secret_share

    def next_tale(self) -> Fields:
        cast = self.random.sample(self.world.gods, min(4, len(self.world.gods)))
        for god in cast:
            god.full_stations.clear()
        # A tale may have only one potent explanation, so it has one place: the ending.
        ending = [verb for verb in (self._potent_explanation, self._milestone) if self.random.random() < 0.4]
        verbs = [self._any_verb() for _ in range(EVENTS_PER_TALE - len(ending))] + ending
        return {"cast": [god.name for god in cast], "events": [verb(self.random.choice(cast)) for verb in verbs]}

    def _any_verb(self) -> Callable[[God], Fields]:
        if self.random.random() < self.secret_share:
            return self._secret_event
        weights = {
            self._spend: 30,
            self._store_or_boon: 22,
            self._bleed_new_place: 8,
            self._bleed_old_place: 5,
            self._stunt: 12,
            self._cosmetic_explanation: 10,
            self._use: 8,
            self._give: 5,
        }
        return self.random.choices(list(weights), list(weights.values()))[0]

    def _spend(self, god: God) -> Fields:
        token = self.random.choice(god.tokens)
        move = self.random.choice([move for move in (-2, -1, 1, 2) if 1 <= token.steps + move <= TIER_STEPS[-1]])
        token.steps += move
        event = {"spend": god.name, "approach": token.ascendant if move > 0 else token.opposite}
        return event | ({"times": abs(move)} if abs(move) > 1 else {})

    def _store_or_boon(self, god: God) -> Fields:
        if god.full_stations:
            return {"boon": god.name, "from": god.full_stations.pop()}
        station = self.random.choice(god.stations)
        god.full_stations.add(station)
        return {"store": god.name, "in": station}

    def _creation(self, god: God) -> Fields:
        region = self.random.choice(self.world.regions)
        return {"bleed": god.name, "in": region, "creates": self.prose.new_name(), "refinement": self.prose.phrase()}

    def _bleed_new_place(self, god: God) -> Fields:
        event = self._creation(god)
        self.world.created_marks.append(Mark(event["creates"], event["in"], god.name))
        return event

    def _bleed_old_place(self, god: God) -> Fields:
        if not self.world.created_marks:
            return self._bleed_new_place(god)
        mark = self.random.choice(self.world.created_marks)
        mark.god = god.name
        event = {"bleed": god.name, "in": mark.place, "refinement": self.prose.phrase()}
        if self.random.random() < 0.5:
            mark.place = event["becomes"] = self.prose.new_name()
        return event

    def _stunt(self, god: God) -> Fields:
        marks = self.world.station_marks + self.world.created_marks[-100:]
        return {"stunt": god.name, "of": self.random.choice([mark.region for mark in marks if mark.god == god.name])}

    def _cosmetic_explanation(self, god: God) -> Fields:
        return {"explain": " ".join(self.prose.words(6)), "by": god.name}

    def _potent_explanation(self, god: God) -> Fields:
        event = self._cosmetic_explanation(god)
        if self.random.random() < 0.25:
            return event | {"aspect": self.prose.new_name(3)}
        return event | {"in": self.random.choice(self.world.communities), "trait": self.prose.phrase()}

    def _use(self, _: God) -> Fields:
        artifact = self.random.choice(self.world.artifacts)
        return {"use": artifact, "by": self.world.holders[artifact]}

    def _give(self, god: God) -> Fields:
        artifact = self.random.choice(self.world.artifacts)
        if self.world.holders[artifact] == god.name:
            return {"use": artifact, "by": god.name}
        self.world.holders[artifact] = god.name
        return {"give": artifact, "to": god.name}

    def _milestone(self, _: God) -> Fields:
        for god in self.world.gods:
            for token in god.tokens:
                token.steps = max(steps for steps in TIER_STEPS if steps <= token.steps)
        return {"milestone": self.random.choices(("minor", "significant", "major"), (6, 3, 1))[0]}

    def _secret_event(self, god: God) -> Fields:
        """One that no later event builds on, so that the players' history is legal without it."""
        verb = self.random.choice((self._creation, self._cosmetic_explanation, self._stunt, self._use))
        return verb(god) | {"secret": True}
