import os
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest
from support.games import (
    LOST_GAME,
    WON_GAME,
    generate_random_moves,
    load_summaries,
    read_logged_events,
    write_game_log,
)

from daily2048.backup.archive import create_backup, restore_backup
from daily2048.config.settings import load_settings_and_errors, save_setting
from daily2048.errors import InputError
from daily2048.repository.move_log import get_log_signatures_by_id
from daily2048.repository.repository import MergeStatus
from daily2048.session.practice import resume_or_start_practice
from daily2048.session.session import Session
from daily2048.stats.rankings import build_day_leaderboard
from daily2048.storage.paths import (
    get_cache_directory,
    get_config_directory,
    get_data_directory,
    get_games_directory,
    get_settings_path,
    get_tile_sets_directory,
)
from daily2048.training.drills import load_active_drills
from daily2048.training.lesson_progress import LESSON_STORE, load_passed_lessons, mark_lesson_passed

DAY, MOVES = LOST_GAME["seed"], LOST_GAME["moves"]


def delete_local_files():
    for directory in (get_data_directory(), get_config_directory(), get_cache_directory()):
        shutil.rmtree(directory, ignore_errors=True)


def test_a_backup_merges_without_losing_a_move(home):
    write_game_log(DAY, MOVES)
    write_game_log(WON_GAME["seed"], WON_GAME["moves"][:50])
    write_game_log("2027-05-05", remote := generate_random_moves("2027-05-05", 20))
    write_game_log("s", generate_random_moves("s", 9), "p00000001")
    assert create_backup(home / "b.zip").game_count == 4
    shutil.rmtree(get_games_directory())
    write_game_log(DAY, MOVES[:10])
    write_game_log(WON_GAME["seed"], WON_GAME["moves"][:80])
    write_game_log("2027-05-05", local := generate_random_moves("2027-05-05", 20, salt=1))

    assert restore_backup(home / "b.zip").games == dict.fromkeys(
        set(MergeStatus) - {MergeStatus.BUSY, MergeStatus.REPAIRED}, 1
    )
    expected = [MOVES, WON_GAME["moves"][:80], local, remote, generate_random_moves("s", 9)]
    assert sorted(map(read_logged_events, get_log_signatures_by_id())) == sorted(expected)
    assert read_logged_events("2027-05-05") == local
    assert restore_backup(home / "b.zip").games == {MergeStatus.UNCHANGED: 4}


def test_a_restore_skips_an_open_game(home):
    write_game_log(DAY, MOVES)
    create_backup(home / "b.zip")
    write_game_log(DAY, MOVES[:5])
    session = Session(DAY)
    session.synchronize_file()
    assert restore_backup(home / "b.zip").games == {MergeStatus.BUSY: 1}
    assert read_logged_events(DAY) == MOVES[:5]


def test_a_backup_never_overwrites_and_never_writes_outside_the_games_directory(home):
    with ZipFile(home / "b.zip", "w") as archive:
        archive.writestr("games/../../escape.txt", "x")
    with pytest.raises(InputError, match="already exists"):
        create_backup(home / "b.zip")
    with pytest.raises(InputError, match="no Daily 2048 games"):
        restore_backup(home / "b.zip")


def test_a_damaged_backup_is_rejected_or_restored_correctly(home):
    write_game_log(DAY, MOVES)
    create_backup(home / "b.zip")
    content = (home / "b.zip").read_bytes()
    for index in range(len(content)):
        (home / "b.zip").write_bytes(
            content[:index] + bytes([content[index] ^ 0x5A]) + content[index + 1 :]
        )
        try:
            restore_backup(home / "b.zip")
        except InputError as error:
            assert "b.zip" in str(error)
        assert list(map(read_logged_events, get_log_signatures_by_id())) == [MOVES]


def replace_byte(content, index, byte):
    return content[:index] + byte + content[index + 1 :]


DAMAGE = {
    "zeroed": lambda log: bytes(len(log)),
    "signature": lambda log: replace_byte(log, 3, b"#"),
    "label": lambda log: log.replace(b"moves", b"m0ves"),
    "seed": lambda log: log.replace(b"02-29", b"02-28"),
    "date": lambda log: log.replace(b"2028", b"208"),
    "junk": lambda log: replace_byte(log, len(log) - 90, b"\xff"),
    "digit": lambda log: replace_byte(log, len(log) - 90, b"7"),
    "another move": lambda log: replace_byte(log, len(log) - 90, b"L" if log[-90] != 76 else b"R"),
    "a move lost": lambda log: replace_byte(log, len(log) - 90, b""),
    "tail": lambda log: log + b"\0\0",
}


