"""The Lessons, Drills and Endgames tabs of the Learn screen."""

from collections.abc import Sequence
from typing import override

from daily2048.coach.lessons import COURSES, LESSONS, Lesson
from daily2048.engine import CLASSIC, Board
from daily2048.extras import AI_MISSING_MESSAGE, has_ai
from daily2048.review.habits import Habit
from daily2048.text import format_count, format_sentence
from daily2048.training.endgames import CORNERS, GOALS, count_outcomes, find_open_endgame
from daily2048.ui.input.controls import Control
from daily2048.ui.input.key_bindings import bind_key
from daily2048.ui.rendering.sidebar import StyledLine
from daily2048.ui.rendering.table import ColouredText, Column, TableCell, TileBadge
from daily2048.ui.screens.base.help_topic import HelpTopic
from daily2048.ui.screens.learn.card import GAP, ActivityCard, CardListTab, format_heading
from daily2048.ui.screens.learn.model import LearnModel
lazy from daily2048.ui.screens.learn.drill import DrillScreen
lazy from daily2048.ui.screens.learn.endgame import EndgameScreen
lazy from daily2048.ui.screens.learn.lesson import LessonScreen

DRILLS_INTRODUCTION = "Boards from your own games on which you went wrong. Find the better move."
ENDGAMES_INTRODUCTION = (
    "Play the last stretch before a big tile, with every move graded. "
    "The AI plays the same position."
)

_MIN_HEIGHT_FOR_INTRO = 30


class LessonsTab(CardListTab[Lesson]):
    NAME = "lessons"
    TITLE = "Lessons"
    COLUMNS = (Column("", 2, True), Column("Lesson", 0), Column("", 8))
    HELP_TOPIC = HelpTopic(
        "Learn: Lessons",
        "Each lesson sets up a board, explains one idea, and asks for a few moves. The first "
        "course goes from the rules to your first 2048, and the second goes past it. Play them "
        "in any order, as often as you like.",
        terms={"✓ passed": "You have reached this lesson's goal."},
    )
    BINDINGS = [bind_key("enter", "open_row", "Start")]

    def __init__(self, model: LearnModel) -> None:
        super().__init__(model)
        self.rows = LESSONS
        self.selected_index = next(iter(model.progress.remaining_lesson_indexes), 0)

    @override
    def get_row_cells(self, index: int) -> Sequence[TableCell]:
        lesson, colours = LESSONS[index], self.palette.colours
        is_passed = lesson.slug in self.model.progress.passed_slugs
        status = ColouredText("✓ passed" if is_passed else "", colours.good)
        return ColouredText(str(index + 1), colours.muted), lesson.title, status

    @override
    def build_card(self) -> ActivityCard:
        lesson = self.selected_row
        course = next(course for course in COURSES if lesson in course.lessons)
        is_passed = lesson.slug in self.model.progress.passed_slugs
        intro = (StyledLine(lesson.intro), GAP) if self.size.height >= _MIN_HEIGHT_FOR_INTRO else ()
        heading = StyledLine(course.title, "muted"), format_heading(lesson.title)
        return ActivityCard(
            (*heading, *intro, StyledLine(lesson.goal, bold=bool(intro))),
            (Control("Try again" if is_passed else "Start", "open_row"),),
            lesson.start.board,
        )

    @override
    def action_open_row(self) -> None:
        screen = LessonScreen(self.selected_index)

        def select_next_lesson(_: None) -> None:
            self.selected_index = screen.lesson_index_to_resume
            self.force_repaint()

        self.tabbed_screen.open_screen(lambda: screen, select_next_lesson)


