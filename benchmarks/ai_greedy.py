"""The heuristic search against greedy play, on sizes that have no network.

python benchmarks/ai_greedy.py [GAMES]
"""

import random
import sys
from statistics import fmean

from daily2048.ai.autoplay import play_game
from daily2048.ai.intervals import compute_mean_margin_of_error
from daily2048.engine import Position, Size, parse_size

SIZES = ("2x5", "2x2x2", "2x2x3", "5x5", "3x3x3")
MAX_MOVES = 10_000


def play_greedy_game(seed: str, size: Size) -> Position:
    """Play the move with the most points each turn, with ties broken at random."""
    position, rng = Position.start(seed, size), random.Random(seed)
    while position.move_count < MAX_MOVES and (moves := position.board.legal_moves):
        best = max(moves, key=lambda move: (position.board.slide(move)[1], rng.random()))
        position = position.push(best) or position
    return position


def format_scores(final_positions: list[Position]) -> str:
    scores = [position.score for position in final_positions]
    alive_count = sum(not position.over for position in final_positions)
    suffix = f" ({alive_count} alive)" if alive_count else ""
    return f"{fmean(scores):,.0f} ± {compute_mean_margin_of_error(scores):,.0f}{suffix}"


def main() -> None:
    seeds = [f"greedy-{index}" for index in range(int(sys.argv[1]) if sys.argv[1:] else 20)]
    print("| size | greedy | fast | ms a move |\n| --- | --- | --- | --- |")
    for size in map(parse_size, SIZES):
        games = [play_game(seed, size, "fast", MAX_MOVES) for seed in seeds]
        greedy = format_scores([play_greedy_game(seed, size) for seed in seeds])
        searched = format_scores([game.position for game in games])
        seconds = sum(game.seconds for game in games) / sum(len(game.moves) for game in games)
        print(f"| {size} | {greedy} | {searched} | {1000 * seconds:.2f} |", flush=True)


if __name__ == "__main__":
    main()
