import json
import random
from itertools import islice

import pytest

pytest.importorskip("numba")

from support.reviews import RISKY_BOARD

from daily2048.ai import analyse, solve
from daily2048.engine import (
    CLASSIC,
    Direction,
    IllegalMoveError,
    Position,
    Puzzle,
    Size,
    Spawn,
    Turn,
    parse_board,
)
from daily2048.review import grader
from daily2048.review.explanations import explain_error
from daily2048.review.graded_move import GradedMove
from daily2048.review.grader import (
    compute_hint,
    compute_hint_trying_fast_search_first,
    grade_game,
    grade_turn,
)
from daily2048.review.grades import (
    ERROR_GRADES,
    MISTAKE_GRADES,
    Grade,
    MoveLoss,
    compute_outlook,
    grade_move_loss,
)
from daily2048.review.habits import Habit
from daily2048.review.summary import summarize_review

LEFT, RIGHT, UP, DOWN = map(Direction, "LRUD")
TIGHT_BOARD = parse_board("0,0,0,2/0,4,2,8/2048,1024,16,2/16384,8192,4096,64")


def simulate_turns(size, random_fraction, seed=0, max_move_count=300, board=None):
    """Return the turns of a player who follows the hint, except for some random moves."""
    rng, position, turns = random.Random(seed), Puzzle(str(seed), size, board).start_position, []
    while (legal_moves := position.board.legal_moves) and len(turns) < max_move_count:
        is_random = rng.random() < random_fraction
        direction = rng.choice(legal_moves) if is_random else analyse(position.board).best
        turns.append(Turn(position, direction, position := position.push(direction)))
    return turns


def grade_move(board, direction, seed="seed"):
    before = Position(seed, board)
    return grade_turn(Turn(before, direction, before.push(direction)))


def test_a_move_that_ends_the_game_is_a_lookahead_blunder():
    report = grade_move(RISKY_BOARD, LEFT).to_report()
    assert (report["grade"], report["best"], report["accepted"]) == ("blunder", "R", "R")
    assert report["habit"] == "lookahead"
    assert report["outlook"] == 0
    best_outlook = round(compute_outlook(compute_hint(RISKY_BOARD).evaluations[0].chance), 6)
    assert 0 < report["loss"] == report["stake"] == best_outlook


def test_a_graded_move_records_the_highest_tile_and_its_corner():
    board = parse_board("0,0,0,0/0,0,0,0/2,4,0,0/256,256,8,0")
    assert grade_move(board, LEFT)[-2:] == (512, True)
    assert grade_move(board, RIGHT)[-2:] == (512, False)


def test_a_blunder_must_lower_the_chance():
    assert grade_move_loss(MoveLoss(0.2, 0.98, False), 0.998, 0.5) is Grade.MISTAKE
    assert grade_move_loss(MoveLoss(0.2, 0.9, False), 0.998, 0.5) is Grade.BLUNDER


def test_a_small_loss_is_an_inaccuracy_only_if_it_is_visible():
    assert grade_move_loss(MoveLoss(1e-5, 0.99989, True), 0.9999, 0.99989) is Grade.INACCURACY
    assert grade_move_loss(MoveLoss(1e-5, 0.99989, False), 0.9999, 0.99989) is Grade.GOOD


def test_a_greedy_player_is_more_accurate_than_a_random_one():
    def measure_accuracy(choose_move):
        moves = []
        for seed in range(8):
            rng, position = random.Random(seed), Position.start(str(seed))
            while not position.over:
                move = choose_move(position.board, rng)
                moves.append(grade_turn(Turn(position, move, position := position.push(move))))
        return summarize_review(moves, True).accuracy

    def choose_greedy_move(board, rng):
        return max(board.legal_moves, key=lambda move: (board.slide(move)[1], rng.random()))

    random_accuracy = measure_accuracy(lambda board, rng: rng.choice(board.legal_moves))
    assert random_accuracy + 3 < measure_accuracy(choose_greedy_move) < 70


def test_the_spawn_changes_luck_but_not_the_grade():
    moves = [grade_move(RISKY_BOARD, DOWN, str(seed)) for seed in range(40)]
    assert len({move._replace(luck=0) for move in moves}) == 1
    bad_luck, good_luck = sorted({move.luck for move in moves})
    assert bad_luck < 0 < good_luck
    assert 0.9 * bad_luck + 0.1 * good_luck == pytest.approx(0, abs=1e-5)


def test_a_forced_move_a_tie_and_a_terminal_board():
    assert grade_move(parse_board("0,0,0,0/2,4,8,2/4,8,16,4/256,64,32,8"), UP).grade is Grade.FORCED
    symmetric_board = parse_board("2,0,0,0/0,0,0,0/0,0,0,0/0,0,0,0")
    assert set(compute_hint(symmetric_board).best_directions) == {RIGHT, DOWN}
    assert compute_hint(RISKY_BOARD.with_tile(10, 8)).evaluations == ()


