"""The Learn screen's data: the player's habits, and progress in lessons, drills and endgames."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from daily2048.coach.lessons import LESSONS
from daily2048.engine import Board
from daily2048.errors import Daily2048Error
from daily2048.extras import AI_MISSING_MESSAGE, has_ai
from daily2048.review.habits import Habit
from daily2048.text import format_count, format_sentence
from daily2048.training.drills import DrillCounts, count_drills
from daily2048.training.endgame_store import get_endgames_path, load_endgames_and_damaged_line_count
from daily2048.training.endgames import CORNERS, GOALS, Endgame, count_outcomes
from daily2048.training.insights import HabitInsight
from daily2048.training.lesson_progress import load_passed_lessons
from daily2048.ui.rendering.sidebar import StyledLine
from daily2048.ui.services.insights import InsightsService


class TrainingProgress(NamedTuple):
    passed_slugs: set[str]
    drill_counts: Mapping[Habit | None, DrillCounts]
    """By habit. The key None counts all drills."""
    endgames: list[Endgame]
    drill_error: str = ""
    endgame_error: str = ""

    @classmethod
    def load(cls) -> Self:
        """Read the stores. One that is unreadable counts as empty, and sets its error message."""
        drill_counts = dict.fromkeys((None, *Habit), DrillCounts())
        endgames: list[Endgame] = []
        drill_error = endgame_error = ""
        try:
            drill_counts = {habit: count_drills(habit) for habit in drill_counts}
        except Daily2048Error as error:
            drill_error = format_sentence(str(error))
        try:
            endgames, damaged_count = load_endgames_and_damaged_line_count()
            if damaged_count:
                lines = format_count(damaged_count, "damaged line")
                endgame_error = f"Left out: {lines} in {get_endgames_path()}."
        except Daily2048Error as error:
            endgame_error = format_sentence(str(error))
        return cls(load_passed_lessons(), drill_counts, endgames, drill_error, endgame_error)

    @property
    def remaining_lesson_indexes(self) -> list[int]:
        return [i for i, lesson in enumerate(LESSONS) if lesson.slug not in self.passed_slugs]

    @property
    def passed_lesson_count(self) -> int:
        return len(LESSONS) - len(self.remaining_lesson_indexes)

    @property
    def remaining_goals(self) -> list[int]:
        """The endgame goals that the player has never made, in ascending order."""
        return [goal for goal in GOALS if not count_outcomes(self.endgames, goal).made_count]

    @property
    def last_corner(self) -> int:
        """The corner of the last endgame played, or the default one."""
        return self.endgames[-1].corner if self.endgames else next(iter(CORNERS))


def get_lesson_index(habit: Habit) -> int:
    """Return the index in `LESSONS` of the lesson for `habit`."""
    return [lesson.slug for lesson in LESSONS].index(habit.lesson_slug)


class LearnModel:
    """The data that the tabs of the Learn screen share."""

    def __init__(self, insights_service: InsightsService) -> None:
        self.insights_service = insights_service
        self.progress = TrainingProgress.load()
        self.is_stale = False
        """Set when another screen may have changed the stores."""
        self._was_grading = False

    @property
    def habits(self) -> tuple[HabitInsight, ...]:
        insights = self.insights_service.insights
        return insights.habits if insights else ()

    @property
    def is_loading(self) -> bool:
        """Whether the habits are still being read from the cache."""
        return self.insights_service.insights is None and self.insights_service.is_refreshing

    @property
    def grading_status(self) -> StyledLine | None:
        """The progress of the background grading, or the reason why it cannot run."""
        service = self.insights_service
        if service.graded_percentage is not None:
            return StyledLine(f"Grading your games… {service.graded_percentage}%", "muted")
        if service.error_message:
            return StyledLine(service.error_message, "bad")
        return None if has_ai() else StyledLine(format_sentence(AI_MISSING_MESSAGE), "warning")

    def reload_progress_if_stale(self) -> None:
        """Reload `progress` if it is stale, or if background grading has just added drills."""
        is_grading = self.insights_service.graded_percentage is not None
        if self.is_stale or (self._was_grading and not is_grading):
            self.progress = TrainingProgress.load()
        self.is_stale, self._was_grading = False, is_grading

    def get_example_board(self, habit: Habit | None) -> Board | None:
        """Return a board on which the player showed `habit`, or with None the costliest habit."""
        insights = (insight for insight in self.habits if habit in (None, insight.habit))
        return next((insight.examples[0].board for insight in insights), None)
