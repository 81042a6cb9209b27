"""The list of commands, and the argument parsers that are built from it."""

from argparse import ArgumentParser, HelpFormatter, Namespace
from collections.abc import Sequence
from typing import Any, NoReturn

from daily2048 import __version__
from daily2048.cli.commands import ai, exchange, maintenance, play, positions, records, review
from daily2048.errors import InputError

_PROGRAM = "daily2048"

COMMANDS = {
    command.name: command
    for command in (
        positions.print_todays_position,
        positions.print_share_text,
        play.finish_daily,
        play.play_practice,
        review.open_review_or_print_json_report,
        review.grade_recent_games_and_print_habits,
        review.open_analysis_of_board_or_game,
        records.print_stats,
        records.print_history,
        records.print_leaderboard,
        records.print_head_to_head_with_optional_rename,
        records.print_bot_results_for_daily,
        exchange.export_game,
        exchange.import_games,
        positions.replay_and_print_final_position,
        maintenance.move_stored_game_to_trash,
        maintenance.write_backup,
        maintenance.merge_backup,
        maintenance.print_paths,
        ai.print_hint,
        ai.autoplay_games,
        ai.solve_size,
        ai.train_networks_and_build_tablebases,
    )
}
"""In the order of `--help`."""


class _Parser(ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # Without a width, `add_argument` imports shutil to measure the terminal, which takes 4 ms.
        super().__init__(formatter_class=lambda prog: HelpFormatter(prog, width=80), **options)

    def format_help(self, formatter: HelpFormatter | None = None) -> str:
        self.formatter_class = HelpFormatter
        return super().format_help(formatter)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see '{self.prog} --help')")


def parse_arguments(argv: Sequence[str]) -> Namespace:
    """Return the parsed `argv`, whose `handler` runs the command. Raises InputError if invalid.

    Building every command's parser takes milliseconds, so that is done only when `argv` starts with
    an option or an unknown word.
    """
    if not argv:
        return Namespace(handler=play.play_daily, plain=False)
    if command := COMMANDS.get(argv[0]):
        parser = _Parser(prog=f"{_PROGRAM} {command.name}", description=command.summary)
        command.configure_parser(parser)
        return parser.parse_args(argv[1:], Namespace(plain=False))
    return _build_root_parser().parse_args(argv)


def _build_root_parser() -> ArgumentParser:
    parser = _Parser(
        prog=_PROGRAM,
        description="The same 2048 puzzle for everyone, every day. With no command, play today's.",
    )
    parser.add_argument("--version", action="version", version=f"{_PROGRAM} {__version__}")
    parser.add_argument("--plain", action="store_true", help=play.PLAIN_HELP)
    parser.set_defaults(handler=play.play_daily)
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, command in COMMANDS.items():
        summary = command.summary
        command.configure_parser(subparsers.add_parser(name, help=summary, description=summary))
    return parser
