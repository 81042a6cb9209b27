"""Rendering tiles, numerals, halos and the frames of a move."""

from itertools import pairwise, product

import pytest
from support.rendering import convert_rows_to_text, make_palette
from textual.geometry import Region

from daily2048.config.settings import THEMES
from daily2048.engine import CLASSIC, Board, Direction, Position, Turn, parse_board
from daily2048.ui.rendering.board import (
    MOVE_SECONDS,
    SLIDE_SECONDS,
    draw_board_preview,
    render_board,
    render_move,
)
from daily2048.ui.rendering.cell_buffer import CellBuffer
from daily2048.ui.rendering.grid import TileShape, find_largest_grid, get_tile_regions
from daily2048.ui.rendering.tiles import render_tile
from daily2048.ui.theme.colours import DEFAULT_BACKGROUND, DEFAULT_FOREGROUND, compute_luminance
from daily2048.ui.theme.palette import ColourDepth

VALUES = [2**power for power in range(1, 18)]
GRID = find_largest_grid(CLASSIC, 46, 22)


def render_single_tile(palette, grid, value):
    """Render a board whose only tile is in cell 5."""
    return render_board(palette, grid, Board.create_empty(CLASSIC).with_tile(5, value)).rows


def make_turn(board_text, direction):
    before = Position("s", parse_board(board_text))
    return Turn(before, direction, before.push(direction))


def count_seams(rows):
    """Count the positions where a stroke of one colour continues into the top of a block glyph.

    xterm leaves the top pixel row of each cell in the background colour.
    """
    seam_count = 0
    for upper_row, row in pairwise(rows):
        for (above, above_style), (glyph, style) in zip(upper_row, row, strict=True):
            halves_above = [
                above_style.foreground if above in glyphs else above_style.background
                for glyphs in ("▖▌▞▛▄▙▟█", "▗▚▐▜▄▙▟█")
            ]
            top_halves = (glyph in "▘▀▌▛▚▜▙█", glyph in "▝▀▞▛▐▜▟█")
            seam_count += (True, style.foreground) in zip(top_halves, halves_above, strict=True)
    return seam_count


def test_without_colour_tiles_are_reversed_and_empty_cells_are_not():
    palette, shape = make_palette(depth=ColourDepth.NONE), TileShape(7, 3)
    for value, expected in ((8, DEFAULT_FOREGROUND), (0, DEFAULT_BACKGROUND)):
        rows = render_tile(palette, shape, value)
        assert {style.background for row in rows for _, style in row} == {expected}


@pytest.mark.parametrize("theme", THEMES)
def test_the_glow_starts_at_128_and_grows(theme):
    palette, tile = make_palette(theme), get_tile_regions(GRID)[5]
    halos = [render_single_tile(palette, GRID, value)[tile.y][tile.right] for value in VALUES]
    luminances = [compute_luminance(style.background) for _, style in halos]
    assert set(luminances[:6]) == {compute_luminance(palette.colours.board)}
    assert luminances == sorted(luminances)
    assert len(set(luminances[5:11])) == 6


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("depth", [ColourDepth.TRUECOLOR, ColourDepth.EIGHT_BIT])
@pytest.mark.parametrize("area", [(41, 18), (46, 22), (90, 41)])
def test_the_glow_is_one_colour_around_its_tile_and_nowhere_else(theme, depth, area):
    palette, grid = make_palette(theme, depth=depth), find_largest_grid(CLASSIC, *area)
    tile = get_tile_regions(grid)[5]
    with_glow, without_glow = (render_single_tile(palette, grid, value) for value in (2048, 64))
    for x, y in product(range(grid.width), range(grid.height)):
        if not tile.grow((1, 1, 1, 1)).contains(x, y):
            assert with_glow[y][x] == without_glow[y][x]
    halo = with_glow[tile.y][tile.right][1].background
    assert halo not in (palette.colours.board, palette.colours.empty, palette.get_tile_colour(2048))
    assert {
        style.foreground for _, style in with_glow[tile.y - 1][tile.x - 1 : tile.right + 1]
    } == {halo}


def test_the_glow_slides_with_its_tile():
    palette, turn = make_palette(), make_turn("0,0,0,512/0,0,0,0/0,0,0,0/0,0,0,0", Direction.LEFT)
    halo = render_board(palette, GRID, turn.before.board).rows[1][-2][1].background
    backgrounds = [style.background for _, style in render_move(palette, GRID, turn, 0.05).rows[1]]
    left = backgrounds.index(palette.get_tile_colour(512))
    halo_columns = [x for x, colour in enumerate(backgrounds) if colour == halo]
    assert halo_columns == [left - 1, left + GRID.tile.width]


@pytest.mark.parametrize(
    ("height", "values"),
    [(4, [*VALUES[:7], 512]), (6, VALUES[:9]), *((height, VALUES[:13]) for height in range(8, 13))],
)
def test_numerals_have_no_seams_where_the_tile_is_wide_enough(height, values):
    palette, shape = make_palette(), TileShape(2 * height + 1, height)
    assert {v: count_seams(render_tile(palette, shape, v)) for v in values} == dict.fromkeys(
        values, 0
    )


@pytest.mark.parametrize("area", [(46, 22), (80, 38), (150, 58)])
def test_no_block_glyph_joins_one_part_of_a_gutter_to_another(area):
    grid = find_largest_grid(CLASSIC, *area)
    board = parse_board("128,512,512,16/2,4,8,16/512,128,128,64/0,0,2,2")
    assert count_seams(render_board(make_palette(), grid, board).rows) == 0


def test_tiles_slide_then_pop_and_the_spawn_fades_in():
    palette, turn = make_palette(), make_turn("8,0,0,8/0,0,0,0/0,0,0,0/0,0,0,0", Direction.LEFT)
    frames = [render_move(palette, GRID, turn, index / 60).rows for index in range(1, 14)]
    right_edges = [
        max(
            x
            for x, (_, style) in enumerate(rows[1])
            if style.background == palette.get_tile_colour(8)
        )
        for rows in frames[:5]
    ]
    assert right_edges == sorted(set(right_edges), reverse=True)
    popped = render_move(palette, GRID, turn, SLIDE_SECONDS).rows
    assert popped[2][1][1].background == palette.get_tile_colour(16)
    x, y = get_tile_regions(GRID)[turn.spawn.cell].offset
    assert len({rows[y][x] for rows in frames[6:]}) >= 5
    final_rows = render_board(palette, GRID, turn.after.board).rows
    assert render_move(palette, GRID, turn, MOVE_SECONDS).rows == final_rows


@pytest.mark.parametrize(("width", "expected"), [(21, ["2048", "2"]), (17, ["2k", "2"]), (16, [])])
def test_a_preview_abbreviates_numbers_to_fit_its_region(width, expected):
    palette, buffer = make_palette(), CellBuffer(30, 10, "#000000")
    board = parse_board("2048,0,0,0/0,0,0,0/0,0,0,0/0,0,0,2")
    draw_board_preview(buffer, palette, Region(2, 1, width, 8), board)
    assert convert_rows_to_text(buffer.rows).replace("▄", " ").split() == expected
