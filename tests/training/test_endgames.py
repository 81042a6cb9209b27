import pytest

from daily2048.ai import advise, analyse
from daily2048.engine import parse_board
from daily2048.training.endgame_generator import generate_endgame_in_steps
from daily2048.training.endgame_store import (
    get_endgames_path,
    load_endgames_and_damaged_line_count,
    save_or_keep_more_advanced_endgame,
)
from daily2048.training.endgames import (
    CORNERS,
    GOALS,
    Endgame,
    Outcome,
    count_outcomes,
    find_open_endgame,
)

BOARD = parse_board("0,0,0,2/0,0,4,8/2,16,32,4/1024,512,256,128")
MADE = Endgame("0000000a", 2048, BOARD, Outcome.MISSED, Outcome.MADE, "RDL")
MISSED = Endgame("0000000b", 2048, BOARD, Outcome.MADE, Outcome.MISSED)
OPEN = Endgame("0000000c", 2048, BOARD, Outcome.MADE, Outcome.OPEN, "R")


@pytest.mark.parametrize(("goal", "corner"), list(zip(GOALS, [*CORNERS, 12, 3], strict=True)))
def test_an_endgame_is_random_survivable_and_played_by_the_ai(goal, corner):
    *_, endgame = generate_endgame_in_steps(goal, corner, "0000000a")
    *_, other = generate_endgame_in_steps(goal, corner, "0000000b")
    board = endgame.board
    assert board != other.board
    assert board.cells[corner] == goal // 2
    assert endgame.corner == corner
    min_deficit, max_deficit, min_probability = (15, 61, 0.25) if goal == 65536 else (60, 200, 0.5)
    assert min_deficit < goal - sum(board.cells) < max_deficit
    assert max(advise(board).chances.values()) >= min_probability
    position = endgame.puzzle.start_position
    while position.board.highest_tile < goal and not position.over:
        position = position.push(analyse(position.board).best)
    assert (endgame.ai_outcome is Outcome.MADE) == (position.board.highest_tile == goal)
    save_or_keep_more_advanced_endgame(endgame)
    assert load_endgames_and_damaged_line_count() == ([endgame], 0)


def test_the_ai_is_counted_only_on_endgames_that_the_player_finished():
    assert count_outcomes([MADE, MISSED, OPEN]) == (2, 1, 1)
    assert count_outcomes([MADE, MISSED, OPEN], 2048) == (2, 1, 1)
    assert count_outcomes([MADE, MISSED, OPEN], 4096) == (0, 0, 0)


def test_the_open_endgame_of_a_goal_is_found():
    assert find_open_endgame([OPEN, MADE]) == OPEN
    assert find_open_endgame([OPEN, MADE], 4096) is None


@pytest.mark.parametrize("outcome", [Outcome.OPEN, Outcome.MISSED])
def test_a_second_window_does_not_overwrite_a_win(outcome):
    save_or_keep_more_advanced_endgame(MADE)
    assert save_or_keep_more_advanced_endgame(MADE._replace(outcome=outcome, moves="LRLRL")) == MADE
    assert load_endgames_and_damaged_line_count() == ([MADE], 0)


def test_endgames_are_listed_in_the_order_of_their_last_save():
    for endgame in (OPEN, MADE, continued := OPEN._replace(moves="RD")):
        save_or_keep_more_advanced_endgame(endgame)
    assert load_endgames_and_damaged_line_count() == ([MADE, continued], 0)


def test_a_line_whose_board_does_not_match_its_goal_is_damaged():
    save_or_keep_more_advanced_endgame(MADE)
    get_endgames_path().write_text(get_endgames_path().read_text().replace(" 2048 ", " 4096 "))
    assert load_endgames_and_damaged_line_count() == ([], 1)
