import textwrap
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.games import LOST_GAME, build_game, generate_random_moves

from daily2048.engine import Puzzle, Size, parse_board, parse_seed
from daily2048.errors import Daily2048Error, InputError
from daily2048.formats.export import format_export, parse_export
from daily2048.formats.log import create_daily_header
from daily2048.game.header import AssistFlag, Header, Mode

DAY, MOVES = LOST_GAME["seed"], LOST_GAME["moves"]
EXPORT = format_export(build_game(create_daily_header(DAY), MOVES))
FINISHED_GAME = build_game(create_daily_header(DAY), MOVES[:70] + "!")
FINISHED_EXPORT = format_export(FINISHED_GAME, "Ann")
FORMAT_1_EXPORT = (
    f"daily2048 game 1;\nmode: daily;\nsize: 4x4;\nseed: {DAY};\nscore: 924;\n"
    f"moves:\n{MOVES[:60]}\n{MOVES[60:]};\nend."
)
CHAT_TRANSFORMS = [
    lambda text: textwrap.fill(text, 7),
    lambda text: textwrap.indent(text, "    ").replace("\n", "\r\n"),
    lambda text: textwrap.indent(text, "> "),
    lambda text: f"Beat these moves: ```{' '.join(text.split())}``` see you",
    lambda text: textwrap.indent(text, "\u200e[04/01/2027, 9:41:07\u202fPM] Ann Lee: \u200f"),
    lambda text: textwrap.indent(text, "04.01.27, 21:41 - Ann: "),
    lambda text: textwrap.indent(text, "21:41 <ann> "),
    lambda text: textwrap.indent(text, "2027-01-04 21:41:07\tann\t"),
    lambda text: textwrap.indent(text, "2027-01-04T21:41:07.123Z ann: "),
    lambda text: textwrap.indent(text, "[04.01.27 21.41] Ann: "),
    lambda text: "Ann, at 9:41 PM\n" + text.replace("moves:\n", "moves:\nAnn, at 9:42 PM\n"),
    lambda text: "\n".join(f"\u202a{line}\u202c 9:41 am" for line in text.splitlines()),
]


def assert_rejected_or_unchanged(text):
    with suppress(Daily2048Error):
        assert format_export(parse_export(text)) == FINISHED_EXPORT


@given(st.text(min_size=1, max_size=20).filter(str.strip), st.sampled_from(CHAT_TRANSFORMS))
def test_an_export_survives_a_chat_program(seed, transform):
    seed, size = parse_seed(seed), Size(2, 3, 2)
    events = generate_random_moves(seed, 30, size) + "<*"
    game = build_game(Header(Mode.PRACTICE, Puzzle(seed, size)), events)
    received = parse_export(transform(format_export(game)))
    assert received.position == game.position
    assert received.assist_flags == {AssistFlag.UNDO, AssistFlag.AI}


@pytest.mark.parametrize("transform", CHAT_TRANSFORMS)
def test_a_game_from_a_set_up_board_survives_a_chat_program(transform):
    puzzle = Puzzle.from_board("s", parse_board("2,2,0/0,1024,4"), 700)
    game = build_game(Header(Mode.PRACTICE, puzzle), "L")
    assert parse_export(transform(format_export(game))).position == game.position


@pytest.mark.parametrize("transform", [str, str.lower, str.upper])
def test_an_export_keeps_the_name_and_the_finish_in_any_case(transform):
    game = parse_export(transform(FINISHED_EXPORT))
    assert game.header.name == transform("Ann")
    assert game.finished
    assert game.position == FINISHED_GAME.position


def test_a_format_1_export_parses():
    assert parse_export(FORMAT_1_EXPORT).position.score == 924


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (EXPORT.replace("score: 924", "score: 99999"), "score of '99999' but its moves make 924"),
        (EXPORT.replace(MOVES[:60], ""), f"has {len(MOVES) - 60} of its {len(MOVES)} moves"),
        (EXPORT.replace(";\nend", "L;\nend"), "does not match its checksum"),
        (FORMAT_1_EXPORT.replace(MOVES[60:], ""), "states a score of '924'"),
        (FORMAT_1_EXPORT.replace(";\nend", "L;\nend"), f"move {len(MOVES) + 1} .L. is illegal"),
        (EXPORT.replace("moves:\nRU", "moves:\nRU?"), "move 3 is '.'"),
        (EXPORT[:-20], "cut short"),
        (EXPORT + EXPORT, "more than one"),
        (EXPORT.replace("4x4", "5x5"), "a daily is played on"),
        (EXPORT.replace("game 3", "game 7"), "newer"),
        ("hello", "not a Daily 2048 game"),
        (EXPORT + " " * 5_000_000, "limit"),
    ],
    ids=range(12),
)
def test_a_bad_export_is_rejected_with_its_cause(text, cause):
    with pytest.raises(Daily2048Error, match=cause):
        parse_export(text)


def test_any_lost_line_of_moves_is_rejected():
    lines = FINISHED_EXPORT.splitlines(keepends=True)
    for line in lines:
        assert_rejected_or_unchanged(FINISHED_EXPORT.replace(line, ""))
    for line in lines[lines.index("moves:\n") :]:
        with pytest.raises(InputError):
            parse_export(FINISHED_EXPORT.replace(line, ""))


@given(st.integers(0, len(FINISHED_EXPORT)), st.integers(0, 9), st.text("LRUD12;é ", max_size=4))
def test_a_mutated_export_is_rejected_or_is_the_same_game(index, removed_length, inserted):
    text = FINISHED_EXPORT[:index] + inserted + FINISHED_EXPORT[index + removed_length :]
    assert_rejected_or_unchanged(text)
