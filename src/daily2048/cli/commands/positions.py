"""Commands that print where one game stands: `status`, `share` and `replay`."""

from argparse import Namespace
lazy import json

from daily2048.cli.commands import (
    FILE_HELP,
    GAME_ARGUMENT,
    JSON_OPTION,
    SIZE_HELP,
    Argument,
    define_command,
)
from daily2048.errors import InputError
lazy from daily2048.cli.inputs import (
    load_game_from_file_or_code,
    load_stored_game,
    read_file_or_stdin_bytes,
)
lazy from daily2048.engine import (
    CLASSIC,
    Position,
    parse_moves,
    parse_seed,
    parse_size,
    replay_moves,
)
lazy from daily2048.formats.share import format_puzzle_name, format_share_text
lazy from daily2048.game.game import Game
lazy from daily2048.storage.files import MAX_EXPORT_BYTES, decode_text
lazy from daily2048.text import sanitize_text


@define_command("status", "print today's position", JSON_OPTION)
def print_todays_position(arguments: Namespace) -> None:
    game = load_stored_game("today")
    print(
        json.dumps(game.to_json())
        if arguments.json
        else format_game_board_and_score(game, format_puzzle_name(game))
    )


@define_command("share", "print a game's share text", GAME_ARGUMENT)
def print_share_text(arguments: Namespace) -> None:
    game = load_stored_game(arguments.game)
    if game.is_friend_game:
        raise InputError(f"that game is {game.header.name}'s; only your own can be shared")
    print(format_share_text(game))


@define_command(
    "replay",
    "print where some moves lead",
    JSON_OPTION,
    Argument("file", nargs="?", help=FILE_HELP),
    Argument("--seed", help="the puzzle's seed; a daily's is its date"),
    Argument("--size", help=SIZE_HELP),
    Argument("--moves", help="letters from L R U D I O; - reads standard input"),
)
def replay_and_print_final_position(arguments: Namespace) -> None:
    options = (arguments.seed, arguments.moves, arguments.size)
    if arguments.file is not None and options == (None, None, None):
        game = load_game_from_file_or_code(arguments.file)
        print(json.dumps(game.to_json()) if arguments.json else format_game_board_and_score(game))
    elif arguments.file is None and None not in options[:2]:
        _print_position_after_move_letters(arguments)
    else:
        raise InputError("replay takes either a FILE, or --seed and --moves")


def _print_position_after_move_letters(arguments: Namespace) -> None:
    size = CLASSIC if arguments.size is None else parse_size(arguments.size)
    letters = arguments.moves
    if letters == "-":
        letters = decode_text(read_file_or_stdin_bytes("-", MAX_EXPORT_BYTES))
    seed = parse_seed(arguments.seed)
    position, moves = replay_moves(seed, size, parse_moves(letters, size))
    if arguments.json:
        print(json.dumps(position.to_json(moves)))
    else:
        print(_format_position(f"Seed {seed} · {size}", position, position.won, is_finished=False))


def format_game_board_and_score(game: Game, title: str = "") -> str:
    """Return the board and score of `game` under `title`, which defaults to its origin and size."""
    header = game.header
    origin = "Position" if game.is_bare_position else header.program or f"Seed {header.seed}"
    return _format_position(
        title or f"{origin} · {header.size}", game.position, game.won, game.finished
    )


def _format_position(title: str, position: Position, is_won: bool, is_finished: bool) -> str:
    board = position.board
    cell_width = max(4, len(str(board.highest_tile)))
    grid_lines = (
        "   |".join("".join(f" {tile or '.':>{cell_width}}" for tile in row) for row in rows)
        for rows in zip(*board.layers, strict=True)
    )
    details = [
        f"Score {position.score:,}",
        f"Highest tile {board.highest_tile}",
        f"Moves {position.move_count:,}",
        *(["Won"] if is_won else []),
        "Game over" if position.over else "Finished" if is_finished else "Still playing",
    ]
    return "\n".join([sanitize_text(title), "", *grid_lines, "", " · ".join(details)])
