"""The sidebar's content for the game being played."""

from daily2048.coach import get_next_goal_tile
from daily2048.game import clock
from daily2048.game.timing import format_duration
from daily2048.session.session import SaveState, Session
from daily2048.ui.input.controls import Control
from daily2048.ui.rendering.sidebar import SidebarContent, StyledLine
from daily2048.ui.screens.base.game_titles import get_game_title_and_subtitle
from daily2048.ui.screens.game.player_stats import PlayerStats


def format_next_puzzle_countdown() -> str:
    """Return the time until local midnight, such as "Next puzzle in 3 h 30 min"."""
    hours, minutes = divmod(clock.get_minutes_until_next_puzzle(), 60)
    return f"Next puzzle in {hours} h {minutes} min" if hours else f"Next puzzle in {minutes} min"


def build_sidebar_content(
    session: Session,
    stats: PlayerStats,
    lines: list[StyledLine],
    button_rows: list[tuple[Control, ...]],
) -> SidebarContent:
    """Return the sidebar for `session`, with `lines` below its status line.

    A narrow window shows only the last button of `button_rows`.
    """
    game = session.game
    position, board = game.position, game.position.board
    last_turn = game.last_turn
    best_score = max(stats.best_score, 0 if game.assist_flags else position.score)
    return SidebarContent(
        *get_game_title_and_subtitle(game),
        cards=(
            ("Score", f"{position.score:,}"),
            ("Best", f"{best_score:,}" if stats.is_known else ""),
        ),
        points_gained=last_turn.points if last_turn else 0,
        details=(
            ("Highest", str(board.highest_tile)),
            ("Moves", f"{position.move_count:,}"),
            ("Time", format_duration(session.clock_ms))
            if session.stopwatch
            else ("Empty", str(board.cells.count(0))),
            ("Streak", str(stats.streak) if stats.is_known else "")
            if game.is_daily
            else ("Goal", str(get_next_goal_tile(board))),
        ),
        lines=(_format_game_and_save_status(session), *lines),
        pad_directions=board.size.directions,
        buttons=tuple(button_rows),
        bar_buttons=button_rows[-1][-1:],
    )


def _format_game_and_save_status(session: Session) -> StyledLine:
    game = session.game
    if session.save_state is SaveState.LOCKED_BY_OTHER_PROCESS:
        return StyledLine("Open in another window", "warning", bold=True)
    if game.ended:
        ending = "finished" if game.finished else "game over"
        state = f"Won · {ending}" if game.won else ending.capitalize()
    elif game.won and game.is_daily:
        state = f"Won · goal {get_next_goal_tile(game.position.board)}"
    else:
        state = "Won · playing on" if game.won else "Playing"
    if session.save_state is SaveState.NOT_SAVED:
        return StyledLine(f"{state} · not saved", "bad", bold=True)
    return StyledLine(f"{state} · saved", "good" if game.won else "muted")
