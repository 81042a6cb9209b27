"""The commands that report on the history, and those that manage its files."""

import json
from pathlib import Path

import pytest
from support.games import LOST_GAME, WON_GAME, generate_random_moves, write_game_log

from daily2048.bots.results import BotGame
from daily2048.config.settings import save_setting
from daily2048.game.header import Mode
from daily2048.repository.move_log import get_log_path
from daily2048.session.session import Session
from daily2048.storage.paths import get_games_directory

DAY, MOVES = LOST_GAME["seed"], LOST_GAME["moves"]


def test_stats_of_one_lost_daily(run_command):
    write_game_log(DAY, MOVES)
    stats = json.loads(run_command("stats", "--json"))
    keys = ("played", "won", "current_streak", "longest_streak", "best_score")
    assert [stats[key] for key in keys] == [1, 0, 1, 1, 924]
    assert "924" in run_command("stats")


def test_table_is_aligned_and_never_truncated_or_read_as_markup(run_command, monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    assert run_command("history") == "No games yet.\n"
    write_game_log(DAY, MOVES)
    write_game_log(DAY, MOVES[:9], "f00000001", mode=Mode.DAILY, name="[/x] :cat:")
    assert run_command("leaderboard", "--date", "today").splitlines() == [
        "#  Id          Date        Board  Score  Tile  Moves  Result      Player",
        "1  2028-02-29  2028-02-29  Daily    924    64    113  lost        You",
        "2  f00000001   2028-02-29  Daily     24     8      9  unfinished  [/x] :cat:",
    ]


def test_rivals_hides_moves_until_the_daily_closes(run_command, monkeypatch):
    bot_game = BotGame("Random bot", 924, 64, MOVES)
    monkeypatch.setattr(
        "daily2048.cli.commands.records.load_or_play_bot_games", lambda day: [bot_game]
    )
    expected = {"name": "Random bot", "score": 924, "highest_tile": 64}
    assert json.loads(run_command("rivals", "--json")) == [expected]
    assert "924" in run_command("rivals")
    assert "future" in run_command("rivals", "--date", "2029-01-01", status=2)
    write_game_log(DAY, MOVES[:3] + "!")
    assert json.loads(run_command("rivals", "--json")) == [expected | {"moves": MOVES}]


def test_friends_have_a_record_and_can_be_renamed(run_command):
    write_game_log(DAY, generate_random_moves(DAY, 5))
    save_setting("name", "Ann")
    export = run_command("export").encode("utf-16")
    write_game_log(DAY, MOVES)
    run_command("import", "-", stdin=export)
    assert run_command("friends", "--rename", " ann", "Anne").split()[-6:] == [
        "1",
        "0",
        "0",
        "1",
        DAY,
        "Anne",
    ]
    (record,) = json.loads(run_command("friends", "--json"))
    assert (record["name"], record["wins"], record["losses"]) == ("Anne", 1, 0)
    assert "no friend called" in run_command("friends", "--rename", "Ann", "x", status=2)


@pytest.mark.parametrize("command", ["stats", "history", "backup"])
def test_damaged_daily_is_reported_and_still_counts(run_command, home, command):
    for day in range(25, 30):
        write_game_log(f"2028-02-{day}", generate_random_moves(f"2028-02-{day}", 20))
    get_log_path("2028-02-27").write_bytes(bytes(200))
    run_command(command, *[home / "b.zip"] * (command == "backup"))
    assert "2028-02-27 is damaged" in run_command.stderr
    assert "daily2048 restore" in run_command.stderr
    stats = json.loads(run_command("stats", "--json"))
    assert (stats["current_streak"], stats["damaged"]) == (5, ["2028-02-27"])
    assert stats["average_score"] == round(sum(stats["scores"].values()) / 4)


def test_delete_is_reversible_and_rejects_dailies_and_open_games(run_command):
    write_game_log(DAY, MOVES)
    write_game_log("s", generate_random_moves("s", 9), "p00000001")
    assert "cannot be deleted" in run_command("delete", "today", status=2)
    session = Session("p00000001")
    session.synchronize_file()
    assert "being played" in run_command("delete", "p00000001", status=1)
    session.close()
    trash_path = Path(run_command("delete", "P00000001").splitlines()[0].removeprefix("Moved to "))
    assert "p00000001" not in run_command("history")
    trash_path.rename(get_games_directory() / trash_path.name)
    assert "p00000001" in run_command("history")


def test_backup_and_restore(run_command, home):
    path = write_game_log(WON_GAME["seed"], WON_GAME["moves"])
    assert "1 game" in run_command("backup", home / "all.zip")
    path.unlink()
    assert run_command("restore", home / "all.zip") == "1 game: added\n"
    assert json.loads(run_command("stats", "--json"))["won"] == 1


def test_failed_backup_names_the_target_file(run_command, home):
    (home / "file").touch()
    assert str(home / "file") in run_command("backup", home / "file" / "b.zip", status=1)


def test_paths_follow_the_xdg_variables(run_command, home):
    assert json.loads(run_command("paths", "--json"))["games"] == str(home / "data/daily2048/games")
