from pathlib import Path

import click

from mythwright.commands.common import examples, folder_argument, open_campaign, report_of, say, summary
from mythwright.problems import has_errors


@click.command(epilog=examples("check", "check my-vault --strict", "check --format github"))
@folder_argument
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--format", "form", type=click.Choice(["text", "json", "github"]), default="text", help="How to print.")
@click.option("--all", "show_all", is_flag=True, help="List every warning, however often it repeats.")
def check(folder: Path | None, strict: bool, form: str, show_all: bool) -> int:
    """Say everything that is wrong with a campaign."""
    loaded = open_campaign(folder)
    report = report_of(loaded)
    if form == "json":
        say([report.json()])
    elif form == "github":
        say(report.annotations())
        say([summary(loaded)], err=True)
    else:
        say([*report.text(show_all), summary(loaded)])
    return int(has_errors(loaded.problems) or (strict and bool(loaded.problems)))
