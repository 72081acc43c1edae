"""The one load that every command shares: files → content → redact → rules."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from mythwright.content.audience import GAME_MASTER, PLAYERS, Audience
from mythwright.content.campaign import Campaign
from mythwright.content.fields.event_lists import once_for_each_list
from mythwright.content.files.pictures import Size, inspect
from mythwright.content.files.reading import Memory, Sources, read_sources
from mythwright.content.linking.answers import Answers
from mythwright.content.linking.assemble import assemble
from mythwright.content.linking.links import Linker, check_links
from mythwright.content.linking.restatements import as_last_set, restatements
from mythwright.content.markdown.plugins.grouping import with_plugins_grouped
from mythwright.content.secrets.doubts import doubtful_labels, doubts, public_names, unmatched_words, warning_of
from mythwright.content.secrets.players import audiences, audiences_told_in_play, unknown_players
from mythwright.content.secrets.redact import redact
from mythwright.content.secrets.withheld import Withheld, withheld
from mythwright.problems import Problem, has_errors
from mythwright.text import fold

if TYPE_CHECKING:
    from mythwright.queries.answers import Asker
    from mythwright.rules.replay import History


@dataclass
class Loaded:
    """Each part is worked out when a command first needs it."""

    root: Path
    sources: Sources
    campaign: Campaign
    content_problems: list[Problem]
    _editions: dict[Audience, "History"] = field(default_factory=dict)
    _answers: dict[Audience, Answers] = field(default_factory=dict)

    @cached_property
    def whole(self) -> "History":
        from mythwright.rules.replay import replay

        return replay(self.campaign)

    def edition(self, audience: Audience) -> "History":
        """All that the audience is shown is made from this alone."""
        from mythwright.rules.replay import replay

        if audience not in self._editions:
            whole = self.whole
            # The names that mean a player can change from one reading to the next.
            current = audiences(self.campaign).get(fold(audience.player), PLAYERS) if audience.player else audience
            self._editions[audience] = (
                whole if audience.is_gm else replay(redact(self.campaign, current), whole.snapshots)
            )
        return self._editions[audience]

    @property
    def players(self) -> "History":
        return self.edition(PLAYERS)

    def answers(self, audience: Audience) -> Answers:
        """That edition's pages as they last stood, with their queries answered."""
        if audience not in self._answers:
            if not self._has_queries:
                self._answers[audience] = Answers(as_last_set(self.edition(audience).campaign))
            elif audience.is_public:
                self._answers[audience] = self._public_asker.answers
            else:
                self._answers[audience] = self._asked(audience, self._public_asker).answers
        return self._answers[audience]

    @cached_property
    def _public_asker(self) -> "Asker":
        return self._asked(PLAYERS, None)

    def _asked(self, audience: Audience, public: "Asker | None") -> "Asker":
        from mythwright.queries.answers import Asker

        asker = Asker(self.edition(audience), audience, self.campaign.entries, public)
        asker.answer_all()
        return asker

    @cached_property
    def _has_queries(self) -> bool:
        restated = (entry for _, entry in restatements(self.campaign))
        entries = (self.campaign.world, *self.campaign.entries.values(), *restated)
        return any(prose.has_queries for entry in entries for prose in entry.proses())

    def _query_problems(self) -> list[Problem]:
        """Each query is tried as the players get it, or else as the game master does."""
        if not self._has_queries:
            return []
        from mythwright.queries.answers import Asker

        public = self.answers(PLAYERS)
        return public.problems + Asker(self.whole, GAME_MASTER, {}).check_the_rest(public.asked)

    @cached_property
    def _links(self) -> tuple[list[Problem], dict[str, Size]]:
        problems, used = check_links(Linker(self.campaign))
        return problems, inspect(used, problems)

    @property
    def attachment_sizes(self) -> dict[str, Size]:
        return self._links[1]

    @cached_property
    def withheld(self) -> list[Withheld]:
        return list(withheld(self.campaign))

    @cached_property
    def problems(self) -> list[Problem]:
        """Everything that is wrong, in the order of the files."""
        labels = self.answers(PLAYERS).labels if self._has_queries else {}
        return self._problems_with([*self._query_problems(), *unmatched_words(self.campaign, labels)])

    @property
    def has_errors(self) -> bool:
        """For commands that show no query. Queries are slow to answer, and only a house rule makes one an error."""
        return has_errors(self.problems if "error" in self.campaign.house_rules.values() else self._problems_with([]))

    def _problems_with(self, of_queries: list[Problem]) -> list[Problem]:
        from mythwright.rules.catalogue import RULES
        from mythwright.rules.engine.house_rules import under_house_rules

        found = [*self.content_problems, *of_queries, *self._links[0], *unknown_players(self.campaign)]
        found += map(warning_of, doubts(self.withheld, self.attachment_sizes))
        found = [*under_house_rules(found, self.campaign, RULES), *(finding.problem for finding in self.whole.findings)]
        if self._has_secrets_in_play():
            from mythwright.rules.engine.dependencies import secret_dependencies

            found += secret_dependencies(self.whole, self.players)
            for audience in audiences_told_in_play(self.campaign) if not has_errors(found) else ():
                found += secret_dependencies(self.whole, self.edition(audience))
        in_order = sorted(dict.fromkeys(found), key=lambda problem: problem.spot)
        return with_plugins_grouped(list(once_for_each_list(in_order, self.sources.entries)))

    def _has_secrets_in_play(self) -> bool:
        campaign = self.campaign
        return any(entry.secret for entry in campaign.entries.values() if entry.kind != "note") or any(
            (event.secret and event.verb != "expect") or event.witnessed
            for tale in campaign.tales
            for event in tale.events
        )


def load(root: Path, memory: Memory, needed_next: Iterable[str] = ()) -> Loaded:
    """The rules, and the modules in `needed_next`, are imported while other cores are already reading."""
    modules = ("mythwright.rules.replay", "mythwright.rules.catalogue", *needed_next)
    sources = read_sources(root, memory, _names_in_labels, lambda: [import_module(module) for module in modules])
    problems = list(sources.problems)
    return Loaded(root, sources, assemble(sources, problems), problems)


def _names_in_labels(sources: Sources) -> dict[str, tuple[str, ...]]:
    labels = doubtful_labels(sources.entries)
    if not labels:
        return {}
    names = public_names(assemble(sources, []))  # only then is it known what secret events bring into the world
    return {path: tuple(sorted(own & names)) for path, own in labels.items() if own & names}
