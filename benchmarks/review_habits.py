"""Validates habits and causes on simulated players. Prints tables of docs/development/review.md.

python benchmarks/review_habits.py planted [TRIAL_COUNT [FIRST_SEED]]
python benchmarks/review_habits.py causes [GAME_COUNT [FIRST_SEED]]
python benchmarks/review_habits.py games GAME_FILE...
"""

import os
import sys
import tempfile
from collections import Counter
from itertools import batched, islice
from pathlib import Path
from statistics import mean

from simulated_players import (
    add_random_moves,
    make_ai_policy,
    print_header,
    print_row,
    simulate_game,
)

from daily2048.ai import analyse
from daily2048.bots.strategies import BOTS
from daily2048.coach import board_features as features
from daily2048.coach.anchor import find_anchor
from daily2048.engine import CLASSIC
from daily2048.formats.recognition import parse_game
from daily2048.review.grader import grade_game, grade_turn
from daily2048.review.habits import Habit
from daily2048.review.reasons import find_highest_adjacent_pair_value
from daily2048.review.summary import rank_habits
from daily2048.review.verdict import LUCK, VERDICT_MOVE_COUNT, find_verdict
from daily2048.training.habit_stats import GameHabitStats, HabitCount, compute_habit_stats
from daily2048.training.insights import compute_insights

GAMES_PER_TRIAL = 5
MAX_MOVE_COUNT = 1000
RANDOM_MOVE_FRACTION = 0.01


def leaves_corner(board, afterstate):
    return features.has_big_tile(board) and not features.is_highest_tile_in_corner(afterstate)


def disturbs_row(board, afterstate):
    anchor = find_anchor(board)
    if (
        not anchor
        or not features.has_big_tile(board)
        or not anchor.has_highest_tile_in_corner(afterstate)
    ):
        return False
    return any(afterstate.cells[cell] < board.cells[cell] for cell in anchor.row_cells)


def count_unmade_merges(board, afterstate):
    return -features.count_empty_cells(afterstate) if features.is_crowded(board) else 0


def risks_game_over(board, afterstate):
    return features.compute_game_over_probability(afterstate)


def separates_pairs(board, afterstate):
    return -find_highest_adjacent_pair_value(afterstate)


PLANTED_HABITS = {
    Habit.CORNER: (leaves_corner, 0.1),
    Habit.ANCHOR_ROW: (disturbs_row, 0.2),
    Habit.MERGES: (count_unmade_merges, 0.5),
    Habit.LOOKAHEAD: (risks_game_over, 0.5),
    Habit.PAIRS: (separates_pairs, 0.3),
}
"""For each habit: how far a move shows it, and the probability of making such a move."""


PRIMARY_FAULTS = leaves_corner, disturbs_row, count_unmade_merges, risks_game_over


def plant_habit(measure_fault, probability):
    """Return the AI's policy, but with `probability` it takes the best move with more fault.

    Most moves that separate a pair also have a primary fault. Those would plant two habits, and
    are not taken.
    """
    excluded_faults = () if measure_fault in PRIMARY_FAULTS else PRIMARY_FAULTS

    def choose_move(board, rng):
        values, afterstates = analyse(board, "fast").moves, features.get_afterstates(board)
        best, *others = sorted(values, key=values.get, reverse=True)
        if rng.random() >= probability:
            return best

        def has_fault(move, measure):
            return measure(board, afterstates[move]) > measure(board, afterstates[best])

        for move in others:
            is_excluded = any(has_fault(move, measure) for measure in excluded_faults)
            if has_fault(move, measure_fault) and not is_excluded:
                return move
        return best

    return choose_move


def simulate_habit_stats(policy, game_count, first_seed):
    stats_per_game = []
    for seed in range(first_seed, first_seed + game_count):
        turns = islice(simulate_game(policy, CLASSIC, seed), MAX_MOVE_COUNT)
        moves = list(map(grade_turn, turns))
        totals = rank_habits(moves)
        counts = {habit: HabitCount(len(indexes), cost, ()) for habit, cost, indexes in totals}
        stats_per_game.append(GameHabitStats(len(moves), counts))
    return stats_per_game


