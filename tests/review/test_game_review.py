import subprocess
import sys

import pytest
from support.games import LOST_GAME
from support.reviews import RISKY_BOARD, make_graded_move

from daily2048.bots.strategies import BOTS
from daily2048.coach.board_features import is_highest_tile_in_corner
from daily2048.engine import Direction, Puzzle, Size
from daily2048.review import cache
from daily2048.review.game_review import GameReview
from daily2048.review.habits import Habit
from daily2048.review.verdict import VERDICT_MOVE_COUNT
from daily2048.storage.paths import get_cache_directory

MOVES = [Direction.LEFT] * 2
BLUNDER = make_graded_move("blunder", 0, luck=0.1, luck_spread=0.2, habit=Habit.LOOKAHEAD)
GRADED_MOVES = [make_graded_move(), BLUNDER]


def make_batch(indexes, move=GRADED_MOVES[0]):
    return [(index, move.to_json()) for index in indexes]


def test_the_ending_is_graded_first_and_gives_the_final_verdict():
    review = GameReview(Puzzle("seed"), MOVES * 1000, is_lost=True)
    ending_index = 2000 - VERDICT_MOVE_COUNT
    assert review.job_arguments["ranges"] == [(ending_index, 2000), (0, ending_index)]
    review.add_graded_batch(make_batch(range(ending_index, 1999)))
    assert review.verdict is None
    review.add_graded_batch(make_batch([1999], BLUNDER))
    early_verdict = review.verdict
    assert early_verdict.move_index == 1999
    assert review.summary.turning_points == [1999]
    review.add_graded_batch(make_batch(range(100)))
    assert review.job_arguments["ranges"] == [(100, ending_index)]
    review.add_graded_batch(make_batch(range(90, ending_index)))
    assert review.is_complete
    assert review.verdict == early_verdict
    assert sum(review.summary.counts.values()) == 2000


def test_a_real_game_is_graded_and_reported():
    grader = pytest.importorskip("daily2048.review.grader")
    moves = list(map(Direction, LOST_GAME["moves"]))
    review = GameReview(Puzzle(LOST_GAME["seed"]), moves, is_lost=True)
    assert list(grader.grade_remaining_moves_with_progress(review)) == list(
        range(1, len(moves) + 1)
    )
    report = review.to_report()
    assert [move["played"] for move in report["moves"]] == moves
    assert list(report["cause"]) == ["habit", "move", "text"]
    assert report["cause"]["text"] in report["verdict"]


def test_a_corner_cause_is_true_on_the_boards():
    grader = pytest.importorskip("daily2048.review.grader")
    puzzle, corner_bot = Puzzle("2027-01-05"), BOTS[1]
    positions, moves = [puzzle.start_position], []
    while not positions[-1].over:
        moves.append(corner_bot.choose_move(positions[-1].board))
        positions.append(positions[-1].push(moves[-1]))
    review = GameReview(puzzle, moves, is_lost=True)
    list(grader.grade_remaining_moves_with_progress(review))
    cause = review.verdict.cause
    assert cause.text.endswith(
        f"left the corner at move {cause.move_index + 1} and never came back."
    )
    in_corner = [is_highest_tile_in_corner(position.board) for position in positions]
    assert in_corner[cause.move_index]
    assert not any(in_corner[cause.move_index + 1 :])


def test_the_modules_of_the_game_process_do_not_import_the_ai():
    code = (
        "import sys, daily2048.training.insights as insights, daily2048.review.explanations;"
        " insights.load_insights([]); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"daily2048.ai", "numpy"} & set(modules)


def test_a_cached_review_is_found_only_for_its_own_game(monkeypatch):
    cache.cache_graded_moves_if_complete(Puzzle("a/b"), MOVES, GRADED_MOVES)
    review = GameReview(Puzzle("a/b"), MOVES, is_lost=True)
    assert review.try_load_cached_grades()
    assert review.moves_graded_so_far == GRADED_MOVES
    for puzzle in (
        Puzzle("other"),
        Puzzle("a/b", Size(3, 3)),
        Puzzle.from_board("a/b", RISKY_BOARD),
    ):
        assert cache.load_cached_graded_moves(puzzle, MOVES) is None
    assert cache.load_cached_graded_moves(Puzzle("a/b"), MOVES[:1]) is None
    monkeypatch.setattr(cache, "GRADER_VERSION", -1)
    assert cache.load_cached_graded_moves(Puzzle("a/b"), MOVES) is None


def test_a_partial_review_is_not_cached():
    cache.cache_graded_moves_if_complete(Puzzle("seed"), MOVES, GRADED_MOVES[:1])
    assert cache.load_cached_graded_moves(Puzzle("seed"), MOVES) is None


@pytest.mark.parametrize("content", [b"", b"[]", b"\xff\xfe\xfd" * 500], ids=len)
def test_a_damaged_cache_is_a_miss_and_can_be_rewritten(content):
    cache.cache_graded_moves_if_complete(Puzzle("seed"), MOVES, GRADED_MOVES)
    for path in get_cache_directory().iterdir():
        path.write_bytes(content)
    assert cache.load_cached_graded_moves(Puzzle("seed"), MOVES) is None
    cache.cache_graded_moves_if_complete(Puzzle("seed"), MOVES, GRADED_MOVES)
    assert cache.load_cached_graded_moves(Puzzle("seed"), MOVES) == GRADED_MOVES


def test_an_unwritable_cache_directory_is_a_miss():
    get_cache_directory().parent.mkdir(parents=True)
    get_cache_directory().write_text("a file, not a directory")
    cache.cache_graded_moves_if_complete(Puzzle("seed"), MOVES, GRADED_MOVES)
    assert cache.load_cached_graded_moves(Puzzle("seed"), MOVES) is None


def test_the_oldest_review_is_evicted():
    puzzles = [Puzzle(str(seed)) for seed in range(cache.MAX_CACHED_REVIEWS + 1)]
    for puzzle in puzzles:
        cache.cache_graded_moves_if_complete(puzzle, MOVES, GRADED_MOVES)
    assert cache.load_cached_graded_moves(puzzles[0], MOVES) is None
    assert cache.load_cached_graded_moves(puzzles[1], MOVES) == GRADED_MOVES


def test_solving_a_size_invalidates_its_reviews():
    ai = pytest.importorskip("daily2048.ai")
    cache.cache_graded_moves_if_complete(puzzle := Puzzle("seed", Size(2, 2)), MOVES, GRADED_MOVES)
    ai.solve(puzzle.size)
    assert cache.load_cached_graded_moves(puzzle, MOVES) is None
