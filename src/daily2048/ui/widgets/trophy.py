"""A game's highest tile, with confetti for a win or a new best score."""

import math
from random import Random
from time import monotonic

from daily2048.ui.rendering.cell_buffer import CellBuffer
from daily2048.ui.rendering.grid import TileShape
from daily2048.ui.rendering.tiles import render_tile
from daily2048.ui.widgets.canvas import Canvas
from daily2048.ui.widgets.grid_widget import FRAME_SECONDS

_TILE_WIDTH = 17
_CONFETTI_SECONDS = 1.4
_CONFETTI_COUNT = 60
_CONFETTI_COLOUR_TILES = (8, 32, 64, 512, 2048, 8192, 16384, 32768)


class Trophy(Canvas):
    def __init__(self, tile_value: int, starts_with_confetti: bool) -> None:
        super().__init__()
        self._tile_value = tile_value
        self._starts_with_confetti = starts_with_confetti
        self._has_confetti = False
        self._progress = 1.0

    def on_mount(self) -> None:
        if self._starts_with_confetti:
            self.start_confetti_once()

    def start_confetti_once(self) -> None:
        """Scatter the confetti, once. Without animation it appears at its final positions."""
        if self._has_confetti:
            return
        self._has_confetti = True
        if self.app.is_animation_enabled:
            self._start_time, self._progress = monotonic(), 0
            self._frame_timer = self.set_interval(FRAME_SECONDS, self._advance_confetti_animation)
        else:
            self.repaint_if_changed()

    def get_render_key(self) -> object:
        return self._has_confetti, self._progress

    def draw(self, buffer: CellBuffer) -> None:
        if self._has_confetti:
            self._draw_confetti(buffer)
        tile = render_tile(
            self.palette, TileShape(_TILE_WIDTH, buffer.height - 1), self._tile_value
        )
        buffer.blit((buffer.width - _TILE_WIDTH) // 2, 0, tile)

    def _advance_confetti_animation(self) -> None:
        self._progress = min(1, (monotonic() - self._start_time) / _CONFETTI_SECONDS)
        self.repaint_if_changed()
        if self._progress == 1:
            self._frame_timer.stop()

    def _draw_confetti(self, buffer: CellBuffer) -> None:
        random = Random(self._tile_value)
        eased = 1 - (1 - self._progress) ** 3
        for _ in range(_CONFETTI_COUNT):
            angle, radius = random.uniform(0, math.tau), random.uniform(0.45, 1.1) * eased
            x = buffer.width / 2 * (1 + radius * math.cos(angle))
            y = buffer.height / 2 * (1 + radius * math.sin(angle))
            colour = self.palette.get_tile_colour(random.choice(_CONFETTI_COLOUR_TILES))
            buffer.write(int(x), int(y), random.choice("▘▝▖▗*•"), self.palette.make_style(colour))
