"""The result of a daily: its rank among the player's own, the day's scores and one habit."""

from collections.abc import Iterable
from datetime import date
from typing import override

from textual import work
from textual.containers import Container, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Digits

from daily2048.errors import Daily2048Error
from daily2048.game import clock
from daily2048.session.session import Session
from daily2048.stats.aggregates import compute_daily_stats
from daily2048.stats.daily_result import compute_personal_rank
from daily2048.stats.trend import format_week_comparison
from daily2048.text import format_sentence
from daily2048.ui.input.controls import Control
from daily2048.ui.input.key_bindings import bind_key
from daily2048.ui.screens.base.base_screen import get_style_sheet_path
from daily2048.ui.screens.base.dialog import CLOSE, ActionButton, Dialog
from daily2048.ui.screens.game.result import REVIEW, SHARE, ResultDialog
from daily2048.ui.screens.game.sidebar_content import format_next_puzzle_countdown
from daily2048.ui.services.grading import GameGrading
from daily2048.ui.widgets.day_ranking import DayRanking
from daily2048.ui.widgets.paragraph import Paragraph
from daily2048.ui.widgets.trophy import Trophy
lazy from daily2048.training.insights import describe_top_habit_and_new_drills
lazy from daily2048.ui.screens.dialogs.share import ask_name_if_unset_and_open_challenge
lazy from daily2048.ui.screens.records.records_screen import RecordsScreen
lazy from daily2048.ui.screens.viewer.viewer_screen import ViewerScreen
lazy from daily2048.ui.services.insights import get_or_create_insights_service

_MIN_HEIGHT_FOR_FULL_LAYOUT = 23
_MIN_HEIGHT_FOR_PADDING = 30


