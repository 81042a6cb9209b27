"""Ranks, head-to-head records and trends, computed from game summaries."""

from datetime import date

import pytest

from daily2048.bots import BotGame
from daily2048.bots.summaries import summarize_bot_games
from daily2048.game.summary import GameSummary
from daily2048.stats.aggregates import compute_daily_stats
from daily2048.stats.daily_result import compute_personal_rank, format_last_result
from daily2048.stats.head_to_head import compute_head_to_head
from daily2048.stats.rankings import build_day_leaderboard
from daily2048.stats.trend import format_week_comparison

BOT_GAMES = summarize_bot_games(date(2027, 2, 1), [BotGame("Random bot", 1000, 128, "L")])


def make_daily(day_number, score, name="", over=True):
    seed = f"2027-02-{day_number:02}"
    game_id = f"f{score:08}" if name else seed
    return GameSummary(game_id, True, "4x4", seed, "", name, "", score, 256, 9, False, over)


@pytest.mark.parametrize(
    ("score", "expected"),
    [(900, (1, 3, 800, True)), (800, (1, 3, 800, False)), (4, (3, 3, 800, False))],
)
def test_a_score_is_ranked_among_the_players_own(score, expected):
    games = [make_daily(*game) for game in [(1, 800), (2, 500), (2, 9000, "Friend"), (3, score)]]
    assert compute_personal_rank(games, "2027-02-03", score) == expected
    assert not compute_personal_rank([], "2027-02-03", score).is_new_best


@pytest.mark.parametrize(
    ("day_number", "expected"),
    [
        (2, ""),
        (3, "Yesterday: 1,500, tile 256. Streak: 2 days."),
        (4, "Tue 2 Feb 2027: 1,500, tile 256. Your 2-day streak has ended."),
    ],
)
def test_the_last_result_is_described(day_number, expected):
    games = [make_daily(1, 800), make_daily(2, 1500)]
    assert format_last_result(games, date(2027, 2, day_number)) == expected


def test_head_to_head_counts_only_days_that_the_player_has_closed():
    own = [make_daily(1, 800), make_daily(2, 500), make_daily(3, 40), make_daily(5, 4, over=False)]
    scores = [(1, 700), (2, 8), (2, 600), (3, 40), (4, 9), (5, 90)]
    others = [*(make_daily(*game, "Ann") for game in scores), make_daily(1, 9000, "Other computer")]
    records = compute_head_to_head([*BOT_GAMES, *own, *others], date(2027, 2, 5))
    assert [record[:7] for record in records] == [
        ("Ann", 1, 1, 1, 6, "2027-02-05", False),
        ("Random bot", 0, 1, 0, 1, "2027-02-01", True),
    ]
    assert records[0].matches[1] == ("2027-02-02", 500, 600)


def test_friends_and_bots_are_ranked_but_do_not_count_in_the_players_stats():
    games = [make_daily(1, 600), make_daily(1, 700, "Ann"), *BOT_GAMES]
    ranking = build_day_leaderboard(games, "2027-02-01")
    assert [game.player_label for _, game in ranking] == ["Random bot", "Ann", "You"]
    assert compute_daily_stats(games, date(2027, 2, 1)).best_score == 600


@pytest.mark.parametrize(
    ("recent_scores", "expected"),
    [
        ((1500, 1500), ""),
        ((1500, 9000, 100), "This week: about 1,500, 50% above earlier weeks."),
        ((750, 750, 750), "This week: about 750, 25% below earlier weeks."),
        ((1020, 1020, 1020), "This week: about 1,020, level with earlier weeks."),
    ],
)
def test_the_weeks_median_is_compared_with_earlier_dailies(recent_scores, expected):
    games = [make_daily(day, 1000) for day in (1, 2, 13)]
    games += [make_daily(day, score) for day, score in enumerate(recent_scores, 14)]
    games.append(make_daily(20, 4, over=False))
    assert format_week_comparison(games, date(2027, 2, 20)) == expected
