"""Commands that pass games to and from other people and programs: `export` and `import`."""

import sys
from argparse import Namespace
lazy from pathlib import Path

from daily2048.cli.commands import FILE_HELP, GAME_ARGUMENT, Argument, define_command
from daily2048.cli.commands.positions import format_game_board_and_score
from daily2048.cli.streams import print_sanitized_line, print_warning
from daily2048.errors import Daily2048Error, InputError
lazy from daily2048.cli.commands.review import run_app_on_analysis_board
lazy from daily2048.cli.inputs import load_stored_game, read_file_or_pass_through_code
lazy from daily2048.cli.terminal import get_unusable_terminal_reason
lazy from daily2048.config.settings import load_settings_and_errors
lazy from daily2048.engine import format_board
lazy from daily2048.formats.challenge import MAX_MESSAGE_LENGTH, encode_challenge
lazy from daily2048.formats.export import format_export
lazy from daily2048.formats.external.verse import encode_verse
lazy from daily2048.formats.recognition import parse_games
lazy from daily2048.formats.share import format_puzzle_name
lazy from daily2048.game.game import Game
lazy from daily2048.repository.friends import parse_friend_name
lazy from daily2048.repository.imports import extends_own_daily, import_game, mark_as_own
lazy from daily2048.repository.repository import GameRepository, MergeStatus
lazy from daily2048.session.spoiler_policy import ensure_replay_spoils_no_daily


@define_command(
    "export",
    "print a game as text for a friend",
    GAME_ARGUMENT,
    Argument(
        "--format",
        type=lambda text: text.strip().lower(),
        choices=("daily2048", "code", "verse"),
        default="daily2048",
        help="code is a challenge to paste into a chat; verse is a 2048verse file",
    ),
    Argument("--output", default="-", metavar="FILE", help="write to this file instead"),
)
def export_game(arguments: Namespace) -> None:
    game = load_stored_game(arguments.game)
    ensure_replay_spoils_no_daily(game)
    content = _encode_game(game, arguments.format)
    if arguments.output != "-":
        Path(arguments.output).write_bytes(content)
    elif arguments.format == "verse":
        sys.stdout.buffer.write(content)
        if sys.platform == "win32" or sys.stdout.isatty():
            print_warning("terminals and PowerShell recode a 2048verse file; use --output FILE")
    else:
        print(content.decode(), end="")
        if arguments.format == "code" and len(content.strip()) > MAX_MESSAGE_LENGTH:
            print_warning(
                "this code is too long for some chats; --output FILE makes a file to send"
            )


def _encode_game(game: Game, format_name: str) -> bytes:
    if format_name == "verse":
        return encode_verse(game.puzzle, game.moves, game.move_times_ms, game.header.verse_opening)
    format_text = encode_challenge if format_name == "code" else format_export
    return f"{format_text(game, load_settings_and_errors()[0].name)}\n".encode()


@define_command(
    "import",
    "store friends' or other programs' games",
    Argument("files", nargs="+", metavar="file", help=FILE_HELP),
    Argument("--name", is_exclusive=True, help="who played them, if not as the files say"),
    Argument("--mine", is_exclusive=True, action="store_true", help="they are your own games"),
)
def import_games(arguments: Namespace) -> int:
    """Import every file. One that is invalid is reported, and does not stop the others."""
    name = None if arguments.name is None else parse_friend_name(arguments.name)
    repository, status, is_only_file = GameRepository(), 0, len(arguments.files) == 1
    for file in arguments.files:
        try:
            for game in parse_games(read_file_or_pass_through_code(file), Path(file).name):
                if not game.is_bare_position:
                    _import_game_and_print_outcome(game, file, name, arguments.mine, repository)
                elif is_only_file and not get_unusable_terminal_reason():
                    return run_app_on_analysis_board(game)
                else:
                    _print_position_with_command_tips(game)
        except Daily2048Error as error:
            print_warning(str(error) if is_only_file or file in str(error) else f"{file}: {error}")
            status = max(status, 2 if isinstance(error, InputError) else 1)
    return status


def _import_game_and_print_outcome(
    game: Game, file: str, name: str | None, is_own: bool, repository: GameRepository
) -> None:
    if is_own:
        mark_as_own(game)
    game_id, status = import_game(game, name, repository)
    outcomes = {
        MergeStatus.UNCHANGED: "Already imported",
        MergeStatus.EXTENDED: "Brought up to date",
    }
    description = f"{format_puzzle_name(game)}, score {game.position.score:,}"
    print(f"{outcomes.get(status, 'Imported')} as {game_id}: {description}")
    if status is MergeStatus.KEPT_BOTH:
        print("It differs from the game that is stored here, so both are kept.")
    elif name is None and extends_own_daily(game):
        print("It goes on from your own attempt. If it is yours, and not a friend's:")
        print_sanitized_line(f"  daily2048 import --mine {file}")
        print(f"  daily2048 delete {game_id}")


def _print_position_with_command_tips(game: Game) -> None:
    board = format_board(game.position.board)
    print(format_game_board_and_score(game))
    print("\nA position has no moves to store. To study it or play from it:")
    print(f"  daily2048 analyse --board {board}\n  daily2048 practice --board {board}")
