"""Validates and times the grades. Prints tables of docs/development/review.md.

    python benchmarks/review_validation.py players
    python benchmarks/review_validation.py speed [GAME_FILE...]
    python benchmarks/review_validation.py screening GAME_FILE...
    python benchmarks/review_validation.py exact TABLEBASE_DIRECTORY [GAME_FILE...]

TABLEBASE_DIRECTORY is written by `daily2048 train`. The cache is empty, so no size is solved.
"""

import os
import sys
import tempfile
import time
from collections import Counter, defaultdict
from itertools import chain, count, islice
from math import inf
from pathlib import Path
from statistics import mean

from simulated_players import (
    add_random_moves,
    choose_corner_move,
    choose_greedy_move,
    choose_random_move,
    make_ai_policy,
    print_header,
    print_row,
    simulate_game,
)

from daily2048.ai.tablebase.full import probe_moves
from daily2048.ai.tablebase.probe import ValueKind
from daily2048.ai.tablebase.pruned import get_full_tablebase_path
from daily2048.ai.tablebase.specs import get_specs
from daily2048.engine import CLASSIC, Puzzle, Size, parse_board, parse_size
from daily2048.formats.recognition import parse_game
from daily2048.review.game_review import GameReview
from daily2048.review.grader import (
    compute_hint,
    compute_hint_trying_fast_search_first,
    grade_remaining_moves_with_progress,
    grade_turn,
)
from daily2048.review.grades import MISTAKE_GRADES, Grade
from daily2048.review.summary import summarize_review

MIN_REAL_COST = 0.001
MIN_HIGH_COST = 0.05

FORMATION_BOARDS = (
    "8192,4096,256,2/2048,1024,128,2/0,0,0,0/0,0,0,0",
    "16384,8192,1024,2/4096,2048,256,2/0,0,0,0/0,0,0,0",
    "16384,8192,1024,2/4096,2048,512,2/0,0,0,0/0,0,0,0",
)


def load_games(file_names):
    return {path.name: parse_game(path.read_bytes(), path.name) for path in map(Path, file_names)}


def print_player_grades():
    grades = [grade for grade in Grade if grade is not Grade.FORCED]
    print_header("Player", "Games", "Moves", "Accuracy", "Range", *map(str.title, grades), "Luck")
    fast_policy = make_ai_policy("fast")
    for name, policy, game_count in (
        ("random", choose_random_move, 100),
        ("greedy", choose_greedy_move, 60),
        ("corner only", choose_corner_move, 60),
        ("AI, 50% random", add_random_moves(fast_policy, 0.5), 20),
        ("AI, 30% random", add_random_moves(fast_policy, 0.3), 10),
        ("AI, 10% random", add_random_moves(fast_policy, 0.1), 6),
        ("AI, 2% random", add_random_moves(fast_policy, 0.02), 3),
        ("the hint, first 6,000 moves", make_ai_policy("normal"), 1),
    ):
        games = [list(islice(simulate_game(policy, CLASSIC, s), 6000)) for s in range(game_count)]
        summaries = [
            summarize_review(list(map(grade_turn, turns)), turns[-1].after.over) for turns in games
        ]
        accuracies = [summary.accuracy for summary in summaries]
        counts = sum((Counter(summary.counts) for summary in summaries), Counter())
        choice_count = sum(counts[grade] for grade in grades)
        print_row(
            name,
            game_count,
            f"{mean(map(len, games)):,.0f}",
            f"{mean(accuracies):.0f}",
            f"{min(accuracies):.0f} to {max(accuracies):.0f}",
            *(f"{counts[grade] / choice_count:.1%}" for grade in grades),
            f"{mean(summary.luck for summary in summaries):.0f}",
        )


def keeps_formation(board, direction):
    """Return whether the six highest tiles stay in their cells, as a tablebase requires."""
    sixth_tile = sorted(board.cells)[-6]
    pairs = zip(board.cells, board.slide(direction)[0].cells, strict=True)
    return all(before == after for before, after in pairs if before >= sixth_tile)


def matches_goal(spec, board, walls):
    """Return whether the wall beside which `spec` makes its goal is the board's one such tile."""
    wall_value = 1 << (walls >> 4 * spec.walls[-1] & 15)
    return wall_value == spec.goal_tile and board.cells.count(spec.goal_tile) == 1


def probe_exact_values(directory, board):
    """Return each move's further score on a small board, or its success rate in a formation."""
    sixth_tile = sorted(board.cells)[-6]
    spec = next((spec for spec in get_specs(board.size) if spec.goal_tile in (0, sixth_tile)), None)
    if spec is None:
        return {}
    values = {}
    results = probe_moves(get_full_tablebase_path(directory, spec), spec, board)
    for direction, (kind, value, walls, _) in results.items():
        if kind == ValueKind.POINTS:
            values[direction] = value + board.slide(direction)[1]
        elif (
            kind == ValueKind.RISK
            and keeps_formation(board, direction)
            and matches_goal(spec, board, walls)
        ):
            values[direction] = 1 - value
    return values


