"""The widget that shows the score, the status and the buttons."""

from time import monotonic

from daily2048.ui.rendering.cell_buffer import CellBuffer
from daily2048.ui.rendering.layout import MAX_BAR_HEIGHT
from daily2048.ui.rendering.sidebar import (
    RISE_SECONDS,
    SidebarContent,
    draw_compact_sidebar,
    draw_full_sidebar,
)
from daily2048.ui.widgets.canvas import Canvas

_RISE_STEP_COUNT = 6


class Sidebar(Canvas):
    content = SidebarContent()
    _start_time: float | None = None
    _rise_seconds: float | None = None

    @property
    def is_animating(self) -> bool:
        return self._start_time is not None

    def start_or_stop_points_animation(self, has_scored: bool) -> None:
        """Animate the points gained if `has_scored`, and otherwise stop any animation."""
        self._start_time = monotonic() if has_scored else None

    def get_render_key(self) -> object:
        self._rise_seconds = None
        if self._start_time is not None:
            duration = RISE_SECONDS * self.app.settings.animation_time_scale
            step = int((monotonic() - self._start_time) / duration * _RISE_STEP_COUNT)
            if step < _RISE_STEP_COUNT:
                self._rise_seconds = step * RISE_SECONDS / _RISE_STEP_COUNT
            else:
                self._start_time = None
        return self.content, self._rise_seconds

    def draw(self, buffer: CellBuffer) -> None:
        if buffer.height > MAX_BAR_HEIGHT:
            draw_full_sidebar(buffer, self.palette, self.content, self._rise_seconds)
        else:
            draw_compact_sidebar(buffer, self.palette, self.content)
