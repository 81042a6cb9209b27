import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.games import GOLDEN_GAMES

from daily2048.engine import (
    Direction,
    Position,
    Puzzle,
    Spawn,
    Turn,
    parse_board,
    parse_moves,
    parse_size,
)
from daily2048.errors import InputError

L, R, U, D = map(Direction, "LRUD")
ONE_TILE = Puzzle.from_board("s", parse_board("2,0,0/0,0,0"), score=100)
RECORDED = ONE_TILE.with_recorded_spawns([(R, Spawn(0, 2)), (L, Spawn(5, 4))])


def get_final_position(puzzle, moves):
    return [*puzzle.iter_turns(moves)][-1].after


@pytest.mark.parametrize("game", GOLDEN_GAMES, ids=lambda game: f"{game['seed']}-{game['size']}")
def test_a_known_game_is_the_same_seeded_or_recorded(game):
    seeded = Puzzle(game["seed"], parse_size(game["size"]))
    moves = parse_moves(game["moves"], seeded.size)
    recorded = seeded.reseed_after("another seed", moves)
    assert seeded.is_seeded
    assert not recorded.is_seeded
    for puzzle in (seeded, recorded):
        assert Puzzle.from_json(json.loads(json.dumps(puzzle.to_json()))) == puzzle
        end = get_final_position(puzzle, moves) if moves else puzzle.start_position
        assert end.to_json(moves) == game | {"seed": puzzle.seed}


def test_a_record_supplies_the_spawns_and_the_score_includes_the_start_score():
    assert [turn.spawn for turn in RECORDED.iter_turns([R, L])] == [(0, 2), (5, 4)]
    end = get_final_position(RECORDED, [R, L])
    assert (end.board, end.score) == (parse_board("4,0,0/0,0,4"), 104)


@pytest.mark.parametrize(("recorded_moves", "direction"), [([R], D), ([R, L], D)])
def test_the_seed_supplies_spawns_after_a_mismatch_or_the_end_of_the_record(
    recorded_moves, direction
):
    last = get_final_position(RECORDED, recorded_moves)
    assert last.push(direction) == Position(*last[:4]).push(direction)


def test_a_game_that_has_left_the_record_does_not_return_to_it():
    puzzle = ONE_TILE.with_recorded_spawns([(R, Spawn(0, 2)), (R, Spawn(0, 4))])
    assert get_final_position(puzzle, [D, R]) == get_final_position(ONE_TILE, [D, R])


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ((U, Spawn(1, 2)), "move 1 .U. is illegal"),
        ((R, Spawn(2, 2)), "on top of another"),
        ((R, Spawn(6, 2)), "off the board"),
        ((R, Spawn(-2, 2)), "off the board"),
        ((R, Spawn(0, 8)), "a 2 or a 4"),
    ],
)
def test_every_recorded_move_is_checked(move, cause):
    with pytest.raises(InputError, match=cause):
        ONE_TILE.with_recorded_spawns([move])


def test_a_damaged_record_never_overwrites_a_tile():
    damaged = Puzzle.from_json(RECORDED.to_json() | {"spawns": "040b"})
    assert damaged.start_position.push(R) is None


def test_a_turn_derives_a_manually_placed_spawn():
    after = ONE_TILE.start_position.push_with_spawn(D, Spawn(1, 4))
    assert Turn(ONE_TILE.start_position, D, after).spawn == (1, 4)


def test_the_json_form_and_the_fingerprint_are_fixed():
    assert RECORDED.to_json() == {
        "seed": "s",
        "size": "2x3",
        "board": "2,0,0/0,0,0",
        "start_score": "100",
        "pushes": "RL",
        "spawns": "000b",
    }
    assert RECORDED.fingerprint == "0590491813610071d651333b2e953d41"
    others = [ONE_TILE, ONE_TILE._replace(score=0), Puzzle("s", ONE_TILE.size), Puzzle("s")]
    assert len({puzzle.fingerprint for puzzle in [RECORDED, *others]}) == 5


@given(st.sampled_from(list(RECORDED.to_json())), st.text("0248b,/xLR ", max_size=12))
def test_a_changed_field_gives_a_playable_puzzle_or_is_rejected(key, text):
    with suppress(InputError):
        puzzle = Puzzle.from_json(RECORDED.to_json() | {key: text})
        assert Puzzle.from_json(puzzle.to_json()) == puzzle
        assert get_final_position(puzzle, [R, L]).move_count == 2
