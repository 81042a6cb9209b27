"""A few lines of centred text: a tip, a notice or a warning."""

from daily2048.ui.rendering.cell_buffer import CellBuffer
from daily2048.ui.rendering.sidebar import StyledLine
from daily2048.ui.rendering.text import wrap_text
from daily2048.ui.widgets.canvas import Canvas


class MessageLine(Canvas):
    line = StyledLine("")
    action = ""
    """The Textual action that a click on the text runs."""

    def get_render_key(self) -> object:
        return self.line, self.action

    def draw(self, buffer: CellBuffer) -> None:
        text, tone, is_bold = self.line
        style = self.palette.make_style(getattr(self.palette.colours, tone), bold=is_bold)
        lines = wrap_text(text, buffer.width)
        if len(lines) > buffer.height:
            # The last row holds the rest, so that it is truncated with an ellipsis.
            lines = [*lines[: buffer.height - 1], " ".join(lines[buffer.height - 1 :])]
        for y, line in enumerate(lines, (buffer.height - len(lines)) // 2):
            buffer.write_centred(0, buffer.width, y, line, style)
        buffer.add_click_target(0, 0, buffer.width, buffer.height, self.action)
