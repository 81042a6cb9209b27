"""What is drawn over a board: arrows for moves, boxes around cells, and a cursor."""

from itertools import product
from typing import NamedTuple

from textual.geometry import Region

from daily2048.engine import Direction
from daily2048.ui.rendering.cell_buffer import CellBuffer
from daily2048.ui.rendering.glow import draw_tile_border, fill_lower_half_of_row
from daily2048.ui.rendering.grid import BoardGrid, get_tile_regions
from daily2048.ui.theme.cell_style import CellStyle
from daily2048.ui.theme.palette import Palette

BEST_ARROWS = dict(zip(Direction, "◀▶▲▼◆◆", strict=True))
PLAYED_ARROWS = dict(zip(Direction, "◁▷△▽◇◇", strict=True))

_HIGHLIGHT_BOX = "┏┓┗┛━┃"
_CURSOR_BOX = "╔╗╚╝═║"
# The character to draw where the corners of two vertically adjacent boxes overlap.
_BOX_JUNCTIONS = {"┗┏": "┣", "┏┗": "┣", "┛┓": "┫", "┓┛": "┫"}


class BoardOverlay(NamedTuple):
    best: tuple[Direction, ...] = ()
    """Solid arrows on an edge in the theme's `good` colour. Several moves may tie."""
    played: Direction | None = None
    """Hollow arrows on an edge in `played_colour`, or among the solid ones if it is in `best`."""
    cells: tuple[int, ...] = ()
    """The indices of board cells to highlight with a box."""
    cursor: int | None = None
    played_colour: str = "bad"
    """The name of a `ThemeColours` field."""


NO_OVERLAY = BoardOverlay()


def draw_overlay(
    buffer: CellBuffer, palette: Palette, grid: BoardGrid, overlay: BoardOverlay
) -> None:
    colours = palette.colours
    if overlay.played and overlay.played not in overlay.best:
        style = _make_edge_style(palette, getattr(colours, overlay.played_colour))
        _draw_arrows_along_edge(buffer, grid, overlay.played, PLAYED_ARROWS[overlay.played], style)
    for direction in overlay.best:
        arrows = BEST_ARROWS[direction] + PLAYED_ARROWS[direction] * (direction is overlay.played)
        _draw_arrows_along_edge(
            buffer, grid, direction, arrows, _make_edge_style(palette, colours.good)
        )
    for cell in overlay.cells:
        _draw_box_around_cell(
            buffer, grid, cell, _HIGHLIGHT_BOX, CellStyle(colours.accent, colours.board)
        )
    if overlay.cursor is not None:
        style = CellStyle(colours.text, colours.board)
        if grid.tile.is_compact and not palette.is_monochrome:
            # A compact grid has no rows for the top and bottom of a box.
            draw_tile_border(buffer, grid, get_tile_regions(grid)[overlay.cursor], colours.accent)
            style = CellStyle(colours.accent, colours.accent)
        _draw_box_around_cell(buffer, grid, overlay.cursor, _CURSOR_BOX, style)


def get_edge_regions(grid: BoardGrid, direction: Direction) -> list[Region]:
    """Return what tiles move toward in `direction`: a side of each layer, or a layer's caption."""
    layers = [grid.get_layer_region(layer) for layer in range(grid.size.layers)]
    if direction in (Direction.IN, Direction.OUT):
        x, y, width, _ = layers[0 if direction is Direction.IN else -1]
        return [Region(x, y - 1, width, 1)]
    return [_get_side_region(grid, layer, direction) for layer in layers]


def _get_side_region(grid: BoardGrid, layer: Region, direction: Direction) -> Region:
    """Corners are excluded, so that two sides never overlap."""
    thickness = grid.gutter_columns
    x, y, width, height = layer.shrink((grid.frame_rows, thickness, grid.frame_rows, thickness))
    return {
        Direction.LEFT: Region(layer.x, y, thickness, height),
        Direction.RIGHT: Region(x + width, y, thickness, height),
        Direction.UP: Region(x, layer.y, width, 1),
        Direction.DOWN: Region(x, layer.bottom - 1, width, 1),
    }[direction]


def _make_edge_style(palette: Palette, colour: str) -> CellStyle:
    """Without colour, a filled edge would merge with the tiles. Some bold fonts lack triangles."""
    if palette.is_monochrome:
        return palette.make_style()
    return palette.make_contrasting_style(colour)._replace(bold=False)


def _draw_arrows_along_edge(
    buffer: CellBuffer, grid: BoardGrid, direction: Direction, arrows: str, style: CellStyle
) -> None:
    """Fill the edge for `direction`, and cycle through the characters of `arrows` along it."""
    for edge in get_edge_regions(grid, direction):
        if direction in (Direction.IN, Direction.OUT):
            caption = f"{arrows[0]} {direction.name.lower()} {arrows[-1]}"
            buffer.fill(edge, style.background)
            buffer.write_centred(edge.x, edge.width, edge.y, caption, style)
            continue
        is_horizontal = direction in (Direction.LEFT, Direction.RIGHT)
        arrow_style = style
        if is_horizontal or not grid.tile.is_compact:
            buffer.fill(edge, style.background)
        elif grid.frame_rows and style.background != buffer.background:
            # The frame is part of a row: the top edge's own, or the one above the bottom edge.
            frame_y = edge.y - (direction is Direction.DOWN)
            fill_lower_half_of_row(buffer, edge.column_range, frame_y, style.background)
            arrow_style = CellStyle(style.background, buffer.background)
        for index, (x, y) in enumerate(_get_arrow_positions(grid, edge, is_horizontal)):
            buffer.write(x, y, arrows[index % len(arrows)] * grid.gutter_columns, arrow_style)


def _get_arrow_positions(
    grid: BoardGrid, edge: Region, is_horizontal: bool
) -> list[tuple[int, int]]:
    width, height, _ = grid.tile
    pitch_x, pitch_y = width + grid.gutter_columns, height + grid.gutter_rows
    if is_horizontal:
        return [(edge.x, y) for y in range(edge.y + (height - 1) // 2, edge.bottom, pitch_y)]
    if grid.frame_rows:
        first_x = edge.x + (width - grid.gutter_columns + 1) // 2
        return [(x, edge.y) for x in range(first_x, edge.right, pitch_x)]
    # Without a frame row, arrows go in the gutters so that they cover no number.
    return [(x, edge.y) for x in range(edge.x - 1, edge.right + 1, pitch_x)]


def _draw_box_around_cell(
    buffer: CellBuffer, grid: BoardGrid, cell: int, box_characters: str, style: CellStyle
) -> None:
    """Draw a box in the gutters around `cell`, or two brackets if there are no gutter rows."""
    *corners, horizontal, vertical = list(box_characters)
    tile = get_tile_regions(grid)[cell]
    box = tile.grow((grid.gutter_rows, 1, grid.gutter_rows, 1))
    left, top, right, bottom = box.x, box.y, box.right - 1, box.bottom - 1
    characters = dict.fromkeys(product((left, right), box.line_range), vertical)
    if grid.gutter_rows:
        characters |= dict.fromkeys(product(tile.column_range, (top, bottom)), horizontal)
    characters |= zip(
        ((left, top), (right, top), (left, bottom), (right, bottom)), corners, strict=True
    )
    for (x, y), character in characters.items():
        previous, _ = buffer.rows[y][x]
        buffer.rows[y][x] = _BOX_JUNCTIONS.get(previous + character, character), style
