"""The Learn screen: a suggested next step, and tabs for habits, lessons, drills and endgames."""

from typing import override

from daily2048.coach.lessons import LESSONS
from daily2048.training.endgames import find_open_endgame
from daily2048.ui.screens.base.tabbed_screen import Tab, TabbedScreen
from daily2048.ui.screens.learn.activity_tabs import DrillsTab, EndgamesTab, LessonsTab
from daily2048.ui.screens.learn.habits_tab import HabitsTab
from daily2048.ui.screens.learn.model import LearnModel
from daily2048.ui.screens.learn.next_step import NextStepTab
from daily2048.ui.services.insights import get_or_create_insights_service

_TAB_CLASSES = (NextStepTab, HabitsTab, LessonsTab, DrillsTab, EndgamesTab)


class LearnScreen(TabbedScreen):
    """`tab` is "next" (the default), "habits", "lessons", "drills" or "endgames"."""

    def __init__(self, tab: str | None = None) -> None:
        self.model = LearnModel(get_or_create_insights_service(self.app))
        self._history_revision: int | None = None
        tabs = [tab_class(self.model) for tab_class in _TAB_CLASSES]
        super().__init__("Learn", tabs, tab or NextStepTab.NAME)

    @override
    def get_tab_badge_text(self, tab: Tab) -> str:
        progress = self.model.progress
        due_count = progress.drill_counts[None].ready_count
        badges = {
            HabitsTab.NAME: str(len(self.model.habits) or ""),
            LessonsTab.NAME: f"{progress.passed_lesson_count}/{len(LESSONS)}",
            DrillsTab.NAME: f"{due_count:,} due" if due_count else "",
            EndgamesTab.NAME: "begun" if find_open_endgame(progress.endgames) else "",
        }
        return badges.get(tab.NAME, "")

    @override
    def refresh_view(self) -> None:
        if self._history_revision != self.app.history.revision:
            self._history_revision = self.app.history.revision
            self.model.insights_service.start_refresh()
        if self.is_active:
            self.model.reload_progress_if_stale()
        super().refresh_view()

    def on_screen_suspend(self) -> None:
        self.model.is_stale = True
