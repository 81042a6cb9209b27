import random
import subprocess
import sys
from itertools import pairwise

import pytest

from daily2048.coach import Coach, TipTopic, tips
from daily2048.engine import Board, Direction, Position, Size, parse_board

ORDERED_BOARD = parse_board("0,0,0,0/0,0,2,0/2,4,8,16/256,128,64,32")
TRAPPED_TILE_BOARD = parse_board("0,0,0,0/0,0,0,0/2,0,0,8/256,4,64,32")


def iter_corner_game_boards(seed):
    """Yield the boards of a game that prefers left and down, with 3% random moves."""
    rng = random.Random(seed)
    position = Position.start(str(seed))
    while legal_moves := position.board.legal_moves:
        yield position.board
        preferred = [move for move in legal_moves if move in "LD"]
        choices = preferred if preferred and rng.random() > 0.03 else legal_moves
        position = position.push(rng.choice(choices))


def test_an_ordered_board_and_a_terminal_board_get_no_tip():
    assert Coach(False).update_state_and_select_tip(ORDERED_BOARD) is None
    assert (
        Coach(False).update_state_and_select_tip(parse_board("2,4/4,2"), was_blocked=True) is None
    )


def test_the_coach_remembers_which_corner_was_left():
    lifted = parse_board("0,0,0,0/0,0,0,0/0,0,2,0/0,0,256,0")
    for bottom_row, direction in (("256,0,0,0", "left"), ("0,0,0,256", "right")):
        coach = Coach(False)
        coach.update_state_and_select_tip(parse_board(f"0,0,0,0/0,0,0,0/0,0,0,0/{bottom_row}"))
        tip = coach.update_state_and_select_tip(lifted)
        assert tip.idea is TipTopic.FORCED_OUT
        assert f"move {direction}" in tip.text


def test_a_player_who_stays_in_a_new_corner_is_followed_there():
    coach = Coach(False)
    coach.update_state_and_select_tip(ORDERED_BOARD)
    moved = parse_board("0,0,0,0/0,0,0,0/0,0,0,0/0,0,0,256")
    assert coach.update_state_and_select_tip(moved).idea is TipTopic.FORCED_OUT
    for cell in range(3):
        tip = coach.update_state_and_select_tip(moved.with_tile(cell, 2))
    assert coach.anchor.corner_cell == 15
    assert tip is None or tip.idea is not TipTopic.FORCED_OUT


def test_the_edge_changes_only_when_the_other_has_a_clearly_larger_sum():
    coach = Coach(False)
    edges = []
    for column in ("0,0,0,0/2,0,0,0/4", "0,0,0,0/4,0,0,0/32", "0,0,0,0/32,0,0,0/64"):
        coach.update_state_and_select_tip(parse_board(f"{column},0,0,0/256,32,0,0"))
        edges.append(coach.anchor.edge_direction)
    assert edges == [Direction.DOWN, Direction.DOWN, Direction.LEFT]


def test_a_tip_is_shown_exactly_while_its_rule_matches():
    coach = Coach(False)
    shown = [
        coach.update_state_and_select_tip(TRAPPED_TILE_BOARD.with_tile(cell, 2))
        for cell in range(8)
    ]
    assert {tip.idea for tip in shown} == {TipTopic.WEDGED}
    assert coach.update_state_and_select_tip(ORDERED_BOARD) is None


def test_the_lookahead_tip_replaces_any_other():
    coach = Coach(True)
    coach.update_state_and_select_tip(TRAPPED_TILE_BOARD)
    risky = parse_board("2,4,8,4/8,16,2,16/16,4,0,32/256,128,64,16")
    assert coach.update_state_and_select_tip(risky).idea is TipTopic.LOOK_AHEAD


@pytest.mark.parametrize("principles_only", [False, True])
def test_a_blocked_move_is_explained_only_twice(principles_only):
    coach = Coach(principles_only)
    first, second, third = (
        coach.update_state_and_select_tip(ORDERED_BOARD, was_blocked=True) for _ in range(3)
    )
    assert first.idea is second.idea is TipTopic.BLOCKED_IS_FREE
    assert len(first.text) <= 76
    assert third is None


def test_over_whole_games_tips_are_true_varied_and_stable():
    shown = []
    for seed in range(8):
        coach = Coach(True)
        for board in iter_corner_game_boards(seed):
            tip = coach.update_state_and_select_tip(board)
            features = tips.BoardFeatures(board, coach.anchor, True)
            assert tip is None or tip in [
                rule(features) for rule in tips.URGENT_RULES + tips.GENERAL_RULES
            ]
            shown.append(tip and tip.idea)
    new_tip_count = sum(after not in (None, before) for before, after in pairwise(shown))
    assert len(set(shown)) >= 9
    assert new_tip_count < len(shown) / 8


def test_a_change_of_board_size_resets_the_anchor():
    coach = Coach(False)
    coach.update_state_and_select_tip(ORDERED_BOARD)
    coach.update_state_and_select_tip(Board.create_empty(Size(2, 2, 2)).with_tile(0, 128))
    assert coach.anchor is None


@pytest.mark.parametrize("principles_only", [False, True])
@pytest.mark.parametrize("bottom_row", ["0,2048,8,4", "2048,8,4,0"])
def test_the_winning_tile_is_congratulated(principles_only, bottom_row):
    coach = Coach(principles_only)
    coach.update_state_and_select_tip(parse_board("0,0,0,0/0,0,0,0/0,0,0,0/1024,1024,8,4"))
    won_board = parse_board(f"0,0,0,0/0,0,0,0/0,0,0,2/{bottom_row}")
    for _ in range(2):
        tip = coach.update_state_and_select_tip(won_board)
        assert tip.text.startswith("You made the 2048!")
        assert len(tip.text) <= 76
    next_tip = coach.update_state_and_select_tip(won_board.with_tile(0, 2))
    assert next_tip is None or "You made" not in next_tip.text


def test_the_coach_loads_without_the_lessons():
    code = "import sys, daily2048.coach; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"daily2048.coach.lessons", "numpy", "textual"} & set(modules)
