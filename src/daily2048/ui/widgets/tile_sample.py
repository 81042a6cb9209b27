"""A row of tiles that previews the theme and the tile set."""

from daily2048.ui.rendering.cell_buffer import CellBuffer
from daily2048.ui.rendering.grid import TileShape
from daily2048.ui.rendering.tiles import render_tile
from daily2048.ui.widgets.canvas import Canvas

_SAMPLE_VALUES = (2, 8, 64, 512, 2048)
_TILE_SHAPE = TileShape(9, 4)


class TileSample(Canvas):
    def get_render_key(self) -> object:
        return None

    def draw(self, buffer: CellBuffer) -> None:
        pitch = _TILE_SHAPE.width + 1
        values = _SAMPLE_VALUES[: (buffer.width + 1) // pitch]
        left = (buffer.width + 1 - len(values) * pitch) // 2
        for index, value in enumerate(values):
            buffer.blit(left + index * pitch, 1, render_tile(self.palette, _TILE_SHAPE, value))
