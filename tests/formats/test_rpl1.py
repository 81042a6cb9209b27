"""RPL1's records, flags and extensions."""

from contextlib import suppress
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.external_formats import (
    append_rpl1_checksum,
    encode_rpl1,
    encode_rpl1_moves,
    encode_varint,
    list_boards,
    play_random_game,
)

from daily2048.engine import Direction, Puzzle, Size, parse_board
from daily2048.errors import InputError
from daily2048.formats.recognition import parse_game
from daily2048.game.header import AssistFlag

PUZZLE, MOVES = play_random_game(move_count=6)
RECORDS = encode_rpl1_moves(PUZZLE, MOVES)
BOARDS = list_boards(PUZZLE, MOVES)


def encode_extension(extension_type, content=b""):
    return bytes([0x83, extension_type, len(content)]) + content


def encode_checkpoint(board):
    exponents = [max(tile.bit_length() - 1, 0) for tile in board.cells]
    bits = sum(exponent << 5 * cell for cell, exponent in enumerate(exponents))
    return b"\x82" + bits.to_bytes(10, "little")


def parse_records(*records):
    return parse_game(encode_rpl1(PUZZLE, records), "2048-4x4-8-6.vrs")


def test_example_derived_from_the_specification():
    # 4s in cells 0 and 1; left after 123 ms, with a 2 in cell 2; the AI was used; the end.
    game = parse_game(append_rpl1_checksum(bytes.fromhex("52504c31 440002 1011 0b7b 836600 84")))
    assert game.position.board == parse_board("8,0,2,0/0,0,0,0/0,0,0,0/0,0,0,0")
    assert (game.position.score, game.moves, game.move_times_ms) == (8, [Direction.LEFT], [123])
    assert game.assist_flags == {AssistFlag.AI}


@given(st.builds(Size, st.integers(2, 8), st.integers(2, 8), st.just(1)), st.integers(0, 20))
def test_any_flat_game_is_parsed(size, move_count):
    puzzle, moves = play_random_game(size, move_count, seed=f"{size}{move_count}")
    game = parse_game(encode_rpl1(puzzle, encode_rpl1_moves(puzzle, moves), 1_800_000_000_000))
    assert list_boards(game.puzzle, game.moves) == list_boards(puzzle, moves)
    assert game.move_times_ms == [300] * len(moves)
    assert datetime.fromisoformat(game.header.started) == datetime(2027, 1, 15, 8, tzinfo=UTC)


def test_undone_moves_are_dropped_and_their_time_is_kept():
    undo_one, undo_two = b"\x80\x05", b"\x81\x02\x07"
    checkpoint = encode_checkpoint(BOARDS[3])
    game = parse_records(*RECORDS[:3], checkpoint, undo_one, *RECORDS[2:5], undo_two, *RECORDS[3:])
    assert list_boards(game.puzzle, game.moves) == BOARDS
    assert game.move_times_ms == [300, 300, 605, 907, 300, 300]
    assert game.assist_flags == {AssistFlag.UNDO}


def test_unknown_time():
    assert parse_records(*encode_rpl1_moves(PUZZLE, MOVES[:1], 2**32 - 1)).move_times_ms == [None]


def test_checkpoint_before_the_first_move_sets_the_start():
    puzzle = Puzzle.from_board("s", parse_board("65536,64,64,0/0,0,0,0/0,0,0,0/0,0,0,2"))
    game = parse_records(
        encode_checkpoint(puzzle.board), *encode_rpl1_moves(puzzle, [Direction.LEFT])
    )
    assert (game.puzzle.board, game.position.score) == (puzzle.board, 128)


def test_player_identity_and_unknown_extensions_are_skipped():
    extensions = [encode_extension(1, b"standard_4x4_pow2_no_undo"), encode_extension(7, b"Ann")]
    game = parse_records(*extensions, RECORDS[0], encode_extension(99, b"\x84"), *RECORDS[1:])
    assert (game.moves, game.header.name) == (MOVES, "")


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (encode_extension(2, b"fibonacci"), "the rules 'fibonacci'"),
        (encode_extension(1, b"capped_4x4_pow2_no_undo"), "capped tiles, in mode 'capped_4x4"),
        (encode_extension(1, b"obstacle_4x4_pow2_no_undo"), "obstacles"),
        (encode_extension(8, encode_varint(16)), "new tiles above 4"),
        (b"\x85\x04\x00\x00\x00", "diagonal moves"),
        (b"\x81\x09\x00", "undoes 9 of only 2"),
        (encode_checkpoint(BOARDS[0]), "replaced after move 2"),
        (b"\x85\x00\x10\x00\x00", "move 3"),
        (b"\x86", "unknown type 0x86"),
        (b"\x84\x00", "after its end record"),
        (b"\x83\x01\x09", "cut short"),
        (b"\x80" + b"\xff" * 11, "longer than 10 bytes"),
    ],
)
def test_other_rules_and_invalid_records_are_named(record, message):
    with pytest.raises(InputError, match=message):
        parse_records(*RECORDS[:2], record)


@given(st.data())
def test_corruption_behind_a_valid_checksum_is_rejected_or_gives_a_legal_game(data):
    body = encode_rpl1(PUZZLE, [*RECORDS, encode_checkpoint(BOARDS[-1])], 1)[:-4]
    offset = data.draw(st.integers(4, len(body)))
    body = body[:offset] + data.draw(st.binary(max_size=8)) + body[offset + 1 :]
    with suppress(InputError):
        game = parse_game(append_rpl1_checksum(body))
        assert list_boards(game.puzzle, game.moves)[-1] == game.position.board
