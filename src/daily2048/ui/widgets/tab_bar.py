"""The header of a tabbed screen: its title, a label for each tab, and an optional button."""

from collections.abc import Sequence
from typing import NamedTuple, override

from daily2048.ui.input.controls import Control
from daily2048.ui.rendering.buttons import draw_button
from daily2048.ui.rendering.cell_buffer import CellBuffer
from daily2048.ui.widgets.canvas import Canvas

_TITLE_GAP = 3


class TabLabel(NamedTuple):
    title: str
    badge: str
    action: str
    is_active: bool


class TabBar(Canvas):
    labels: Sequence[TabLabel] = ()
    button: Control | None = None

    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title

    @override
    def get_render_key(self) -> object:
        return self.labels, self.button

    @override
    def draw(self, buffer: CellBuffer) -> None:
        """Omit the button, the title, the badges and the padding, in that order, to fit."""
        palette, colours = self.palette, self.palette.colours
        y = (buffer.height - 2) // 2
        labels, padding = self.labels, " "
        if _compute_tab_labels_width(labels, padding) > buffer.width:
            labels = [label._replace(badge="") for label in labels]
        if _compute_tab_labels_width(labels, padding) > buffer.width:
            padding = ""
        free_width = (
            buffer.width
            - _compute_tab_labels_width(labels, padding)
            - len(self._title)
            - _TITLE_GAP
        )
        buffer.write(0, y + 1, "─" * buffer.width, palette.make_style(palette.outline))
        x = 0
        if free_width >= 0:
            x = buffer.write(0, y, self._title, palette.make_style(bold=True)) + _TITLE_GAP
        for title, badge, action, is_active in labels:
            start = x
            style = palette.make_style(
                colours.accent if is_active else colours.muted, "", is_active
            )
            x = buffer.write(x, y, f"{padding}{title}{padding}", style)
            if badge:
                x = buffer.write(x, y, f"{badge}{padding}", palette.make_style(colours.good))
            if is_active:
                buffer.write(start, y + 1, "━" * (x - start), palette.make_style(colours.accent))
            buffer.add_click_target(start, y, x - start, 2, action)
            x += 1
        if self.button and (width := len(self.button.label) + 4) < free_width:
            draw_button(buffer, palette, buffer.width - width, y, width, self.button)


def _compute_tab_labels_width(labels: Sequence[TabLabel], padding: str) -> int:
    widths = (
        len(label.title + label.badge + padding * (2 + bool(label.badge))) for label in labels
    )
    return sum(widths) + len(labels) - 1
