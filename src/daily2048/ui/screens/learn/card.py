"""The card that describes one activity on the Learn screen, and the list tab that shows one."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple, override

from textual.geometry import Region

from daily2048.engine import Board
from daily2048.ui.input.controls import Control
from daily2048.ui.rendering.board import draw_board_preview
from daily2048.ui.rendering.buttons import draw_button
from daily2048.ui.rendering.cell_buffer import CellBuffer, truncate_text
from daily2048.ui.rendering.grid import find_largest_grid
from daily2048.ui.rendering.sidebar import StyledLine
from daily2048.ui.rendering.table import Column, TableCell
from daily2048.ui.rendering.text import wrap_text
from daily2048.ui.screens.base.list_tab import ListTab
from daily2048.ui.screens.learn.model import LearnModel
from daily2048.ui.theme.palette import Palette

_MIN_WIDTH_FOR_SIDE_BY_SIDE = 70
_MIN_HEIGHT_FOR_SPACING = 11
_MAX_TEXT_WIDTH = 64
_MAX_BOARD_HEIGHT = 29
_MAX_LIST_WIDTH = 60
_TYPICAL_TEXT_HEIGHT = 14
_COLUMN_GAP = 3

GAP = StyledLine("")


class ActivityCard(NamedTuple):
    lines: tuple[StyledLine, ...]
    """Paragraphs. An empty one is a gap, which a low region omits."""
    buttons: tuple[Control, ...] = ()
    board: Board | None = None


def format_heading(text: str) -> StyledLine:
    return StyledLine(text, "accent", bold=True)


def draw_activity_card(
    buffer: CellBuffer, palette: Palette, region: Region, card: ActivityCard
) -> None:
    """Draw `card` in `region`, with its board to the left of a wide region's text, or below it."""
    if card.board and region.width >= _MIN_WIDTH_FOR_SIDE_BY_SIDE:
        board_width = _draw_board_and_get_width(buffer, palette, region, card.board)
        _, region = region.split_vertical(board_width + _COLUMN_GAP + 1)
        # Beside a tall board, the text starts nearer to its middle.
        region = region.shrink(
            (max(0, min(region.height, _MAX_BOARD_HEIGHT) - _TYPICAL_TEXT_HEIGHT) // 2, 0, 0, 0)
        )
        card = card._replace(board=None)
    is_spaced = region.height >= _MIN_HEIGHT_FOR_SPACING
    button_height = 3 if is_spaced else 1
    text_region = region.shrink((0, 0, button_height * bool(card.buttons), 0))
    lines = [line for line in card.lines if line.text or is_spaced]
    y = draw_paragraphs_and_get_next_y(buffer, palette, text_region, lines)
    y += y < text_region.bottom
    draw_buttons(buffer, palette, region.x, y, card.buttons, is_spaced)
    if card.board:
        _, board_region = region.split_horizontal(y + button_height + 1 - region.y)
        _draw_board_and_get_width(buffer, palette, board_region, card.board)


def draw_paragraphs_and_get_next_y(
    buffer: CellBuffer,
    palette: Palette,
    region: Region,
    paragraphs: Sequence[StyledLine],
    max_width: int = _MAX_TEXT_WIDTH,
) -> int:
    """Wrap `paragraphs` into `region`, truncating the overflow. Return the next free row."""
    width = min(region.width, max_width)
    rows = [
        (row, palette.make_style(getattr(palette.colours, tone), bold=is_bold))
        for text, tone, is_bold in paragraphs
        for row in wrap_text(text, width) or [""]
    ]
    for y, (row, style) in enumerate(rows[: region.height], region.y):
        is_cut = y == region.bottom - 1 and len(rows) > region.height
        buffer.write(region.x, y, truncate_text(row + "…" * is_cut, width), style)
    return min(region.y + len(rows), region.bottom)


def measure_button_row_width(buttons: Sequence[Control], is_tall: bool) -> int:
    """Return the number of columns that `draw_buttons` uses."""
    padding = 6 if is_tall else 2
    return sum(len(button.label) + padding + 1 for button in buttons) - 1


def draw_buttons(
    buffer: CellBuffer, palette: Palette, x: int, y: int, buttons: Sequence[Control], is_tall: bool
) -> None:
    """Draw `buttons` from left to right, starting at column `x`."""
    for button in buttons:
        width = measure_button_row_width([button], is_tall)
        draw_button(buffer, palette, x, y, width, button, is_tall)
        x += width + 1


def _draw_board_and_get_width(
    buffer: CellBuffer, palette: Palette, region: Region, board: Board
) -> int:
    """Draw `board` at the top left of `region`. Return its width, or 0 if it does not fit."""
    height = min(region.height, _MAX_BOARD_HEIGHT)
    grid = find_largest_grid(board.size, region.width, height, is_preview=True)
    if grid is None:
        return 0
    draw_board_preview(buffer, palette, Region(*region.offset, grid.width, grid.height), board)
    return grid.width


class CardListTab[Row](ListTab[Row]):
    """A list, with the selected row's card beside it, or below it in a narrow window."""

    COLUMNS: ClassVar[Sequence[Column]]

    def __init__(self, model: LearnModel) -> None:
        super().__init__()
        self.model = model

    def build_empty_state_card(self, title: str, introduction: str) -> ActivityCard:
        """Return the card of a tab that stays empty until the player's games are graded."""
        if self.model.is_loading:
            return ActivityCard(())
        lines = format_heading(title), StyledLine(introduction), GAP
        if status := self.model.grading_status:
            return ActivityCard((*lines, status))
        advice = StyledLine("Play a 4x4 game without hints, then come back here.", "muted")
        return ActivityCard((*lines, advice), (Control("Practice", "app.practice"),))

    def get_row_cells(self, index: int) -> Sequence[TableCell]:
        """Return the cells of `rows[index]`, one for each of `COLUMNS`."""
        raise NotImplementedError

    def build_card(self) -> ActivityCard:
        """Return the card of the selected row. It fills the tab if there are no rows."""
        raise NotImplementedError

    @override
    def draw(self, buffer: CellBuffer) -> None:
        card_region = region = Region(0, 0, buffer.width, buffer.height).shrink((1, 1, 0, 0))
        if not self.rows:
            card_region = region.shrink((0, 0, 0, 2))
        elif region.width >= _MIN_WIDTH_FOR_SIDE_BY_SIDE:
            list_region, card_region = region.split_vertical(
                min(_MAX_LIST_WIDTH, region.width * 4 // 7)
            )
            list_region = list_region.shrink((0, _COLUMN_GAP, 0, 0))
            self.draw_visible_table_page(buffer, list_region, self.COLUMNS, self.get_row_cells)
        else:
            list_height = min(len(self.rows) + 1, max(buffer.height - 5, buffer.height // 2))
            list_region = Region(0, 0, buffer.width, list_height)
            self.draw_visible_table_page(buffer, list_region, self.COLUMNS, self.get_row_cells)
            card_region = region.shrink((list_height, 0, 0, 1))
        draw_activity_card(buffer, self.palette, card_region, self.build_card())
