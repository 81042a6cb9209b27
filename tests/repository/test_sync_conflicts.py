"""Logs that another process modifies, such as Dropbox, Syncthing or Nextcloud."""

import os
import shutil
from zlib import crc32

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.games import (
    LOST_GAME,
    generate_random_moves,
    load_summaries,
    read_logged_events,
    write_game_log,
)

from daily2048.formats.export import format_export
from daily2048.repository.history import History
from daily2048.repository.move_log import get_log_path
from daily2048.repository.snapshots import list_snapshot_ids, write_snapshot
from daily2048.repository.stored_games import load_log, trash_game_if_deletable
from daily2048.session import session as session_module
from daily2048.session.session import SaveState, Session
from daily2048.storage.paths import get_cache_directory, get_data_directory, get_games_directory

DAY, MOVES = LOST_GAME["seed"], LOST_GAME["moves"]
OTHER_MOVES = generate_random_moves(DAY, 60, salt=1)


def start_session(moves):
    session = Session(DAY)
    session.synchronize_file()
    assert all(map(session.apply_and_save_event, moves))
    return session


def get_events_by_player():
    return {summary.player_label: read_logged_events(summary.id) for summary in load_summaries()}


def write_untracked_log(name, moves, seed=DAY, game_id=None):
    """Write a log under the file `name`, leaving the game's own file unchanged."""
    path = get_log_path(game_id or seed)
    previous_content = path.read_bytes() if path.exists() else b""
    copy = write_game_log(seed, moves, game_id).replace(get_games_directory() / name)
    if previous_content:
        path.write_bytes(previous_content)
    return copy


@pytest.mark.parametrize("move_count", [0, 10])
def test_a_longer_version_is_adopted_and_the_stale_move_dropped(move_count):
    session = start_session(MOVES[:move_count])
    write_game_log(DAY, MOVES[:80])
    assert not session.apply_and_save_event(MOVES[move_count])
    assert "another computer" in session.notices[0]
    assert all(map(session.apply_and_save_event, MOVES[80:]))
    assert get_events_by_player() == {"You": MOVES}
    assert session.save_state is SaveState.SAVED


@pytest.mark.parametrize("method_name", ["synchronize_file", "close"])
def test_a_shorter_version_never_wins(method_name):
    session = start_session(MOVES)
    write_game_log(DAY, MOVES[:3])
    getattr(session, method_name)()
    assert read_logged_events(DAY) == MOVES
    assert not session.notices


@pytest.mark.parametrize("ending", ["", "!"])
def test_a_shorter_version_loses_to_the_snapshot(ending):
    start_session(MOVES[:50] + ending).close()
    write_game_log(DAY, MOVES[:3])
    assert load_log(DAY).events == MOVES[:50] + ending
    assert get_events_by_player() == {"You": MOVES[:50] + ending}


@pytest.mark.parametrize("is_open", [True, False])
@pytest.mark.parametrize(
    ("local_moves", "incoming_moves"), [(MOVES, OTHER_MOVES), (OTHER_MOVES, MOVES)]
)
def test_a_diverged_version_is_kept_as_a_second_game(local_moves, incoming_moves, is_open):
    session = start_session(local_moves)
    if not is_open:
        session.close()
    write_game_log(DAY, incoming_moves)
    session.close()
    assert get_events_by_player() == {"You": MOVES, "Other computer": OTHER_MOVES}


def test_a_change_of_the_same_length_is_noticed():
    session = start_session(MOVES[:60])
    path = get_log_path(DAY)
    path.write_bytes(path.read_bytes().replace(MOVES[:50].encode(), bytes(50)))
    os.utime(path, (1, 1))
    assert session.apply_and_save_event(MOVES[60])
    assert read_logged_events(DAY) == MOVES[:61]


def test_an_incoming_finish_also_ends_the_longer_version():
    session = start_session(MOVES[:30])
    write_game_log(DAY, MOVES[:20] + "!")
    assert not session.apply_and_save_event(MOVES[30])
    assert read_logged_events(DAY) == MOVES[:30] + "!"


