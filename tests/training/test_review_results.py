import pytest
from support.games import LOST_GAME, write_game_log

from daily2048.game.header import Mode
from daily2048.repository.stored_games import load_log
from daily2048.review.game_review import GameReview
from daily2048.review.grader import grade_remaining_moves_with_progress
from daily2048.training import drills
from daily2048.training.accuracies import load_accuracies
from daily2048.training.review_results import store_review_and_count_new_drills

GAME_ID = "p00000001"


def load_game(events=LOST_GAME["moves"], game_id=GAME_ID, **header_fields):
    write_game_log(LOST_GAME["seed"], events, game_id, **header_fields)
    return load_log(game_id).game


@pytest.fixture(scope="module")
def review():
    game = load_game()
    review = GameReview(game.puzzle, game.moves, is_lost=True)
    list(grade_remaining_moves_with_progress(review))
    return review


def test_a_review_stores_its_accuracy_and_its_drills_with_their_habits(review):
    game, graded = load_game(), review.moves_graded_so_far
    new_count = store_review_and_count_new_drills(GAME_ID, game, graded)
    assert load_accuracies() == {GAME_ID: review.summary.accuracy}
    stored = drills.load_active_drills()
    assert len(stored) == new_count > 0
    moves_by_board = {game.get_position(index).board: move for index, move in enumerate(graded)}
    assert [drill.habit for drill in stored] == [moves_by_board[d.board].habit for d in stored]
    assert any(drill.habit for drill in stored)
    drills.record_answer_and_check_correct(stored[0], stored[0].best)
    assert store_review_and_count_new_drills(GAME_ID, game, graded) == new_count - 1


def test_an_assisted_game_stores_no_accuracy(review):
    store_review_and_count_new_drills(
        GAME_ID, load_game("*" + LOST_GAME["moves"]), review.moves_graded_so_far
    )
    assert load_accuracies() == {}


def test_a_game_from_a_friend_or_a_file_stores_nothing(review):
    friend_game = load_game(game_id="f00000001", mode=Mode.DAILY, name="Ann")
    assert (
        store_review_and_count_new_drills("f00000001", friend_game, review.moves_graded_so_far) == 0
    )
    assert store_review_and_count_new_drills(None, load_game(), review.moves_graded_so_far) == 0
    assert load_accuracies() == {}
    assert drills.load_active_drills() == []
