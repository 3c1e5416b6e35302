"""The top-level command group."""

from importlib import import_module

import click

from .command import handle_exceptions

COMMANDS = {
    "generate": "Write new boards, each with exactly one answer.",
    "check": "Give each board's verdict, grade and answer.",
    "repair": "Change a few clues, so that each board has one answer.",
    "explain": "Solve a board step by step, in words.",
    "convert": "Write boards in another format, or as pictures.",
    "book": "Make a PDF booklet, a book or worksheets.",
    "init": "Start a site.",
    "build": "Build a site.",
    "serve": "Build a site, show it, and rebuild it on each change.",
}


class LazyCommandGroup(click.Group):
    """Imports each command from the module of the same name, only when it is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f".{cmd_name}", __package__), cmd_name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with handle_exceptions():  # --help and --version are written here
            return super().parse_args(ctx, args)


@click.group(
    cls=LazyCommandGroup,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(package_name="shikaku-press")
def main() -> None:
    """Make, prove, grade and publish Shikaku puzzles.

    A SOURCE is a file, - for standard input, a puzz.link link or a Tatham game ID.

    Exit status: 0 success; 1 a board without exactly one answer; 2 bad input or settings.
    """
