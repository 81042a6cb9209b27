import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.games import GOLDEN_GAMES

from daily2048.engine import (
    CLASSIC,
    Board,
    Direction,
    Position,
    Size,
    Turn,
    parse_board,
    parse_moves,
    parse_size,
    replay_moves,
    slide_line,
)

size_strategy = st.builds(Size, st.integers(2, 8), st.integers(2, 8), st.just(1)) | st.builds(
    Size, *[st.integers(2, 4)] * 3
)
tile_strategy = st.sampled_from([0, 0, 2, 2, 4, 8, 65536])


@st.composite
def position_and_move_strategy(draw):
    size = draw(size_strategy)
    cells = draw(st.tuples(*[tile_strategy] * size.cell_count))
    position = Position(draw(st.text(max_size=5)), Board(size, cells))
    return position, draw(st.sampled_from(size.directions))


@pytest.mark.parametrize("game", GOLDEN_GAMES, ids=lambda game: f"{game['seed']}-{game['size']}")
def test_golden_games(game):
    size = parse_size(game["size"])
    position, moves = replay_moves(game["seed"], size, parse_moves(game["moves"], size))
    assert position.to_json(moves) == game


@pytest.mark.parametrize(
    ("line", "afterstate", "points"),
    [
        ((4, 4, 4, 4), (8, 8, 0, 0), 16),
        ((2, 2, 2, 0), (4, 2, 0, 0), 4),
        ((2, 2, 4, 8), (4, 4, 8, 0), 4),
        ((65536, 0, 0, 65536), (131072, 0, 0, 0), 131072),
    ],
)
def test_a_tile_merges_once_starting_at_index_0(line, afterstate, points):
    assert slide_line(line) == (afterstate, points)


@given(position_and_move_strategy())
def test_the_tile_sum_grows_only_by_the_spawn(position_and_move):
    before, direction = position_and_move
    if after := before.push(direction):
        turn = Turn(before, direction, after)
        assert turn.spawn.value in (2, 4)
        assert sum(after.board.cells) == sum(before.board.cells) + turn.spawn.value
        assert turn.points == sum(after.board.cells[cell] for cell in turn.merges)


@given(position_and_move_strategy())
def test_the_slides_add_up_to_the_afterstate(position_and_move):
    (_, board, *_), direction = position_and_move
    cells = [0] * board.size.cell_count
    for slide in board.get_slides(direction):
        cells[slide.target] += slide.value
    assert tuple(cells) == board.slide(direction)[0].cells


def rotate_clockwise(board):
    layers = [zip(*reversed(layer), strict=True) for layer in board.layers]
    size = Size(board.size.columns, board.size.rows, board.size.layers)
    return Board(size, tuple(tile for layer in layers for row in layer for tile in row))


@given(position_and_move_strategy())
def test_rotation_commutes_with_sliding(position_and_move):
    (_, board, *_), direction = position_and_move
    rotated_direction = Direction(dict(zip("LURDIO", "URDLIO", strict=True))[direction])
    afterstate, points = board.slide(direction)
    assert rotate_clockwise(board).slide(rotated_direction) == (
        rotate_clockwise(afterstate),
        points,
    )


@given(size_strategy, st.text(max_size=8), st.data())
def test_illegal_moves_change_nothing_and_the_log_rebuilds_the_position(size, seed, data):
    position, log = Position.start(seed, size), []
    directions = data.draw(st.lists(st.sampled_from(size.directions), max_size=60))
    for direction in directions:
        after = position.push(direction)
        assert (after is None) == (position.board.slide(direction) == (position.board, 0))
        if after:
            position = after
            log.append(direction)
    assert replay_moves(seed, size, directions) == replay_moves(seed, size, log) == (position, log)


def test_a_full_board_with_a_merge_is_not_over():
    assert not parse_board("2,4/2,8").is_terminal
    assert parse_board("2,4/4,2").is_terminal
    assert not parse_board("2,4/4,2//2,8/8,16").is_terminal


def test_small_boards_have_lower_winning_tiles():
    expected_tiles = {
        "2x2": 16,
        "2x3": 64,
        "2x4": 256,
        "2x2x2": 256,
        "3x3": 512,
        "2x5": 512,
        "3x4": 2048,
    }
    assert {size: parse_size(size).winning_tile for size in expected_tiles} == expected_tiles
    assert CLASSIC.winning_tile == 2048


@given(position_and_move_strategy())
def test_a_board_is_terminal_exactly_if_it_has_no_legal_move(position_and_move):
    board = position_and_move[0].board
    assert board.is_terminal == (not board.legal_moves)
