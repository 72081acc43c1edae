from pathlib import Path

import click

from mythwright.commands.common import examples, folder_argument, open_campaign, say, tell_of_errors


@click.command(epilog=examples("secrets", "secrets my-vault"))
@folder_argument
def secrets(folder: Path | None) -> int:
    """List what the players do not see, and why."""
    from mythwright.reports.secrets import listing

    loaded = open_campaign(folder)
    failed = tell_of_errors(loaded, "Until they are fixed, this list may be incomplete.")
    say(listing(loaded))
    return int(failed)
