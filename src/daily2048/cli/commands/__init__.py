"""The commands. Each handler is decorated with its name, its summary and its arguments.

Every module here is imported at launch, so its other imports must be lazy.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any

type Handler = Callable[[Namespace], int | None]
"""Runs a command and returns its exit status, where None means 0."""

GAME_HELP = "'today' (the default), a date, or an id from the history"
SIZE_HELP = "ROWSxCOLUMNS (each 2 to 8) or LAYERSxROWSxCOLUMNS (each 2 to 4)"
BOARD_HELP = "such as 2,0,0,0/2,0,0,0/0,0,0,0/0,0,0,0, or one hex digit a cell"
FILE_HELP = "a challenge, an export or another program's game; - reads standard input"


class Argument:
    """The parameters of one `add_argument` call.

    At most one of a command's arguments with `is_exclusive` may be given.
    """

    def __init__(self, *names: str, is_exclusive: bool = False, **options: Any) -> None:
        self.names, self.is_exclusive, self.options = names, is_exclusive, options


JSON_OPTION = Argument("--json", action="store_true", help="print JSON")
GAME_ARGUMENT = Argument("game", nargs="?", default="today", help=GAME_HELP)


class Command:
    def __init__(
        self, name: str, summary: str, arguments: tuple[Argument, ...], handler: Handler
    ) -> None:
        self.name, self.summary, self.arguments, self.handler = name, summary, arguments, handler

    def configure_parser(self, parser: ArgumentParser) -> None:
        """Add this command's arguments and its handler to `parser`."""
        has_group = any(argument.is_exclusive for argument in self.arguments)
        group = parser.add_mutually_exclusive_group() if has_group else parser
        for argument in self.arguments:
            container = group if argument.is_exclusive else parser
            container.add_argument(*argument.names, **argument.options)
        parser.set_defaults(handler=self.handler)


def define_command(name: str, summary: str, *arguments: Argument) -> Callable[[Handler], Command]:
    """Return a decorator that turns a handler into a Command, for `parser.COMMANDS` to list."""
    return lambda handler: Command(name, summary, arguments, handler)
