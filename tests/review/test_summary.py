from support.reviews import make_graded_move

from daily2048.review.habits import Habit
from daily2048.review.summary import select_drill_move_indexes, summarize_review

NEUTRAL_MOVES = [make_graded_move(luck=luck, luck_spread=0.01) for luck in (0.01, -0.01)]


def compute_accuracy(**counts):
    moves = [make_graded_move(grade) for grade, count in counts.items() for _ in range(count)]
    return summarize_review(moves, False).accuracy


def test_accuracy_agrees_with_the_counts():
    assert compute_accuracy(best=5, forced=9) == 100
    assert compute_accuracy(forced=3) is None
    assert 70 < compute_accuracy(best=70, good=69, inaccuracy=8, blunder=5) < 139 / 152 * 100
    assert compute_accuracy(best=1, inaccuracy=1) == 25
    assert compute_accuracy(best=1, blunder=1) == 0


def test_a_more_severe_error_costs_more_accuracy():
    grades = "inaccuracy", "mistake", "blunder"
    assert [compute_accuracy(best=99, **{grade: 1}) for grade in grades] == [98.5, 98, 96]


def test_luck_follows_the_spawns():
    assert summarize_review([], False).luck == 50
    assert summarize_review(NEUTRAL_MOVES * 9, False).luck == 50
    lucky_moves = [make_graded_move(luck=0.1, luck_spread=0.1)] * 9
    assert summarize_review(lucky_moves, False).luck_text == "Very lucky tiles"
    unlucky_moves = [*NEUTRAL_MOVES, make_graded_move(luck=-0.6, luck_spread=0.2)]
    assert summarize_review(unlucky_moves, True).luck_text == "Very unlucky tiles"


def test_luck_excludes_the_spawns_after_a_mistake():
    ending = [
        make_graded_move("blunder", 0.8, luck=-0.1, luck_spread=0.1),
        make_graded_move("forced", 0.5, luck=-0.6, luck_spread=0.2),
    ]
    assert summarize_review(NEUTRAL_MOVES * 20 + ending, True).luck == 50


def test_the_final_mistake_outranks_worse_ones_that_were_survived():
    survived = [make_graded_move("blunder", 0.1), *NEUTRAL_MOVES * 500] * 6
    moves = [*survived, make_graded_move("mistake", 0.9), make_graded_move("forced", 0.3)]
    assert summarize_review(moves, True).turning_points == [2002, 3003, 4004, 5005, len(survived)]


def test_a_run_of_mistakes_is_one_turning_point():
    grades = ("mistake", 0.9), ("blunder", 0.2), ("mistake", 0.9)
    moves = [make_graded_move(*grade) for grade in grades] + NEUTRAL_MOVES
    assert summarize_review(moves, False).turning_points == [1]


def test_drills_are_the_turning_points_and_the_costliest_move_of_each_habit():
    moves = [
        make_graded_move("inaccuracy", 0.989, habit=Habit.MERGES),
        make_graded_move("inaccuracy", 0.98, habit=Habit.MERGES),
        make_graded_move("inaccuracy", 0.98),
        make_graded_move("blunder", 0.2),
    ]
    assert select_drill_move_indexes(moves, False) == [1, 3]
