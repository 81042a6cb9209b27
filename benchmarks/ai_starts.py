"""Start positions, rollouts and output formats that the AI's benchmarks share."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from daily2048.ai import analyse
from daily2048.ai.intervals import compute_wilson_interval
from daily2048.cli.inputs import load_game_from_file_or_code
from daily2048.engine import CLASSIC, Board, Position, Size, parse_board

FORMATIONS = {
    "corner4": "16384,8192,0,0/4096,2048,0,0/0,0,0,0/0,0,0,0",
    "corner5": "16384,8192,1024,0/4096,2048,0,0/0,0,0,0/0,0,0,0",
    "corner6": "16384,8192,1024,0/4096,2048,512,0/0,0,0,0/0,0,0,0",
    "last6": "32768,16384,2048,0/8192,4096,1024,0/0,0,0,0/0,0,0,0",
    "corner7": "32768,16384,2048,0/8192,4096,1024,0/512,0,0,0/0,0,0,0",
    "rows7": "32768,16384,8192,4096/2048,1024,512,0/0,0,0,0/0,0,0,0",
    "snake5": "16384,8192,4096,2048/0,0,0,1024/0,0,0,0/0,0,0,0",
    "snake6": "16384,8192,4096,2048/0,0,512,1024/0,0,0,0/0,0,0,0",
}
"""With the prefix "tidy-", the small tiles fill the formation's two rows."""
_SMALL_TILES = (8, 4, 4, 2, 2, 2)
_ENDING_LENGTH = 15
_NOISY_EPSILON = 0.25


def generate_start_boards(kind: str, count: int, size: Size = CLASSIC) -> list[Board]:
    """Return `count` boards of one kind.

    `kind` is one of `FORMATIONS`, with or without "tidy-"; "scattered"; "noisy"; or the path of a
    game, whose boards are sampled evenly.
    """
    rng = random.Random(kind)
    generators: dict[str, Callable[[], Board]] = {
        "scattered": partial(_generate_scattered_board, rng),
        "noisy": lambda: rng.choice(list(_iter_noisy_game(size, rng))[-_ENDING_LENGTH:]),
    }
    for name, text in FORMATIONS.items():
        generators[name] = partial(_add_small_tiles, parse_board(text), rng, is_tidy=False)
        generators[f"tidy-{name}"] = partial(_add_small_tiles, parse_board(text), rng, is_tidy=True)
    if kind in generators:
        return list(
            islice((it for it in iter(generators[kind], None) if not it.is_terminal), count)
        )
    game = load_game_from_file_or_code(kind)
    boards = [turn.before.board for turn in game.puzzle.iter_turns(game.moves)]
    return [boards[(2 * index + 1) * len(boards) // (2 * count)] for index in range(count)]


def run_rollout(position: Position, level: str, is_done: Callable[[Position], bool]) -> Position:
    """Let the AI play from `position` through the real engine until `is_done` or the game ends."""
    while not is_done(position) and (best := analyse(position.board, level).best):
        position = position.push(best)
    return position


def format_proportion(success_count: int, trial_count: int) -> str:
    low, high = compute_wilson_interval(success_count, trial_count)
    interval = f"{100 * low:.1f} to {100 * high:.1f}"
    return f"{success_count:,} of {trial_count:,}: {success_count / trial_count:.1%} ({interval})"


def _add_small_tiles(formation: Board, rng: random.Random, is_tidy: bool) -> Board:
    """Add the small tiles that the last big merge would leave, so that a move keeps `formation`."""
    while True:
        board = formation
        cells = rng.sample(board.empty_cells, len(_SMALL_TILES))
        for cell, tile in zip(cells, _SMALL_TILES, strict=True):
            board = board.with_tile(cell, tile)
        if is_tidy and not (all(board.cells[:8]) and board.cells[3] >= board.cells[7]):
            continue
        for move in board.legal_moves:
            pairs = zip(formation.cells, board.slide(move)[0].cells, strict=True)
            if all(big_tile in (0, tile) for big_tile, tile in pairs):
                return board


def _generate_scattered_board(rng: random.Random) -> Board:
    """Return two to four big tiles and six others, in random cells."""
    tiles = rng.sample([512, 1024, 2048, 4096, 8192], rng.randint(2, 4))
    tiles += rng.sample([8, 16, 32, 64, 128, 256], 3) + rng.choices([2, 2, 4], k=3)
    return Board(CLASSIC, tuple(rng.sample(tiles + [0] * (16 - len(tiles)), 16)))


def _iter_noisy_game(size: Size, rng: random.Random) -> Iterator[Board]:
    """Yield the boards of a game at the fast level in which some moves are random."""
    position = Position.start(str(rng.random()), size)
    while moves := position.board.legal_moves:
        yield position.board
        is_random = rng.random() < _NOISY_EPSILON
        position = position.push(
            rng.choice(moves) if is_random else analyse(position.board, "fast").best
        )
