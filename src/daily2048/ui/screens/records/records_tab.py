"""The base class of the Records tabs: history notices, a page selector and empty states."""

from collections.abc import Sequence
from typing import override

from textual.geometry import Region

from daily2048.game.summary import GameSummary
from daily2048.repository.history import format_damage_notice
from daily2048.text import format_count, format_sentence, sanitize_text
from daily2048.ui.rendering.cell_buffer import CellBuffer
from daily2048.ui.rendering.text import wrap_text
from daily2048.ui.screens.base.tabbed_screen import Tab

_MAX_NOTICE_LINE_COUNT = 4
_MIN_HEIGHT_FOR_SPACING = 26


class RecordsTab(Tab):
    summaries: Sequence[GameSummary] = ()
    _notice = ""

    def draw_content(self, buffer: CellBuffer, region: Region) -> None:
        """Draw the tab in `region`, which excludes the notice."""
        raise NotImplementedError

    @override
    def load_data(self) -> None:
        history = self.app.history
        self.summaries = history.summaries
        if history.progress:
            self._notice = "Reading games {:,}/{:,}".format(*history.progress)
            return
        messages = [format_damage_notice(self.summaries), *history.load_errors[:1]]
        if other_count := len(history.load_errors[1:]):
            messages.append(f"{format_count(other_count, 'other file')} cannot be read either")
        self._notice = " ".join(map(format_sentence, filter(None, messages)))

    @override
    def draw(self, buffer: CellBuffer) -> None:
        lines = wrap_text(sanitize_text(self._notice), buffer.width)[:_MAX_NOTICE_LINE_COUNT]
        content_height = max(1, buffer.height - len(lines))
        self.draw_content(buffer, Region(0, 0, buffer.width, content_height))
        for y, line in enumerate(lines, content_height):
            style = self.palette.make_style(self.palette.colours.warning)
            buffer.write(0, y, line.ljust(buffer.width), style)

    def draw_page_selector_and_get_free_region(
        self, buffer: CellBuffer, region: Region, titles: Sequence[str], selected_index: int
    ) -> Region:
        """Draw `titles` in the first row, scrolled to the selected one. Return the rest.

        A click runs `select_page(index)`.
        """
        palette, colours = self.palette, self.palette.colours
        first_index = 0
        while first_index < selected_index and region.width < sum(
            len(title) + 3 for title in titles[first_index : selected_index + 2]
        ):
            first_index += 1
        x = region.x
        if first_index:
            x = buffer.write(
                x, region.y, "‹", palette.make_style(), f"select_page({first_index - 1})"
            )
        for index, title in enumerate(titles[first_index:], first_index):
            if index == selected_index:
                style = palette.make_contrasting_style(colours.accent)
            else:
                style = palette.make_style(background=colours.panel)
            x = buffer.write(x, region.y, f" {title} ", style, f"select_page({index})") + 1
        return region.split_horizontal(1 + (region.height >= _MIN_HEIGHT_FOR_SPACING))[1]

    def draw_empty_state(self, buffer: CellBuffer, region: Region, text: str) -> None:
        """Draw `text`, wrapped and centred, in place of content."""
        style = self.palette.make_style(self.palette.colours.muted)
        for y, line in enumerate(wrap_text(text, region.width), region.y + region.height // 4):
            buffer.write_centred(region.x, region.width, y, line, style)
