"""Builds the game screen's view model: the sidebar's text and the message below the board."""

from daily2048.coach import Coach, Tip
from daily2048.engine import Direction
from daily2048.game.header import AssistFlag
from daily2048.game.timing import format_duration
from daily2048.session.controller import (
    GameController,
    MoveResult,
    MoveStatus,
    format_unsaved_warning,
)
from daily2048.session.session import SaveState
from daily2048.stats.aggregates import MIN_TIMED_TILE
from daily2048.text import sanitize_text
from daily2048.ui.input.controls import ARROWS, Control
from daily2048.ui.rendering.cell_buffer import truncate_text
from daily2048.ui.rendering.overlay import NO_OVERLAY
from daily2048.ui.rendering.sidebar import StyledLine
from daily2048.ui.screens.base.board_screen import BoardScreen, BoardViewModel
from daily2048.ui.screens.game.player_stats import PlayerStats
from daily2048.ui.screens.game.sidebar_content import (
    build_sidebar_content,
    format_next_puzzle_countdown,
)
lazy from daily2048.ui.services.hint_controller import HintController

_PREMISE = "The same puzzle for everyone: one try, no undo."
_INTRO_MOVE_COUNT = 5
_MILESTONE_MOVE_COUNT = 12
_MAX_TARGET_NAME_WIDTH = 11  # With a six-digit score, the line then fits the sidebar exactly.
_ASSIST_LABELS = {AssistFlag.UNDO: "a retry", AssistFlag.AI: "AI help"}

type _Message = tuple[StyledLine, str]
"""A line of text, and the action that a click on it runs."""


