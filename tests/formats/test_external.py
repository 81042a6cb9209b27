"""Other programs' games and positions, through `parse_game`. RPL1 records are in test_rpl1.py."""

import json
import textwrap
import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.external_formats import (
    build_andstatus_objects,
    encode_game_state,
    encode_old_verse,
    encode_rpl1,
    encode_rpl1_moves,
    encode_rpl1_text,
    join_andstatus_objects,
    list_boards,
    play_random_game,
)

from daily2048.engine import CLASSIC, Board, Direction, Puzzle, Size, parse_board
from daily2048.errors import InputError
from daily2048.formats import recognition
from daily2048.formats.external.verse import encode_verse
from daily2048.formats.recognition import looks_like_game_or_position, parse_game

# Worked out from the format's description. On two rows of four: a 2 at x=0 y=0 and a 4 at
# x=3 y=1, then right (a 2 at x=1 y=0, after 100 ms) and left (a 4 at x=2 y=1, after 259 ms).
VERSE = "2x4-1_¾ú0¾ûQO0j0ËC"
OLD_VERSE = "replay_2x4 =DÜ"
BOARDS = ["2,0,0,0/0,0,0,4", "0,2,0,2/0,0,0,4", "4,0,0,0/4,0,4,0"]
GNOME_SAVE = "2 3\n2 0 128\n4 8 0\n999\n"

