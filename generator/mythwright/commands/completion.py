import click

from mythwright.commands.common import examples, say


@click.command(
    epilog=examples("completion bash >> ~/.bashrc", "completion fish > ~/.config/fish/completions/mythwright.fish")
)
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script that gives your shell Tab completion."""
    from click.shell_completion import get_completion_class

    script = get_completion_class(shell)
    assert script
    say([script(context.find_root().command, {}, "mythwright", "_MYTHWRIGHT_COMPLETE").source()])