def get_trend(habit, stats_per_game):
    insights = compute_insights(stats_per_game).habits
    return next((insight.trend for insight in insights if insight.habit is habit), None)


def print_planted_habits(trial_count="20", first_seed="2000"):
    trial_count, first_seed = int(trial_count), int(first_seed)
    game_count = trial_count * GAMES_PER_TRIAL

    def simulate_trials(policy, seed):
        noisy_policy = add_random_moves(policy, RANDOM_MOVE_FRACTION)
        return list(
            batched(
                simulate_habit_stats(noisy_policy, game_count, seed), GAMES_PER_TRIAL, strict=True
            )
        )

    controls = simulate_trials(make_ai_policy("fast"), first_seed + game_count)
    columns = "Named first", "Removed: better", "Unchanged: better or worse"
    print_header("Planted habit", "Moves a game", "Per 100 moves", *columns)
    for habit, fault in PLANTED_HABITS.items():
        trials = simulate_trials(plant_habit(*fault), first_seed)
        stats_per_game = [game_stats for trial in trials for game_stats in trial]
        top_habits = [compute_insights(trial).habits[:1] for trial in trials]
        removed = [get_trend(habit, new + old) for new, old in zip(controls, trials, strict=True)]
        unchanged = [
            get_trend(habit, new + old) for new, old in zip(trials[::2], trials[1::2], strict=False)
        ]
        count = sum(
            game_stats.habits[habit].occurrence_count
            for game_stats in stats_per_game
            if habit in game_stats.habits
        )
        print_row(
            f"`{habit}`",
            f"{mean(game_stats.move_count for game_stats in stats_per_game):.0f}",
            f"{100 * count / sum(game_stats.move_count for game_stats in stats_per_game):.1f}",
            f"{sum(top.habit is habit for tops in top_habits for top in tops)} of {trial_count}",
            f"{removed.count('better')} of {trial_count}",
            f"{unchanged.count('better') + unchanged.count('worse')} of {len(unchanged)}",
        )
    stats_per_game = simulate_habit_stats(make_ai_policy("normal"), GAMES_PER_TRIAL, first_seed)
    attributed_count = sum(len(game_stats.habits) for game_stats in stats_per_game)
    print(f"\nFollowing the hint: {attributed_count} habits in {len(stats_per_game)} games.")


def print_causes(game_count="50", first_seed="2000"):
    seeds = range(int(first_seed), int(first_seed) + int(game_count))
    print_header("Bot", "Games", "A habit", "Luck", "None", "With a move", "Causes")
    for bot in BOTS[1:4]:
        causes = []
        for seed in seeds:
            turns = list(
                simulate_game(lambda board, _, bot=bot: bot.choose_move(board), CLASSIC, seed)
            )
            first_index = max(0, len(turns) - VERDICT_MOVE_COUNT)
            moves = list(map(grade_turn, turns[first_index:]))
            causes.append(find_verdict(moves, True, first_index).cause)
        habit_causes = [cause for cause in causes if cause and cause.habit != LUCK]
        counts = Counter(cause.habit for cause in habit_causes)
        print_row(
            bot.name,
            len(causes),
            len(habit_causes),
            len(causes) - len(habit_causes) - causes.count(None),
            causes.count(None),
            sum(cause.move_index is not None for cause in habit_causes),
            ", ".join(f"`{habit}` {count}" for habit, count in counts.most_common()),
        )


def print_game_reviews(*file_names):
    for path in map(Path, file_names):
        game = parse_game(path.read_bytes(), path.name)
        moves = list(grade_game(game.puzzle, game.moves))
        print(f"\n{path.name}\n{find_verdict(moves, game.position.over).text}")
        print(
            *compute_insights([compute_habit_stats(path.name, game, moves)]).format_lines(),
            sep="\n",
        )


if __name__ == "__main__":
    checks = {"planted": print_planted_habits, "causes": print_causes, "games": print_game_reviews}
    with tempfile.TemporaryDirectory() as os.environ["XDG_CACHE_HOME"]:
        checks[sys.argv[1]](*sys.argv[2:])
