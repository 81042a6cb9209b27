"""Commands that play: the daily, `practice` and `finish`."""

import sys
from argparse import SUPPRESS, Namespace

from daily2048.cli.commands import BOARD_HELP, SIZE_HELP, Argument, define_command
from daily2048.errors import Daily2048Error, InputError
lazy from daily2048.cli.terminal import run_app
lazy from daily2048.engine import CLASSIC, parse_board, parse_seed, parse_size
lazy from daily2048.formats.share import format_share_text
lazy from daily2048.game import clock
lazy from daily2048.plain.loop import run_plain_mode
lazy from daily2048.session.practice import (
    resume_or_start_practice,
    start_practice,
    start_practice_from_board,
)
lazy from daily2048.session.session import SaveState, Session

PLAIN_HELP = "play in plain lines of text, for screen readers and simple terminals"

_MAX_ANSWER_BYTES = 100


def play_daily(arguments: Namespace) -> int | None:
    """The handler when no command is given."""
    return run_plain_mode(_open_todays_daily()) if arguments.plain else run_app(None)


@define_command(
    "practice",
    "play with undo and hints, on any board",
    Argument("--size", help=SIZE_HELP),
    Argument("--seed", is_exclusive=True, help="any text; random if left out"),
    Argument("--date", is_exclusive=True, help="a past daily's date, as YYYY-MM-DD"),
    Argument("--board", help=f"start from a position, {BOARD_HELP}"),
    Argument("--new", action="store_true", help="start afresh instead of resuming"),
    Argument("--plain", action="store_true", default=SUPPRESS, help=PLAIN_HELP),
)
def play_practice(arguments: Namespace) -> int | None:
    session = _resume_or_start_requested_practice(arguments)
    return run_plain_mode(session) if arguments.plain else run_app(session)


def _resume_or_start_requested_practice(arguments: Namespace) -> Session:
    size = None if arguments.size is None else parse_size(arguments.size)
    seed = None if arguments.seed is None else parse_seed(arguments.seed)
    if arguments.date is not None:
        seed = clock.parse_date(arguments.date).isoformat()
    if arguments.board is not None:
        board = parse_board(arguments.board)
        if size not in (None, board.size):
            raise InputError(f"the board is {board.size}, but --size says {size}")
        return start_practice_from_board(board, seed=seed)
    if arguments.new:
        return start_practice(size or CLASSIC, seed)
    return resume_or_start_practice(size, seed)


@define_command(
    "finish",
    "end today's attempt where it stands",
    Argument("--yes", action="store_true", help="do not ask first"),
)
def finish_daily(arguments: Namespace) -> None:
    session = _open_todays_daily()
    try:
        if session.game.ended:
            print("Today's attempt has already ended.")
        else:
            _confirm_and_finish_daily(session, is_confirmed=arguments.yes)
        print(format_share_text(session.game))
    finally:
        session.close()


def _confirm_and_finish_daily(session: Session, is_confirmed: bool) -> None:
    position = session.game.position
    if not position.move_count:
        raise InputError("today's daily has no moves yet, so there is nothing to finish")
    question = f"End today's attempt at {position.score:,}? It cannot be reopened."
    if not (is_confirmed or _ask_confirmation(question)):
        raise Daily2048Error("today's attempt is still open; --yes ends it without asking")
    has_finished = session.finish_daily()
    if session.save_state is SaveState.NOT_SAVED:
        raise Daily2048Error(f"the finish could not be saved: {session.save_error}")
    if session.save_state is SaveState.LOCKED_BY_OTHER_PROCESS:
        raise Daily2048Error("today's daily is open in a window; finish it there, or close it")
    if not has_finished:
        raise Daily2048Error("the game has moved on meanwhile; look at it, and try again")


def _ask_confirmation(question: str) -> bool:
    print(f"{question} [y/N] ", end="", flush=True)
    answer = sys.stdin.buffer.readline(_MAX_ANSWER_BYTES)
    if not (answer.endswith(b"\n") and sys.stdin.isatty()):
        print()  # No echoed newline has ended the prompt's line.
    return answer.strip().lower() in (b"y", b"yes")


def _open_todays_daily() -> Session:
    return Session(clock.today().isoformat())
