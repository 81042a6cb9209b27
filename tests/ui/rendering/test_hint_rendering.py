"""Hints and graded moves as overlays, messages and tables."""

import pytest
from support.reviews import RISKY_BOARD, make_hint

from daily2048.engine import Direction, parse_board
from daily2048.review.explanations import CHANCE_LABEL
from daily2048.ui.rendering.hints import (
    build_hint_message,
    build_hint_overlay,
    format_hint_table,
    join_with_newline_if_both_fit,
)

TIED_HINT = make_hint("R 0.97 best, D 0.97 best, L 0.9 mistake, U 0 blunder", 305)
SAFE_HINT = make_hint("R .9999 best, D .9998 good, L .9997 good, U .9996 good", 305)
OPEN_BOARD = parse_board("0,0,0,0/0,2,0,0/0,0,4,0/0,0,0,0")


def get_table_rows(hint, played):
    return [" ".join(line.text.split()) for line in format_hint_table(hint, played)]


def test_message_gives_a_sentence_before_the_chances():
    sentence, chances = build_hint_message(RISKY_BOARD, TIED_HINT).text.split("\n")
    assert sentence.startswith("Right or down: either is fine.")
    assert chances == f"{CHANCE_LABEL}: → 97%  ↓ 97%  ← 90%  ↑ 0%"


def test_table_lists_moves_best_first():
    assert get_table_rows(TIED_HINT, Direction.LEFT) == [
        CHANCE_LABEL,
        "→ 97% best",
        "↓ 97% best",
        "← 90% mistake played",
        "↑ 0% blunder",
    ]


def test_indistinguishable_chances_are_omitted():
    text = build_hint_message(OPEN_BOARD, SAFE_HINT).text
    assert text == "Right, down, left or up: any of these is fine."
    assert get_table_rows(SAFE_HINT, Direction.UP)[1:] == [
        "→ best",
        "↓ good",
        "← good",
        "↑ good played",
    ]


def test_3d_direction_is_separated_from_its_grade():
    assert get_table_rows(make_hint("I .9 best, O .9 good"), None)[1:] == ["In best", "Out good"]


def test_widest_table_fits_the_sidebar():
    hint = make_hint("R .9999 best, D .9 inaccuracy, L .5 blunder", is_exact=True)
    assert max(len(line.text) for line in format_hint_table(hint, Direction.DOWN)) <= 30


@pytest.mark.parametrize(
    ("grade", "colour_name"),
    [("good", "muted"), ("inaccuracy", "warning"), ("mistake", "bad"), ("blunder", "bad")],
)
def test_played_edge_has_the_colour_of_its_grade(grade, colour_name):
    overlay = build_hint_overlay(make_hint(f"R 0.9 best, L 0.8 {grade}"), Direction.LEFT)
    assert (overlay.best, overlay.played, overlay.played_colour) == (("R",), "L", colour_name)


def test_overlay_marks_every_tied_move():
    assert build_hint_overlay(TIED_HINT).best == ("R", "D")


@pytest.mark.parametrize(("width", "expected"), [(5, "one\nthree"), (4, "one three")])
def test_texts_get_a_row_each_only_if_both_fit(width, expected):
    assert join_with_newline_if_both_fit("one", "three", width) == expected
