"""The first tab of the Learn screen: one suggested activity, above the progress in each."""

from collections.abc import Callable
from typing import NamedTuple, override

from textual.geometry import Region

from daily2048.coach.lessons import LESSONS
from daily2048.engine import Board
from daily2048.extras import has_ai
from daily2048.review.habits import Habit
from daily2048.text import format_count
from daily2048.training.endgames import GOALS, find_open_endgame
from daily2048.ui.input.controls import Control
from daily2048.ui.input.key_bindings import bind_key
from daily2048.ui.rendering.cell_buffer import CellBuffer, truncate_text
from daily2048.ui.rendering.charts import draw_progress_bar
from daily2048.ui.rendering.sidebar import StyledLine
from daily2048.ui.screens.base.base_screen import BaseScreen
from daily2048.ui.screens.base.help_topic import HelpTopic
from daily2048.ui.screens.base.tabbed_screen import Tab
from daily2048.ui.screens.learn.activity_tabs import (
    DRILLS_INTRODUCTION,
    ENDGAMES_INTRODUCTION,
    build_goal_preview_board,
)
from daily2048.ui.screens.learn.card import GAP, ActivityCard, draw_activity_card, format_heading
from daily2048.ui.screens.learn.model import LearnModel, get_lesson_index
lazy from daily2048.ui.screens.learn.drill import DrillScreen
lazy from daily2048.ui.screens.learn.endgame import EndgameScreen
lazy from daily2048.ui.screens.learn.lesson import LessonScreen

_LABEL_WIDTH = 10
_MIN_WIDTH_FOR_BARS = 60
_MIN_HEIGHT_FOR_SPACING = 20


class NextStep(NamedTuple):
    title: str
    reason: str
    board: Board | None = None
    create_screen: Callable[[], BaseScreen[None]] | None = None
    """None if the step is a practice game."""


class _ProgressRow(NamedTuple):
    tab_name: str
    status: str
    fraction: float | None = None


def choose_next_step(model: LearnModel) -> NextStep:
    """Return the first of these that exists.

    1. For each habit, costliest first: its lesson if not passed, else its drills if any are due.
    2. Any drills that are due.
    3. An endgame that was begun.
    4. The first lesson that is not passed.
    5. The lowest endgame goal that was never made, else the highest goal.
    6. Without the AI, a practice game.
    """
    progress = model.progress
    for rank, insight in enumerate(model.habits):
        habit = insight.habit
        subject = "Another of your habits" if rank else "Your costliest habit"
        reason = f"{subject} is {habit.label.lower()}: {insight.rate_text}. {habit.advice}"
        if habit.lesson_slug not in progress.passed_slugs:
            return _suggest_lesson(get_lesson_index(habit), reason)
        if progress.drill_counts[habit].ready_count:
            return _suggest_drills(model, habit, reason)
    if progress.drill_counts[None].ready_count:
        return _suggest_drills(model, None, DRILLS_INTRODUCTION)
    if has_ai() and (endgame := find_open_endgame(progress.endgames)):
        return NextStep(
            f"Endgame: make {endgame.goal}",
            "You left this position half played.",
            endgame.build_game_with_moves_applied().position.board,
            lambda: EndgameScreen(endgame.goal, endgame.corner),
        )
    if remaining := progress.remaining_lesson_indexes:
        return _suggest_lesson(remaining[0], LESSONS[remaining[0]].intro)
    if has_ai():
        goal, corner = min(progress.remaining_goals, default=GOALS[-1]), progress.last_corner
        return NextStep(
            f"Endgame: make {goal}",
            ENDGAMES_INTRODUCTION,
            build_goal_preview_board(goal, corner),
            lambda: EndgameScreen(goal, corner),
        )
    return NextStep("A practice game", "You have passed every lesson. Put them to use.")


def _suggest_lesson(index: int, reason: str) -> NextStep:
    lesson = LESSONS[index]
    title = f"Lesson {index + 1}: {lesson.title}"
    return NextStep(title, reason, lesson.start.board, lambda: LessonScreen(index))


def _suggest_drills(model: LearnModel, habit: Habit | None, reason: str) -> NextStep:
    title = (
        f"{format_count(model.progress.drill_counts[habit].ready_count, 'drill')} from your games"
    )
    return NextStep(title, reason, model.get_example_board(habit), lambda: DrillScreen(habit))


