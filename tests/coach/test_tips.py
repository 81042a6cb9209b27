import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from daily2048.coach import Coach, TipTopic, board_features, get_next_goal_tile, tips
from daily2048.coach.anchor import list_anchors
from daily2048.engine import CLASSIC, Board, Size, parse_board

ORDERED = "0,0,0,0/0,0,2,0/2,4,8,16/256,128,64,32"
RISKY = "2,4,8,4/8,16,2,16/16,4,0,32/256,128,64,16"
TERMINAL = "2,4,8,4/8,16,2,16/16,4,8,32/256,128,64,16"
NO_MERGE = "2,8,4,2/16,4,0,8/4,32,8,4/256,128,64,16"
CORNER_FREE = "0,0,0,0/0,0,0,0/2,2,8,4/0,256,64,32"
CORNER_TAKEN = "0,0,0,0/0,0,0,0/0,2,8,4/2,256,64,32"
BLOCK = "0,0,0,0/0,0,0,2/2048,1024,128,64/8192,4096,512,16"
BLOCKED_IN_MIDDLE = "0,0,0,0/0,2,32,32/4,128,64,0/2,8,4,2"

# For each rule: boards that match, with the cells to highlight, and boards that do not.
CASES = {
    tips.get_opening_tip: (
        {"0,0,0,0/0,2,0,0/0,0,4,0/8,0,0,2": ()},
        ["0,0,0,0/0,2,0,0/0,0,4,0/16,0,0,2"],
    ),
    tips.get_highest_tile_out_of_corner_tip: (
        {"0,0,0,0/0,32,0,0/0,0,4,0/8,0,0,2": (5,), CORNER_TAKEN: (13,)},
        [
            ORDERED,
            BLOCKED_IN_MIDDLE,
            "0,0,0,0/0,8,0,0/0,0,4,0/2,0,0,2",
            "0,0,0,0/0,32,0,0/0,0,0,0/32,0,0,2",
        ],
    ),
    tips.get_anchor_row_gap_or_lift_tip: (
        {
            "0,0,0,0/0,0,0,0/2,4,0,0/256,128,16,0": (12, 13, 14),
            "0,0,0,0/0,0,0,0/2,4,0,0/256,128,16,8": (12, 13, 14, 15),
        },
        [ORDERED, CORNER_FREE, "0,0,0,0/0,0,0,0/2,4,8,2/256,128,16,8"],
    ),
    tips.get_snake_order_tip: (
        {
            "0,0,0,0/0,0,0,0/2,0,4,0/256,32,128,16": (13, 14),
            "0,0,0,0/0,0,0,0/2,0,4,64/256,128,32,16": (15, 11),
        },
        [ORDERED, BLOCK, "0,0,0,0/0,0,0,0/2,0,4,0/256,128,2,4"],
    ),
    tips.get_separated_tiles_tip: (
        {"0,0,0,64/0,0,0,0/2,0,0,0/128,64,16,8": (3, 13)},
        [ORDERED, "0,0,0,0/0,0,0,0/2,0,64,0/128,64,16,8", "0,0,0,8/0,0,0,0/2,0,0,0/128,8,4,2"],
    ),
    tips.get_too_few_mid_value_tiles_tip: (
        {"0,0,0,0/0,0,0,0/2,4,0,0/256,4,2,8": ()},
        [ORDERED, "0,0,0,0/0,0,0,0/2,4,0,0/64,4,2,4"],
    ),
    tips.get_gap_beside_corner_block_tip: (
        {"0,0,0,0/0,0,0,0/2048,1024,4,0/8192,4096,512,2": (8, 9, 12, 13, 14)},
        [ORDERED, BLOCK, "0,0,0,0/0,0,0,0/0,0,256,512/8192,4096,2048,1024"],
    ),
    tips.get_occupied_corner_tip: (
        {"0,0,0,0/0,0,0,0/0,2,8,4/2,4096,64,32": (12,)},
        [CORNER_TAKEN, BLOCK, "0,0,0,0/0,0,0,0/0,2,8,4/1024,4096,64,32"],
    ),
    tips.get_many_big_tiles_tip: (
        {"0,0,0,0/2,4,0,0/64,128,256,512/8192,4096,2048,1024": ()},
        [ORDERED, BLOCK],
    ),
    tips.get_crowded_board_tip: (
        {"4,4,0,2/2,16,8,16/0,16,8,16/256,128,64,16": ()},
        [ORDERED, TERMINAL],
    ),
    tips.get_game_over_risk_tip: ({RISKY: ()}, [ORDERED, NO_MERGE, TERMINAL]),
    tips.get_return_to_corner_tip: (
        {CORNER_FREE: (13,), "0,0,0,0/2,4,0,0/256,64,32,8/0,0,2,0": (8,)},
        [ORDERED, CORNER_TAKEN, "0,0,0,0/0,0,0,0/0,256,0,0/0,2,64,32"],
    ),
    tips.get_blocked_highest_tile_tip: (
        {BLOCKED_IN_MIDDLE: (9,)},
        [ORDERED, "0,0,0,0/0,0,0,0/0,128,0,0/2,0,0,0", "0,0,0,0/2,4,2,4/4,2,8,4/0,256,64,32"],
    ),
    tips.get_trapped_tile_tip: (
        {"0,0,0,0/0,0,0,0/2,0,0,0/256,4,64,32": (13,)},
        [ORDERED, "0,0,0,0/0,0,0,0/2,0,0,0/256,0,64,32", "0,0,0,0/0,0,0,0/2,0,0,0/256,32,64,8"],
    ),
    tips.get_last_empty_cell_tip: (
        {NO_MERGE: ()},
        [ORDERED, TERMINAL, "2,2,4,2/16,4,0,8/4,32,8,4/256,128,64,16"],
    ),
    tips.get_full_board_tip: (
        {"4,2,8,4/2,16,4,2/4,8,8,32/256,128,64,16": (9, 10)},
        [TERMINAL, NO_MERGE],
    ),
}
DIRECTION_WORDS = re.compile(r"\b(left|right|up|down|mov(e|ing) (in|out))\b(?! on)|%")


