import errno
import sys
from pathlib import Path

import pytest
from support.games import (
    LOST_GAME,
    generate_random_moves,
    get_position_after,
    load_summaries,
    read_logged_events,
    write_game_log,
)

from daily2048.formats.header import NewerFormatError
from daily2048.formats.log import parse_and_replay_log, parse_events_if_checksum_covers_all
from daily2048.repository.move_log import get_log_path
from daily2048.repository.repository import GameRepository
from daily2048.session.open_games import OpenGames
from daily2048.session.practice import start_practice
from daily2048.session.session import SaveState, Session
from daily2048.storage.paths import get_games_directory

DAY, MOVES = LOST_GAME["seed"], LOST_GAME["moves"]


def apply_events(session, events):
    for event in events:
        assert session.apply_and_save_event(event)


@pytest.fixture
def full_disk(monkeypatch):
    """While `.is_full`, opening a file to write fails as it does on a full disk."""
    real_open = Path.open

    def open_with_injected_error(path, mode="r", *args, **kwargs):
        if open_with_injected_error.is_full and mode != "rb" and mode != "r":
            raise OSError(errno.ENOSPC, "No space left on device")
        return real_open(path, mode, *args, **kwargs)

    open_with_injected_error.is_full = True
    monkeypatch.setattr(Path, "open", open_with_injected_error)
    return open_with_injected_error


def test_each_move_is_appended_before_apply_event_returns():
    session = Session(DAY)
    assert not get_log_path(DAY).exists()
    previous_content = b""
    for count, move in enumerate(MOVES, 1):
        assert session.apply_and_save_event(move)
        content = get_log_path(DAY).read_bytes()
        assert content.startswith(previous_content)
        assert read_logged_events(DAY) == MOVES[:count]
        previous_content = content
    assert not session.apply_and_save_event("L")
    assert read_logged_events(DAY) == MOVES


@pytest.mark.parametrize(
    "transform",
    [
        lambda b: b.replace(b"\n", b"\r\n"),
        lambda b: b"\xef\xbb\xbf" + b,
        lambda b: b.replace(b"\n", b"  \n\n") + b"\n",
        bytes.lower,
        bytes.upper,
        lambda b: b.decode().encode("utf-16"),
        lambda b: b"\xfe\xff" + b.decode().encode("utf-16-be"),
    ],
)
def test_a_log_that_an_editor_has_saved_can_be_continued(transform):
    path = write_game_log(DAY, MOVES[:70])
    path.write_bytes(transform(path.read_bytes()))
    session = Session(DAY)
    apply_events(session, MOVES[70:])
    assert not session.notices
    assert Session(DAY).game.position == get_position_after(DAY, MOVES)


@pytest.mark.parametrize(
    "invalid_suffix", [b"\0\0\0", b"\xff\xfeLR", b"X" + MOVES.encode(), b"<", b"*"]
)
def test_damage_recovers_the_moves_before_it_and_keeps_the_original(invalid_suffix):
    path = write_game_log(DAY, MOVES[:40])
    path.write_bytes(original := path.read_bytes() + invalid_suffix)
    session = Session(DAY)
    assert "damaged; 40 moves recovered" in session.notices[0]
    apply_events(session, MOVES[40:])
    assert read_logged_events(DAY) == MOVES
    assert [p.read_bytes() for p in get_games_directory().iterdir() if p != path] == [original]


def test_a_daily_with_a_damaged_header_keeps_its_moves():
    path = write_game_log(DAY, MOVES)
    path.write_bytes(b"\0" * 20 + path.read_bytes()[20:])
    assert Session(DAY).game.position.over


def test_another_dates_log_is_not_loaded_as_this_one():
    original = write_game_log(DAY, MOVES).read_bytes()
    get_log_path(DAY).rename(get_log_path("2028-03-01"))
    session = Session("2028-03-01")
    session.synchronize_file()
    assert session.game.position.move_count == 0
    assert original in [path.read_bytes() for path in get_games_directory().iterdir()]


def test_a_newer_format_is_left_untouched():
    path = write_game_log(DAY, MOVES)
    path.write_text(newer := path.read_text().replace("game 3;", "game 4;"))
    with pytest.raises(NewerFormatError, match="newer"):
        Session(DAY)
    assert path.read_text() == newer
    assert list(get_games_directory().iterdir()) == [path]


def test_a_full_disk_is_reported_and_the_write_is_retried(full_disk):
    session = Session(DAY)
    apply_events(session, MOVES[:10])
    assert (session.save_state, session.save_error) == (
        SaveState.NOT_SAVED,
        "No space left on device",
    )
    full_disk.is_full = False
    session.synchronize_file()
    assert session.save_state is SaveState.SAVED
    assert read_logged_events(DAY) == MOVES[:10]


def test_unsaved_moves_survive_a_change_of_game(full_disk):
    games = OpenGames(Session(DAY))
    apply_events(games.current, MOVES[:10])
    games.switch_to(start_practice())
    full_disk.is_full = False
    assert games.close() == []
    assert read_logged_events(DAY) == MOVES[:10]


