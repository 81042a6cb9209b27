from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.games import LOST_GAME, generate_random_moves, get_position_after

from daily2048.engine import Puzzle, parse_board
from daily2048.errors import Daily2048Error
from daily2048.formats.log import format_log, parse_and_replay_log
from daily2048.game.header import AssistFlag, Header, Mode

DAY, MOVES = LOST_GAME["seed"], LOST_GAME["moves"]
STARTED = "2027-01-02T09:30:00+01:00"
DAILY_HEADER = Header(Mode.DAILY, Puzzle(DAY), STARTED)
DAILY_LOG = format_log(DAILY_HEADER, MOVES[:70] + "!")
FRIEND_HEADER = Header(
    Mode.PRACTICE, Puzzle("Seed"), STARTED, "Zoë", frozenset({AssistFlag.AI}), original_name="Z"
)
TIMED_EVENTS = "".join(f"1250{move}" for move in generate_random_moves("Seed", 16))
FORMAT_1_LOG = (
    b"daily2048 game 1;\nmode: practice;\nsize: 4x4;\nseed: h%C3%A9llo%20w%C3%B6rld;\n"
    b"started: 2027-01-02T09:30:00+01:00;\nname: Zo%C3%AB;\nmarks: undo;\nmoves:\nULU<<>*UL\nUU"
)
FORMAT_2_LOG = (
    b"daily2048 game 2;\nmode: practice;\nsize: 2x2;\nseed: s;\nboard: 2,2/0,0;\nmoves:\n40L**"
)
FORMAT_3_LOG = (
    b"daily2048 game 3;\nmode: practice;\nsize: 4x4;\nseed: my%20seed;\n"
    b"started: 2027-01-02T09:30:00+01:00;\nevents: 7;\nchecksum: 31947533;\nmoves:\nDRD<<>*"
)
CLOSED_LOGS = [
    pytest.param(DAY, DAILY_LOG, id="daily"),
    pytest.param("f00000001", format_log(FRIEND_HEADER, TIMED_EVENTS + "<"), id="timed"),
]


def is_detected_or_harmless(game_id, content, original_content):
    original = parse_and_replay_log(game_id, original_content)
    with suppress(Daily2048Error):
        log = parse_and_replay_log(game_id, content)
        return log.damaged or (log.game.header, log.events) == (
            original.game.header,
            original.events,
        )
    return True


def test_format_1_parses_completely():
    log = parse_and_replay_log("f00000000", FORMAT_1_LOG)
    assert not log.damaged
    assert log.game.position == get_position_after("héllo wörld", "ULULUU")
    assert log.game.header.name == "Zoë"
    assert log.game.assist_flags == {AssistFlag.UNDO, AssistFlag.AI}


def test_format_2_parses_completely():
    log = parse_and_replay_log("p00000000", FORMAT_2_LOG)
    assert not log.damaged
    assert log.game.puzzle.board == parse_board("2,2/0,0")
    assert log.game.move_times_ms == [40]


def test_the_encoding_of_format_3_is_fixed():
    assert format_log(Header(Mode.PRACTICE, Puzzle("my seed"), STARTED), "DRD<<>*") == FORMAT_3_LOG


def test_events_appended_after_the_checksum_are_not_damage():
    log = parse_and_replay_log(DAY, format_log(DAILY_HEADER, MOVES[:40]) + MOVES[40:].encode())
    assert not log.damaged
    assert log.events == MOVES


@pytest.mark.parametrize(("game_id", "content"), CLOSED_LOGS)
def test_truncation_at_any_byte_is_detected_and_recovers_the_rest(game_id, content):
    assert not parse_and_replay_log(game_id, content).damaged
    start = 1 if game_id == DAY else content.index(b"moves:")
    for length in range(start, len(content)):
        remaining_events = "".join(content[:length].decode().partition("moves:")[2].split())
        log = parse_and_replay_log(game_id, content[:length])
        assert log.damaged, length
        assert log.events == remaining_events.rstrip("0123456789")
        assert set(log.game.move_times_ms) <= {None if game_id == DAY else 1250}


@pytest.mark.parametrize(("game_id", "content"), CLOSED_LOGS)
def test_any_changed_byte_is_detected(game_id, content):
    for index in range(len(content)):
        for replacement in (b"L", b"d", b"2"):
            changed = content[:index] + replacement + content[index + 1 :]
            assert is_detected_or_harmless(game_id, changed, content), changed


@pytest.mark.parametrize(("game_id", "content"), CLOSED_LOGS)
def test_any_lost_line_is_detected(game_id, content):
    for line in content.splitlines(keepends=True):
        assert is_detected_or_harmless(game_id, content.replace(line, b""), content), line


@given(st.sampled_from([FORMAT_1_LOG, FORMAT_2_LOG, FORMAT_3_LOG, DAILY_LOG]), st.data())
def test_a_mutated_log_is_rejected_or_round_trips(original_content, data):
    content = bytearray(original_content)
    for _ in range(data.draw(st.integers(1, 4))):
        index = data.draw(st.integers(0, len(content)))
        content[index : index + data.draw(st.integers(0, 5))] = data.draw(st.binary(max_size=4))
    try:
        log = parse_and_replay_log(data.draw(st.sampled_from([DAY, "p00000000"])), bytes(content))
    except Daily2048Error:
        return
    reparsed = parse_and_replay_log(log.id, format_log(log.game.header, log.events))
    assert not reparsed.damaged
    assert reparsed.game.position == log.game.position
