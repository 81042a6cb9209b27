import pytest
from support.reviews import make_graded_move

from daily2048.review.habits import Habit
from daily2048.review.risk import build_risk_series, compute_risk_level, describe_risk
from daily2048.review.verdict import VERDICT_MOVE_COUNT, find_verdict

IN_CORNER = make_graded_move(highest_tile=512)
OUT_OF_CORNER = IN_CORNER._replace(is_in_corner=False)
FATAL_BLUNDER = make_graded_move("blunder", 0, habit=Habit.LOOKAHEAD, highest_tile=512)
FATAL_BLUNDER_OUTSIDE = FATAL_BLUNDER._replace(is_in_corner=False)


def test_the_verdict_gives_the_cause_and_then_the_end():
    verdict = find_verdict([IN_CORNER] * 379 + [OUT_OF_CORNER] * 66 + [FATAL_BLUNDER_OUTSIDE], True)
    assert verdict.text == (
        "Your 512 left the corner at move 380 and never came back."
        " At move 446, left lost a game that right would have saved."
    )
    assert verdict.cause[:2] == ("corner", 379)
    assert verdict.mentioned_move_indexes == (379, 445)


@pytest.mark.parametrize(
    ("first_fields", "last_tile", "expected_text"),
    [
        ({"grade": "forced"}, 512, "Your 512 was forced out of the corner at move 51 and never"),
        (
            {"highest_tile": 1024},
            1024,
            "Your 1024 was made outside the corner at move 51 and never",
        ),
        ({}, 1024, "Your biggest tile left the corner at move 51 and never came back."),
    ],
)
def test_the_corner_cause_states_what_happened(first_fields, last_tile, expected_text):
    first = make_graded_move(**{"highest_tile": 512, "is_in_corner": False, **first_fields})
    rest = [OUT_OF_CORNER] * 30 + [FATAL_BLUNDER_OUTSIDE]
    moves = [IN_CORNER] * 50 + [first] + [move._replace(highest_tile=last_tile) for move in rest]
    assert expected_text in find_verdict(moves, True).text


def test_a_tile_that_came_back_is_not_the_cause():
    moves = [IN_CORNER] * 50 + [OUT_OF_CORNER] * 30 + [IN_CORNER] * 50 + [FATAL_BLUNDER]
    verdict = find_verdict(moves, True)
    assert verdict.cause[:2] == ("lookahead", 130)
    assert "corner" not in verdict.text


def test_playing_without_a_corner_is_a_standing_habit():
    cause = find_verdict(
        [OUT_OF_CORNER] * 90 + [IN_CORNER] * 9 + [FATAL_BLUNDER_OUTSIDE], True
    ).cause
    assert cause == (
        "corner",
        None,
        "Your biggest tile had no corner for 91 of your last 100 moves.",
    )


@pytest.mark.parametrize("outside_count", [30, 300])
def test_the_corner_is_not_blamed_on_a_player_who_followed_the_hint(outside_count):
    last_move = make_graded_move("forced", 0.1, highest_tile=512, is_in_corner=False)
    moves = [IN_CORNER] * 50 + [OUT_OF_CORNER] * outside_count + [last_move]
    assert find_verdict(moves, True).cause.habit == "luck"


def test_a_recurring_error_is_a_standing_habit():
    error = make_graded_move("inaccuracy", 0.985, habit=Habit.MERGES)
    cause = find_verdict([error, *[IN_CORNER] * 30] * 4 + [FATAL_BLUNDER], True).cause
    assert cause == (
        "merges",
        None,
        "You passed up merges on a crowded board 4 times in this game.",
    )


def test_a_habit_that_added_little_risk_is_not_the_cause():
    error = make_graded_move("inaccuracy", 0.9899, habit=Habit.MERGES)
    moves = [error, *[IN_CORNER] * 9] * 20 + [make_graded_move("forced", 0.1)]
    assert find_verdict(moves, True).cause.habit == "luck"


def test_a_recent_error_is_the_cause_only_if_the_game_did_not_recover():
    error = make_graded_move("mistake", 0.8, habit=Habit.ANCHOR_ROW)
    ending = [make_graded_move(chance=0.8)] * 5 + [make_graded_move("blunder", 0, 0.8)]
    assert find_verdict([IN_CORNER, error, *ending], True).cause[:2] == ("anchor_row", 1)
    assert find_verdict([IN_CORNER, error, IN_CORNER, *ending], True).cause is None


def test_a_mistake_that_kept_most_of_the_chance_is_followed_by_bad_luck():
    moves = [make_graded_move("mistake", 0.84, 0.89), make_graded_move("forced", 0.05)]
    verdict = find_verdict(moves, True)
    assert verdict.text == "At move 1, left was riskier than right, and you were unlucky."
    assert verdict.cause[:2] == ("luck", 0)


def test_a_mistake_that_was_survived_is_not_blamed_for_a_bad_spawn():
    ending = [make_graded_move(chance=0.9), make_graded_move("forced", 0.05)]
    verdict = find_verdict([make_graded_move("blunder", 0.5), *[IN_CORNER] * 6, *ending], True)
    assert verdict.move_index == 7
    assert verdict.text.startswith("At move 8, the new tile was bad luck")


def test_a_longer_horizon_is_not_bad_luck():
    moves = [make_graded_move(horizon=2)] + [make_graded_move(chance=c) for c in (0.5, 0.45, 0.1)]
    assert find_verdict(moves, True).move_index == 2


def test_several_mistakes_together_can_lose_the_game():
    chances = (0.7, 0.99), (0.5, 0.7), (0.3, 0.5)
    verdict = find_verdict([make_graded_move("blunder", *pair) for pair in chances], True)
    assert verdict.text == "In the end 3 mistakes added up; the worst was move 1."


def test_the_verdict_of_a_lost_game_needs_only_its_ending():
    moves = [IN_CORNER] * 2000 + [OUT_OF_CORNER] * 66 + [FATAL_BLUNDER_OUTSIDE]
    first_index = len(moves) - VERDICT_MOVE_COUNT
    assert find_verdict(moves[first_index:], True, first_index) == find_verdict(moves, True)
    assert "move 2,001" in find_verdict(moves, True).text


def test_an_unfinished_game_is_not_called_lost():
    assert find_verdict([IN_CORNER], False) == (None, "No mistakes in this game.", None)
    inaccuracies = [make_graded_move("inaccuracy")] * 2
    assert find_verdict(inaccuracies, False).text == "No mistakes, but 2 inaccuracies."
    assert find_verdict([IN_CORNER] * 2, False, 9).text == "No mistakes in the last 2 moves."
    verdict = find_verdict([IN_CORNER, make_graded_move("mistake", 0.9), IN_CORNER], False)
    assert verdict == (1, "Your costliest mistake was move 2: left, not right.", None)


def test_the_risk_scale_separates_the_boards_of_a_beginner():
    levels = [compute_risk_level(risk) for risk in (0, 0.00006, 0.001, 0.01, 1)]
    assert levels[::4] == [0, 1]
    assert levels[2] - levels[1] > 0.25
    assert list(map(describe_risk, levels[2:])) == ["safe", "tight", "dangerous"]


def test_the_risk_series_keeps_peaks_when_resampled():
    moves = [None, None, *[IN_CORNER] * 3, FATAL_BLUNDER]
    series = build_risk_series(moves)
    assert series.resample_to_column_maxima(3) == [None, series.levels[2], 1]
    assert series.resample_to_column_maxima(12)[::2] == series.levels