def test_a_file_deleted_during_play_is_written_again():
    session = Session(DAY)
    apply_events(session, MOVES[:10])
    get_log_path(DAY).unlink()
    apply_events(session, MOVES[10:12])
    assert read_logged_events(DAY) == MOVES[:12]


def test_a_second_session_is_read_only_until_the_lock_is_free():
    first, second = Session(DAY), Session(DAY)
    apply_events(first, MOVES[:5])
    assert not second.apply_and_save_event(MOVES[5])
    assert second.save_state is SaveState.LOCKED_BY_OTHER_PROCESS
    assert second.game.position == first.game.position
    apply_events(first, MOVES[5:9])
    first.close()
    second.synchronize_file()
    apply_events(second, MOVES[9:12])
    assert read_logged_events(DAY) == MOVES[:12]


@pytest.mark.parametrize("first_saves_first", [True, False])
def test_two_windows_that_could_not_lock_never_overwrite_each_other(home, first_saves_first):
    (home / "data").write_text("a file where the directory should be")
    first, second = Session(DAY), Session(DAY)
    apply_events(first, MOVES[: 8 * first_saves_first])
    apply_events(second, other := generate_random_moves(DAY, 9))
    (home / "data").unlink()
    first.synchronize_file()
    second.synchronize_file()
    apply_events(first, MOVES[8 * first_saves_first : 9])
    second.synchronize_file()
    assert read_logged_events(DAY) == MOVES[:9]
    assert "Records has them both" in second.notices[0]
    assert sorted(read_logged_events(game.id) for game in load_summaries()) == sorted(
        [MOVES[:9], other]
    )


def is_fully_checksummed(game_id):
    return parse_events_if_checksum_covers_all(get_log_path(game_id).read_bytes()) is not None


def test_closing_updates_the_checksum_and_resuming_only_appends():
    for start, end in [(0, 20), (20, 50)]:
        session = Session(DAY)
        previous_content = get_log_path(DAY).read_bytes() if start else b""
        apply_events(session, MOVES[start:end])
        assert get_log_path(DAY).read_bytes().startswith(previous_content)
        assert not is_fully_checksummed(DAY)
        session.close()
        assert is_fully_checksummed(DAY)
        assert read_logged_events(DAY) == MOVES[:end]


def test_closing_an_unchanged_game_writes_nothing():
    status = write_game_log(DAY, MOVES[:20]).stat()
    session = Session(DAY)
    session.synchronize_file()
    session.close()
    assert get_log_path(DAY).stat().st_mtime_ns == status.st_mtime_ns


@pytest.mark.parametrize("events", [MOVES, MOVES[:20] + "!"])
def test_an_ended_game_gets_its_checksum_while_it_is_still_open(events):
    games = OpenGames(Session(DAY))
    apply_events(games.current, events)
    games.synchronize_files()
    assert is_fully_checksummed(DAY)


def test_a_disk_that_fills_before_closing_leaves_a_complete_log(full_disk):
    full_disk.is_full = False
    games = OpenGames(Session(DAY))
    apply_events(games.current, MOVES[:10])
    full_disk.is_full = True
    assert games.close() == []
    assert read_logged_events(DAY) == MOVES[:10]
    assert not parse_and_replay_log(DAY, get_log_path(DAY).read_bytes()).damaged


@pytest.mark.parametrize("version", [1, 2])
def test_a_log_in_an_older_format_is_upgraded_when_it_is_continued(version):
    old_content = (
        f"daily2048 game {version};\nmode: daily;\nsize: 4x4;\nseed: {DAY};\n"
        f"started: 2028-02-29T09:30:00+01:00;\nmoves:\n{MOVES[:40]}"
    ).encode()
    GameRepository().merge_backup_log(DAY, old_content)
    assert [summary.move_count for summary in load_summaries()] == [40]
    assert get_log_path(DAY).read_bytes() == old_content
    session = Session(DAY)
    apply_events(session, MOVES[40] + "!")
    log = parse_and_replay_log(DAY, get_log_path(DAY).read_bytes())
    assert (log.events, log.damaged, log.is_newest_format) == (MOVES[:41] + "!", False, True)
    assert log.game.header.started == "2028-02-29T09:30:00+01:00"
    assert not session.notices


@pytest.mark.skipif(sys.platform == "win32", reason="needs flock")
@pytest.mark.parametrize("error_name", ["ENOLCK", "ENOTSUP"])
def test_moves_are_saved_and_locked_where_flock_is_unsupported(monkeypatch, error_name):
    def fail_flock(*_):
        raise OSError(getattr(errno, error_name), "flock is not supported")

    monkeypatch.setattr("fcntl.flock", fail_flock)
    session = Session(DAY)
    apply_events(session, MOVES[:10])
    assert session.save_state is SaveState.SAVED
    assert read_logged_events(DAY) == MOVES[:10]
    assert not Session(DAY).apply_and_save_event(MOVES[10])