class DailyResultDialog(ResultDialog):
    AUTO_FOCUS = "#buttons Button"
    BINDINGS = [
        bind_key("e", "challenge", "Challenge"),
        bind_key("b", "app.learn('habits')", "Habits"),
    ]
    CSS_PATH = [*Dialog.CSS_PATH, get_style_sheet_path("result")]

    def __init__(self, session: Session, *, is_new_win: bool, is_unsolicited: bool) -> None:
        super().__init__(session, is_new_win=is_new_win, is_unsolicited=is_unsolicited)
        self._day = date.fromisoformat(session.id)
        self.heading += f" · {clock.format_date(self._day)}"
        self._trophy = Trophy(self.game.position.board.highest_tile, self.game.won)
        self._rank_label = Paragraph(id="rank")
        self._streak_label = Paragraph()
        self._week_label = Paragraph(id="week", classes="muted -empty")
        self._accuracy_label = Paragraph("Accuracy", id="accuracy")
        self._verdict_label = Paragraph(id="verdict", classes="muted")
        self._habit_link = ActionButton(Control("", "app.learn('habits')"), id="habit")
        self._ranking = DayRanking(session.id, "show_leaderboard")
        self.grading: GameGrading | None = None
        # Revision 0 is the empty history before loading, in which any game would rank first.
        self._shown_revision = 0
        self._update_size_css_classes()

    @override
    def compose_body(self) -> Iterable[Widget]:
        summary = Vertical(
            Paragraph(self.outcome_text, classes="muted" if self.is_new_win else "muted full-only"),
            Digits(f"{self.game.position.score:,}", classes="full-only"),
            Paragraph(self.score_text, id="score", classes="strong"),
            self._rank_label,
            self._streak_label,
            self._week_label,
            id="summary",
        )
        review = Vertical(self._accuracy_label, self._verdict_label, id="review")
        yield Container(self._trophy, summary, self._ranking, review, id="result")
        yield self._habit_link

    @override
    def get_buttons(self) -> Iterable[Control]:
        has_challenge = self.game.position.move_count and not self.is_narrow
        challenge = [Control("Challenge", "challenge")] if has_challenge else []
        if self.session.has_date_changed:
            return Control("New puzzle", "play_more"), SHARE, *challenge, REVIEW, CLOSE
        return SHARE, *challenge, REVIEW, self.get_play_more_button(), CLOSE

    def on_mount(self) -> None:
        self._start_grading()
        self.refresh_view()

    def on_unmount(self) -> None:
        # Closing the dialog cancels its grading, so the background job takes this game over.
        if self.grading and self.grading.new_drill_count is None and self.app.is_running:
            get_or_create_insights_service(self.app).start_refresh()

    def on_resize(self) -> None:
        self._update_size_css_classes()

    @override
    def refresh_view(self) -> None:
        is_ready = self.session.has_date_changed
        countdown = "A new puzzle is ready" if is_ready else format_next_puzzle_countdown()
        self.query_one("#dialog").border_subtitle = countdown
        self.rebuild_buttons_if_changed()
        if self.grading:
            self._show_accuracy_verdict_and_habit(self.grading)
        if self._shown_revision != self.app.history.revision:
            self._shown_revision = self.app.history.revision
            self._show_rank_streak_and_leaderboard()

    @override
    def action_play_more(self) -> None:
        if self.session.has_date_changed:
            self.close("app.today")
        else:
            super().action_play_more()

    @override
    def action_review(self) -> None:
        """Open the viewer, which takes over the grading and hands it back when it closes."""
        self.workers.cancel_group(self, "grading")
        self.open_screen(
            lambda: ViewerScreen(self.session.id, self.game, grading=self.grading),
            lambda _: self._start_grading(),
        )

    def action_challenge(self) -> None:
        ask_name_if_unset_and_open_challenge(self, self.game)

    def action_show_leaderboard(self) -> None:
        self.open_screen(lambda: RecordsScreen("leaderboards", day=self._day))

    def _start_grading(self) -> None:
        try:
            self.grading = self.grading or GameGrading(self.session.id, self.game)
        except Daily2048Error as error:
            self.query_one("#review").add_class("full-only")
            self._verdict_label.update(format_sentence(str(error)))
        else:
            self._grade_game_then_refresh_insights(self.grading)

    @work(group="grading")
    async def _grade_game_then_refresh_insights(self, grading: GameGrading) -> None:
        """Grade this game, and then the player's other recent games that have no review."""
        await grading.grade_moves_and_record_review(self)
        get_or_create_insights_service(self.app).start_refresh()

    def _update_size_css_classes(self) -> None:
        is_compact = self.is_narrow or self.app.size.height < _MIN_HEIGHT_FOR_FULL_LAYOUT
        self.set_class(is_compact, "-compact")
        self.set_class(self.app.size.height >= _MIN_HEIGHT_FOR_PADDING, "-padded")

    def _show_accuracy_verdict_and_habit(self, grading: GameGrading) -> None:
        summary, verdict = grading.summary, grading.verdict
        if grading.is_complete and summary.accuracy is not None:
            self._accuracy_label.update(f"Accuracy {summary.accuracy:.0f} of 100")
        self._verdict_label.update(verdict.text if verdict else grading.progress_text)
        self._verdict_label.set_class(not verdict, "muted")
        insights = get_or_create_insights_service(self.app).insights
        if grading.new_drill_count is not None and insights is not None:
            habits = [insight.habit for insight in insights.habits]
            habit_text = describe_top_habit_and_new_drills(
                grading.complete_moves, grading.new_drill_count, habits
            )
            self._habit_link.label = Content(f"{habit_text} ›")
            self.set_class(bool(habit_text), "-has-habit")

    def _show_rank_streak_and_leaderboard(self) -> None:
        history, today = self.app.history, clock.today()
        summaries = history.summaries
        rank = compute_personal_rank(summaries, self.session.id, self.game.position.score)
        self._rank_label.update("★ " * rank.is_new_best + rank.text)
        self._rank_label.set_class(rank.is_new_best, "new-best")
        if rank.is_new_best:
            self._trophy.start_confetti_once()
        self._streak_label.update(compute_daily_stats(summaries, today).streak_text)
        self._week_label.update(week_text := format_week_comparison(summaries, today))
        self._week_label.set_class(not week_text, "-empty")
        ranking = self.app.build_day_ranking_and_request_bots(self._day)
        are_bots_playing = history.bot_summaries.get(self._day, []) is None
        self._ranking.set_ranking(ranking, are_bots_playing)