def test_the_highest_tile_does_not_leave_its_corner_for_a_merge_that_left_also_makes():
    board = parse_board("0,0,0,2/0,4,2,8/2,4,16,2/16384,2048,512,512")
    hint = compute_hint(board, DOWN)
    assert RIGHT not in hint.best_directions
    assert hint.get_evaluation(DOWN).grade is not Grade.BLUNDER
    assert "merges" not in explain_error(board, RIGHT, hint)


@pytest.mark.parametrize("size", [CLASSIC, Size(3, 3), Size(5, 5), Size(2, 2, 2)], ids=str)
def test_a_game_that_follows_the_hint_has_no_errors(size):
    moves = list(map(grade_turn, simulate_turns(size, 0, max_move_count=120)))
    assert summarize_review(moves, False).accuracy == 100
    assert {move.habit for move in moves} == {None}


def test_screening_accepts_the_hint_and_takes_every_error_from_the_full_search():
    screened_count = 0
    for turn in simulate_turns(CLASSIC, 0, max_move_count=40, board=TIGHT_BOARD):
        board = turn.before.board
        assert (
            turn.direction
            in compute_hint_trying_fast_search_first(board, turn.direction).best_directions
        )
        for direction in board.legal_moves:
            hint = compute_hint_trying_fast_search_first(board, direction)
            if hint != compute_hint(board, direction):
                screened_count += 1
                assert direction in hint.best_directions
    assert screened_count > 10


@pytest.mark.parametrize("size", [CLASSIC, Size(2, 4), Size(3, 4), Size(2, 2, 2)], ids=str)
def test_grades_and_chances_follow_the_order_of_the_analysis(size):
    for turn in simulate_turns(size, 1):
        values = analyse(turn.before.board).moves
        hint = compute_hint(turn.before.board, turn.direction)
        directions, chances, grades = zip(*hint.evaluations, strict=True)
        assert list(directions) == sorted(values, key=values.get, reverse=True)
        assert list(chances) == sorted(chances, reverse=True)
        assert list(grades) == sorted(grades, key=list(Grade).index)


def test_a_mistake_must_be_confirmed_by_a_second_search(monkeypatch):
    advice = grader.advise(RISKY_BOARD)
    lossless = advice._replace(losses=dict.fromkeys(advice.losses, 0))

    def advise(_, level="normal", thorough=False):
        return advice if level == "normal" and not thorough else lossless

    monkeypatch.setattr(grader, "advise", advise)
    hint = compute_hint(RISKY_BOARD, DOWN)
    assert hint.best_directions == (RIGHT,)
    assert hint.get_evaluation(DOWN).grade not in MISTAKE_GRADES


@pytest.mark.parametrize("size", [Size(3, 4), Size(2, 2, 2)], ids=str)
def test_only_a_certain_loss_is_a_mistake_where_grades_are_approximate(size):
    moves = {turn.before.board: grade_turn(turn) for turn in simulate_turns(size, 1)}
    assert all(move.hint.is_approximate for move in moves.values())
    sparse_grades = {move.grade for board, move in moves.items() if len(board.empty_cells) > 5}
    assert sparse_grades
    assert not sparse_grades & MISTAKE_GRADES


def test_grades_agree_with_exact_values():
    size = Size(2, 3)
    turns = [turn for seed in range(12) for turn in simulate_turns(size, 0.4, seed)]
    grades = [grade_turn(turn).grade for turn in turns]
    solve(size)
    for turn, grade in zip(turns, grades, strict=True):
        values = analyse(turn.before.board).moves
        best_value, played_value = max(values.values()), values[turn.direction]
        assert played_value < best_value or grade not in ERROR_GRADES
        assert grade in MISTAKE_GRADES or played_value > 0.95 * best_value or best_value < 20
    assert sum(grade in MISTAKE_GRADES for grade in grades) > 10
    assert grade_turn(turns[0]).hint.is_exact


def test_grading_gives_the_same_result_from_any_index_and_on_one_thread():
    moves = [turn.direction for turn in simulate_turns(CLASSIC, 1)]
    graded = list(grade_game(Puzzle("0"), moves))
    assert [move.played for move in graded] == moves
    assert list(grade_game(Puzzle("0"), moves, start_index=40, max_thread_count=1)) == graded[40:]
    assert any(isinstance(move.habit, Habit) for move in graded)
    serialized = json.loads(json.dumps([move.to_json() for move in graded]))
    assert list(map(GradedMove.from_json, serialized)) == graded


@pytest.mark.parametrize("value", [2, 4])
def test_a_custom_board_is_graded_with_its_recorded_spawns(value):
    puzzle = Puzzle.from_board("s", RISKY_BOARD).with_recorded_spawns([(DOWN, Spawn(2, value))])
    (move,) = grade_game(puzzle, [DOWN])
    assert move.grade is Grade.BLUNDER
    assert (move.luck < 0) == puzzle.start_position.push(DOWN).over


def test_an_illegal_move_is_rejected():
    with pytest.raises(IllegalMoveError, match="move 1"):
        list(islice(grade_game(Puzzle("2027-01-02"), [LEFT]), 1))