def map_cells(anchor):
    """Return the index that each cell of a bottom-left board has in the orientation of `anchor`."""
    return [cell for row in reversed(anchor.rows) for cell in row]


def make_features(text, anchor=None, principles_only=False):
    anchor = anchor or list_anchors(CLASSIC)[0]
    oriented = dict(zip(map_cells(anchor), parse_board(text).cells, strict=True))
    board = Board(CLASSIC, tuple(oriented[cell] for cell in range(16)))
    return tips.BoardFeatures(board, anchor, principles_only)


def test_the_anchors_are_the_eight_orientations():
    assert len({make_features(ORDERED, anchor).board for anchor in list_anchors(CLASSIC)}) == 8
    assert make_features(ORDERED).board == parse_board(ORDERED)
    for anchor in list_anchors(CLASSIC):
        single_tile = Board.create_empty(CLASSIC).with_tile(5, 2)
        assert anchor.has_highest_tile_in_corner(
            single_tile.slide(anchor.edge_direction)[0].slide(anchor.corner_direction)[0]
        )


def test_every_idea_with_a_rule_has_a_tested_tip():
    assert set(CASES) == {*tips.URGENT_RULES, *tips.GENERAL_RULES}
    ideas = {
        rule(make_features(next(iter(matching)))).idea for rule, (matching, _) in CASES.items()
    }
    assert set(TipTopic) - ideas == {TipTopic.BLOCKED_IS_FREE, TipTopic.TAKE_YOUR_TIME}