@pytest.mark.parametrize("game_id", [None, "p00000001"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_restore_repairs_any_damage(home, damage, game_id):
    path = write_game_log(DAY, MOVES, game_id)
    create_backup(home / "b.zip")
    path.write_bytes(damaged := DAMAGE[damage](path.read_bytes()))
    assert restore_backup(home / "b.zip").games == {MergeStatus.REPAIRED: 1}
    assert [(summary.score, summary.damaged) for summary in load_summaries()] == [(924, False)]
    assert damaged in [file.read_bytes() for file in get_games_directory().iterdir()]


def test_an_older_backup_repairs_a_header_and_keeps_the_later_moves(home):
    write_game_log("s", (moves := generate_random_moves("s", 60))[:20], "p00000001")
    create_backup(home / "b.zip")
    path = write_game_log("s", moves, "p00000001")
    path.write_bytes(DAMAGE["signature"](path.read_bytes()))
    assert restore_backup(home / "b.zip").games == {MergeStatus.REPAIRED: 1}
    assert read_logged_events("p00000001") == moves


def test_an_unreadable_log_is_reported_and_skipped(home, monkeypatch):
    locked, _ = write_game_log(DAY, MOVES), write_game_log(WON_GAME["seed"], WON_GAME["moves"][:9])
    real_open = Path.open

    def open_unless_locked(path, *args, **kwargs):
        if path == locked:
            raise PermissionError(13, "Permission denied")
        return real_open(path, *args, **kwargs)

    monkeypatch.setattr(Path, "open", open_unless_locked)
    assert create_backup(home / "b.zip") == (1, [], [f"{locked}: Permission denied"])
    assert [summary.id for summary in load_summaries() if summary.damaged] == [DAY]


@pytest.mark.parametrize("game_id", [None, "p00000001"])
def test_restoring_in_both_directions_lists_each_game_once(home, game_id):
    moves_a, moves_b = MOVES, generate_random_moves(DAY, 50, salt=1)
    write_game_log(DAY, moves_b, game_id)
    create_backup(home / "b.zip")
    delete_local_files()
    write_game_log(DAY, moves_a, game_id)
    restore_backup(home / "b.zip")
    create_backup(home / "a.zip")
    delete_local_files()
    write_game_log(DAY, moves_b, game_id)
    assert restore_backup(home / "a.zip").games == {
        MergeStatus.KEPT_BOTH: 1,
        MergeStatus.UNCHANGED: 1,
    }
    assert sorted(map(read_logged_events, get_log_signatures_by_id())) == sorted([moves_a, moves_b])
    if game_id is None:
        ranking = build_day_leaderboard(load_summaries(), DAY)
        assert [summary.player_label for _, summary in ranking] == ["Other computer", "You"]


def test_a_backup_includes_settings_lessons_and_mtimes(home):
    for second, game_id in enumerate(["p00000003", "p00000001", "p00000004", "p00000002"]):
        os.utime(
            write_game_log(game_id, generate_random_moves(game_id, 5), game_id),
            (1e9, 1e9 + second / 10),
        )
    get_tile_sets_directory().mkdir(parents=True)
    (get_tile_sets_directory() / "tea.toml").write_bytes(b'[labels]\n2 = "Leaf"')
    save_setting("tiles", "tea")
    mark_lesson_passed("merge")
    create_backup(home / "b.zip")
    delete_local_files()
    restore_backup(home / "b.zip")
    assert load_settings_and_errors()[0].tiles == "tea"
    assert load_passed_lessons() == {"merge"}
    assert resume_or_start_practice().id == "p00000002"


def test_a_restore_merges_record_files_and_overwrites_nothing(home):
    drills = get_data_directory() / "drills.txt"
    mark_lesson_passed("merge")
    save_setting("theme", "dark")
    drills.write_bytes(b"daily2048 drills 1\n0,2/0,2 L U U 0 0 0\n0,4/0,4 L U U 0 0 0\n")
    create_backup(home / "b.zip")
    LESSON_STORE.path.write_bytes(b"pairs")
    get_settings_path().write_bytes(local_settings := b'theme = "contrast"')
    drills.write_bytes(b"daily2048 drills 1\n0,2/0,2 L U U 3 1 9\n")
    restore_backup(home / "b.zip")
    assert get_settings_path().read_bytes() == local_settings
    assert load_passed_lessons() == {"merge", "pairs"}
    assert [(drill.streak, drill.misses) for drill in load_active_drills()] == [(3, 1), (0, 0)]
    (remote,) = get_config_directory().glob("settings.toml.restored-*")
    assert b"dark" in remote.read_bytes()


@pytest.mark.parametrize("name", ["tiles/..\\..\\x.toml", "tiles/C:x.toml", "../x.toml"])
def test_a_backup_member_with_an_unknown_path_is_ignored(home, name):
    with ZipFile(home / "b.zip", "w") as archive:
        archive.comment = b"daily2048 backup 1"
        archive.writestr(name, "x")
    assert restore_backup(home / "b.zip").other_files == {}


def test_the_local_daily_keeps_its_id_when_the_backup_has_a_longer_one(home):
    write_game_log(DAY, MOVES)
    create_backup(home / "b.zip")
    delete_local_files()
    session = Session(DAY)
    assert all(map(session.apply_and_save_event, local := generate_random_moves(DAY, 12, salt=1)))
    session.close()
    restore_backup(home / "b.zip")
    listed = {summary.player_label: read_logged_events(summary.id) for summary in load_summaries()}
    assert listed == {"You": local, "Other computer": MOVES}


def test_a_data_directory_zipped_by_windows_or_macos_restores(home):
    with ZipFile(home / "b.zip", "w") as archive:
        archive.writestr(f"daily2048\\games\\{DAY}.txt", write_game_log(DAY, MOVES).read_bytes())
        archive.writestr("__MACOSX/tiles/._mine.toml", "\0")
    delete_local_files()
    assert not restore_backup(home / "b.zip").other_files
    assert read_logged_events(DAY) == MOVES