def compare_with_exact_value(directory, board, direction):
    """Return whether the review flags the move, and the fraction of the exact value that it lost.

    Returns None if the board is already lost or won, or if the tablebase lacks either move.
    """
    values = probe_exact_values(directory, board)
    min_value, max_value = (0.01, 0.9995) if board.size == CLASSIC else (50, inf)
    if direction not in values or not min_value < max(values.values()) < max_value:
        return None
    if compute_hint(board).best_directions[0] not in values:
        return None
    grade = compute_hint_trying_fast_search_first(board, direction).get_evaluation(direction).grade
    return grade in MISTAKE_GRADES, 1 - values[direction] / max(values.values())


def iter_formation_turns(directory, start_board):
    """Yield the turns of a perfect player with 20% random moves, while the formation lasts."""

    def choose_move(board, rng):
        values = probe_exact_values(directory, board) or dict.fromkeys(board.legal_moves, 0)
        return rng.choice(list(values)) if rng.random() < 0.2 else max(values, key=values.get)

    walls = sorted(start_board.cells)[-6:]
    for seed in count():
        for turn in simulate_game(choose_move, CLASSIC, seed, start_board):
            if sorted(turn.after.board.cells)[-6:] != walls:
                break
            yield turn


def list_choices(turns, max_count=None):
    return [(turn.before.board, turn.direction) for turn in islice(turns, max_count)]


def print_exact_comparison(directory, *file_names):
    directory = Path(directory)
    choices = {}
    for size in (Size(2, 4), Size(3, 3)):
        for name, policy, move_count in (
            ("random", choose_random_move, 800),
            ("AI with 10% random", add_random_moves(make_ai_policy("fast"), 0.1), 3000),
        ):
            turns = chain.from_iterable(simulate_game(policy, size, seed) for seed in count())
            choices[f"{size}, {name}"] = list_choices(turns, move_count)
    for board in map(parse_board, FORMATION_BOARDS):
        name = f"4x4, block making {sorted(board.cells)[-6]}"
        choices[name] = list_choices(iter_formation_turns(directory, board), 1500)
    for name, game in load_games(file_names).items():
        choices[name] = list_choices(game.puzzle.iter_turns(game.moves))
        boards = [board for board, _ in choices[name]]
        choices[f"{name}, every move"] = [(b, move) for b in boards for move in b.legal_moves]
    print_header("Games", "Moves", "Flagged", "Really cost something", "Really costly", "Flagged")
    for name, pairs in choices.items():
        costs = defaultdict(list)
        comparisons = (compare_with_exact_value(directory, *pair) for pair in pairs)
        for is_flagged, cost in filter(None, comparisons):
            costs[is_flagged].append(cost)
        flagged, unflagged = costs[True], costs[False]
        real_count = sum(cost >= MIN_REAL_COST for cost in flagged)
        caught_count = sum(cost >= MIN_HIGH_COST for cost in flagged)
        costly_count = caught_count + sum(cost >= MIN_HIGH_COST for cost in unflagged)
        print_row(
            name,
            f"{len(flagged) + len(unflagged):,}",
            len(flagged),
            f"{real_count / len(flagged):.0%}" if flagged else "",
            costly_count,
            f"{caught_count / costly_count:.0%}" if costly_count else "",
        )


def print_screening_losses(*file_names):
    """Count the errors that the full search finds and that screening lets pass."""
    grades = Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER
    print_header("Game", "Moves", *(f"{grade.title()}: passed" for grade in grades))
    for name, game in load_games(file_names).items():
        total_counts, passed_counts = Counter(), Counter()
        for board, played in list_choices(game.puzzle.iter_turns(game.moves)):
            grade = compute_hint(board, played).get_evaluation(played).grade
            if grade in grades:
                total_counts[grade] += 1
                passed_counts[grade] += (
                    played in compute_hint_trying_fast_search_first(board, played).best_directions
                )
        cells = (f"{passed_counts[grade]} of {total_counts[grade]:,}" for grade in grades)
        print_row(name, f"{len(game.moves):,}", *cells)


def print_speed(*file_names):
    reviews = {}
    policy = add_random_moves(make_ai_policy("fast"), 0.05)
    for size in map(parse_size, ("4x4", "3x3", "5x5", "3x3x3")):
        turns = list(islice(simulate_game(policy, size, 0), 1000))
        puzzle, moves = Puzzle(turns[0].before.seed, size), [turn.direction for turn in turns]
        reviews[f"{size}, AI with 5% random"] = GameReview(puzzle, moves, turns[-1].after.over)
    for name, game in load_games(file_names).items():
        reviews[name] = GameReview(game.puzzle, game.moves, game.position.over)
    print_header("Game", "Moves", "First verdict", "Time", "CPU time")
    for name, review in reviews.items():
        start_time, start_cpu_time = time.perf_counter(), time.process_time()
        verdict_seconds = 0
        for _ in grade_remaining_moves_with_progress(review):
            if not verdict_seconds and review.verdict:
                verdict_seconds = time.perf_counter() - start_time
        seconds = time.perf_counter() - start_time, time.process_time() - start_cpu_time
        times = (f"{value:.1f} s" for value in (verdict_seconds, *seconds))
        print_row(name, f"{review.graded_count:,}", *times)


if __name__ == "__main__":
    checks = {
        "players": print_player_grades,
        "exact": print_exact_comparison,
        "screening": print_screening_losses,
        "speed": print_speed,
    }
    with tempfile.TemporaryDirectory() as os.environ["XDG_CACHE_HOME"]:
        checks[sys.argv[1]](*sys.argv[2:])
