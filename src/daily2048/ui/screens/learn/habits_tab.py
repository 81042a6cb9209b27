"""The Habits tab: the player's costliest habits, with boards from their own games."""

from collections.abc import Sequence
from typing import override

from textual.geometry import Region

from daily2048.engine import CLASSIC
from daily2048.training.habit_stats import HabitExample
from daily2048.training.insights import HabitInsight
from daily2048.ui.input.controls import Control
from daily2048.ui.input.key_bindings import bind_key
from daily2048.ui.rendering.board import draw_board_preview
from daily2048.ui.rendering.cell_buffer import CellBuffer
from daily2048.ui.rendering.grid import find_largest_grid
from daily2048.ui.rendering.overlay import BoardOverlay
from daily2048.ui.rendering.sidebar import StyledLine
from daily2048.ui.rendering.table import ColouredText, Column, TableCell
from daily2048.ui.screens.base.help_topic import HelpTopic
from daily2048.ui.screens.learn.card import (
    ActivityCard,
    CardListTab,
    draw_buttons,
    draw_paragraphs_and_get_next_y,
    measure_button_row_width,
)
from daily2048.ui.screens.learn.model import get_lesson_index
lazy from daily2048.ui.screens.learn.drill import DrillScreen
lazy from daily2048.ui.screens.learn.lesson import LessonScreen
lazy from daily2048.ui.screens.viewer.viewer_screen import ViewerScreen

_INTRODUCTION = "The errors that you repeat, found by grading your last games."
_TREND_CELLS = {
    "better": ("↓ getting better", "good"),
    "worse": ("↑ getting worse", "bad"),
    "same": ("no change", "muted"),
    None: ("too early to say", "muted"),
}
_MIN_EXAMPLE_WIDTH = 24
_MIN_WIDTH_FOR_BUTTONS = 64
_CAPTION_HEIGHT = 3
_MIN_HEIGHT_FOR_SPACING = 30


