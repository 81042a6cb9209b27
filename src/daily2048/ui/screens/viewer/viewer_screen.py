"""The one screen that shows a recorded game, with or without grades."""

from functools import partial
from typing import override

from textual import work
from textual.geometry import Size

from daily2048.errors import Daily2048Error
from daily2048.game.game import Game
from daily2048.repository.move_log import PRACTICE_PREFIX
from daily2048.review.explanations import (
    describe_played_move_quality,
    format_chances_if_visibly_different,
)
from daily2048.review.graded_move import GradedMove
from daily2048.review.grades import ERROR_GRADES
from daily2048.session.practice import resume_practice, start_practice_from_game
from daily2048.session.spoiler_policy import ensure_replay_spoils_no_daily
from daily2048.text import format_sentence, sanitize_text
from daily2048.ui.input.controls import Control
from daily2048.ui.input.key_bindings import bind_configurable_key, bind_key
from daily2048.ui.rendering.hints import build_hint_overlay, format_hint_table
from daily2048.ui.rendering.overlay import NO_OVERLAY
from daily2048.ui.rendering.sidebar import SidebarContent, StyledLine
from daily2048.ui.rendering.text import wrap_text
from daily2048.ui.screens.base.board_screen import BoardViewModel
from daily2048.ui.screens.base.game_titles import get_game_title_and_subtitle
from daily2048.ui.screens.viewer import content
from daily2048.ui.screens.viewer.help import VIEWER_HELP_TOPIC
from daily2048.ui.screens.viewer.playback import PlaybackScreen
from daily2048.ui.services.grading import GameGrading
lazy from daily2048.ui.screens.dialogs.share import ShareModal, ask_name_if_unset_and_open_challenge
lazy from daily2048.ui.screens.study.analysis_board import AnalysisScreen

_CHART_HEIGHTS = ((40, 8), (34, 6), (28, 4), (24, 5), (22, 3), (17, 2), (0, 1))
"""Pairs of a minimum window height and the chart's height. Most leave the board its frame."""
_SEEK_BAR_HEIGHT = 2
_MIN_WIDTH_FOR_FULL_FOOTER = 134
_MIN_WIDTH_FOR_TWO_ROWS = 78
"""From this window width, two rows are reserved for the message."""
_MIN_HEIGHT_FOR_ALL_DETAILS = 32
_MIN_HEIGHT_FOR_EXPLANATION = 40


