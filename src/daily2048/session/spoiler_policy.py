"""The spoiler policy: an open or future daily cannot be practised, reviewed or watched."""

from contextlib import suppress
from datetime import timedelta

from daily2048.engine import CLASSIC, Puzzle, replay_moves
from daily2048.errors import Daily2048Error, InputError
from daily2048.formats.log import ParsedLog, parse_and_replay_log
from daily2048.game import clock
from daily2048.game.game import Game
from daily2048.repository.move_log import get_log_path
from daily2048.repository.snapshots import read_log_merged_with_snapshot
from daily2048.storage.locks import is_game_locked
lazy from daily2048.session.session import Session

# Time zones span 26 hours, so a change of zone can bring back a date this much later.
_TIMEZONE_MARGIN = timedelta(days=2)
_MATCH_PREFIX_LENGTH = 8


def has_no_scored_attempt_left(seed: str) -> bool:
    """Return whether the player has no scored attempt left at `seed`. Nothing is written."""
    day = clock.parse_daily_seed_date(seed)
    if day is None or (day < clock.today() and not is_game_locked(seed)):
        return True
    return _load_daily_log(seed).game.ended


def reject_open_or_finish_past_daily(seed: str) -> None:
    """Raise InputError if `seed` is an open or future daily.

    A past daily is finished in its log, so that a change of clock cannot reopen it.
    """
    if has_no_scored_attempt_left(seed):
        _finish_past_daily(seed)
    elif seed > clock.today().isoformat():
        raise InputError(f"{seed} is a future daily; it unlocks once you have played it")
    else:
        raise InputError(f"the daily for {seed} is still open; this unlocks when your attempt ends")


def ensure_review_spoils_no_daily(game: Game) -> None:
    """Raise InputError if a review would spoil a daily. An ended own daily need not be saved."""
    if not (game.is_own_daily and game.ended):
        reject_open_or_finish_past_daily(infer_daily_seed(game))


def ensure_replay_spoils_no_daily(game: Game) -> None:
    """Raise InputError if a replay would spoil a daily. The player's own daily never does."""
    if game.header.name or not game.is_daily:
        reject_open_or_finish_past_daily(infer_daily_seed(game))


def infer_daily_seed(game: Game) -> str:
    """Return today's seed if the game's recorded spawns match it, otherwise the game's own seed.

    A daily exported in another program's format loses its seed, but keeps its spawns.
    """
    puzzle, today = game.puzzle, clock.today().isoformat()
    if puzzle.record and game.position.move_count >= _MATCH_PREFIX_LENGTH:
        has_same_start = puzzle.start_position.board == Puzzle(today).start_position.board
        moves = game.moves[:_MATCH_PREFIX_LENGTH]
        board = game.get_position(_MATCH_PREFIX_LENGTH).board
        if has_same_start and replay_moves(today, CLASSIC, moves)[0].board == board:
            return today
    return puzzle.seed


def _load_daily_log(seed: str) -> ParsedLog:
    return parse_and_replay_log(seed, read_log_merged_with_snapshot(seed).content)


def _finish_past_daily(seed: str) -> None:
    day = clock.parse_daily_seed_date(seed)
    if day is None:
        return
    # A damaged or unreadable log is left unchanged, so that a backup can repair it.
    with suppress(Daily2048Error, OSError):
        attempt, path = _load_daily_log(seed), get_log_path(seed)
        is_empty_file = path.exists() and not path.stat().st_size
        if attempt.damaged or is_empty_file or attempt.game.ended:
            return
        if attempt.events or clock.today() - day <= _TIMEZONE_MARGIN:
            session = Session(seed)
            session.finish_daily()
            session.close()