class HabitsTab(CardListTab[HabitInsight]):
    NAME = "habits"
    TITLE = "Habits"
    COLUMNS = (
        Column("Habit, costliest first", 0),
        Column("Per 100 moves", 13, True),
        Column("Trend", 16, min_table_width=58),
        Column("Drills due", 10, True, min_table_width=72),
    )
    HELP_TOPIC = HelpTopic(
        "Learn: Habits",
        "A habit is a kind of error that you repeat. These are the ones that cost you most in "
        "your last ten 4x4 games, leaving out moves made with the AI's help. Work on the first: "
        "play its lesson, then its drills.",
        terms={
            "Per 100 moves": "How often you make this error.",
            "Trend": "Your newer games compared with the ones before. It needs four games.",
            "Boards": "From your own games. Hollow arrows show the move that you played, "
            "and solid arrows a better one. Click one to see it in its game.",
        },
        actions={
            "open_row": "Play the lesson for this habit",
            "open_drills": "Answer the drills for this habit",
            "next_example": "Choose the next board from your games",
            "review_example": "Open the chosen board in its game",
        },
    )
    BINDINGS = [
        bind_key("enter", "open_row", "Lesson"),
        bind_key("r", "open_drills", "Drills"),
        bind_key("n", "next_example", "Next board"),
        bind_key("v", "review_example", "Review"),
    ]

    _example_step_count = 0

    @override
    def load_data(self) -> None:
        self.rows = self.model.habits

    @override
    def get_row_cells(self, index: int) -> Sequence[TableCell]:
        insight = self.rows[index]
        trend, colour_name = _TREND_CELLS[insight.trend]
        return (
            insight.habit.label,
            f"{insight.per_100_moves:.1f}" if insight.per_100_moves >= 0.1 else "under 0.1",
            ColouredText(trend, getattr(self.palette.colours, colour_name)),
            f"{self.model.progress.drill_counts[insight.habit].ready_count:,}",
        )

    @override
    def build_card(self) -> ActivityCard:
        insights = self.model.insights_service.insights
        title = "No habit stands out" if insights and insights.game_count else "No habits yet"
        return self.build_empty_state_card(title, _INTRODUCTION)

    @override
    def draw(self, buffer: CellBuffer) -> None:
        if not self.rows:
            super().draw(buffer)
            return
        is_spaced = buffer.height >= _MIN_HEIGHT_FOR_SPACING
        list_height = 1 + len(self.rows) * (1 + is_spaced)
        list_region = Region(0, int(is_spaced), buffer.width, list_height)
        self.draw_visible_table_page(buffer, list_region, self.COLUMNS, self.get_row_cells)
        top = list_region.bottom + 1 + is_spaced
        region = Region(2, top, buffer.width - 3, buffer.height - top)
        buttons = Control("Lesson", "open_row"), Control("Drills", "open_drills")
        advice = [StyledLine(self.selected_row.habit.advice, "accent", bold=True)]
        if status := self.model.grading_status:
            advice.append(status)
        text_region = region
        if region.width >= _MIN_WIDTH_FOR_BUTTONS:  # The footer has the same actions.
            buttons_x = region.right - measure_button_row_width(buttons, is_spaced)
            draw_buttons(buffer, self.palette, buttons_x, top - is_spaced, buttons, is_spaced)
            text_region, _ = region.split_vertical(buttons_x - region.x - 2)
        bottom = draw_paragraphs_and_get_next_y(
            buffer, self.palette, text_region, advice, text_region.width
        )
        self._draw_examples(buffer, region.shrink((max(2, bottom - top) + 1, 0, 0, 0)))

    @override
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return bool(self.rows)

    @override
    def action_open_row(self) -> None:
        self.tabbed_screen.open_screen(
            lambda: LessonScreen(get_lesson_index(self.selected_row.habit))
        )

    def action_open_drills(self) -> None:
        self.tabbed_screen.open_screen(lambda: DrillScreen(self.selected_row.habit))

    def action_next_example(self) -> None:
        self._example_step_count = self._example_index + 1

    def action_review_example(self, index: int | None = None) -> None:
        if index is not None:
            self._example_step_count = index
        example, history = self.selected_row.examples[self._example_index], self.app.history
        self.tabbed_screen.open_screen(
            lambda: ViewerScreen(
                example.game_id,
                history.get_or_load_game(example.game_id),
                move_index=example.move_index,
            )
        )

    @property
    def _example_index(self) -> int:
        return self._example_step_count % len(self.selected_row.examples)

    def _draw_examples(self, buffer: CellBuffer, region: Region) -> None:
        """Draw as many boards as fit side by side, above the selected one's explanation."""
        examples, selected_index = self.selected_row.examples, self._example_index
        slot_count = max(1, min(3, region.width // _MIN_EXAMPLE_WIDTH))
        slot_width, bottom = (region.width + 2) // slot_count, region.y
        board_height = region.height - _CAPTION_HEIGHT
        if grid := find_largest_grid(CLASSIC, slot_width - 2, board_height, is_preview=True):
            first_index = selected_index - selected_index % slot_count
            for slot, index in enumerate(range(first_index, len(examples))[:slot_count]):
                board_region = Region(
                    region.x + slot * slot_width, region.y, grid.width, grid.height
                )
                self._draw_example(buffer, board_region, examples[index], index)
            bottom += grid.height + 1 + (board_height > grid.height)
        text_region = Region(region.x, bottom, region.width, max(0, region.bottom - bottom))
        example = examples[selected_index]
        prefix = "" if grid else f"{_format_move_number_caption(example)}: "
        explanation = [StyledLine(prefix + example.text)]
        draw_paragraphs_and_get_next_y(
            buffer, self.palette, text_region, explanation, max_width=region.width
        )

    def _draw_example(
        self, buffer: CellBuffer, region: Region, example: HabitExample, index: int
    ) -> None:
        palette, is_selected = self.palette, index == self._example_index
        overlay = BoardOverlay((example.best,), example.played)
        draw_board_preview(buffer, palette, region, example.board, overlay)
        colour = palette.colours.accent if is_selected else palette.colours.muted
        caption = "› " * is_selected + _format_move_number_caption(example)
        style = palette.make_style(colour, bold=is_selected)
        buffer.write_centred(region.x, region.width, region.bottom, caption, style)
        buffer.add_click_target(*region.grow((0, 0, 1, 0)), f"review_example({index})")


def _format_move_number_caption(example: HabitExample) -> str:
    return f"Your move {example.move_index + 1:,}"
