"""Files from earlier releases still load. Those releases wrote everything in tests/released."""

import json
import shutil
from pathlib import Path

import pytest

from daily2048.config.keys import AZERTY_KEYS
from daily2048.config.settings import Settings, load_settings_and_errors
from daily2048.config.tile_sets import load_tile_set
from daily2048.session.practice import resume_or_start_practice
from daily2048.storage.paths import (
    get_cache_directory,
    get_config_directory,
    get_data_directory,
    get_games_directory,
)
from daily2048.training import drills
from daily2048.training.accuracies import load_accuracies
from daily2048.training.drill_store import DRILL_STORE
from daily2048.training.endgame_store import load_endgames_and_damaged_line_count
from daily2048.training.lesson_progress import load_passed_lessons

FIXTURES = Path(__file__).parents[1] / "released"
LAST_DATES = {"format-1": "2027-01-04", "format-2": "2027-01-07"}
GAME_COUNTS = {"format-1": 8, "format-2": 12}

format_1_only = pytest.mark.parametrize("release", ["format-1"], indirect=True)
format_2_only = pytest.mark.parametrize("release", ["format-2"], indirect=True)


@pytest.fixture(params=LAST_DATES)
def release(request, run_command, set_clock):
    """Set the clock to a release's last date of play, and return its fixture directory."""
    set_clock(LAST_DATES[request.param])
    return FIXTURES / request.param


@pytest.fixture
def install_files(release):
    directories = {
        "data": get_data_directory(),
        "config": get_config_directory(),
        "cache": get_cache_directory(),
    }
    for name, directory in directories.items():
        if (source := release / name / "daily2048").exists():
            shutil.copytree(source, directory, dirs_exist_ok=True)


def read_expected_output(release, command):
    return json.loads((release / f"{command}.json").read_bytes())


def select_expected_keys(actual, expected):
    """Return `actual` without the dict keys, at any depth, that later releases have added."""
    if isinstance(expected, dict):
        return {key: select_expected_keys(actual[key], value) for key, value in expected.items()}
    if isinstance(expected, list):
        return [select_expected_keys(*pair) for pair in zip(actual, expected, strict=True)]
    return actual


def assert_history_and_stats_match(run_command, release):
    rows = {row["id"]: row for row in json.loads(run_command("history", "--json"))}
    assert not run_command.stderr
    assert len(rows) == GAME_COUNTS[release.name]
    expected_rows = {row["id"]: row for row in read_expected_output(release, "history")}
    assert select_expected_keys(rows, expected_rows) == expected_rows
    expected_stats = read_expected_output(release, "stats")
    stats = json.loads(run_command("stats", "--json"))
    assert select_expected_keys(stats, expected_stats) == expected_stats


def assert_format_2_records_are_loaded(release):
    expected_settings = Settings(
        "contrast", "cosmos", keys={"undo": ("space",)}, clock=True, score_to_beat=False, name="Ada"
    )
    assert load_settings_and_errors() == (expected_settings, [])
    assert load_passed_lessons() == {"merge", "pairs", "block-lock"}
    progress = [
        (drill.streak, drill.misses, drill.last_asked) for drill in drills.load_active_drills()
    ]
    assert progress == [(4, 0, 4), (0, 1, 5), *[(0, 0, 0)] * 4]
    drill_file = DRILL_STORE.load()
    assert sum(drill.is_retired for drill in drill_file.records.values()) == 1
    assert drill_file.other_lines == []
    endgames, damaged_line_count = load_endgames_and_damaged_line_count()
    assert [endgame.outcome for endgame in endgames] == ["made", "missed", "open"]
    assert endgames[0].build_game_with_moves_applied().position.board.highest_tile == 2048
    assert endgames[2].moves == "RDDLL"
    assert damaged_line_count == 0
    cached = json.loads((release / "cache/daily2048/accuracy.json").read_bytes())
    assert load_accuracies() == cached["games"]


def test_logs_are_read_and_not_modified(run_command, release, install_files):
    assert_history_and_stats_match(run_command, release)
    for path in (release / "data/daily2048/games").iterdir():
        assert (get_games_directory() / path.name).read_bytes() == path.read_bytes()
    day = "2027-01-01" if release.name == "format-1" else "2027-01-05"
    ranking = json.loads(run_command("leaderboard", "--date", day, "--json"))
    assert sorted(row["name"] for row in ranking) == ["", "Zoë"]


def test_exports_replay_to_their_stored_games(run_command, release):
    keys = ("seed", "score", "highest_tile")
    stored = [[row[key] for key in keys] for row in read_expected_output(release, "history")]
    for path in (release / "exports").iterdir():
        position = json.loads(run_command("replay", path, "--json"))
        assert [position[key] for key in keys] in stored, path.name


@format_1_only
def test_a_format_1_backup_is_restored(run_command, release):
    assert run_command("restore", release / "backup.zip") == "8 games: added\n"
    assert_history_and_stats_match(run_command, release)
    assert resume_or_start_practice().game.header.seed == "2027-01-01"


@format_2_only
def test_a_format_2_backup_is_restored(run_command, release):
    output = run_command("restore", release / "backup.zip")
    assert {line.partition(": ")[2] for line in output.splitlines()} == {"added"}
    assert_history_and_stats_match(run_command, release)
    assert_format_2_records_are_loaded(release)


@format_1_only
def test_format_1_settings_and_records_are_loaded(release, install_files):
    keys = {**AZERTY_KEYS, "hint": ("f2",)}
    assert load_settings_and_errors() == (Settings("dark", "tea", False, False, keys), [])
    assert load_tile_set("tea") == ("tea", {2: "Leaf", 4: "茶"}, {2: "#d9e8c4"})
    assert load_passed_lessons() == {"merge", "pairs"}
    moves = [(drill.played, drill.best) for drill in drills.load_active_drills()]
    assert moves == [("L", "U"), ("L", "R")]


@format_2_only
def test_format_2_records_survive_a_rewrite_and_clearing_the_cache(release, install_files):
    assert_format_2_records_are_loaded(release)
    drills.store_drills_and_count_added(
        drill._replace(habit="corner") for drill in drills.load_active_drills()
    )
    shutil.rmtree(get_cache_directory())
    assert_format_2_records_are_loaded(release)