class ViewerScreen(PlaybackScreen):
    """Shows `game`, and grades it if possible. `game_id` is None for a game that is not stored.

    Without `move_index`, the screen shows the final position, and then the verdict's first move
    until the player seeks. `grading` resumes one that another screen has started and left.
    Raises Daily2048Error if the game would spoil an open daily.
    """

    RESERVED_MESSAGE_LENGTH = 156
    HELP_TOPIC = VIEWER_HELP_TOPIC
    BINDINGS = [
        bind_configurable_key("left", "step(-1)", "←", group="Step"),
        bind_configurable_key("right", "step(1)", "→", group="Step"),
        bind_configurable_key("up", "previous_marker", "Previous mark", group="Jump"),
        bind_configurable_key("down", "next_marker", "Next mark", group="Jump"),
        bind_key("enter", "next_key_moment", "Key moments"),
        bind_key("o", "try_again", "Try again"),
        bind_key("o", "play_from_here", "Play from here"),
        bind_key("b", "analyse", "Analyse"),
        bind_key("v", "show_verdict", "Verdict"),
        bind_configurable_key("new", "play_with_new_tiles", "Play new tiles"),
        bind_configurable_key("share", "share", "Share"),
        bind_key("e", "challenge", "Challenge"),
        bind_configurable_key("help", "app.help", "Help"),
    ]

    def __init__(
        self,
        game_id: str | None,
        game: Game,
        *,
        move_index: int | None = None,
        grading: GameGrading | None = None,
    ) -> None:
        ensure_replay_spoils_no_daily(game)
        super().__init__(game)
        self.game_id = game_id
        self.grading: GameGrading | None = None
        self._ungraded_reason = ""
        try:
            self.grading = grading or GameGrading(game_id, game)
        except Daily2048Error as error:
            self._ungraded_reason = format_sentence(str(error))
        self.timeline.has_chart = self.grading is not None
        if move_index is not None:
            self.move_index, self.has_sought = min(move_index, self.move_count), True

    def on_mount(self) -> None:
        if self.grading:
            self._grade_game(self.grading)

    @override
    def get_timeline_height(self, window: Size) -> int:
        if not self.grading:
            return _SEEK_BAR_HEIGHT
        height = next(rows for min_height, rows in _CHART_HEIGHTS if window.height >= min_height)
        # The chart loses one row to a third row of text, which would otherwise shrink the board.
        is_message_long = len(wrap_text(self.message_line.line.text, window.width)) > 2
        return height - (is_message_long and height > 2 and window.width >= _MIN_WIDTH_FOR_TWO_ROWS)

    @override
    def copy_view_model_to_widgets(self) -> None:
        if (grading := self.grading) and grading.risk_series is not self.timeline.risk_series:
            self.timeline.risk_series = grading.risk_series
            self.timeline.markers = content.build_markers(self.game, grading)
            if not self.has_sought and self._verdict_indexes:
                self.move_index = self._verdict_indexes[0]
        super().copy_view_model_to_widgets()

    @override
    def build_view_model(self) -> BoardViewModel:
        move = self._graded_move
        return BoardViewModel(
            self.game.get_position(self.move_index).board,
            self._build_sidebar(),
            self._build_verdict_or_move_line(),
            "show_verdict" if self.move_index in self._verdict_indexes else "",
            build_hint_overlay(move.hint, move.played) if move else NO_OVERLAY,
        )

    @override
    def get_footer_controls(self) -> tuple[Control, ...]:
        """Omit the entries that a button or the share dialog repeats, unless all fit."""
        omitted_actions = set() if self.grading else {"show_verdict"}
        if not self.is_wide:
            omitted_actions.add("next_key_moment")
        elif self.app.size.width < _MIN_WIDTH_FOR_FULL_FOOTER:
            omitted_actions |= {"next_key_moment", self._play_from_here_action, "analyse"}
            if not self.game.is_friend_game:
                omitted_actions.add("challenge")
        controls = super().get_footer_controls()
        return tuple(control for control in controls if control.action not in omitted_actions)

    @override
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("try_again", "play_from_here"):
            return action == self._play_from_here_action
        if action == "next_key_moment":
            return bool(content.list_decisive_move_indexes(self.grading))
        if action == "share":
            return not self.game.is_friend_game
        return super().check_action(action, parameters)

    def action_next_key_moment(self) -> None:
        self._seek_to_next_index_with_wraparound(content.list_decisive_move_indexes(self.grading))

    def action_show_verdict(self) -> None:
        if not self.grading:
            self.show_notice(self._ungraded_reason)
        elif self.move_index in self._verdict_indexes:
            self._seek_to_next_index_with_wraparound(list(self._verdict_indexes))
        elif self._verdict_indexes:
            self.pause_and_seek_to_move(self._verdict_indexes[0])
        else:
            self.has_sought = False

    def action_play_from_here(self) -> None:
        game_id, is_at_end = self.game_id or "", self.move_index == self.move_count
        if game_id.startswith(PRACTICE_PREFIX) and is_at_end:
            self.start_game(partial(resume_practice, game_id))
        else:
            self._start_practice_here_unless_over(reseed=False)

    def action_try_again(self) -> None:
        self._start_practice_here_unless_over(reseed=False)

    def action_play_with_new_tiles(self) -> None:
        self._start_practice_here_unless_over(reseed=True)

    def action_analyse(self) -> None:
        self.has_sought = True
        self.open_screen(lambda: AnalysisScreen(self.game, self.move_index))

    def action_share(self) -> None:
        self.open_screen(lambda: ShareModal(self.game))

    def action_challenge(self) -> None:
        ask_name_if_unset_and_open_challenge(self, self.game)

    @property
    def _graded_move(self) -> GradedMove | None:
        """The move played from the position shown, if it has been graded."""
        if self.grading and self.move_index < self.move_count:
            return self.grading.graded_moves[self.move_index]
        return None

    @property
    def _verdict_indexes(self) -> tuple[int, ...]:
        return content.get_verdict_move_indexes(self.game, self.grading)

    @property
    def _is_sidebar_compact(self) -> bool:
        """Whether the table of moves takes the rows of some of the game's totals."""
        return self.app.size.height < _MIN_HEIGHT_FOR_ALL_DETAILS and self._graded_move is not None

    @property
    def _play_from_here_action(self) -> str:
        move = self._graded_move
        is_error = move and move.grade in ERROR_GRADES and not self.is_playing
        return "try_again" if is_error else "play_from_here"

    @work
    async def _grade_game(self, grading: GameGrading) -> None:
        await grading.grade_moves_and_record_review(self)
        if grading.error_message:
            self.show_notice(grading.error_message, "bad")

    def _seek_to_next_index_with_wraparound(self, move_indexes: list[int]) -> None:
        """Seek to the first of the sorted `move_indexes` after the current move, wrapping round."""
        later = (index for index in move_indexes if index > self.move_index)
        self.pause_and_seek_to_move(next(later, move_indexes[0]))

    def _start_practice_here_unless_over(self, reseed: bool) -> None:
        game, move_index = self.game, self.move_index
        if game.get_position(move_index).over:
            self.show_notice("No move is left here. Step back first.")
            return
        self.start_game(
            partial(start_practice_from_game, game, move_index, reseed),
            partial(ViewerScreen, self.game_id, game, move_index=move_index, grading=self.grading),
        )

    def _build_sidebar(self) -> SidebarContent:
        game, grading = self.game, self.grading
        position = game.get_position(self.move_index)
        title, subtitle = get_game_title_and_subtitle(game)
        second_card = ("Move", f"{self.move_index:,}")
        details: tuple[tuple[str, str], ...] = (
            ("Highest", str(position.board.highest_tile)),
            ("Length", f"{self.move_count:,}"),
        )
        lines = [StyledLine(content.format_played_by_caption(game), "muted")]
        if grading:
            second_card = ("Accuracy", content.format_accuracy(grading))
            details = content.format_grade_counts(grading, self._is_sidebar_compact)
            lines = self._build_luck_and_move_grade_lines(grading)
            title = sanitize_text(game.header.name) or title
            if self._is_sidebar_compact:
                subtitle = f"Move {self.move_index + 1:,}"
        cards = ("Score", f"{position.score:,}"), second_card
        if grading and not self.is_wide:
            # The lowest bar shows only the first card, with the title in place of its label.
            cards = ("", f"accuracy {content.format_accuracy(grading, is_short=True)}"), cards[0]
        step_actions = ("step(-1)", "pause" if self.is_playing else "play", "step(1)")
        first_row: tuple[str, ...] = step_actions
        if self.is_playing:
            first_row = ("change_speed(-1)", "pause", "change_speed(1)")
        elif content.list_decisive_move_indexes(grading):
            first_row = (*step_actions, "next_key_moment")
        rows = first_row, (self._play_from_here_action, "analyse")
        return SidebarContent(
            title,
            subtitle,
            cards=cards,
            details=details,
            lines=tuple(lines),
            buttons=tuple(tuple(map(self.get_button, row)) for row in rows),
            bar_buttons=tuple(map(self.get_button, step_actions)),
        )

    def _build_luck_and_move_grade_lines(self, grading: GameGrading) -> list[StyledLine]:
        """Return the sidebar's text on the game's luck and on the current move."""
        move, move_index = self._graded_move, self.move_index
        status = grading.summary.luck_text
        if not grading.is_complete:
            status = f"{grading.graded_fraction:.0%} graded"
        table = format_hint_table(move.hint, move.played) if move else ()
        if self._is_sidebar_compact:
            has_chances = bool(move and format_chances_if_visibly_different(move.hint))
            return [*table] if has_chances else [StyledLine(""), *table[1:]]
        lines = [
            StyledLine(content.format_played_by_caption(self.game), "muted"),
            StyledLine(status, "muted"),
        ]
        if move:
            heading = StyledLine(f"Move {move_index + 1:,} of {self.move_count:,}", bold=True)
            lines += [StyledLine(""), heading, *table]
        if (
            move
            and move_index in self._verdict_indexes
            and self.app.size.height >= _MIN_HEIGHT_FOR_EXPLANATION
        ):
            board = self.game.get_position(move_index).board
            lines.append(StyledLine(describe_played_move_quality(board, move.played, move.hint)))
        return lines

    def _build_verdict_or_move_line(self) -> StyledLine:
        grading, move_index = self.grading, self.move_index
        caption = f"Move {move_index:,} of {self.move_count:,}"
        if tile := self.timeline.milestones.get(move_index):
            caption += f" · first {tile}"
        if self.is_playing:
            return StyledLine(f"{caption} · {self.speed}", "muted")
        if not grading:
            return StyledLine(caption, "muted")
        if move_index in self._verdict_indexes:
            return content.format_verdict_message(grading, self.app.size.width)
        if move_index < self.move_count:
            return content.format_move_message(
                self.game, grading, move_index, self.app.size.width, not self.is_wide
            )
        text = (
            f"The final board, after move {move_index:,}."
            if grading.verdict
            else grading.progress_text
        )
        return StyledLine(text, "muted")
