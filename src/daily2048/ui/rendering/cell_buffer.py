"""A rectangle of styled character cells, with the regions in it that respond to a click."""

import re
from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size, split_graphemes
from textual.geometry import Region

from daily2048.ui.theme.cell_style import CellStyle

type Cell = tuple[str, CellStyle]
"""A wide character takes two cells; the second holds an empty string."""
type Row = list[Cell]

# Variation selectors, skin tones and joined emoji. Terminals disagree on the width of a sequence
# that contains one, and a wrong width shifts the rest of the row.
_EMOJI_MODIFIERS = re.compile(
    "[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]|\u200d[\u2190-\u2bff\U0001f000-\U0001faff]"
)


class ClickTarget(NamedTuple):
    columns: range
    rows: range
    action: str


@lru_cache(maxsize=128)
def convert_text_to_cells(text: str, style: CellStyle) -> Row:
    """Return the cells of `text`, with each emoji sequence reduced to its first character."""
    if text.isascii():
        return [(character, style) for character in text]
    text = _EMOJI_MODIFIERS.sub("", text)
    row: Row = []
    for start, end, width in split_graphemes(text)[0]:
        row += [(text[start:end], style), ("", style)][:width]
    return row


def truncate_text(text: str, width: int) -> str:
    """Return `text`, cut to `width` cells with an ellipsis if it is wider."""
    return text if cell_len(text) <= width else set_cell_size(text, max(0, width - 1)) + "…"


@lru_cache(maxsize=256)
def make_solid_cell(colour: str) -> Cell:
    return " ", CellStyle("", colour)


@lru_cache(maxsize=256)
def make_half_block_cell(upper: str, lower: str) -> Cell:
    """Return a cell whose upper and lower halves have these colours."""
    return make_solid_cell(upper) if upper == lower else ("▄", CellStyle(lower, upper))


class CellBuffer:
    def __init__(self, width: int, height: int, background: str) -> None:
        self.width, self.height = width, height
        self.background = background
        blank_row = [make_solid_cell(background)] * width
        self.rows: list[Row] = [blank_row.copy() for _ in range(height)]
        self.click_targets: list[ClickTarget] = []

    def copy(self) -> CellBuffer:
        clone = copy(self)
        clone.rows = [row.copy() for row in self.rows]
        clone.click_targets = self.click_targets.copy()
        return clone

    def fill(self, region: Region, colour: str) -> None:
        self.blit(region.x, region.y, [[make_solid_cell(colour)] * region.width] * region.height)

    def blit(self, x: int, y: int, rows: Sequence[Row]) -> None:
        """Copy `rows` with their top left corner at (`x`, `y`), clipped to the buffer."""
        for row_index, cells in enumerate(rows, y):
            if not 0 <= row_index < self.height:
                continue
            start, end = x, x + len(cells)
            if start < 0 or end > self.width:
                start, end = max(start, 0), min(end, self.width)
                cells = cells[start - x : max(0, end - x)]
            if not cells:
                continue
            row = self.rows[row_index]
            # A wide character that is half overwritten or clipped is replaced by a space.
            if not row[start][0]:
                row[start - 1] = (" ", row[start][1])
            row[start:end] = cells
            if not cells[0][0]:
                row[start] = (" ", cells[0][1])
            if end < self.width and not row[end][0]:
                row[end] = (" ", row[end][1])
            elif end == self.width and cells[-1][0] != " " and cell_len(cells[-1][0]) > 1:
                row[end - 1] = (" ", cells[-1][1])

    def write(self, x: int, y: int, text: str, style: CellStyle, action: str = "") -> int:
        """Write `text`, clickable if `action` is given, and return the column after it."""
        cells = convert_text_to_cells(text, style)
        self.blit(x, y, [cells])
        if action:
            self.add_click_target(x, y, len(cells), 1, action)
        return x + len(cells)

    def write_centred(self, x: int, width: int, y: int, text: str, style: CellStyle) -> None:
        """Write `text`, truncated if necessary, in the middle of `width` columns from `x`."""
        cells = convert_text_to_cells(truncate_text(text, width), style)
        self.blit(x + (width - len(cells)) // 2, y, [cells])

    def add_click_target(self, x: int, y: int, width: int, height: int, action: str) -> None:
        self.click_targets.append(ClickTarget(range(x, x + width), range(y, y + height), action))

    def get_action_at(self, x: int, y: int) -> str:
        """Return the action of the first click target at (`x`, `y`), or ""."""
        return next((t.action for t in self.click_targets if x in t.columns and y in t.rows), "")
