"""The AI's commands: `hint`, `autoplay`, `solve` and `train`.

Each validates its input before it imports Numba, which is slow.
"""

import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable
lazy import json
lazy import secrets
lazy from contextlib import closing
lazy from pathlib import Path

from daily2048.cli.commands import JSON_OPTION, Argument, define_command
from daily2048.errors import InputError, quote_input
lazy from daily2048.ai import Advice, advise, solve
lazy from daily2048.ai.archives import DATA_DIRECTORY
lazy from daily2048.ai.autoplay import play_games
lazy from daily2048.ai.levels import parse_level
lazy from daily2048.ai.training.pipeline import generate_tablebases_and_networks
lazy from daily2048.cli.ai_reports import (
    AutoplaySummary,
    print_advice,
    print_solved_size_statistics,
)
lazy from daily2048.cli.serializers import serialize_advice, serialize_solution
lazy from daily2048.cli.tables import show_progress_bar_if_terminal
lazy from daily2048.engine import parse_board, parse_seed, parse_size
lazy from daily2048.storage.files import decode_text

_MAX_BOARD_LINE_BYTES = 10_000
_MAX_JOB_COUNT = 60
_LEVEL_OPTION = Argument("--level", default="normal", help="fast, normal (the default) or strong")


def _create_count_parser(max_count: int) -> Callable[[str], int]:
    def parse_count(text: str) -> int:
        digits = text.strip().replace(",", "")
        if digits.isdecimal() and len(digits) < 20 and 1 <= int(digits) <= max_count:
            return int(digits)
        raise ArgumentTypeError(
            f"{quote_input(text)} is not a whole number from 1 to {max_count:,}"
        )

    return parse_count


@define_command(
    "hint",
    "print the AI's choice of move for a board",
    Argument(
        "--board",
        required=True,
        help="such as 2,0,0,0/2,0,0,0/0,0,0,0/0,0,0,0; - answers each line of standard input",
    ),
    _LEVEL_OPTION,
    JSON_OPTION,
)
def print_hint(arguments: Namespace) -> None:
    if arguments.board.strip() == "-":
        _print_hint_for_each_stdin_board(arguments.level, arguments.json)
        return
    board = parse_board(arguments.board)
    advice = advise(board, arguments.level)
    if arguments.json:
        print(_format_best_move_or_json(advice, as_json=True))
    else:
        print_advice(advice)


def _print_hint_for_each_stdin_board(level: str, as_json: bool) -> None:
    parse_level(level)  # An invalid level is reported even if no line follows.
    lines = iter(lambda: sys.stdin.buffer.readline(_MAX_BOARD_LINE_BYTES), b"")
    for line_number, line in enumerate(lines, 1):
        if len(line) == _MAX_BOARD_LINE_BYTES:
            raise InputError(f"line {line_number} is too long to be a board")
        if text := decode_text(line).strip():
            try:
                board = parse_board(text)
            except InputError as error:
                raise InputError(f"line {line_number}: {error}") from None
            print(_format_best_move_or_json(advise(board, level), as_json), flush=True)


def _format_best_move_or_json(advice: Advice, as_json: bool) -> str:
    return json.dumps(serialize_advice(advice)) if as_json else advice.best or "-"


@define_command(
    "autoplay",
    "let the AI play whole games",
    Argument("--games", type=_create_count_parser(1_000_000), default=1, metavar="N"),
    Argument(
        "--seed", help="the first game's seed, followed by SEED-2, SEED-3...; random if left out"
    ),
    Argument("--size", default="4x4", help="any board size; 4x4 if left out"),
    _LEVEL_OPTION,
    Argument(
        "--jobs",
        type=_create_count_parser(_MAX_JOB_COUNT),
        default=1,
        metavar="J",
        help="games at once",
    ),
    Argument(
        "--max-moves",
        type=_create_count_parser(1_000_000),
        default=1_000_000,
        metavar="N",
        help="stop each game after this many moves; on big boards the AI never loses",
    ),
    Argument("--json", action="store_true", help="print one final position a line"),
)
def autoplay_games(arguments: Namespace) -> None:
    size = parse_size(arguments.size)
    first_seed = secrets.token_hex(4) if arguments.seed is None else parse_seed(arguments.seed)
    seeds = [first_seed, *(parse_seed(f"{first_seed}-{n}") for n in range(2, arguments.games + 1))]
    summary, move_count = AutoplaySummary(), 0
    with show_progress_bar_if_terminal("Playing") as report_progress:

        def count_moves(new_move_count: int) -> None:
            nonlocal move_count
            move_count += new_move_count
            note = f"{summary.game_count} of {len(seeds)} games, {move_count:,} moves"
            report_progress(summary.game_count / len(seeds), note)

        job_count = min(arguments.jobs, len(seeds))
        games = play_games(
            seeds, size, arguments.level, arguments.max_moves, job_count, count_moves
        )
        with closing(games):
            for game in games:
                summary.add_game(game)
                if arguments.json:
                    print(json.dumps(game.position.to_json(game.moves)), flush=True)
    if not arguments.json:
        summary.print_report(f"Seed {first_seed} · {size} · {arguments.level.strip().lower()}")


@define_command(
    "solve",
    "find perfect play on a small board, and use it for hints",
    Argument(
        "--size", required=True, help="2x2, 2x3, 2x4, their transposes, or 3x3 (half a minute)"
    ),
    JSON_OPTION,
)
def solve_size(arguments: Namespace) -> None:
    size = parse_size(arguments.size)
    with show_progress_bar_if_terminal(f"Solving {size}") as report_progress:
        solution = solve(size, lambda fraction: report_progress(fraction, ""))
    if arguments.json:
        print(json.dumps(serialize_solution(solution)))
    else:
        print_solved_size_statistics(solution)


@define_command(
    "train",
    "generate the AI's tablebases and networks from scratch (for developers)",
    Argument(
        "output_directory",
        metavar="folder",
        help="for results and checkpoints; run again to resume",
    ),
    Argument("--size", help="one flat size of up to 4x4; all of them if left out"),
    Argument(
        "--episodes",
        type=_create_count_parser(10**10),
        metavar="N",
        help="for each network, in all",
    ),
    Argument(
        "--jobs", type=_create_count_parser(_MAX_JOB_COUNT), default=2, metavar="J", help="threads"
    ),
)
def train_networks_and_build_tablebases(arguments: Namespace) -> None:
    size = None if arguments.size is None else parse_size(arguments.size)
    directory = Path(arguments.output_directory)
    with show_progress_bar_if_terminal("Generating") as report_progress:
        generate_tablebases_and_networks(
            directory, size, arguments.episodes, arguments.jobs, report_progress
        )
    print(f"Wrote {directory}. To use it, copy its book-* and network-* files to {DATA_DIRECTORY}")