def test_a_move_reads_nothing_while_the_file_is_unchanged(monkeypatch):
    session = start_session(MOVES[:1])
    monkeypatch.setattr(session_module, "read_log_bytes", None)
    assert all(map(session.apply_and_save_event, MOVES[1:]))
    assert read_logged_events(DAY) == MOVES


def test_a_zeroed_log_is_repaired_from_its_snapshot():
    start_session(MOVES).close()
    get_log_path(DAY).write_bytes(bytes(get_log_path(DAY).stat().st_size))
    history = History()
    assert [summary.score for summary in history.iter_refreshed_summaries_and_errors()] == [924]
    assert history.repaired_ids == [DAY]


def test_a_snapshot_does_not_hide_damage_to_a_longer_version():
    start_session(MOVES[:9]).close()
    get_log_path(DAY).write_bytes(bytes(write_game_log(DAY, MOVES).stat().st_size))
    history = History()
    assert [
        (summary.damaged, summary.move_count)
        for summary in history.iter_refreshed_summaries_and_errors()
    ] == [(True, 9)]
    assert not history.repaired_ids
    write_untracked_log("whole copy.txt", MOVES)
    assert [(summary.damaged, summary.score) for summary in load_summaries()] == [(False, 924)]


def test_an_empty_log_is_restored_from_its_snapshot_or_is_damaged():
    start_session(MOVES).close()
    for game_id in (DAY, "2027-01-01", "p00000001"):
        get_log_path(game_id).write_bytes(b"")
    results = {summary.id: (summary.score, summary.damaged) for summary in load_summaries()}
    assert results == {DAY: (924, False), "2027-01-01": (0, True)}


def test_only_practice_snapshots_are_evicted():
    start_session(MOVES).close()
    for number in range(40):
        write_snapshot(f"p{number:08}", b"a log")
    write_game_log(DAY, MOVES[:3])
    assert get_events_by_player() == {"You": MOVES}
    assert len(list_snapshot_ids()) == 31


@pytest.mark.parametrize("is_ended_here", [True, False])
def test_an_ended_attempt_wins_against_a_longer_open_one(is_ended_here):
    ended, still_open = OTHER_MOVES[:30] + "!", MOVES[:80]
    start_session(ended if is_ended_here else still_open).close()
    write_game_log(DAY, still_open if is_ended_here else ended)
    assert get_events_by_player() == {"You": ended, "Other computer": still_open}


@pytest.mark.parametrize(
    "name",
    [
        f"{DAY} (conflicted copy 2028-03-01).txt",
        f"{DAY}.sync-conflict-20280301-120000-ABCDEFG.txt",
        f"{DAY}.txt.unsaved-0badcafe",
        "p00000009.txt.bak",
        "notes",
    ],
)
def test_an_untracked_file_with_new_moves_is_listed_once(name):
    write_game_log(DAY, MOVES[:40])
    content = write_untracked_log(name, OTHER_MOVES).read_bytes()
    write_untracked_log("shorter.txt", MOVES[:9])
    (get_games_directory() / ".DS_Store").write_bytes(b"\0\1moves:\xff")
    assert get_events_by_player() == {"You": MOVES[:40], "Other computer": OTHER_MOVES}
    shutil.rmtree(get_cache_directory())
    assert len(load_summaries()) == 2
    assert (get_games_directory() / name).read_bytes() == content
    assert History().stale_byte_count == 0


def test_a_longer_conflict_copy_extends_the_game():
    write_game_log("s", (moves := generate_random_moves("s", 30))[:9], "p00000001")
    write_untracked_log("copy of a game.txt", moves, "s", "p00000001")
    assert [(summary.id, summary.move_count) for summary in load_summaries()] == [("p00000001", 30)]


def test_an_untracked_export_is_listed_only_if_its_moves_are_new():
    write_game_log(DAY, OTHER_MOVES)
    (get_games_directory() / "sent.txt").write_text(format_export(load_log(DAY).game))
    assert get_events_by_player() == {"You": OTHER_MOVES}
    write_game_log(DAY, MOVES)
    assert get_events_by_player() == {"You": MOVES, "Other computer": OTHER_MOVES}