class NextStepTab(Tab):
    NAME = "next"
    TITLE = "Next"
    HELP_TOPIC = HelpTopic(
        "Learn",
        "The next step is the one thing that should help you most now. Below it is your progress "
        "in each way to learn; click one, or press Tab, to see it all. Nothing here touches your "
        "daily.",
        terms={
            "Habits": "The errors that you repeat, found by grading your last games.",
            "Lessons": "One idea at a time, taught with a few moves on a set board.",
            "Drills": f"{DRILLS_INTRODUCTION} The ones that are due are new, or ready to repeat.",
            "Endgames": "The last stretch before a big tile, from 2048 up.",
        },
        actions={"start_step": "Start the suggested next step"},
    )
    BINDINGS = [bind_key("enter", "start_step", "Start")]

    def __init__(self, model: LearnModel) -> None:
        super().__init__()
        self.model = model

    @override
    def draw(self, buffer: CellBuffer) -> None:
        rows = self._list_progress_rows()
        row_pitch = 2 if buffer.height >= _MIN_HEIGHT_FOR_SPACING else 1
        margin = row_pitch - 1
        region = Region(0, 0, buffer.width, buffer.height).shrink((margin, 1, 0, 1 + margin))
        card_region, rows_region = region.split_horizontal(region.height - row_pitch * len(rows))
        # The suggestion depends on the habits, so it is not drawn before they are loaded.
        if not self.model.is_loading:
            step = choose_next_step(self.model)
            lines = (
                StyledLine("Your next step", "muted"),
                format_heading(step.title),
                GAP,
                StyledLine(step.reason),
            )
            card = ActivityCard(lines, (Control("Start", "start_step"),), step.board)
            draw_activity_card(buffer, self.palette, card_region.shrink((0, 0, 1, 0)), card)
        for index, row in enumerate(rows):
            line = Region(rows_region.x, rows_region.y + index * row_pitch, rows_region.width, 1)
            self._draw_progress_row(buffer, line, row)

    def action_start_step(self) -> None:
        if create_screen := choose_next_step(self.model).create_screen:
            self.tabbed_screen.open_screen(create_screen)
        else:
            self.queue_action("app.practice")

    def action_show_tab(self, name: str) -> None:
        self.tabbed_screen.show_tab(name, can_return=True)

    def _draw_progress_row(self, buffer: CellBuffer, region: Region, row: _ProgressRow) -> None:
        palette, (x, y) = self.palette, region.offset
        buffer.write(x, y, row.tab_name.capitalize(), palette.make_style(bold=True))
        x += _LABEL_WIDTH
        if row.fraction is not None and region.width >= _MIN_WIDTH_FOR_BARS:
            draw_progress_bar(buffer, palette, x, y, region.width // 3, row.fraction)
            x += region.width // 3 + 2
        buffer.write(x, y, truncate_text(row.status, region.right - x), palette.make_style())
        buffer.add_click_target(*region, f"show_tab('{row.tab_name}')")

    def _list_progress_rows(self) -> list[_ProgressRow]:
        model, progress = self.model, self.model.progress
        habits = ", ".join(insight.habit.label.lower() for insight in model.habits).capitalize()
        if status := model.grading_status:
            habits = status.text
        drills = progress.drill_counts[None]
        drill_status = f"{drills.learned:,} of {drills.total:,} solved, {drills.ready_count:,} due"
        passed_count, made_count = (
            progress.passed_lesson_count,
            len(GOALS) - len(progress.remaining_goals),
        )
        begun = ", one begun" if find_open_endgame(progress.endgames) else ""
        return [
            _ProgressRow("habits", habits or "None found yet"),
            _ProgressRow(
                "lessons", f"{passed_count} of {len(LESSONS)} passed", passed_count / len(LESSONS)
            ),
            _ProgressRow(
                "drills",
                drill_status if drills.total else "None yet",
                drills.learned / max(1, drills.total),
            ),
            _ProgressRow(
                "endgames",
                f"{made_count} of {len(GOALS)} tiles made{begun}",
                made_count / len(GOALS),
            ),
        ]
