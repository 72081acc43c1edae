import click

from mythwright.commands.common import examples, say
from mythwright.problems import WrongCall


def _rule_names(context: click.Context, parameter: click.Parameter, begun: str) -> list[str]:
    from mythwright.rules.catalogue import RULES

    return [name for name in RULES if name.startswith(begun)]


@click.command(epilog=examples("rules", "rules stunt-access"))
@click.argument("name", metavar="[RULE]", required=False, shell_complete=_rule_names)
def rules(name: str | None) -> None:
    """List the rules, or explain one."""
    from mythwright.reports.rulebook import explanation, overview
    from mythwright.rules.catalogue import RULES
    from mythwright.text import nearest, slug

    if name and slug(name) not in RULES:
        guess = nearest(name, RULES)
        raise WrongCall(
            f"There is no rule “{name}”. " + (f"Did you mean {guess}?" if guess else "`mythwright rules` lists them.")
        )
    say(explanation(RULES[slug(name)]) if name else overview())