def test_a_log_under_another_dates_name_is_listed():
    write_game_log(DAY, MOVES).replace(get_log_path("2028-03-01"))
    results = {summary.id: (summary.score, summary.damaged) for summary in load_summaries()}
    assert results == {DAY: (924, False), "2028-03-01": (0, True)}


def test_a_wrong_date_in_a_header_makes_no_game_of_that_date():
    path = write_game_log(DAY, MOVES)
    path.write_bytes(path.read_bytes().replace(b"02-29", b"02-27"))
    assert [(summary.id, summary.score) for summary in load_summaries()] == [(DAY, 924)]


def test_an_untracked_file_does_not_restore_a_deleted_game():
    write_game_log(DAY, MOVES)
    write_untracked_log("copy.txt", OTHER_MOVES)
    trash_game_if_deletable(next(summary.id for summary in load_summaries() if summary.name))
    assert get_events_by_player() == {"You": MOVES}


event_strategy = st.tuples(
    st.sampled_from([MOVES, OTHER_MOVES, MOVES[:20] + "!"]), st.integers(1, 60)
)
step_strategy = st.tuples(st.sampled_from(["play", "arrive", "conflict", "reopen"]), event_strategy)


@settings(max_examples=40)
@given(st.lists(step_strategy, max_size=8))
def test_no_sequence_of_incoming_versions_loses_a_move(steps):
    for directory in (get_data_directory(), get_cache_directory()):
        shutil.rmtree(directory, ignore_errors=True)
    session, expected_prefixes = start_session(""), []
    for number, (step, (events, length)) in enumerate(steps):
        if step == "play":
            for move in events[:length]:
                session.apply_and_save_event(move)
            expected_prefixes.append("".join(session.game.moves))
        elif step == "reopen":
            session.close()
            session = start_session("")
        else:
            expected_prefixes.append(events[:length].rstrip("!"))
            write_untracked_log(
                f"{number}", events[:length]
            ) if step == "conflict" else write_game_log(DAY, events[:length])
            session.synchronize_file()
    session.close()
    stored = [read_logged_events(summary.id) for summary in load_summaries()]
    assert all(
        any(game.startswith(events) for game in stored) for events in expected_prefixes if events
    )


def test_a_snapshot_does_not_hide_the_truncation_of_a_longer_version():
    start_session(MOVES[:50]).close()
    path = write_game_log(DAY, MOVES)
    path.write_bytes(path.read_bytes()[:-80])
    for _ in range(2):
        assert [(game.damaged, game.move_count) for game in load_summaries()] == [(True, 50)]
        shutil.rmtree(get_cache_directory())


def test_a_changed_move_is_repaired_from_the_snapshot():
    start_session(MOVES).close()
    path = get_log_path(DAY)
    path.write_bytes(path.read_bytes().replace(b"moves:\nR", b"moves:\nU"))
    assert get_events_by_player() == {"You": MOVES}


@pytest.mark.parametrize(
    "corrupt", [lambda log: log.replace(b"moves:\nR", b"moves:\nU"), lambda log: log + bytes(9)]
)
def test_a_damaged_snapshot_is_ignored(corrupt):
    write_snapshot(DAY, corrupt(write_game_log(DAY, MOVES).read_bytes()))
    assert get_events_by_player() == {"You": MOVES}


def test_a_snapshot_in_the_older_framing_still_protects_its_game():
    old_log = f"daily2048 game 1;\nmode: daily;\nsize: 4x4;\nseed: {DAY};\nmoves:\n{MOVES}".encode()
    write_snapshot(DAY, b"%d\n%s" % (crc32(old_log), old_log))
    write_game_log(DAY, MOVES[:3])
    assert get_events_by_player() == {"You": MOVES}


def test_a_checksum_written_by_another_computer_does_not_interrupt_play():
    session = start_session(MOVES[:30])
    content = write_game_log(DAY, MOVES[:30]).read_bytes()
    assert session.apply_and_save_event(MOVES[30])
    assert get_log_path(DAY).read_bytes() == content + MOVES[30].encode()
    assert not session.notices
