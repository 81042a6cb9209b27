"""The footer of drawn screens. Textual's own Footer is remounted whenever an entry changes."""

from collections.abc import Sequence

from rich.cells import cell_len

from daily2048.ui.input.controls import Control
from daily2048.ui.rendering.cell_buffer import CellBuffer
from daily2048.ui.widgets.canvas import Canvas


class KeyBar(Canvas):
    controls: Sequence[Control] = ()

    def get_render_key(self) -> object:
        return self.controls

    def draw(self, buffer: CellBuffer) -> None:
        colours, make_style = self.palette.colours, self.palette.make_style
        buffer.write(0, 0, " " * buffer.width, make_style(background=colours.panel))
        controls = list(self.controls)
        # Drop optional controls from the right until the rest fit, then required ones.
        right_to_left = controls[::-1]
        for control in sorted(right_to_left, key=lambda control: control.is_required):
            if _compute_controls_width(controls, gap=2) > buffer.width:
                controls.remove(control)
        gap = 3 if _compute_controls_width(controls, gap=3) <= buffer.width else 2
        x = (buffer.width - _compute_controls_width(controls, gap)) // 2
        for label, action, key, enabled, _ in controls:
            if key:
                style = make_style(
                    colours.accent if enabled else colours.muted, colours.panel, True
                )
                x = buffer.write(x, 0, f"{key} ", style, action)
            style = make_style(colours.text if enabled else colours.muted, colours.panel)
            x = buffer.write(x, 0, label, style, action) + gap


def _compute_controls_width(controls: Sequence[Control], gap: int) -> int:
    return sum(cell_len(f"{c.key} {c.label}".strip()) + gap for c in controls) - gap
