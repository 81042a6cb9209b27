from datetime import date

import pytest
from support.games import LOST_GAME, WON_GAME, generate_random_moves, load_summaries, write_game_log

from daily2048.game.header import Mode
from daily2048.repository.history import History
from daily2048.stats import rankings
from daily2048.stats.aggregates import compute_daily_stats, compute_non_daily_stats_by_size
from daily2048.storage.cache import get_cache_path


@pytest.mark.parametrize(("today", "streak"), [(6, 2), (7, 2), (8, 0), (2, 2)])
def test_a_streak_continues_until_today_has_ended(today, streak):
    for day in (1, 2, 3, 5, 6):
        write_game_log(f"2027-02-0{day}", generate_random_moves(f"2027-02-0{day}", 1))
    write_game_log("2027-02-04", "")
    write_game_log("2027-02-04", generate_random_moves("2027-02-04", 9), "p00000001")
    write_game_log(
        "2027-02-07",
        generate_random_moves("2027-02-07", 9),
        "f00000001",
        mode=Mode.DAILY,
        name="Friend",
    )
    stats = compute_daily_stats(load_summaries(), date(2027, 2, today))
    assert (stats.played_count, stats.current_streak, stats.longest_streak) == (5, streak, 3)


def test_daily_stats_count_wins_scores_and_tiles():
    write_game_log(WON_GAME["seed"], WON_GAME["moves"])
    write_game_log(LOST_GAME["seed"], LOST_GAME["moves"])
    stats = compute_daily_stats(load_summaries(), date(2030, 1, 1))
    assert (stats.won_count, stats.best_score, stats.average_score) == (
        1,
        20120,
        (20120 + 924) // 2,
    )
    assert stats.highest_tiles == {64: 1, 2048: 1}


def test_the_index_follows_the_logs():
    write_game_log(LOST_GAME["seed"], LOST_GAME["moves"][:10])
    deleted_path = write_game_log(WON_GAME["seed"], WON_GAME["moves"][:10])
    load_summaries()
    assert History().stale_ids == []
    write_game_log(LOST_GAME["seed"], LOST_GAME["moves"])
    deleted_path.unlink()
    assert [summary.score for summary in load_summaries()] == [924]


def test_an_unwritable_cache_and_an_unreadable_log_do_not_affect_other_games(home):
    (home / "cache").write_text("not a directory")
    write_game_log(LOST_GAME["seed"], LOST_GAME["moves"])
    write_game_log("x", "", "p00000001").write_text("not a log")
    results = list(History().iter_refreshed_summaries_and_errors())
    assert "p00000001.txt is damaged" in results[0]
    assert results[1].score == 924


def test_assisted_games_are_flagged_and_unranked():
    write_game_log("s", generate_random_moves("s", 20), "p00000001")
    write_game_log("s", generate_random_moves("s", 60) + "<", "p00000002")
    write_game_log("s", "*" + generate_random_moves("s", 80), "p00000003")
    ranking = rankings.build_category_leaderboard(load_summaries(), "4x4")
    assert [(rank, e.player_label) for rank, e in ranking] == [
        (1, "You"),
        (None, "You (ai)"),
        (None, "You (undo)"),
    ]
    assert rankings.find_personal_best_score(load_summaries(), "4x4") == ranking[0][1].score
    assert rankings.find_personal_best_score(load_summaries(), "Daily") == 0


def test_other_games_have_stats_by_size_and_kind():
    write_game_log(LOST_GAME["seed"], LOST_GAME["moves"], "p00000001")
    write_game_log(WON_GAME["seed"], WON_GAME["moves"], "p00000002")
    write_game_log(WON_GAME["seed"], "*" + WON_GAME["moves"], "p00000003")
    write_game_log("sizes", "DLRL", "p00000004", "2x2")
    write_game_log("sizes", "DLRL", "f00000001", "2x2", name="Friend")
    groups = compute_non_daily_stats_by_size(load_summaries(), {"p00000001": 81.5})
    assert [group[:4] for group in groups] == [
        ("4x4", "practice", 2, 20120),
        ("4x4", "with help", 1, 20120),
        ("2x2", "practice", 1, 8),
    ]
    assert groups[0].reach_rates == {64: 1} | dict.fromkeys([128, 256, 512, 1024, 2048], 0.5)
    assert groups[0].accuracies == [81.5]


@pytest.mark.parametrize(
    "corrupt",
    [
        lambda content: content[: len(content) // 2],
        lambda content: content.replace(b"924", b"999"),
        lambda content: b"",
        lambda content: b"[" * len(content),
    ],
)
def test_a_damaged_index_is_rebuilt(corrupt):
    write_game_log(LOST_GAME["seed"], LOST_GAME["moves"])
    expected = load_summaries()
    path = get_cache_path()
    path.write_bytes(corrupt(path.read_bytes()))
    assert load_summaries() == expected
    assert load_summaries() == expected
    assert History().stale_ids == []
