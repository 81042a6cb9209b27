import random
from itertools import permutations

import pytest
from support.reviews import RISKY_BOARD, make_hint

from daily2048.coach.lessons import LESSONS
from daily2048.engine import Board, Direction, Size, format_board, parse_board
from daily2048.review.explanations import (
    describe_hint,
    describe_played_move_quality,
    explain_error,
    format_chances_if_visibly_different,
)
from daily2048.review.habits import Habit
from daily2048.review.hints import format_chance
from daily2048.review.reasons import find_habit

RISKY = format_board(RISKY_BOARD)
OPEN_ROW = "0,0,0,0/0,0,0,0/4,0,0,2/256,64,8,0"
LIFTABLE_ROW = "2,0,0,0/4,0,0,0/8,2,0,0/256,64,8,4"
CROWDED = "0,2,4,8/8,8,16,2/4,32,2,4/256,128,64,0"
UNREMARKABLE = "0,0,0,0/0,0,0,0/0,2,0,0/256,128,64,32"

REASON_CASES = [
    (RISKY, "DR", "lookahead", "Down lets the next tile end the game, 90% of the time; right does"),
    (RISKY, "LD", "lookahead", "whatever tile comes; down survives the next tile 10% of the time"),
    (OPEN_ROW, "RD", "corner", "Right takes your 256 out of its corner; down keeps it there."),
    ("0,0,0,0/0,0,0,0/2,2,8,32/0,256,64,32", "DL", "corner", "the corner; left puts it there"),
    ("0,0,0,0/0,0,0,0/0,0,0,0/256,256,8,4", "RL", "corner", "makes your 512 outside the corner"),
    (LIFTABLE_ROW, "UR", "anchor_row", "Up pulls your big row off its wall"),
    ("0,0,0,0/0,0,0,2/0,0,0,0/256,64,4,4", "LD", "anchor_row", "Left opens a gap in your big row"),
    ("0,0,0,0/0,0,0,0/0,0,0,2/256,64,8,0", "LD", "anchor_row", "Left leaves a gap in your big row"),
    (CROWDED, "DL", "merges", "Down passes up a merge on a crowded board; left makes more room."),
    ("0,0,0,0/0,0,0,0/2,64,0,0/256,64,8,4", "RD", None, "your 64s unmerged; down merges them"),
    (
        "0,0,0,0/2,2,0,0/4,4,0,2/256,64,8,0",
        "DL",
        None,
        "Down leaves only 8 free cells; left leaves 10",
    ),
    ("4,2,2,0/4,4,0,0/4,0,0,0/0,0,0,0", "UL", None, "Up passes up a merge; left leaves you more"),
    ("0,0,0,0/0,0,0,0/0,2,0,0/256,0,64,32", "DL", None, "the 2 caught between big tiles"),
    ("0,0,0,0/0,0,0,0/0,64,0,0/256,128,32,8", "RL", None, "your big tiles out of order"),
    ("0,0,0,0/0,0,0,0/0,0,64,0/256,64,8,4", "RL", "pairs", "your 64s far apart"),
    ("0,0,0,0/0,0,0,0/0,16,0,0/256,64,32,16", "LR", "pairs", "16s apart; right lines them up"),
]


def make_case(board, played, best, other_rows=""):
    """Return the arguments of `explain_error` for a blunder `played` where `best` is best."""
    hint = make_hint(f"{best} 1 best, {other_rows}{played} 0.5 blunder")
    return parse_board(board) if isinstance(board, str) else board, Direction(played), hint


@pytest.mark.parametrize(("board", "directions", "habit", "expected_text"), REASON_CASES)
def test_an_error_is_explained_and_attributed(board, directions, habit, expected_text):
    case = make_case(board, *directions)
    assert expected_text in explain_error(*case)
    assert describe_played_move_quality(*case) == explain_error(*case)
    assert find_habit(*case) == habit


def test_every_habit_has_a_test_case_and_a_lesson():
    assert {habit for _, _, habit, _ in REASON_CASES} - {None} == set(Habit)
    assert {habit.lesson_slug for habit in Habit} <= {lesson.slug for lesson in LESSONS}


def test_an_error_without_a_visible_reason_gets_no_invented_one():
    case = make_case(UNREMARKABLE, "L", "R")
    assert explain_error(*case) == ""
    assert find_habit(*case) is None
    assert describe_played_move_quality(*case).startswith("Right is much safer than left")


def test_a_benefit_that_an_equally_bad_move_shares_is_no_reason():
    board = "0,0,0,2/0,4,2,8/2,4,16,2/16384,2048,512,512"
    assert "512s unmerged" in explain_error(*make_case(board, "D", "L"))
    assert "merge" not in explain_error(*make_case(board, "D", "L", "R 0.5 blunder, "))


