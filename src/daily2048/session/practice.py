"""Starting and resuming practice games. An open daily's seed raises InputError."""

import os

from daily2048.engine import CLASSIC, Board, Puzzle, Size
from daily2048.errors import Daily2048Error
from daily2048.formats.log import format_log
from daily2048.game import clock
from daily2048.game.game import Game
from daily2048.game.header import AssistFlag, Header, Mode
from daily2048.repository.move_log import PRACTICE_PREFIX, get_log_path, get_log_signatures_by_id
from daily2048.repository.stored_games import read_header
from daily2048.session.session import Session
from daily2048.session.spoiler_policy import infer_daily_seed, reject_open_or_finish_past_daily


def generate_seed() -> str:
    """Return eight random hex digits."""
    return os.urandom(4).hex()


def start_practice(size: Size = CLASSIC, seed: str | None = None) -> Session:
    """Start a game on a board of `size`, with a random seed if `seed` is None."""
    return _create_practice_session(Puzzle(seed or generate_seed(), size))


def start_practice_from_board(board: Board, score: int = 0, seed: str | None = None) -> Session:
    """Start a game from `board` and `score`. Raises InputError if the board is empty."""
    return _create_practice_session(Puzzle.from_board(seed or generate_seed(), board, score))


def start_practice_from_game(game: Game, move_count: int, reseed: bool = False) -> Session:
    """Start a game after the first `move_count` moves of `game`, flagged as using undo.

    With `reseed`, later spawns come from a new random seed.
    """
    reject_open_or_finish_past_daily(infer_daily_seed(game))
    moves = game.moves[:move_count]
    puzzle = game.puzzle.reseed_after(generate_seed(), moves) if reseed else game.puzzle
    flags = frozenset(game.assist_flags | {AssistFlag.UNDO}) if move_count else frozenset()
    return _create_practice_session(puzzle, "".join(moves), flags)


def resume_practice(game_id: str) -> Session:
    """Open the stored practice game `game_id`. Raises as `Session` does."""
    session = Session(game_id)
    reject_open_or_finish_past_daily(session.game.header.seed)
    return session


def resume_or_start_practice(size: Size | None = None, seed: str | None = None) -> Session:
    """Resume the last game played with `size` and `seed`, or start one if that game is over."""
    signatures = get_log_signatures_by_id()
    practice_ids = [game_id for game_id in signatures if game_id.startswith(PRACTICE_PREFIX)]
    puzzle = Puzzle(seed, size or CLASSIC) if seed else None
    for game_id in sorted(practice_ids, key=signatures.__getitem__, reverse=True):
        try:
            header = read_header(game_id)
            if size not in (None, header.size) or puzzle not in (None, header.puzzle):
                continue
            session = resume_practice(game_id)
        except Daily2048Error, OSError:
            continue  # The history reports unreadable logs.
        if not session.game.position.over:
            return session
        break
    return start_practice(size or CLASSIC, seed)


def _create_practice_session(
    puzzle: Puzzle, moves: str = "", assist_flags: frozenset[AssistFlag] = frozenset()
) -> Session:
    reject_open_or_finish_past_daily(puzzle.seed)
    while get_log_path(game_id := PRACTICE_PREFIX + generate_seed()).exists():
        pass
    header = Header(Mode.PRACTICE, puzzle, clock.get_timestamp(), assist_flags=assist_flags)
    return Session(game_id, format_log(header, moves))
