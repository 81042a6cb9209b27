"""The keys of every command's `--json` output are public, and so is their order."""

import json

import pytest
from support.games import LOST_GAME, generate_random_moves, write_game_log

from daily2048.bots import BotGame

POSITION_KEYS = "seed size board score highest_tile moves won over"
SUMMARY_KEYS = (
    "id daily size seed started name marks score highest_tile move_count won over finished "
    "damaged program bot time_ms tile_ms"
)
STATS_KEYS = (
    "played won best_score average_score current_streak longest_streak highest_tiles scores "
    "damaged sizes"
)
SIZE_STATS_KEYS = "size kind played best_score average_score reach_rates best_times_ms accuracies"
REVIEW_KEYS = (
    "accuracy luck luck_text counts turning_points rough verdict deciding_move cause moves"
)
REVIEW_MOVE_KEYS = (
    "played best grade outlook loss stake luck luck_spread accepted chances horizon habit"
)
GRADES = "best good inaccuracy mistake blunder forced"


@pytest.mark.parametrize(
    ("command", "path", "expected_keys"),
    [
        ("status", [], POSITION_KEYS),
        ("replay --seed s --moves LD", [], POSITION_KEYS),
        ("autoplay --seed s --size 2 --level fast", [], POSITION_KEYS),
        ("history", [0], SUMMARY_KEYS),
        ("leaderboard", [0], f"place {SUMMARY_KEYS}"),
        ("stats", [], STATS_KEYS),
        ("stats", ["sizes", 0], SIZE_STATS_KEYS),
        ("friends", [0], "name wins losses draws games last_day"),
        ("review p00000001", [], REVIEW_KEYS),
        ("review p00000001", ["counts"], GRADES),
        ("review p00000001", ["moves", 0], REVIEW_MOVE_KEYS),
        ("hint --board 2,2/0,0", [], "best moves exact chances horizon"),
        ("solve --size 2", [], "size states expected_score tile_chances"),
        ("paths", [], "data games settings tiles cache"),
    ],
)
def test_json_keys(run_command, command, path, expected_keys):
    write_game_log(LOST_GAME["seed"], LOST_GAME["moves"])
    write_game_log(LOST_GAME["seed"], LOST_GAME["moves"][:9], "f00000001", mode="daily", name="Ann")
    write_game_log("s", generate_random_moves("s", 5), "p00000001")
    output = json.loads(run_command(*command.split(), "--json"))
    for key in path:
        output = output[key]
    assert list(output) == expected_keys.split()


def test_bot_game_keys(run_command, monkeypatch):
    bot_game = BotGame("Random bot", 924, 64, LOST_GAME["moves"])
    monkeypatch.setattr(
        "daily2048.cli.commands.records.load_or_play_bot_games", lambda day: [bot_game]
    )
    write_game_log(LOST_GAME["seed"], LOST_GAME["moves"])
    assert list(json.loads(run_command("rivals", "--json"))[0]) == [
        "name",
        "score",
        "highest_tile",
        "moves",
    ]


def test_status_of_a_finished_daily_has_one_more_key(run_command):
    write_game_log(LOST_GAME["seed"], LOST_GAME["moves"][:3] + "!")
    assert list(json.loads(run_command("status", "--json"))) == [*POSITION_KEYS.split(), "finished"]
