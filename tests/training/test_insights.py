import pytest
from support.games import generate_random_moves, load_summaries, write_game_log
from support.reviews import make_graded_move

from daily2048.game.header import AssistFlag, Mode
from daily2048.repository.stored_games import load_log
from daily2048.review.habits import Habit
from daily2048.storage.paths import get_cache_directory
from daily2048.training.drills import load_active_drills
from daily2048.training.habit_grading import grade_recent_games
from daily2048.training.habit_stats import GameHabitStats, HabitCount
from daily2048.training.insights import (
    compute_insights,
    describe_top_habit_and_new_drills,
    load_insights,
)


def make_habit_stats(move_count=500, **counts_and_costs):
    habits = {Habit(name): HabitCount(*values, ()) for name, values in counts_and_costs.items()}
    return GameHabitStats(move_count, habits)


def write_random_game(game_id, move_count=60, **fields):
    write_game_log(game_id, generate_random_moves(game_id, move_count), game_id, **fields)


def grade_history():
    pytest.importorskip("numba")
    return list(grade_recent_games(load_summaries()))


def test_at_most_three_recurring_habits_are_ranked_by_cost():
    game_stats = make_habit_stats(
        corner=(30, 2), anchor_row=(5, 1), merges=(10, 5), pairs=(4, 3), lookahead=(1, 9)
    )
    report = compute_insights([game_stats, game_stats]).to_report()
    assert report["game_count"] == 2
    assert [habit["id"] for habit in report["habits"]] == ["merges", "pairs", "corner"]
    assert report["habits"][0] == {
        "id": "merges",
        "title": "Passing up merges",
        "count": 20,
        "per_100_moves": 2.0,
        "trend": None,
        "examples": [],
    }


@pytest.mark.parametrize(
    ("newer", "older", "expected_trend"),
    [
        ((500, 0), (500, 1), "better"),
        ((500, 10), (500, 3), "worse"),
        ((500, 3), (500, 4), "same"),
        ((1000, 20), (500, 10), "same"),
        ((20_000, 1000), (20_000, 1100), "same"),
    ],
)
def test_the_trend_compares_the_rates_of_the_newer_and_older_games(newer, older, expected_trend):
    stats_per_game = [
        make_habit_stats(moves, corner=(count, count)) for moves, count in [newer] * 5 + [older] * 5
    ]
    assert compute_insights(stats_per_game).habits[0].trend == expected_trend


def test_one_unusual_game_is_no_trend():
    stats_per_game = [make_habit_stats(corner=(count, count)) for count in [60, *[10] * 9]]
    assert compute_insights(stats_per_game).habits[0].trend == "same"


def test_a_habit_that_adds_little_risk_is_not_reported():
    insights = compute_insights([make_habit_stats(merges=(20, 0.2))])
    assert insights.format_lines() == ["No habit stands out in your last game."]


def test_an_empty_history_says_what_to_do():
    assert load_insights([]).to_report() == {"game_count": 0, "habits": []}
    assert load_insights([]).format_lines()[0].startswith("Play a 4x4 game")


def test_grading_yields_habits_with_true_examples_and_drills():
    for game_id in ("p00000001", "p00000002"):
        write_random_game(game_id, 500)
    assert set(load_insights(load_summaries()).ungraded_game_ids) == {"p00000001", "p00000002"}
    progress = grade_history()
    assert progress == sorted(progress)
    assert progress[-1] == (sum(summary.move_count for summary in load_summaries()),) * 2
    insights = load_insights(load_summaries())
    assert (insights.game_count, insights.ungraded_game_ids) == (2, ())
    assert insights.habits
    for example in (example for insight in insights.habits for example in insight.examples):
        turn = load_log(example.game_id).game.get_turn(example.move_index)
        assert (turn.before.board, turn.direction) == (example.board, example.played)
        assert example.text.startswith(example.played.name.title())
    assert insights.habits[0].habit.advice in "".join(insights.format_lines())
    assert any(drill.habit for drill in load_active_drills())
    assert grade_history() == []


def test_only_the_players_own_closed_4x4_games_are_graded(set_clock):
    set_clock("2027-01-08T12:00")
    for day in ("2027-01-07", "2027-01-08"):
        write_game_log(day, generate_random_moves(day, 30))
    write_random_game("p00000001", name="Friend")
    write_random_game("p00000002", mode=Mode.IMPORTED, program="2048verse")
    write_random_game("p00000003", move_count=5)
    write_game_log("big", "LDRU" * 10, "p00000004", size="5x5")
    assert load_insights(load_summaries()).ungraded_game_ids == ("2027-01-07",)


def test_assisted_and_copied_moves_are_left_out():
    moves = generate_random_moves("p00000001", 500)
    write_game_log("p00000001", f"*{moves}", "p00000001")
    write_game_log("p00000001", moves, "p00000002", assist_flags=frozenset({AssistFlag.UNDO}))
    write_game_log("p00000001", f"{moves[:25]}*{moves[25:]}", "p00000003")
    assert len(grade_history()) == 25 + 3
    insights = load_insights(load_summaries())
    assert (insights.game_count, insights.ungraded_game_ids) == (1, ())


def test_a_game_that_was_continued_is_graded_again():
    write_random_game("p00000001", 25)
    grade_history()
    write_random_game("p00000001", 30)
    assert load_insights(load_summaries()).ungraded_game_ids == ("p00000001",)


def test_only_the_last_ten_games_count():
    for day in range(1, 13):
        write_game_log(seed := f"2020-01-{day:02}", generate_random_moves(seed, 20))
    expected_ids = tuple(f"2020-01-{day:02}" for day in range(12, 2, -1))
    assert load_insights(load_summaries()).ungraded_game_ids == expected_ids


def test_an_unwritable_cache_still_gives_insights_in_the_grading_process():
    get_cache_directory().parent.mkdir(parents=True, exist_ok=True)
    get_cache_directory().write_text("a file, not a directory")
    write_random_game("p00000001", 25)
    assert grade_history()[-1] == (25, 25)
    assert load_insights(load_summaries()).game_count == 1


def test_the_result_names_the_costliest_habit_and_the_new_drills():
    moves = [make_graded_move("inaccuracy", 0.98, habit=Habit.MERGES)] * 2
    expected_text = "Habit to change: passing up merges (2 times). 3 new drills."
    assert describe_top_habit_and_new_drills(moves, 3) == expected_text
    assert describe_top_habit_and_new_drills(moves, 3, [Habit.PAIRS]) == "3 new drills."
    assert describe_top_habit_and_new_drills([make_graded_move()], 0) == ""