PUZZLE, MOVES = play_random_game()
SAMPLES = {
    "verse": encode_verse(PUZZLE, MOVES).decode("latin-1"),
    "old verse": encode_old_verse(PUZZLE, MOVES),
    "rpl1": encode_rpl1_text(encode_rpl1(PUZZLE, encode_rpl1_moves(PUZZLE, MOVES))),
    "andstatus": join_andstatus_objects(build_andstatus_objects(PUZZLE, MOVES[:6])),
    "gameState": encode_game_state(parse_board("2,4/0,8"), 20),
    "gnome": GNOME_SAVE.strip(),
    "flat list": "[2, 0, 0, 0, 0, 4, 0, 0, 0, 0, 8, 0, 0, 0, 0, 2048]",
    "hex": "0123456789abcdef",
}
for_each_sample = pytest.mark.parametrize("text", SAMPLES.values(), ids=SAMPLES)
with_fewer_examples = settings(max_examples=max(25, settings().max_examples // 4))


def parse_to_tuple(content):
    game = parse_game(content)
    return game.header, game.moves, game.move_times_ms


def encode_verse_again(game, opening=None):
    opening = opening or game.header.verse_opening
    return encode_verse(game.puzzle, game.moves, game.move_times_ms, opening)


@pytest.mark.parametrize("text", [VERSE, OLD_VERSE])
def test_verse_example_derived_from_the_specification(text):
    game = parse_game(text)
    assert list_boards(game.puzzle, game.moves) == [parse_board(board) for board in BOARDS]
    assert game.move_times_ms == ([100, 259] if text == VERSE else [None, None])


@with_fewer_examples
@given(st.builds(Size, st.integers(2, 8), st.integers(2, 8), st.just(1)), st.integers(0, 40))
def test_verse_round_trips_any_flat_game(size, move_count):
    puzzle, moves = play_random_game(size, move_count, seed=f"{size}{move_count}")
    game = parse_game(content := encode_verse(puzzle, moves))
    assert list_boards(game.puzzle, game.moves) == list_boards(puzzle, moves)
    assert encode_verse_again(game) == content


def test_verse_round_trip_keeps_the_mode_and_the_starting_records():
    content = "2x4-fast é_01R003O0j0ËC".encode("latin-1")
    game = parse_game(content)
    assert encode_verse_again(game) == content
    assert encode_verse_again(game, opening="zz") == VERSE.encode("latin-1")


def test_verse_times_are_rounded_down_to_the_formats_steps():
    expected = {0: 0, 255: 255, 258: 256, 1023: 1021, 1024: 1024, 266_733: 261_376, None: None}
    expected |= {266_734: 266_734, 1_053_166: 1_053_166, 10**9: 1_053_166 + 254 * 12_288}
    content = encode_verse(PUZZLE, MOVES[: len(expected)], list(expected))
    assert parse_game(content).move_times_ms == list(expected.values())


@pytest.mark.parametrize(
    ("puzzle", "message"),
    [
        (Puzzle("s", Size(2, 2, 2)), "no 3D"),
        (Puzzle.from_board("s", parse_board("2,0/0,0")), "two small tiles"),
        (Puzzle.from_board("s", parse_board("2,8/0,0")), "two small tiles"),
    ],
)
def test_verse_encoder_rejects_games_that_the_format_cannot_hold(puzzle, message):
    with pytest.raises(InputError, match=message):
        encode_verse(puzzle, [])


@pytest.mark.parametrize(
    "suffix", [".vrs", " (1).vrs", "(2).vrs", ".vrs.txt", " - Copy.VRS", "-1.vrs", " 2.vrs", ""]
)
def test_verse_file_name_gives_the_date_and_reveals_truncation(suffix):
    name = f"some-one_2x4_2026-09-21_4{suffix}"
    assert parse_game(VERSE, name).header.started == "2026-09-21T00:00:00"
    with pytest.raises(InputError, match="cut short: its moves score 0 of the 4 "):
        parse_game(VERSE[:-3], name)


@with_fewer_examples
@given(st.sampled_from([CLASSIC, Size(2, 4), Size(3, 3), Size(3, 4)]), st.integers(0, 60))
def test_old_verse_parses_any_game(size, move_count):
    puzzle, moves = play_random_game(size, move_count, seed=f"{size}{move_count}")
    game = parse_game(encode_old_verse(puzzle, moves).encode())
    assert list_boards(game.puzzle, game.moves) == list_boards(puzzle, moves)


def test_old_verse_in_latin_1():
    assert parse_to_tuple(OLD_VERSE.encode("latin-1")) == parse_to_tuple(OLD_VERSE)


def test_old_verse_trailing_space_is_a_move_only_if_it_is_legal():
    assert parse_game("replay_%& ").moves == [Direction.UP]
    assert parse_game("replay_$( ").moves == []


@with_fewer_examples
@given(st.integers(3, 8), st.integers(0, 20), st.sampled_from([1, 2]))
def test_andstatus_parses_any_game_from_one_tile(side, round_count, score_divisor):
    size = Size(side, side)
    puzzle = Puzzle.from_board("a", Board.create_empty(size).with_tile(1, 2))
    position, moves = puzzle.start_position, []
    for direction in map(Direction, "DLUR" * round_count):
        if after := position.push(direction):
            position, moves = after, [*moves, direction]
    game = parse_game(join_andstatus_objects(build_andstatus_objects(puzzle, moves, score_divisor)))
    assert list_boards(game.puzzle, game.moves) == list_boards(puzzle, moves)
    assert game.move_times_ms == [2000] * len(moves)
    assert game.header.started == "2027-01-02T10:00:00+03:00"


@pytest.mark.parametrize("score_divisor", [1, 2])
def test_andstatus_loaded_board_gets_the_unhalved_score(score_divisor):
    puzzle = Puzzle.from_board("a", parse_board("64,64,0/0,0,0/0,0,0"), score=600)
    objects = build_andstatus_objects(puzzle, [Direction.LEFT], score_divisor)
    game = parse_game(join_andstatus_objects(objects))
    assert (game.puzzle.board, game.puzzle.score, game.move_times_ms) == (puzzle.board, 600, [None])


def test_andstatus_early_layout_has_its_plies_in_the_header():
    header, *plies = build_andstatus_objects(PUZZLE, MOVES[:6])
    text = json.dumps(header | {"playersMoves": plies})
    text = text.replace('"ply"', '"moveEnum"').replace('"move"', '"moveName"')
    assert parse_to_tuple(text) == parse_to_tuple(SAMPLES["andstatus"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_andstatus_has_a_higher_size_limit(encoding, monkeypatch):
    content = SAMPLES["andstatus"].replace("}{", "}" + " " * 400_000 + "{").encode(encoding)
    assert len(content) > 4 << 20
    assert parse_to_tuple(content) == parse_to_tuple(SAMPLES["andstatus"])
    assert recognition.MAX_IMPORT_BYTES > 120_000 * 2 * 600  # UTF-16, at the real bytes a move.
    monkeypatch.setattr(recognition, "MAX_IMPORT_BYTES", 4 << 20)
    with pytest.raises(InputError, match="limit of 4 MB"):
        parse_game(content)


@pytest.mark.parametrize("sample", ["andstatus", "rpl1"])
def test_truncation_is_detected_at_every_length(sample):
    text = SAMPLES[sample].rstrip("=")
    for length in range(len("REPLAY_v1RPL_B64_") if sample == "rpl1" else 1, len(text)):
        with pytest.raises(InputError, match="cut short"):
            parse_game(text[:length])


def test_game_state_lists_columns_first():
    text = '{"grid":{"size":2,"cells":[[{"value":2},null],[{"value":4},{"value":8}]]},"score":20}'
    position = parse_game(f"'{text}'").position
    assert (position.board, position.score) == (parse_board("2,4/0,8"), 20)


def test_gnome_save_gets_the_score_that_gnome_derives():
    game = parse_game(GNOME_SAVE.encode())
    assert game.is_bare_position
    assert game.position.board == parse_board("2,0,128/4,8,0")
    assert game.position.score == 6 * 128 + 1 * 4 + 2 * 8


@with_fewer_examples
@given(st.integers(2, 8), st.integers(2, 8), st.sampled_from(["\n", "\r\n", " \n\n"]))
def test_gnome_parses_any_board(row_count, column_count, newline):
    board = list_boards(*play_random_game(Size(row_count, column_count), 30))[-1]
    lines = [(row_count, column_count), *board.layers[0], [0]]
    text = "".join(" ".join(map(str, line)) + newline for line in lines)
    assert parse_game(text).position.board == board


@pytest.mark.parametrize(
    ("text", "expected_board"),
    [
        ("2, 4/0, 8", "2,4/0,8"),
        ("1203", "2,4/0,8"),
        ("https://2048verse.com/p/1203", "2,4/0,8"),
        ("123f010f005fffff", "2,4,8/0,2,0/0,0,32"),
        (SAMPLES["flat list"], "2,0,0,0/0,4,0,0/0,0,8,0/0,0,0,2048"),
        ("2,0,0,0,0,4,0,0,0,0,8,0,0,0,0,2048", "2,0,0,0/0,4,0,0/0,0,8,0/0,0,0,2048"),
        ("2 4 0 0\n0 4 0 0\n0 0 8 0\n0 0 0 2048\n", "2,4,0,0/0,4,0,0/0,0,8,0/0,0,0,2048"),
    ],
)
def test_typed_board_is_a_position(text, expected_board):
    game = parse_game(text)
    assert game.is_bare_position
    assert (game.position.board, game.position.score) == (parse_board(expected_board), 0)


@for_each_sample
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_encoding_and_blank_lines_do_not_matter(text, encoding):
    assert parse_to_tuple(f"\r\n{text}\r\n\r\n".encode(encoding)) == parse_to_tuple(text)


@for_each_sample
def test_code_fence_is_removed(text):
    fenced = f"```text\r\n{text}\r\n```\r\n"
    assert looks_like_game_or_position(fenced)
    assert parse_to_tuple(fenced) == parse_to_tuple(text)


@pytest.mark.parametrize("text", ["hello", "face", "3 4", "I played 2048 c1 today"])
def test_ordinary_text_is_not_a_game(text):
    assert not looks_like_game_or_position(text)


@pytest.mark.parametrize("sample", ["verse", "rpl1"])
def test_wrapping_and_unicode_decomposition_do_not_matter(sample):
    wrapped = textwrap.fill(SAMPLES[sample], 30, break_on_hyphens=False)
    pasted = f"```\n{unicodedata.normalize('NFD', wrapped)}\n```"
    assert parse_to_tuple(pasted) == parse_to_tuple(SAMPLES[sample])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (VERSE[:-1], "2048verse game cannot be read: it is cut short, in the middle of move 2"),
        (VERSE.encode()[:-2], "cut short"),
        (VERSE.encode("utf-16")[:-1], "cut short"),
        (OLD_VERSE.encode()[:-1], "cut short"),
        (VERSE[:9], "before its starting tiles"),
        (VERSE[6:], "beginning is missing"),
        (VERSE.replace("O0j", "O?j"), "move 1 holds '\\?'"),
        (VERSE.replace("O0j", "O0r"), "move 1 brings a 8"),
        (VERSE.replace("O0j", "O0P"), "move 1 puts its new tile on top of another"),
        (VERSE.replace("O0j", "O2j"), "move 1 puts its new tile off the board"),
        (VERSE + "002", "move 3 puts"),
        (VERSE.replace("2x4", "9x9"), "not a board size"),
        ("replay_notes", "two starting tiles"),
        ("replay_fib_abc", "2048-next"),
        ("REPLAY_v9RPL_B64_abc", "2048-next"),
        ("RPL1abc", "opened as text"),
        (b"\xfd7zXZ\x00\x00\x04", "unpack it"),
        (b"\x1f\x8b\x08\x00", "unpack it"),
        ("https://2048verse.com/replay/1", "this is a link"),
        ('{"a": 1}', "this is JSON, but"),
        ('{"grid": ' + "[" * 100_000, "nested too deeply"),
        (SAMPLES["gameState"].replace("8", "7"), "'7' is not a tile"),
        (SAMPLES["gameState"].replace("null", "nil"), "damaged at line 1"),
        (SAMPLES["andstatus"].replace('{"move": "one"}', "", 1), "move 1 moves nothing"),
        (GNOME_SAVE.removesuffix("999\n"), "cut short"),
        (GNOME_SAVE.replace("4 8 0", "4 8"), "2 rows of 3 tiles"),
        (GNOME_SAVE.replace("2 3", "9 3"), "not a board size"),
        ("0123456789abcde", "has 15"),
        ("Score 924 · Highest tile 64", "share text"),
        ("8x8-1_" + "0" * 3_000_009, "more than 1,000,000 moves"),
        (b" " * (4 << 20) + b" ", "limit of 4 MB"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_invalid_input_is_rejected_with_its_cause(content, message):
    with pytest.raises(InputError, match=message):
        parse_game(content)


@for_each_sample
@given(st.data())
def test_corrupted_input_is_rejected_or_gives_a_legal_game(text, data):
    offset = data.draw(st.integers(0, len(text)))
    insertion = data.draw(st.text('019-.e"{}[],:nul é', max_size=3) | st.text(max_size=2))
    corrupted = text[:offset] + insertion + text[offset + data.draw(st.integers(0, 4)) :]
    with suppress(InputError):
        game = parse_game(corrupted.encode(errors="replace"))
        assert Puzzle.from_json(game.puzzle.to_json()) == game.puzzle
        assert list_boards(game.puzzle, game.moves)[-1] == game.position.board
