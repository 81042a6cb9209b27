"""A tab that lists rows with a cursor. Only the visible page is drawn, so length costs nothing."""

from collections.abc import Callable, Sequence
from typing import override

from textual.geometry import Region, clamp

from daily2048.ui.input.key_bindings import bind_configurable_key, bind_key
from daily2048.ui.rendering.cell_buffer import CellBuffer
from daily2048.ui.rendering.table import Column, TableCell, draw_table_header, draw_table_row
from daily2048.ui.screens.base.tabbed_screen import Tab

_WHEEL_ROW_COUNT = 3


class ListTab[Row](Tab):
    BINDINGS = [
        bind_configurable_key("up", "move_cursor(-1)"),
        bind_configurable_key("down", "move_cursor(1)"),
        bind_key("pageup", "turn_page(-1)"),
        bind_key("pagedown", "turn_page(1)"),
        bind_key("home", "select_first"),
        bind_key("end", "select_last"),
    ]

    rows: Sequence[Row] = ()
    _cursor_index = 0
    _page_length = 1

    @property
    def selected_index(self) -> int:
        """The index of the row under the cursor, clamped to `rows`."""
        return clamp(self._cursor_index, 0, max(0, len(self.rows) - 1))

    @selected_index.setter
    def selected_index(self, index: int) -> None:
        self._cursor_index = index

    @property
    def selected_row(self) -> Row:
        """The row under the cursor. Raises IndexError if there are no rows."""
        return self.rows[self.selected_index]

    def draw_visible_table_page(
        self,
        buffer: CellBuffer,
        region: Region,
        columns: Sequence[Column],
        get_cells: Callable[[int], Sequence[TableCell]],
    ) -> None:
        """Draw a header and the cursor's page in `region`. `get_row_cells` takes a row index.

        Rows are double-spaced if they all fit that way. A list of several pages ends in a pager.
        """
        row_count, height = len(self.rows), region.height - 1
        spacing = 2 if 2 * row_count <= height else 1
        self._page_length = max(1, height - (row_count > height))
        first = self.selected_index - self.selected_index % self._page_length
        page = range(first, min(row_count, first + self._page_length))
        draw_table_header(buffer, self.palette, region, columns)
        for index in page:
            line = Region(region.x, region.y + spacing * (index - first + 1), region.width, 1)
            is_selected = index == self.selected_index
            draw_table_row(buffer, self.palette, line, columns, get_cells(index), is_selected)
            buffer.add_click_target(*line, f"click_row({index})")
        if len(page) < row_count:
            self._draw_pager(buffer, region, page)

    @override
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "open_row" or bool(self.rows)

    def on_mouse_scroll_down(self) -> None:
        self.queue_action(f"move_cursor({_WHEEL_ROW_COUNT})")

    def on_mouse_scroll_up(self) -> None:
        self.queue_action(f"move_cursor({-_WHEEL_ROW_COUNT})")

    def action_open_row(self) -> None:
        """Act on `selected_row`. Run by a click on it; subclasses also bind it to Enter."""
        raise NotImplementedError

    def action_click_row(self, index: int) -> None:
        if index != self.selected_index:
            self.selected_index = index
        elif self.check_action("open_row", ()):
            self.action_open_row()

    def action_move_cursor(self, step: int) -> None:
        self.selected_index += step

    def action_turn_page(self, step: int) -> None:
        self.selected_index += step * self._page_length

    def action_select_first(self) -> None:
        self.selected_index = 0

    def action_select_last(self) -> None:
        self.selected_index = len(self.rows) - 1

    def _draw_pager(self, buffer: CellBuffer, region: Region, page: range) -> None:
        colours, make_style = self.palette.colours, self.palette.make_style
        text = f" {page.start + 1:,}-{page.stop:,} of {len(self.rows):,} "
        button_style, y = make_style(colours.accent, bold=True), region.bottom - 1
        x = buffer.write(region.right - len(text) - 6, y, " ‹ ", button_style, "turn_page(-1)")
        x = buffer.write(x, y, text, make_style(colours.muted))
        buffer.write(x, y, " › ", button_style, "turn_page(1)")
