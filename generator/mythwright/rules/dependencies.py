"""Public events that work only because of secret ones."""

from mythwright.content.model import WORLD, Event
from mythwright.problems import Problem
from mythwright.rules.file_rules import SECRET_DEPENDENCY
from mythwright.rules.replay import History
from mythwright.rules.world import Cause

# The facts that each rule reads, so that the secret event which changed one can be named.
_READS = {
    "stunt-access": "regional_stunts",
    "not-a-station": "stations",
    "station-empty": "power",
    "station-full": "power",
    "boon-tier": "tier steps",
    "not-ascendant": "ascendant steps",
    "off-the-track": "steps",
    "nothing-to-bleed": "steps",
    "not-at-the-brink": "steps ascendant",
    "needs-milestone": "_milestone",
    "too-soon": "_milestone interest",
    "slot-full": "interest",
    "divine-milestone": "interest _taken_out",
    "ritual-difficulty": "angry modifier",
    "no-permission": "magic",
    "artifact-unusable": "working stunt uses_left per_session free_invokes",
    "absent": "exists interest consequences corruptions",
    "unknown-name": "aspects interest consequences corruptions",
    "mark-conflict": "patrons shared",
}


def secret_dependencies(whole: History, players: History) -> list[Problem]:
    """An event that works in the whole campaign and fails in the players' edition rests on what was taken out."""
    wrong_anyway = whole.rejected | {
        finding.event.spot for finding in whole.findings if finding.is_error and finding.event
    }
    failing = [
        found for found in players.findings if found.event and found.is_error and found.event.spot not in wrong_anyway
    ]
    if not failing:
        return []
    order = {event.spot: index for index, event in enumerate(e for tale in whole.campaign.tales for e in tale.events)}
    secret_changes: dict[str, list[tuple[str, Cause]]] = {}
    for cause, subject, fact, *_ in whole.log:
        if cause.event.hidden if cause.event else cause.source.secret:
            secret_changes.setdefault(subject, []).append((fact, cause))
    problems = []
    for problem, event, about in failing:
        assert event
        reads = _READS.get(problem.rule, "").split()
        candidates = [
            (fact in reads, order[cause.event.spot] if cause.event else -1, subject != WORLD, cause)
            for subject in (*about, *event.names, WORLD)
            for fact, cause in secret_changes.get(subject, ())[-2000:]
            if not cause.event or order[cause.event.spot] < order[event.spot] or problem.rule == "divine-milestone"
        ]
        culprit = max(candidates, key=lambda candidate: candidate[:3], default=None)
        problems.append(_problem(problem, event, culprit[3] if culprit else None))
    return problems


def _problem(seen: Problem, event: Event, cause: Cause | None) -> Problem:
    if cause and cause.event:
        secret = f"the secret `{cause.event.verb}` at {cause.event.spot}"
    else:
        secret = f"{cause.source.id}, which is secret" if cause else "something secret"
    fix = "add `secret: true` to this event, or let the players see the other."
    message = f"This public event works only because of {secret}."
    return Problem(SECRET_DEPENDENCY.name, event.spot, message, fix, cause=f"In the players' world: {seen.message}")
