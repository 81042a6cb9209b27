"""The base of every widget that draws itself into a cell buffer."""

from textual import events
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.widget import Widget

from daily2048.ui.rendering.cell_buffer import CellBuffer
from daily2048.ui.rendering.frame_diff import FrameDiff, convert_row_to_strip
from daily2048.ui.theme.palette import Palette
lazy from daily2048.ui.base_app import BaseApp


class Canvas(Widget):
    ALLOW_SELECT = False

    app: BaseApp

    _buffer: CellBuffer | None = None
    _strips: list[Strip] | None = None
    _cache_key: tuple[object, ...] = ()

    @property
    def palette(self) -> Palette:
        return self.app.palette

    def get_render_key(self) -> object:
        """Return all the state that `draw` depends on, besides the size and the palette."""
        raise NotImplementedError

    def draw(self, buffer: CellBuffer) -> None:
        """Draw the widget into `buffer`, which is blank and has the widget's size."""
        raise NotImplementedError

    def repaint_if_changed(self, frame: FrameDiff | None = None) -> None:
        """Redraw if the render key has changed, and write the changed cells at once.

        With `frame`, the cells are added to it instead, so that several widgets share one write.
        """
        old = self._buffer
        if old is None or not self.region:
            self._buffer = None
            return
        if (new := self._get_or_redraw_buffer()) is old:
            return
        diff = frame or FrameDiff(self.screen)
        if diff.is_possible and (old.width, old.height) == (new.width, new.height):
            diff.add_changed_cells(old, new, self.region.offset)
        else:
            self.refresh()
        if frame is None:
            diff.write_to_terminal()

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual may write only part of these lines, so only `repaint` adopts a new render key.
        buffer = self._buffer
        if buffer is None or self._cache_key[:2] != (self.region.size, self.palette):
            buffer = self._get_or_redraw_buffer()
        self._strips = self._strips or [convert_row_to_strip(row) for row in buffer.rows]
        strips = self._strips[crop.y : crop.bottom]
        if crop.width == buffer.width:
            return strips
        return [strip.crop(crop.x, crop.right) for strip in strips]

    def get_click_action(self, offset: Offset) -> str:
        """Return the action of the click target at the screen position `offset`, or ""."""
        return self._buffer.get_action_at(*offset - self.region.offset) if self._buffer else ""

    def on_click(self, event: events.Click) -> None:
        if action := self.get_click_action(event.screen_offset):
            event.stop()
            self.app.queue_action(self.screen, action)

    def _get_or_redraw_buffer(self) -> CellBuffer:
        cache_key = (self.region.size, self.palette, self.get_render_key())
        if self._buffer is None or cache_key != self._cache_key:
            self._buffer = CellBuffer(*self.region.size, self.palette.colours.background)
            self._cache_key, self._strips = cache_key, None
            self.draw(self._buffer)
        return self._buffer