class GamePresenter:
    """Presents the current game of `controller`. Each game gets a new presenter."""

    def __init__(
        self, screen: BoardScreen, controller: GameController, hints: HintController | None
    ) -> None:
        """`hints` is None for a daily."""
        self._screen, self._controller, self._hints = screen, controller, hints
        self._session, self._game = controller.session, controller.game
        self.blocked_direction: Direction | None = None
        """The direction of the last key, if it slid no tile."""
        self._stats = PlayerStats(controller)
        self._coach = Coach(principles_only=self._game.is_daily)
        self._tip: Tip | None = None
        self._tip_key: object = None
        self._milestone_text = ""
        self._milestone_moves = range(0)

    def record_blocked_move_or_milestone(self, direction: Direction, result: MoveResult) -> None:
        """Note the `result` of the key for `direction`: a blocked move, or a passed target."""
        self.blocked_direction = direction if result.status is MoveStatus.BLOCKED else None
        if targets := result.passed_targets:
            suffix = f" +{len(targets) - 1}" if len(targets) > 1 else ""
            self._set_temporary_milestone_text(
                f"▲ You passed {_sanitize_and_truncate_target_name(targets[0].name)}{suffix}!"
            )
        elif self._session.stopwatch and (turn := result.turn):
            tile = turn.after.board.highest_tile
            time_ms = self._game.timing.tile_ms.get(tile)
            if time_ms and tile > turn.before.board.highest_tile and tile >= MIN_TIMED_TILE:
                best_ms = self._stats.best_times_ms.get(tile, 0)
                suffix = (
                    ", a new best!" if time_ms < best_ms and not self._game.assist_flags else ""
                )
                self._set_temporary_milestone_text(f"{tile} in {format_duration(time_ms)}{suffix}")

    def build_view_model(self, button_rows: list[tuple[Control, ...]]) -> BoardViewModel:
        app, hints = self._screen.app, self._hints
        self._stats.recompute_metrics_and_targets_if_stale(app)
        is_coached = app.settings.coach and not (hints and hints.is_autoplaying)
        tip = self._get_or_select_coach_tip() if is_coached else None
        target_text = self._format_score_or_time_to_beat()
        lines = [StyledLine(target_text)] if target_text else []
        lines.append(
            self._get_blocked_move_or_milestone_line() or self._get_loading_or_unranked_line()
        )
        message, action = (
            self._get_save_new_day_or_end_message()
            or self._select_highest_priority_message(tip, target_text)
        )
        overlay = hints.overlay if hints else NO_OVERLAY
        if tip and message.text == tip.text:
            overlay = overlay._replace(cells=tip.cells)
        sidebar = build_sidebar_content(self._session, self._stats, lines, button_rows)
        return BoardViewModel(self._game.position.board, sidebar, message, action, overlay)

    def _set_temporary_milestone_text(self, text: str) -> None:
        move_count = self._game.position.move_count
        self._milestone_text = text
        self._milestone_moves = range(move_count, move_count + _MILESTONE_MOVE_COUNT)

    def _get_or_select_coach_tip(self) -> Tip | None:
        """Return the coach's tip. The coach is stateful, so it is called once for each board."""
        board = self._game.position.board
        if (key := (board, self.blocked_direction)) != self._tip_key:
            self._tip_key = key
            self._tip = self._coach.update_state_and_select_tip(
                board, self.blocked_direction is not None
            )
        return self._tip

    def _format_score_or_time_to_beat(self) -> str:
        """Return the score to beat in a daily, or the time to beat in timed practice, or ""."""
        game, position = self._game, self._game.position
        if game.ended:
            return ""
        if game.is_daily:
            targets = self._controller.targets
            if target := targets.get_next_target(position.score):
                return (
                    f"To beat: {_sanitize_and_truncate_target_name(target.name)} · {target.score:,}"
                )
            return "You lead the day" if targets.is_ahead_of_all_opponents(position.score) else ""
        if not self._session.stopwatch:
            return ""
        next_tile = max(MIN_TIMED_TILE, 2 * position.board.highest_tile)
        best_ms = self._stats.best_times_ms.get(next_tile)
        best_text = "none yet" if best_ms is None else format_duration(best_ms)
        return f"Best time to {next_tile}: {best_text}"

    def _get_blocked_move_or_milestone_line(self) -> StyledLine | None:
        if self.blocked_direction:
            return StyledLine(f"Nothing slides {ARROWS[self.blocked_direction]}", "accent")
        if self._game.position.move_count in self._milestone_moves:
            return StyledLine(self._milestone_text, "good", bold=True)
        return None

    def _get_ai_loading_line(self) -> StyledLine | None:
        is_loading = self._hints and self._hints.is_loading_ai
        return StyledLine("Getting hints ready…", "muted") if is_loading else None

    def _get_loading_or_unranked_line(self) -> StyledLine:
        if line := self._get_ai_loading_line():
            return line
        if progress := self._screen.app.history.progress:
            return StyledLine("Reading history {:,}/{:,}".format(*progress), "muted")
        flags = self._game.assist_flags
        assists = ", ".join(label for flag, label in _ASSIST_LABELS.items() if flag in flags)
        return StyledLine(f"Not ranked: used {assists}" if assists else "", "muted")

    def _get_save_new_day_or_end_message(self) -> _Message | None:
        """Return the message for a lasting state, which outranks every other message."""
        session, game = self._session, self._game
        if session.save_state is not SaveState.SAVED:
            tone = "bad" if session.save_state is SaveState.NOT_SAVED else "warning"
            return StyledLine(format_unsaved_warning(session), tone, bold=True), ""
        if session.has_date_changed:
            prefix = "Press" if game.ended else "Finish this one, or press"
            text = (
                f"A new puzzle is ready. {prefix} {self._get_key_label('new_game')} to play it now."
            )
            return StyledLine(text, "accent", bold=True), "new_game"
        if game.ended:
            state = "Finished" if game.finished else "Game over"
            advice = format_next_puzzle_countdown() if game.is_daily else "Undo, or start another"
            return StyledLine(
                f"{state}. {advice}. Enter shows the result.", "accent"
            ), "show_result"
        return None

    def _select_highest_priority_message(self, tip: Tip | None, target_text: str) -> _Message:
        """Return the message of highest priority. A narrow window adds the sidebar's lines."""
        is_narrow = not self._screen.is_wide
        is_intro = self._game.position.move_count < _INTRO_MOVE_COUNT
        if self._hints and (line := self._hints.message):
            return line, ""
        if is_narrow and (line := self._get_blocked_move_or_milestone_line()):
            return line, ""
        if is_intro and (message := self._get_intro_message()):
            return message
        if is_narrow and (line := self._get_ai_loading_line()):
            return line, ""
        if tip:
            return StyledLine(tip.text, "muted"), ""
        if is_narrow and self._session.stopwatch:
            return StyledLine(f"{format_duration(self._session.clock_ms)} · {target_text}"), ""
        if is_narrow and target_text and not is_intro:
            return StyledLine(target_text), ""
        if self._screen.is_footer_visible:
            return StyledLine(""), ""
        text = f"{self._get_key_label('app.help')} Help   {self._get_key_label('app.quit')} Quit"
        return StyledLine(text, "muted"), "app.help"

    def _get_intro_message(self) -> _Message | None:
        if self._stats.last_result_text:
            return StyledLine(self._stats.last_result_text, "accent"), "app.records"
        parts = [_PREMISE] if self._game.is_daily else []
        if not self._stats.has_other_games:
            parts.append(f"New here? Press {self._get_key_label('app.help')} for help.")
        elif self._game.position.move_count:
            return None
        return (StyledLine(" ".join(parts), "accent"), "app.help") if parts else None

    def _get_key_label(self, action: str) -> str:
        return self._screen.get_button(action).key


def _sanitize_and_truncate_target_name(name: str) -> str:
    return truncate_text(sanitize_text(name), _MAX_TARGET_NAME_WIDTH)
