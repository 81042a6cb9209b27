"""The kernels' forms of the rules agree with the engine, and the features with their symmetries."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from daily2048.ai.kernels import bitboard as bits
from daily2048.ai.kernels import lines
from daily2048.ai.kernels.bitboard import build_grid, get_afterstate_direction_order, normalize_size
from daily2048.ai.kernels.jit import kernel
from daily2048.ai.ntuple import features
from daily2048.ai.ntuple.config import NETWORK_CONFIGS, build_tuple_layout
from daily2048.ai.ntuple.move_evaluation import encode_bitboard_if_supported
from daily2048.engine import CLASSIC, Board, Size, parse_board, slide_line

# Python cannot call an inner kernel, so these are compiled again with a wrapper.
count_cells = kernel(bits.count_cells.py_func)
find_empty_cells = kernel(bits.find_empty_cells.py_func)
generate_afterstates = kernel(bits.generate_afterstates.py_func)
reverse_columns = kernel(bits.reverse_columns.py_func)
reverse_rows = kernel(bits.reverse_rows.py_func)
transpose_board = kernel(bits.transpose_board.py_func)
extract_features = kernel(features.extract_features.py_func)
slide_cells = kernel(lines.slide_cells.py_func)

GRID = build_grid(CLASSIC)


def convert_to_tiles(exponents):
    return tuple(1 << int(exponent) & ~1 for exponent in exponents)


@st.composite
def draw_boards(draw, max_exponent):
    size = Size(draw(st.integers(2, 4)), draw(st.integers(2, 4)))
    cell_count = size.cell_count
    exponents = st.lists(st.integers(0, max_exponent), min_size=cell_count, max_size=cell_count)
    return Board(size, convert_to_tiles(draw(exponents.filter(any))))


def pack_board(board):
    return bits.pack_exponents(lines.get_exponents(board), board.size)


def list_features(bitboard, size=CLASSIC):
    indices = np.zeros(features.FEATURE_COUNT, np.uint32)
    layout = build_tuple_layout(NETWORK_CONFIGS[normalize_size(size)])
    extract_features(build_grid(size), layout, bitboard, 0, indices)
    return indices.tolist()


@given(st.lists(st.integers(0, 3), min_size=2, max_size=8))
def test_a_line_slides_as_in_the_engine(exponents):
    cells = np.array(exponents, np.uint8)
    slide_cells(cells, np.arange(len(cells)))
    assert convert_to_tiles(cells) == slide_line(convert_to_tiles(exponents))[0]


@given(draw_boards(14) | draw_boards(3))
def test_a_bitboard_slides_as_in_the_engine(board):
    expected = tuple(
        pack_board(board.slide(move)[0]) for move in get_afterstate_direction_order(board.size)
    )
    assert generate_afterstates(build_grid(board.size), pack_board(board)) == expected


@given(draw_boards(15))
def test_a_bitboard_has_the_engines_counts(board):
    bitboard, grid = pack_board(board), build_grid(board.size)
    assert count_cells(find_empty_cells(bitboard, grid.cell_mask)) == len(board.empty_cells)
    assert bits.get_tile_sum_and_score(bitboard)[0] == sum(board.cells)
    assert reverse_columns(grid, reverse_columns(grid, bitboard)) == bitboard
    assert reverse_rows(grid, reverse_rows(grid, bitboard)) == bitboard
    hash_bits = NETWORK_CONFIGS[normalize_size(board.size)].hash_bits
    assert max(list_features(bitboard, board.size)) < 1 << hash_bits


@given(draw_boards(20))
def test_halving_the_largest_tiles_keeps_the_legal_moves(board):
    if (bitboard := encode_bitboard_if_supported(board)) is not None:
        afterstates = generate_afterstates(build_grid(board.size), bitboard)
        pairs = zip(get_afterstate_direction_order(board.size), afterstates, strict=True)
        assert {move for move, after in pairs if after != bitboard} == set(board.legal_moves)


def test_symmetric_boards_have_the_same_features():
    board = pack_board(parse_board("8192,2048,1024,512/2,16,64,128/0,4,8,2/0,0,2,0"))
    mirrored, flipped = reverse_columns(GRID, board), reverse_rows(GRID, board)
    for image in (mirrored, flipped, transpose_board(board), transpose_board(mirrored)):
        assert image != board
        assert list_features(image) == list_features(board)


def test_features_encode_big_tiles_by_rank():
    other_rows = "/2,16,64,128/0,4,8,2/0,0,2,0"
    low, high, paired = (
        list_features(pack_board(parse_board(top_row + other_rows)))
        for top_row in ("8192,4096,2048,512", "32768,8192,2048,512", "8192,2048,2048,512")
    )
    assert low == high
    assert high != paired