class DrillsTab(CardListTab[Habit | None]):
    """The row None stands for all drills."""

    NAME = "drills"
    TITLE = "Drills"
    COLUMNS = (
        Column("Drills", 0),
        Column("Due", 5, True),
        Column("Solved", 6, True),
        Column("Total", 6, True, min_table_width=52),
    )
    HELP_TOPIC = HelpTopic(
        "Learn: Drills",
        f"{DRILLS_INTRODUCTION} They are made when one of your games is graded, and are sorted "
        "by the habit behind each error.",
        terms={
            "Due": "Drills that are new, or whose turn has come again. One that you miss comes "
            "back soon, and one that you get right comes back later each time.",
            "Solved": "Drills that you got right the last time.",
        },
    )
    BINDINGS = [bind_key("enter", "open_row", "Start")]

    @override
    def load_data(self) -> None:
        counts = self.model.progress.drill_counts
        self.rows = [habit for habit in counts if counts[habit].total]

    @override
    def get_row_cells(self, index: int) -> Sequence[TableCell]:
        habit, colours = self.rows[index], self.palette.colours
        counts = self.model.progress.drill_counts[habit]
        due = ColouredText(
            f"{counts.ready_count:,}", colours.accent if counts.ready_count else colours.muted
        )
        return (
            habit.label if habit else "All drills",
            due,
            f"{counts.learned:,}",
            f"{counts.total:,}",
        )

    @override
    def build_card(self) -> ActivityCard:
        progress = self.model.progress
        if progress.drill_error:
            return ActivityCard((StyledLine(progress.drill_error, "bad"),))
        if not self.rows:
            return self.build_empty_state_card("No drills yet", DRILLS_INTRODUCTION)
        habit = self.selected_row
        counts = progress.drill_counts[habit]
        status = f"{counts.learned:,} of {format_count(counts.total, 'drill')} solved"
        lines = (
            format_heading(habit.label if habit else "All drills"),
            StyledLine(habit.advice if habit else DRILLS_INTRODUCTION),
            GAP,
            StyledLine(f"{status}, {counts.ready_count:,} due.", "muted"),
        )
        return ActivityCard(
            lines, (Control("Start", "open_row"),), self.model.get_example_board(habit)
        )

    @override
    def action_open_row(self) -> None:
        self.tabbed_screen.open_screen(lambda: DrillScreen(self.selected_row))


class EndgamesTab(CardListTab[int]):
    """Each row is a goal tile."""

    NAME = "endgames"
    TITLE = "Endgames"
    COLUMNS = (
        Column("Make", 7),
        Column("Tried", 5, True),
        Column("You", 4, True),
        Column("AI", 4, True),
        Column("", 0),
    )
    HELP_TOPIC = HelpTopic(
        "Learn: Endgames",
        f"{ENDGAMES_INTRODUCTION} It is practice for the part of a game that you rarely reach.",
        terms={
            "Make": "The tile to make. You start a little short of it.",
            "You, AI": "How often each of you made it, over the positions that you finished.",
            "Begun": "You left a position half played. It is saved, and waits for you.",
            "Corner": "Where new positions have their biggest tile.",
        },
        actions={"next_corner": "Choose the corner that holds the biggest tile"},
    )
    BINDINGS = [
        bind_key("enter", "open_row", "Start"),
        bind_key("c", "next_corner", "Corner"),
    ]

    def __init__(self, model: LearnModel) -> None:
        super().__init__(model)
        self.rows = GOALS
        self._corner = model.progress.last_corner
        if endgames := model.progress.endgames:
            self.selected_index = GOALS.index(endgames[-1].goal)

    @override
    def get_row_cells(self, index: int) -> Sequence[TableCell]:
        endgames, goal = self.model.progress.endgames, GOALS[index]
        finished_count, *made_counts = count_outcomes(endgames, goal)
        rates = (
            f"{count / finished_count:.0%}" if finished_count else "–" for count in made_counts
        )
        status = "begun" if find_open_endgame(endgames, goal) else ""
        accent = self.palette.colours.accent
        return TileBadge(goal), f"{finished_count:,}", *rates, ColouredText(status, accent)

    @override
    def build_card(self) -> ActivityCard:
        progress, goal = self.model.progress, self.selected_row
        if not has_ai():
            return ActivityCard((StyledLine(format_sentence(AI_MISSING_MESSAGE), "warning"),))
        endgame = find_open_endgame(progress.endgames, goal)
        lines = (
            format_heading(f"Make {goal} · {CORNERS[endgame.corner if endgame else self._corner]}"),
            StyledLine(progress.endgame_error, "bad")
            if progress.endgame_error
            else StyledLine(ENDGAMES_INTRODUCTION),
        )
        if endgame:
            board = endgame.build_game_with_moves_applied().position.board
            return ActivityCard(lines, (Control("Resume", "open_row"),), board)
        buttons = Control("Start", "open_row"), Control("Corner", "next_corner")
        return ActivityCard(lines, buttons, build_goal_preview_board(goal, self._corner))

    @override
    def action_open_row(self) -> None:
        self.tabbed_screen.open_screen(lambda: EndgameScreen(self.selected_row, self._corner))

    def action_next_corner(self) -> None:
        corners = list(CORNERS)
        self._corner = corners[corners.index(self._corner) - 1]


def build_goal_preview_board(goal: int, corner: int) -> Board:
    """Return an illustration: the four highest tiles before `goal`, in a row from `corner`."""
    cells = [0] * 16
    for distance in range(4):
        # On a 4x4 board, XOR with 0 to 3 walks along the corner's row.
        cells[corner ^ distance] = goal >> (distance + 1)
    return Board(CLASSIC, tuple(cells))
