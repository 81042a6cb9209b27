"""Arrows, boxes and the cursor on a board, and finding the cell under the mouse."""

import pytest
from support.app_driver import run_app
from support.rendering import convert_rows_to_text, make_palette
from textual.geometry import Offset

from daily2048.engine import CLASSIC, Board, Direction, parse_size
from daily2048.ui.rendering.board import render_board
from daily2048.ui.rendering.grid import find_largest_grid, get_tile_regions
from daily2048.ui.rendering.overlay import BEST_ARROWS, PLAYED_ARROWS, BoardOverlay
from daily2048.ui.theme.palette import ColourDepth
from daily2048.ui.widgets.grid_widget import GridWidget

AREAS = [(30, 8), (40, 12), (41, 16), (46, 19), (46, 22), (80, 22), (80, 38)]
SIZES = ["4x4", "2x2", "2x8", "8x8", "3x3x3"]
CANDIDATE_GRIDS = (find_largest_grid(parse_size(size), *area) for size in SIZES for area in AREAS)
GRIDS = list(dict.fromkeys(filter(None, CANDIDATE_GRIDS)))
NO_COLOUR = make_palette(depth=ColourDepth.NONE)


def render_text(grid, **overlay):
    board = Board(grid.size, (1024,) * grid.size.cell_count)
    return convert_rows_to_text(render_board(NO_COLOUR, grid, board, BoardOverlay(**overlay)).rows)


def find_positions(characters, text):
    lines = enumerate(text.split("\n"))
    return [(x, y) for y, line in lines for x, found in enumerate(line) if found in characters]


@pytest.mark.parametrize("grid", GRIDS)
def test_any_played_move_shows_beside_any_best_move_without_colour(grid):
    directions, number_count = grid.size.directions, render_text(grid).count("1024")
    for played in directions:
        for best in (directions, *((direction,) for direction in directions)):
            text = render_text(grid, best=best, played=played)
            expected = {PLAYED_ARROWS[played], *(BEST_ARROWS[direction] for direction in best)}
            assert set(text) & {*BEST_ARROWS.values(), *PLAYED_ARROWS.values()} == expected
            assert text.count("1024") == number_count


def test_arrows_stand_on_the_side_that_tiles_move_toward():
    grid = find_largest_grid(CLASSIC, 46, 22)
    text = render_text(grid, best=(Direction.LEFT, Direction.UP), played=Direction.DOWN)
    assert {x for x, _ in find_positions("◀", text)} == {0, 1}
    assert {y for _, y in find_positions("▲", text)} == {0}
    assert {y for _, y in find_positions("▽", text)} == {grid.height - 1}


@pytest.mark.parametrize("grid", GRIDS)
def test_the_cursor_and_a_highlight_enclose_their_cell_and_no_other(grid):
    for cell in (0, grid.size.cell_count - 1):
        for corners, overlay in (("╔╝", {"cursor": cell}), ("┏┛", {"cells": (cell,)})):
            (left, top), (right, bottom) = find_positions(corners, render_text(grid, **overlay))
            inside = {
                grid.get_cell_at(x, y) for x in range(left, right) for y in range(top, bottom)
            }
            assert inside == {cell, None}


@pytest.mark.parametrize("window", [(40, 15), (80, 24)])
async def test_the_cell_under_the_mouse(window):
    async with run_app(size=window) as driver:
        widget = driver.app.screen.query_one(GridWidget)
        for cell, tile in enumerate(get_tile_regions(find_largest_grid(CLASSIC, *widget.size))):
            corner = widget.region.offset + tile.offset
            assert widget.get_cell_at(corner) == cell
            assert widget.get_cell_at(corner - Offset(1, 0)) is None
        assert widget.get_cell_at(Offset(0, 0)) is None


@pytest.mark.parametrize("colour_name", ["good", "warning", "bad"])
def test_the_played_edge_has_the_given_colour(colour_name):
    palette, grid = make_palette(), find_largest_grid(CLASSIC, 46, 22)
    overlay = BoardOverlay(played=Direction.UP, played_colour=colour_name)
    _, style = render_board(palette, grid, Board.create_empty(CLASSIC), overlay).rows[0][5]
    assert style.background == getattr(palette.colours, colour_name)


def test_the_cursor_on_a_compact_grid_is_an_accent_border_on_all_four_sides():
    palette, grid = make_palette(), find_largest_grid(CLASSIC, 41, 18)
    rows = render_board(palette, grid, Board.create_empty(CLASSIC), BoardOverlay(cursor=5)).rows
    tile = get_tile_regions(grid)[5]
    sides = {rows[tile.y][x][1].background for x in (tile.x - 1, tile.right)}
    edges = {rows[y][tile.x][1].foreground for y in (tile.y - 1, tile.bottom - 1)}
    assert sides == edges == {palette.colours.accent}
