"""The spoiler checks on what the analysis board opens."""

from daily2048.engine import Board, Puzzle
from daily2048.errors import InputError
from daily2048.game import clock
from daily2048.game.game import Game
from daily2048.game.header import Header, Mode
from daily2048.repository.stored_games import load_log
from daily2048.session.practice import generate_seed
from daily2048.session.spoiler_policy import ensure_review_spoils_no_daily

OPEN_DAILY_MESSAGE = "this is where your daily stands; it can be analysed when your attempt ends"


def convert_to_game_rejecting_spoilers(subject: Game | Board | None) -> Game:
    """Return `subject` as a game. None gives a new game with a random seed.

    Raises InputError for anyone's game of a daily that is still open, for the current board of
    the player's open daily, and for a board on which no game can start.
    """
    if isinstance(subject, Game):
        ensure_review_spoils_no_daily(subject)
        game = subject
    else:
        puzzle = Puzzle.from_board(generate_seed(), subject) if subject else Puzzle(generate_seed())
        game = Game(Header(Mode.PRACTICE, puzzle))
    if subject and game.position.board == get_open_daily_board():
        raise InputError(OPEN_DAILY_MESSAGE)
    return game


def get_open_daily_board() -> Board | None:
    """Return the current board of today's daily, or None if it has ended or has no moves.

    A starting board is not a spoiler, because any game may start with the same two tiles.
    """
    game = load_log(clock.today().isoformat()).game
    return game.position.board if game.position.move_count and not game.ended else None
