"""The player's habits, with ungraded recent games graded in the background."""

from functools import lru_cache

from daily2048.errors import Daily2048Error
from daily2048.extras import has_ai
from daily2048.text import format_sentence
from daily2048.training.insights import Insights, load_insights
from daily2048.ui.background import run_in_thread
from daily2048.ui.services.host import ServiceApp


class InsightsService:
    """Refreshes the screens of `app` whenever one of its public attributes changes."""

    def __init__(self, app: ServiceApp) -> None:
        self.insights: Insights | None = None
        """None until the first refresh has read the cache."""
        self.graded_percentage: int | None = None
        """The worker's progress, or None unless it is grading games."""
        self.error_message = ""
        self.is_refreshing = False
        self._app = app
        self._is_stale = False

    def start_refresh(self) -> None:
        """Reload the insights and grade the ungraded recent games, without blocking.

        A call during a refresh schedules one more. The task outlives the calling screen.
        """
        self._is_stale = True
        if not self.is_refreshing:
            self.is_refreshing = True
            self._app.run_worker(self._reload_and_grade_while_stale)

    async def _reload_and_grade_while_stale(self) -> None:
        try:
            while self._is_stale:
                self._is_stale, self.error_message = False, ""
                insights = await self._load_insights_and_refresh_screens()
                if insights.ungraded_game_ids and has_ai():
                    await self._grade_recent_games()
                    await self._load_insights_and_refresh_screens()
        except Daily2048Error as error:
            self.error_message = format_sentence(str(error))
        self.is_refreshing, self.graded_percentage = False, None
        self._app.refresh_screens()

    async def _load_insights_and_refresh_screens(self) -> Insights:
        self.insights = await run_in_thread(load_insights, self._app.history.summaries)
        self._app.refresh_screens()
        return self.insights

    async def _grade_recent_games(self) -> None:
        self.graded_percentage = 0
        async for graded_count, total_count in self._app.worker_process.run_job("insights"):
            percentage = 100 * graded_count // max(1, total_count)
            if percentage != self.graded_percentage:
                self.graded_percentage = percentage
                self._app.refresh_screens()


@lru_cache(maxsize=1)
def get_or_create_insights_service(app: ServiceApp) -> InsightsService:
    """Return the service of `app`, creating it on first use."""
    return InsightsService(app)
