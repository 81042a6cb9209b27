"""Rendering a board, at rest and during the animation of a move."""

from functools import lru_cache

from textual.geometry import Region

from daily2048.engine import Board, Direction, Turn
from daily2048.ui.rendering.cell_buffer import CellBuffer, make_half_block_cell
from daily2048.ui.rendering.glow import MIN_GLOWING_TILE, draw_glow, draw_tile_border
from daily2048.ui.rendering.grid import BoardGrid, find_largest_grid, get_tile_regions
from daily2048.ui.rendering.overlay import NO_OVERLAY, BoardOverlay, draw_overlay, get_edge_regions
from daily2048.ui.rendering.tiles import render_tile
from daily2048.ui.theme.palette import Palette

# Durations at the normal animation speed.
SLIDE_SECONDS = 0.1
POP_SECONDS = 0.08
FADE_SECONDS = 0.12
MOVE_SECONDS = SLIDE_SECONDS + FADE_SECONDS
BUMP_SECONDS = 0.25

# Each step of a fade is another tile to cache and to send to the terminal.
_FADE_STEP_COUNT = 5
_MIN_TILE_HEIGHT_FOR_GLOW = 3

type _PositionedTile = tuple[Region, int]


def render_board(
    palette: Palette, grid: BoardGrid, board: Board, overlay: BoardOverlay = NO_OVERLAY
) -> CellBuffer:
    buffer = _render_tiles(palette, grid, _list_tile_regions_and_values(grid, board))
    draw_overlay(buffer, palette, grid, overlay)
    return buffer


def draw_board_preview(
    buffer: CellBuffer,
    palette: Palette,
    region: Region,
    board: Board,
    overlay: BoardOverlay = NO_OVERLAY,
) -> None:
    """Draw `board` as large as fits, centred in `region`. Draw nothing if it cannot fit."""
    if grid := find_largest_grid(board.size, *region.size, is_preview=True):
        x = region.x + (region.width - grid.width) // 2
        y = region.y + (region.height - grid.height) // 2
        buffer.blit(x, y, render_board(palette, grid, board, overlay).rows)


def render_move(palette: Palette, grid: BoardGrid, turn: Turn, seconds: float) -> CellBuffer:
    """Return the frame at `seconds`: tiles slide, then merges pop while the spawn fades in."""
    if seconds < SLIDE_SECONDS:
        return _render_slide(palette, grid, turn, seconds / SLIDE_SECONDS)
    seconds -= SLIDE_SECONDS
    board, regions = turn.after.board, get_tile_regions(grid)
    buffer = render_board(palette, grid, board)
    cell, value = turn.spawn
    spawn = render_tile(palette, grid.tile, value, _quantize_fade(seconds / FADE_SECONDS))
    buffer.blit(*regions[cell].offset, spawn)
    for cell in turn.merges if seconds < POP_SECONDS else ():
        draw_tile_border(buffer, grid, regions[cell], palette.get_tile_colour(board.cells[cell]))
    return buffer


def draw_blocked_move_highlight(
    buffer: CellBuffer, palette: Palette, grid: BoardGrid, direction: Direction, seconds: float
) -> None:
    """Highlight the edge of a blocked move in `direction`, faded by `seconds` since the key."""
    fraction = _quantize_fade(seconds / BUMP_SECONDS)
    for edge in get_edge_regions(grid, direction):
        for y in edge.line_range:
            row = buffer.rows[y]
            for x in edge.column_range:
                character, style = row[x]
                background = palette.blend(palette.colours.accent, style.background, fraction)
                row[x] = character, style._replace(background=background)


def _render_slide(palette: Palette, grid: BoardGrid, turn: Turn, progress: float) -> CellBuffer:
    regions = get_tile_regions(grid)
    eased = 1 - (1 - progress) ** 1.5
    tiles = []
    # Stationary tiles come first, so that the tiles merging into them are drawn on top.
    for source, target, value in sorted(turn.slides, key=lambda s: s.source != s.target):
        start, end = regions[source], regions[target]
        x = round(start.x + (end.x - start.x) * eased)
        y = round(start.y + (end.y - start.y) * eased)
        tiles.append((Region(x, y, start.width, start.height), value))
    return _render_tiles(palette, grid, tiles)


def _list_tile_regions_and_values(grid: BoardGrid, board: Board) -> list[_PositionedTile]:
    return [tile for tile in zip(get_tile_regions(grid), board.cells, strict=True) if tile[1]]


def _render_tiles(palette: Palette, grid: BoardGrid, tiles: list[_PositionedTile]) -> CellBuffer:
    """Halos go under the tiles, except for compact tiles, which include their lower gutter."""
    has_glow = palette.theme.glow and grid.tile.height >= _MIN_TILE_HEIGHT_FOR_GLOW
    glowing = tuple(tile for tile in tiles if tile[1] >= MIN_GLOWING_TILE) if has_glow else ()
    under, over = ((), glowing) if grid.tile.is_compact else (glowing, ())
    buffer = _render_empty_board_with_glows(palette, grid, under).copy()
    for (x, y, _, _), value in tiles:
        buffer.blit(x, y, render_tile(palette, grid.tile, value))
    for region, value in over:
        draw_glow(buffer, palette, grid, region, value)
    return buffer


@lru_cache(maxsize=8)
def _render_empty_board_with_glows(
    palette: Palette, grid: BoardGrid, glowing_tiles: tuple[_PositionedTile, ...]
) -> CellBuffer:
    """Large tiles seldom move, so most frames reuse their halos."""
    buffer = _render_empty_board(palette, grid).copy()
    for region, value in glowing_tiles:
        draw_glow(buffer, palette, grid, region, value)
    return buffer


def _quantize_fade(fraction: float) -> float:
    return min(1, (int(fraction * _FADE_STEP_COUNT) + 1) / _FADE_STEP_COUNT)


@lru_cache(maxsize=4)
def _render_empty_board(palette: Palette, grid: BoardGrid) -> CellBuffer:
    colours, layer_count = palette.colours, grid.size.layers
    buffer = CellBuffer(grid.width, grid.height, colours.background)
    for layer in range(layer_count):
        region = grid.get_layer_region(layer)
        buffer.fill(region, colours.board)
        if grid.tile.is_compact and grid.frame_rows:
            # The frame is as thin as the gutters, and the last gutter is its bottom edge.
            top_edge = make_half_block_cell(colours.background, colours.board)
            buffer.blit(*region.offset, [[top_edge] * region.width])
            buffer.fill(Region(region.x, region.bottom - 1, region.width, 1), colours.background)
        if grid.size.is_3d:
            suffix = {0: " · in", layer_count - 1: " · out"}.get(layer, "")
            style = palette.make_style(colours.muted)
            buffer.write_centred(
                region.x, region.width, region.y - 1, f"{layer + 1}{suffix}", style
            )
    for region in get_tile_regions(grid):
        buffer.blit(region.x, region.y, render_tile(palette, grid.tile, 0))
    return buffer
