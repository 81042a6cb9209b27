from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from daily2048.engine import (
    CLASSIC,
    Size,
    format_board,
    parse_board,
    parse_moves,
    parse_seed,
    parse_size,
)
from daily2048.errors import InputError


def test_moves_ignore_case_commas_and_white_space():
    assert "".join(parse_moves(" l,R\r\n\n u\td, ", CLASSIC)) == "LRUD"


@pytest.mark.parametrize(("text", "cause"), [("LR, x", "move 3 is 'x'"), ("LI", "move 2 is 'I'")])
def test_a_malformed_move_is_reported_with_its_number(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_moves(text, CLASSIC)


def test_too_many_moves_are_rejected():
    with pytest.raises(InputError, match="1,000,000"):
        parse_moves("L" * 1_000_001, CLASSIC)


@pytest.mark.parametrize(
    ("text", "size"), [("5", Size(5, 5)), (" 3 X 6 ", Size(3, 6)), ("2×3×4", Size(3, 4, 2))]
)
def test_valid_sizes_round_trip(text, size):
    assert parse_size(text) == size == parse_size(str(size))


@pytest.mark.parametrize("text", ["", "1", "9x9", "4x", "5x2x2", "1x4x4", "2x2x2x2", "²", "-4"])
def test_invalid_sizes_are_rejected(text):
    with pytest.raises(InputError, match="not a board size"):
        parse_size(text)


@pytest.mark.parametrize("text", ["2,0/0", "2,3/0,0", "1,0/0,0", "2,0", "2,0/0,0//2,0", "-2,0/0,0"])
def test_invalid_boards_are_rejected(text):
    with pytest.raises(InputError):
        parse_board(text)


def test_boards_ignore_white_space():
    assert format_board(parse_board(" 2, 0 / 0,4 // 0,0/8,0\r\n")) == "2,0/0,4//0,0/8,0"


@given(st.text("0248,/x LRudio\n²", max_size=30) | st.text(max_size=10))
def test_any_text_parses_and_round_trips_or_is_rejected(text):
    with suppress(InputError):
        assert parse_board(format_board(board := parse_board(text))) == board
    with suppress(InputError):
        assert parse_size(str(size := parse_size(text))) == size
    with suppress(InputError):
        assert parse_moves("".join(moves := parse_moves(text, CLASSIC)), CLASSIC) == moves
    with suppress(InputError):
        assert parse_seed(seed := parse_seed(text)) == seed


@pytest.mark.parametrize(
    "text",
    [
        "0123456789abcdgh",
        " 0x0123456789ABCDGH\r\n",
        "2048verse.com/p/0123456789abcdgh",
        "https://www.2048verse.com/p/0123456789abcdgh/?from=chat",
    ],
)
def test_hex_boards_and_links(text):
    rows = "0,2,4,8/16,32,64,128/256,512,1024,2048/4096,8192,65536,131072"
    assert parse_board(text) == parse_board(rows)


def test_a_short_hex_board_is_wider_than_it_is_tall():
    assert format_board(parse_board("12000003")) == "2,4,0,0/0,0,0,8"


@pytest.mark.parametrize(
    ("text", "cause"),
    [("0123456789abcde", "has 15"), ("0123456789abcdez", "not a board"), ("2 0 0 4", "not a tile")],
)
def test_invalid_hex_boards_are_rejected(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_board(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("123f010f005fffff", "2,4,8/0,2,0/0,0,32"),
        ("0xFFFF12000003FFFF", "2,4,0,0/0,0,0,8"),
        ("120000030000ffff", "2,4,0,0/0,0,0,8/0,0,0,0"),
        ("1200000300000fff", "2,4,0,0/0,0,0,8/0,0,0,0/0,32768,32768,32768"),
    ],
)
def test_a_hex_board_padded_with_f_is_a_smaller_board(text, expected):
    assert format_board(parse_board(text)) == expected


@pytest.mark.parametrize("separator", [",", " ", ", ", "\r\n", "\t"])
@pytest.mark.parametrize("template", ["{}", "[{}]", " [ {} ]\n"])
def test_a_flat_list_of_16_tiles_is_a_4x4_board(template, separator):
    text = template.format(separator.join(["2", "4", *"0" * 13, "2048"]))
    assert format_board(parse_board(text)) == "2,4,0,0/0,0,0,0/0,0,0,0/0,0,0,2048"
