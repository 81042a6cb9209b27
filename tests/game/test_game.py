import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.games import WON_GAME, build_game, generate_random_moves, get_position_after

from daily2048.engine import Puzzle, Size
from daily2048.game.game import Game
from daily2048.game.header import AssistFlag, Header, Mode
from daily2048.game.summary import GameSummary

LARGE_SIZE = Size(6, 6)


@given(
    st.lists(st.tuples(st.sampled_from(["LDRU", "RD", "<", ">"]), st.integers(1, 150)), max_size=6)
)
def test_undo_and_redo_match_a_reference_model(runs):
    game, moves, undone = Game(Header(Mode.PRACTICE, Puzzle("s", LARGE_SIZE))), [], []
    for event in "".join((pattern * count)[:count] for pattern, count in runs):
        applied = game.apply(event)
        if event == "<":
            assert applied == bool(moves)
            undone += [moves.pop()] if applied else []
        elif event == ">":
            assert applied == bool(undone)
            moves += [undone.pop()] if applied else []
        elif applied:
            moves.append(event)
            undone.clear()
    assert game.moves == moves
    assert game.position == get_position_after("s", "".join(moves), LARGE_SIZE)
    half = len(moves) // 2
    assert game.get_position(half) == get_position_after("s", "".join(moves[:half]), LARGE_SIZE)


def test_a_win_is_remembered_through_undo():
    game = Game(Header(Mode.PRACTICE, Puzzle(WON_GAME["seed"])))
    game.apply_events_until_illegal(WON_GAME["moves"] + "<" * 20)
    assert game.has_ever_won
    assert not game.position.won


@pytest.mark.parametrize(
    ("template", "flags", "expected"),
    [
        ("{}{}{}{}", [], 4),
        ("{}{}*{}*{}", [], 2),
        ("{}{}{}*<<>>{}", [], 1),
        ("{}{}{}{}<", [], 3),
        ("{}{}{}{}", [AssistFlag.AI], 0),
    ],
)
def test_moves_after_the_first_ai_assistance_are_assisted(template, flags, expected):
    header = Header(Mode.PRACTICE, Puzzle("s"), assist_flags=frozenset(flags))
    game = build_game(header, template.format(*generate_random_moves("s", 4)))
    assert game.unassisted_move_count == expected


@pytest.mark.parametrize("size", [Size(4, 4), Size(2, 3, 2)])
def test_a_summary_keeps_the_final_board_through_json(size):
    game = build_game(Header(Mode.PRACTICE, Puzzle("s", size)), generate_random_moves("s", 9, size))
    summary = GameSummary.from_game("p00000001", game)
    assert GameSummary(*json.loads(json.dumps(summary))) == summary
    assert summary.board == game.position.board


@pytest.mark.parametrize("seed", "abcdef")
def test_the_move_count_to_each_tile_matches_a_linear_search(seed):
    puzzle = Puzzle(seed, LARGE_SIZE)
    game = build_game(Header(Mode.PRACTICE, puzzle), generate_random_moves(seed, 320, LARGE_SIZE))
    expected = {puzzle.start_position.board.highest_tile: 0}
    for turn in puzzle.iter_turns(game.moves):
        expected.setdefault(turn.after.board.highest_tile, turn.after.move_count)
    assert {tile: game.count_moves_to_tile(tile) for tile in expected} == expected
