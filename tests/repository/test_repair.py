"""Damaged logs that have no local snapshot, and their repair from a backup's copy."""

import pytest
from support.games import (
    LOST_GAME,
    generate_random_moves,
    load_summaries,
    read_logged_events,
    write_game_log,
)

from daily2048.engine import Size
from daily2048.repository.repository import GameRepository, MergeStatus
from daily2048.storage.paths import get_games_directory

DAY, MOVES = LOST_GAME["seed"], LOST_GAME["moves"]
LARGE_BOARD_MOVES = generate_random_moves("s", 200, Size(6, 6))


def remove_first_line_of_moves(content):
    start = content.index(b"moves:\n") + 7
    return content[:start] + content[start + 61 :]


def change_one_move(content):
    replacement = b"L" if content[-30:-29] != b"L" else b"U"
    return content[:-30] + replacement + content[-29:]


CORRUPTIONS = {
    "truncated": lambda content: content[:-60],
    "last byte lost": lambda content: content[:-1],
    "line lost": remove_first_line_of_moves,
    "move changed": change_one_move,
    "count changed": lambda content: content.replace(b"events: ", b"events: 9"),
    "checksum changed": lambda content: content.replace(b"checksum: ", b"checksum: x"),
    "start time changed": lambda content: content.replace(b"T12", b"T13"),
    "junk appended": lambda content: content + b"\0\0",
}


def get_damage_flags():
    return [summary.damaged for summary in load_summaries()]


@pytest.fixture(params=["daily", "practice"])
def log_path(request):
    if request.param == "daily":
        return write_game_log(DAY, MOVES[:100] + "!")
    return write_game_log("s", LARGE_BOARD_MOVES, "p00000001", "6x6")


@pytest.mark.parametrize("corruption", CORRUPTIONS)
def test_damage_is_reported_and_an_intact_copy_repairs_it(log_path, corruption):
    intact_content = log_path.read_bytes()
    log_path.write_bytes(damaged_content := CORRUPTIONS[corruption](intact_content))
    assert get_damage_flags() == [True]
    assert (
        GameRepository().merge_backup_log(log_path.stem, intact_content).status
        is MergeStatus.REPAIRED
    )
    assert log_path.read_bytes() == intact_content
    assert damaged_content in [path.read_bytes() for path in get_games_directory().iterdir()]
    assert get_damage_flags() == [False]


@pytest.mark.parametrize("corruption", CORRUPTIONS)
def test_a_damaged_copy_never_replaces_an_intact_log(log_path, corruption):
    intact_content = log_path.read_bytes()
    result = GameRepository().merge_backup_log(
        log_path.stem, CORRUPTIONS[corruption](intact_content)
    )
    assert result.status is MergeStatus.UNCHANGED
    assert log_path.read_bytes() == intact_content
    assert get_damage_flags() == [False]


def test_a_truncated_log_stays_damaged_until_every_move_is_back():
    backups = [write_game_log(DAY, MOVES[:count]).read_bytes() for count in (20, 60, 80, 100)]
    write_game_log(DAY, MOVES[:100]).write_bytes(backups[-1][:-60])
    states = []
    for content in backups:
        GameRepository().merge_backup_log(DAY, content)
        states.append((len(read_logged_events(DAY)), *get_damage_flags()))
    assert states == [(41, True), (60, True), (80, True), (100, False)]


@pytest.mark.parametrize("corruption", ["truncated", "move changed"])
def test_a_damaged_copy_that_extends_a_log_stays_marked_as_damaged(corruption):
    path = write_game_log("s", LARGE_BOARD_MOVES, "p00000001", "6x6")
    damaged_content = CORRUPTIONS[corruption](path.read_bytes())
    write_game_log("s", LARGE_BOARD_MOVES[:20], "p00000001", "6x6")
    assert (
        GameRepository().merge_backup_log("p00000001", damaged_content).status
        is MergeStatus.EXTENDED
    )
    assert get_damage_flags() == [True]


@pytest.mark.parametrize(("intact", "damaged"), [(b"2048", b"2###"), (b"T12", b"T13")])
def test_an_older_copy_repairs_a_header_and_the_later_moves_are_kept(intact, damaged):
    older_content = write_game_log("s", LARGE_BOARD_MOVES[:20], "p00000001", "6x6").read_bytes()
    path = write_game_log("s", LARGE_BOARD_MOVES, "p00000001", "6x6")
    expected = path.read_bytes()
    path.write_bytes(expected.replace(intact, damaged, 1))
    assert (
        GameRepository().merge_backup_log("p00000001", older_content).status is MergeStatus.REPAIRED
    )
    assert path.read_bytes() == expected


def test_a_finish_that_was_changed_into_a_legal_move_is_not_a_continuation():
    intact_content = write_game_log(DAY, MOVES[:100] + "!").read_bytes()
    damaged_content = intact_content.replace(b"!", MOVES[100].encode())
    assert GameRepository().merge_backup_log(DAY, damaged_content).status is MergeStatus.UNCHANGED
    write_game_log(DAY, "").write_bytes(damaged_content)
    assert GameRepository().merge_backup_log(DAY, intact_content).status is MergeStatus.REPAIRED
    assert read_logged_events(DAY) == MOVES[:100] + "!"
