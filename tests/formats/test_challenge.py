"""The challenge code: round trips, length, chat programs and corruption."""

import textwrap
import zlib
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.games import LOST_GAME, WON_THEN_LOST_GAME, build_game, generate_random_moves

from daily2048.engine import Puzzle, parse_board, parse_seed, parse_size
from daily2048.errors import InputError
from daily2048.formats import challenge
from daily2048.formats.challenge import encode_challenge, format_challenge_message
from daily2048.formats.recognition import looks_like_game_or_position, parse_game, parse_games
from daily2048.game.header import AssistFlag, Header, Mode, parse_name

DAILY = build_game(Header(Mode.DAILY, Puzzle(LOST_GAME["seed"])), LOST_GAME["moves"])
CODE = encode_challenge(DAILY, "Ann")
MESSAGE = format_challenge_message(DAILY, "Ann")
WRAPPED = textwrap.fill(MESSAGE.split("\n")[0], 30) + "\n" + textwrap.fill(CODE, 30)


def test_released_code_stays_readable():
    assert CODE == "D2048c1000ujhI4McSSSeRFhlU1n2FzyoU27GSQZ5H1BMHc2z2FxnX0VpwFCKyujwyu"


@given(
    st.sampled_from(["2x2", "4x4", "3x8", "8x8", "2x2x2", "4x3x4"]),
    st.text(min_size=1, max_size=9).filter(str.strip).map(parse_seed),
    st.text(min_size=1, max_size=9).filter(str.strip).map(parse_name),
    st.integers(0, 30),
)
def test_any_practice_game_round_trips(size_text, seed, name, move_count):
    size = parse_size(size_text)
    game = build_game(
        Header(Mode.PRACTICE, Puzzle(seed, size)), generate_random_moves(seed, move_count, size)
    )
    code = encode_challenge(game, name)
    assert code.isascii()
    assert code.isalnum()
    decoded = parse_game(code)
    assert (decoded.header, decoded.moves) == (game.header._replace(name=name), game.moves)


def test_flags_round_trip():
    finished = build_game(Header(Mode.DAILY, DAILY.puzzle), LOST_GAME["moves"][:9] + "!")
    assert parse_game(encode_challenge(finished)).finished
    assisted = build_game(Header(Mode.PRACTICE, DAILY.puzzle), LOST_GAME["moves"][:9] + "<*")
    decoded = parse_game(encode_challenge(assisted))
    assert decoded.assist_flags == {AssistFlag.UNDO, AssistFlag.AI}
    assert decoded.position == assisted.position


@pytest.mark.parametrize(
    "game",
    [
        build_game(
            Header(Mode.PRACTICE, Puzzle.from_board("s", parse_board("2,2,0/0,1024,4"), 700)), "L"
        ),
        build_game(
            Header(Mode.PRACTICE, DAILY.puzzle.reseed_after("s", DAILY.moves[:9])),
            LOST_GAME["moves"][:9],
        ),
        parse_game("2x4-1_¾ú0¾ûQO0j0ËC"),
    ],
    ids=["position", "reseeded", "imported"],
)
def test_games_with_a_setup_round_trip(game):
    decoded = parse_game(encode_challenge(game))
    assert decoded.header == game.header._replace(verse_opening="")
    assert decoded.position == game.position


def test_a_friends_game_keeps_the_friends_name():
    assert parse_game(encode_challenge(parse_game(CODE), "Bob")).header.name == "Ann"


def test_1000_moves_with_the_longest_name_fit_in_450_characters():
    seed, moves = WON_THEN_LOST_GAME["seed"], WON_THEN_LOST_GAME["moves"][:1000]
    game = build_game(Header(Mode.DAILY, Puzzle(seed)), moves)
    assert game.position.move_count == 1000
    assert len(encode_challenge(game, "n" * 60)) <= 450
    assert len(format_challenge_message(game, "Ann")) <= 450


@pytest.mark.parametrize(
    "text",
    [
        f"look at this{CODE}good luck",
        f"**`{CODE}`**.",
        textwrap.fill(MESSAGE, 3),
        textwrap.indent(WRAPPED, "> > ").replace("\n", "\r\n"),
        textwrap.indent(WRAPPED, "\u200e[04/01/2027, 9:41:07\u202fPM] Ann Lee: \u200f"),
        textwrap.indent(WRAPPED, "21:41 <ann> "),
        f"Ann, [04.01.27 21:41]\n{CODE[:30]}\n\nAnn, [04.01.27 21:42]\n{CODE[30:]}",
        f"{CODE[:30]}\nAnn — Today at 9:42 PM\n{CODE[30:]}",
        "\u200b".join(textwrap.wrap(CODE, 10)),
        "-\n".join(textwrap.wrap(CODE, 20)),
        f"{MESSAGE}\n> {CODE}",
    ],
    ids=range(11),
)
def test_code_is_found_in_a_chat_message(text):
    assert looks_like_game_or_position(text)
    assert parse_game(text.encode("utf-16")).position == DAILY.position


def test_several_codes_are_all_returned():
    games = parse_games(f"{CODE} and {encode_challenge(DAILY, 'Bob')}")
    assert [game.header.name for game in games] == ["Ann", "Bob"]


def test_every_truncation_deletion_and_substitution_is_rejected():
    for index, character in enumerate(CODE):
        head, tail = CODE[:index], CODE[index + 1 :]
        replacement = "7" if character != "7" else "z"
        for text in (head, f"{head}{tail} good luck", head + replacement + tail):
            with pytest.raises(InputError):
                parse_game(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CODE[:-1], "cut short"),
        (CODE[:-2] + "zz", "damaged"),
        (CODE.upper(), "case of its letters"),
        (CODE.replace("D2048c1", "D2048c2"), "newer"),
    ],
)
def test_errors_name_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        parse_game(text)


@given(st.data())
def test_corruption_behind_a_valid_checksum_is_rejected_or_gives_a_legal_game(data):
    game = data.draw(st.sampled_from([DAILY, parse_game("2x4-1_¾ú0¾ûQO0j0ËC")]))
    payload = challenge._encode_payload(game, "Ann")
    offset = data.draw(st.integers(0, len(payload)))
    payload = payload[:offset] + data.draw(st.binary(max_size=3)) + payload[offset + 1 :]
    digits = challenge._encode_base62(payload + zlib.crc32(payload).to_bytes(4))
    with suppress(InputError):
        decoded = parse_game(f"D2048c1{challenge._encode_base62_integer(len(digits), 4)}{digits}")
        assert len(list(decoded.puzzle.iter_turns(decoded.moves))) == decoded.position.move_count
