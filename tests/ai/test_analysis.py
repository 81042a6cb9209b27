"""`analyse` and `advise`: their contracts, their strength, and their signature games."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from daily2048.ai import advise, analyse
from daily2048.ai.analysis import estimate_spawn_chances, estimate_survival_chance
from daily2048.ai.autoplay import play_game
from daily2048.ai.levels import LEVELS
from daily2048.ai.ntuple.config import Calibration
from daily2048.ai.ntuple.move_evaluation import encode_bitboard_if_supported
from daily2048.ai.ntuple.search import SearchParameters, search_move_values_and_chances
from daily2048.ai.ntuple.weights import load_model
from daily2048.engine import CLASSIC, Board, Position, Size, parse_board, parse_size

CROWDED_BOARD = parse_board("16384,8192,4096,2048/64,128,512,1024/16,8,4,0/2,0,2,0")
SIZES = [CLASSIC, Size(2, 2), Size(3, 5), Size(8, 8), Size(2, 2, 2), Size(4, 3, 2)]


@st.composite
def draw_boards(draw):
    size = draw(st.sampled_from([CLASSIC] * 5 + SIZES))
    exponents = st.integers(draw(st.integers(0, 1)), draw(st.sampled_from([3, 15, 18, 65])))
    cells = draw(st.lists(exponents, min_size=size.cell_count, max_size=size.cell_count))
    return Board(size, tuple(1 << exponent & ~1 for exponent in cells))


def run_rollout(board, move_count, seed="play on"):
    position = Position(seed, board)
    while position.move_count < move_count and not position.over:
        position = position.push(analyse(position.board, "fast").best)
    return position.board


def compute_greedy_score(seed, size):
    """Play the move with the most points each turn, with ties broken at random."""
    position, rng = Position.start(seed, size), random.Random(seed)
    while moves := position.board.legal_moves:
        position = position.push(
            max(moves, key=lambda move: (position.board.slide(move)[1], rng.random()))
        )
    return position.score


@given(draw_boards())
def test_exactly_the_legal_moves_are_evaluated(board):
    best, moves, exact = analyse(board, "fast")
    assert list(moves) == board.legal_moves
    assert all(0 <= value < float("inf") for value in moves.values())
    assert moves.get(best) == max(moves.values(), default=None)
    assert not exact


@given(draw_boards())
def test_advice_never_contradicts_the_analysis(board):
    advice = advise(board, "fast")
    assert advice[:3] == analyse(board, "fast")
    assert list(advice.chances) == list(advice.losses)
    assert set(advice.chances) == set(advice.moves)
    assert next(iter(advice.chances), None) == advice.best
    assert advice.losses.get(advice.best, 0) == 0
    assert advice.horizon > 0
    for metrics, is_descending in ((advice.chances, True), (advice.losses, False)):
        assert all(0 <= metric <= 1 for metric in metrics.values())
        assert list(metrics.values()) == sorted(metrics.values(), reverse=is_descending)


@pytest.mark.parametrize(
    "text",
    [
        "0,0,0,0/0,0,0,0/0,0,0,0/0,0,0,0",
        "65536,32768,16384,8192/512,1024,2048,4096/256,128,64,32/2,4,8,16",
        "131072,65536,32768,16384/1024,2048,4096,8192/512,256,128,64/4,8,16,32",
    ],
)
def test_a_board_without_legal_moves_has_no_best_move(text):
    assert analyse(parse_board(text)) == (None, {}, False)


@pytest.mark.parametrize("level", LEVELS)
def test_a_result_does_not_depend_on_earlier_calls(level):
    expected = analyse(CROWDED_BOARD, level)
    for direction in CROWDED_BOARD.legal_moves:
        analyse(CROWDED_BOARD.slide(direction)[0], "strong")
    assert analyse(CROWDED_BOARD, level) == expected
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(analyse, [CROWDED_BOARD] * 3, [level] * 3)) == [expected] * 3


def test_a_result_does_not_depend_on_calls_for_another_size():
    board = parse_board("2,4,8/0,2,0/0,0,0")
    expected = analyse(board)
    analyse(CROWDED_BOARD)
    assert analyse(board) == expected


@pytest.mark.parametrize(
    "text",
    ["16384,8192,4096,2048/64,128,512,8/32,16,8,64/8,32,16,0", "256,128,8/16,8,64/32,16,0"],
)
def test_a_fatal_move_has_no_value(text):
    board = parse_board(text)
    fatal_moves = [
        move
        for move in board.legal_moves
        for after in [board.slide(move)[0]]
        if all(
            after.with_tile(cell, tile).is_terminal for cell in after.empty_cells for tile in (2, 4)
        )
    ]
    analysis = analyse(board)
    assert fatal_moves
    assert analysis.best not in fatal_moves
    assert all(advise(board).chances[move] == 0 for move in fatal_moves)
    assert all(analysis.moves[move] < analysis.moves[analysis.best] / 1000 for move in fatal_moves)


@pytest.mark.parametrize("tile", [512, 1024, 2048, 4096, 8192, 16384, 32768])
def test_merging_two_big_tiles_on_an_empty_board_is_as_safe_as_waiting(tile):
    chances = advise(parse_board(f"{tile},{tile},0,0/0,0,0,0/0,0,0,0/0,0,0,2")).chances
    assert min(chances.values()) > 0.999


@pytest.mark.parametrize(
    "text",
    [
        "8192,4096,2048,1024/16,32,128,512/8,4,2,0/2,4,0,0",
        "256,128,8/16,8,64/32,0,0",
        "2,4,8,16,32/4,8,2,0,0",
    ],
)
def test_spawn_chances_equal_the_chances_of_the_resulting_boards(text):
    afterstate = parse_board(text)
    chances = estimate_spawn_chances(afterstate)
    assert len(chances) == 2 * len(afterstate.empty_cells)
    for spawn, chance in chances.items():
        assert chance == pytest.approx(estimate_survival_chance(afterstate.with_tile(*spawn)))


@pytest.mark.parametrize(
    ("text", "tile"),
    [
        ("32768,32768,0,0/0,0,0,0/0,2,0,0/0,0,0,0", 65536),
        ("32768,16384,8192,4096/512,512,1024,2048/8,4,2,0/2,0,0,0", 65536),
        ("65536,32768,16384,8192/1024,1024,2048,4096/8,4,2,0/2,0,0,0", 131072),
    ],
)
def test_play_continues_past_32768(text, tile):
    assert run_rollout(parse_board(text), 300).highest_tile == tile


@pytest.mark.parametrize("size", ["3x3", "2x5", "3x4", "2x2x2"])
def test_other_sizes_score_more_than_twice_as_much_as_greedy_play(size):
    size, seeds = parse_size(size), "abcdef"
    total_score = sum(play_game(seed, size, "fast").position.score for seed in seeds)
    assert total_score > 2 * sum(compute_greedy_score(seed, size) for seed in seeds)


@pytest.mark.parametrize(
    ("size", "level", "move_count", "expected"),
    [
        ("4x4", "fast", 8000, "0,0,2,16384/0,16,32,1024/4,8,16,64/4,2,8,8"),
        ("4x4", "normal", 600, "0,2,0,0/0,0,8,16/0,2,16,256/2,8,4,1024"),
        ("4x4", "strong", 60, "0,0,0,2/0,0,0,32/0,4,64,8/2,16,4,2"),
        ("5x5", "fast", 300, "512,64,16,4,0/32,16,4,0,0/8,4,2,0,0/4,0,0,0,0/4,0,0,0,4"),
        ("3x3x3", "normal", 100, "0,0,0/8,0,0/0,0,0//2,0,2/4,2,0/0,0,0//128,32,8/16,8,4/0,4,0"),
    ],
)
def test_signature_game(size, level, move_count, expected):
    """Any change to the weights, the search or a budget changes these boards."""
    game = play_game("signature", parse_size(size), level, move_count)
    assert game.position.board == parse_board(expected)


def test_signature_game_through_two_tablebases():
    start = parse_board("16384,8192,1024,2/4096,2048,256,128/8,16,32,64/2,4,0,0")
    assert run_rollout(start, 330) == parse_board("16,4,4,0/64,4,0,0/128,4,0,0/32768,2,2,0")


def test_the_survival_search_stops_at_its_budget():
    advice = advise(parse_board("4,16,2,8,64/8,8,32,4,16/2,2,64,8,8/0,0,16,512,0/0,0,0,0,2"))
    assert 1 <= advice.horizon < 10


def test_chances_are_exact_past_the_last_trained_stage():
    # Each move leaves one empty cell, and the game continues only if a 4 spawns there.
    advice = advise(parse_board("2,8,16,32/2,64,128,512"))
    assert advice.horizon > 0
    assert max(advice.chances.values()) <= 0.1 + 1e-9


@pytest.mark.parametrize("level", LEVELS)
def test_the_search_moves_the_corner_tile_to_finish_a_stage(level):
    # The spawn must fill the corner, and the bottom row can then merge to 16 without a forced move.
    board = parse_board("16384,8192,1024,256/4096,2048,512,128/8,64,32,16/0,2,2,4")
    assert analyse(board, level).best == "D"


def test_a_stage_with_five_big_tiles_is_usually_survived():
    board = parse_board("16384,8192,1024,2/4096,2048,4,8/2,4,2,0/4,0,0,0")
    final_boards = [run_rollout(board, 290, str(seed)) for seed in range(10)]
    assert sum(not final.is_terminal for final in final_boards) >= 8


def test_the_last_six_big_tiles_are_played_by_the_tablebase_to_65536():
    start = parse_board("32768,16384,2048,2/8192,4096,1024,2/0,4,0,4/0,8,2,0")
    assert 0.75 < max(advise(start).chances.values()) < 0.9
    board = parse_board("32768,16384,2048,32/8192,4096,1024,16/512,256,64,8/0,2,4,8")
    final_boards = [run_rollout(board, 90, str(seed)) for seed in range(30)]
    assert sum(final.highest_tile == 65536 for final in final_boards) >= 3


@pytest.mark.parametrize(("size", "optimum"), [("2x4", 2_641.873), ("3x3", 5_468.487)])
def test_a_small_start_position_has_the_solvers_value(size, optimum):
    size = parse_size(size)
    board = Board.create_empty(size).with_tile(0, 2).with_tile(1, 2)
    parameters = SearchParameters(1_000, 1.0, Calibration(1.0), optimum)
    values, _ = search_move_values_and_chances(
        load_model(size), encode_bitboard_if_supported(board), parameters
    )
    assert max(values) == pytest.approx(optimum, rel=0.002)