@pytest.mark.parametrize("rule", CASES, ids=lambda rule: rule.__name__)
def test_a_rule_matches_only_its_own_boards_in_every_orientation(rule):
    matching, non_matching = CASES[rule]
    for anchor in list_anchors(CLASSIC):
        for text, cells in matching.items():
            tip = rule(make_features(text, anchor))
            assert set(tip.cells) == {map_cells(anchor)[cell] for cell in cells}
            daily_tip = rule(make_features(text, anchor, principles_only=True))
            assert daily_tip.idea is tip.idea
            assert not DIRECTION_WORDS.search(daily_tip.text)
            assert max(len(tip.text), len(daily_tip.text)) <= 76
        assert [text for text in non_matching if rule(make_features(text, anchor))] == []


@pytest.mark.parametrize(
    ("board", "goal"), [(ORDERED, 2048), (BLOCK, 16384), ("8,0/0,0", 16), ("16,0/0,0", 32)]
)
def test_the_goal_doubles_after_a_win(board, goal):
    assert get_next_goal_tile(parse_board(board)) == goal


def test_a_winner_is_told_the_next_step_and_not_the_basics():
    tip = tips.get_too_few_mid_value_tiles_tip(
        make_features("0,0,0,0/0,0,0,0/2,4,0,0/16384,2048,256,4")
    )
    assert tip.text == "Next on the way to the 32768: build a second 256 beside the first."
    assert tip.cells == (14,)


def test_practice_gives_the_exact_odds():
    assert tips.get_game_over_risk_tip(make_features(RISKY)).text.endswith(
        "left 100%, up 100%, down 90%"
    )


def test_practice_names_the_move_to_the_corner_in_every_orientation():
    for anchor in list_anchors(CLASSIC):
        text = tips.get_return_to_corner_tip(make_features(CORNER_FREE, anchor)).text
        assert f"move {anchor.corner_direction.name.lower()} " in text


def test_the_last_cell_tip_preserves_the_anchor_row():
    # Up would move only a 2, but that 2 belongs to the anchor row.
    board = "2,8,4,8/8,2,16,4/4,32,8,0/256,128,64,2"
    assert "moving down" in tips.get_last_empty_cell_tip(make_features(board)).text


@st.composite
def generate_boards(draw):
    size = draw(st.sampled_from([Size(2, 2), Size(2, 5), CLASSIC, Size(8, 3), Size(2, 3, 2)]))
    values = st.sampled_from([2, 4, 8, 16, 32, 64, 128, 512, 2**19, 2**40])
    cells = draw(st.lists(values, min_size=size.cell_count, max_size=size.cell_count))
    empty_cells = draw(st.sets(st.integers(0, size.cell_count - 1)))
    return Board(size, tuple(0 if cell in empty_cells else tile for cell, tile in enumerate(cells)))


@settings(max_examples=200, derandomize=True, deadline=None)
@given(generate_boards())
def test_the_game_over_probability_agrees_with_the_engine(board):
    for afterstate in board_features.get_afterstates(board).values():
        empty = afterstate.empty_cells
        fatal_probabilities = [
            chance / len(empty)
            for cell in empty
            for value, chance in ((2, 0.9), (4, 0.1))
            if afterstate.with_tile(cell, value).is_terminal
        ]
        assert board_features.compute_game_over_probability(afterstate) == pytest.approx(
            sum(fatal_probabilities)
        )


@settings(max_examples=150, derandomize=True, deadline=None)
@given(generate_boards(), st.booleans())
def test_any_board_gets_one_short_line_or_nothing(board, principles_only):
    results = [Coach(principles_only).update_state_and_select_tip(board, was_blocked=True)]
    for anchor in (None, *list_anchors(board.size)):
        features = tips.BoardFeatures(board, anchor, principles_only)
        results += [rule(features) for rule in CASES]
    for tip in filter(None, results):
        assert len(tip.text) <= 76
        assert all(board.cells[cell] for cell in tip.cells)
        assert not (principles_only and DIRECTION_WORDS.search(tip.text))