def test_a_fault_that_a_good_move_shares_is_no_reason():
    assert "corner" not in explain_error(*make_case(OPEN_ROW, "R", "D", "U 1 good, "))


def test_a_small_game_over_probability_does_not_explain_a_large_drop():
    board = parse_board("32,2,32,2/8,32,16,4/16,2048,4,32/2,16,4,2")
    small_drop, large_drop = (
        make_hint(f"D 0.98 best, U {chance} blunder") for chance in (0.88, 0.09)
    )
    assert "10% of the time" in explain_error(board, Direction.UP, small_drop)
    assert "10%" not in explain_error(board, Direction.UP, large_drop)


@pytest.mark.parametrize(
    ("board", "hint", "expected_text"),
    [
        (RISKY, "R 1 forced", "Right is the only move."),
        (
            RISKY,
            "R 1 best, D 0.1 blunder",
            "Move right: it leaves you a move, whatever tile comes.",
        ),
        (OPEN_ROW, "D 1 best, R 0.9 mistake", "Move down: it keeps your 256 in its corner."),
        (UNREMARKABLE, "L 1 best, R 1 good", "Left or right: either is fine."),
        (
            OPEN_ROW,
            "D 1 best, L 1 good, R 0.9 mistake",
            "Down or left: either is fine. Right takes your 256 out of its corner.",
        ),
        (
            "0,0,0,0/0,2,0,0/0,0,4,0/0,0,0,0",
            "L 1 best, U 1 best, R 1 good, D 1 good",
            "Left, up, right or down: any of these is fine.",
        ),
        (
            LIFTABLE_ROW,
            "U 1 best, R 1 good",
            "Right is fine, and keeps your big row on its wall."
            " The AI would play up, which pulls your big row off its wall.",
        ),
    ],
)
def test_a_hint_is_described_in_words(board, hint, expected_text):
    assert describe_hint(parse_board(board), make_hint(hint)) == expected_text


@pytest.mark.parametrize(
    ("board", "hint", "played", "expected_start"),
    [
        (
            OPEN_ROW,
            "D 1 best, R 0.9 mistake",
            "D",
            "Down is best: it keeps your 256 in its corner.",
        ),
        (OPEN_ROW, "D 1 best, L 1 good, R 0.9 mistake", "L", "Left is fine, and so is down."),
        (UNREMARKABLE, "L 1 best, R 1 good", "R", "Right is fine, like every move here."),
        (LIFTABLE_ROW, "U 1 best, R 1 good", "R", "Right is fine, and keeps your big row"),
        (LIFTABLE_ROW, "U 1 best, R 1 good", "U", "Up is best, although it pulls your big row"),
    ],
)
def test_an_accepted_move_is_described_in_words(board, hint, played, expected_start):
    text = describe_played_move_quality(parse_board(board), Direction(played), make_hint(hint))
    assert text.startswith(expected_start)


def test_percentages_are_listed_only_where_they_differ_visibly():
    assert (
        format_chances_if_visibly_different(make_hint("U 0.99999 best, D 0.999 inaccuracy")) == {}
    )
    hint = make_hint("U 0.99999 best, D 0.999 inaccuracy, L 0.1 blunder")
    assert format_chances_if_visibly_different(hint) == {"U": ">99%", "L": "10%"}


def test_only_certainty_is_formatted_as_0_or_100_percent():
    chances = [0, 0.004, 0.5, 0.99, 0.996, 1]
    assert list(map(format_chance, chances)) == ["0%", "<1%", "50%", "99%", ">99%", "100%"]


@pytest.mark.parametrize("size", [Size(2, 2), Size(4, 4), Size(3, 6), Size(2, 3, 2)], ids=str)
def test_sentences_fit_their_space_on_any_board(size):
    rng = random.Random(0)
    tiles = [0, 2, 4, 8, 32, 64, 2**19, 2**40]
    boards = [Board(size, tuple(rng.choices(tiles, k=size.cell_count))) for _ in range(60)]
    pairs = [(board, *pair) for board in boards for pair in permutations(board.legal_moves, 2)]
    reasons = [reason for pair in pairs if (reason := explain_error(*make_case(*pair)))]
    assert len(reasons) > 30
    assert max(map(len, reasons)) <= 110
    for board, played, best in pairs[::3]:
        for grade in ("good", "blunder"):
            hint = make_hint(f"{best} 1 best, {played} 0.5 {grade}")
            texts = [
                describe_played_move_quality(board, direction, hint) for direction in (played, best)
            ]
            assert all(0 < len(text) <= 150 for text in [describe_hint(board, hint), *texts])
