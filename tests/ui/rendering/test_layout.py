"""The layout of board screens, and of the sidebar's buttons."""

from itertools import combinations, product

import pytest
from support.rendering import convert_rows_to_text, make_palette
from textual.geometry import Size as WindowSize

from daily2048.engine import CLASSIC, parse_size
from daily2048.ui.input.controls import Control
from daily2048.ui.rendering.buttons import compute_min_button_row_width, draw_button_row
from daily2048.ui.rendering.cell_buffer import CellBuffer
from daily2048.ui.rendering.grid import find_largest_grid
from daily2048.ui.rendering.layout import LayoutConstraints, compute_layout, compute_min_window_size
from daily2048.ui.rendering.numerals import render_large_text
from daily2048.ui.rendering.tiles import render_tile

WINDOWS = [
    WindowSize(*size) for size in product((*range(40, 125), 200, 400), (*range(15, 45), 60, 100))
]


def test_at_80x24_every_number_is_large_and_has_a_distinct_shape():
    regions = compute_layout(WindowSize(80, 24), LayoutConstraints(CLASSIC, 1))
    shape, palette = find_largest_grid(CLASSIC, *regions.board.size).tile, make_palette()
    tiles = [render_tile(palette, shape, 2**power)[:3] for power in range(1, 18)]
    assert all(len(set(row)) > 1 for tile in tiles for row in tile)
    assert len(set(map(convert_rows_to_text, tiles))) == len(tiles)
    assert regions.is_wide
    assert regions.sidebar.size == (30, 21)


def test_131072_fits_in_every_window_from_40x15():
    palette = make_palette()
    for window in WINDOWS:
        layout = compute_layout(
            window, LayoutConstraints(CLASSIC, 1 + (window.width < 76), 0, False)
        )
        regions = [region for region in layout if region]
        assert layout.footer or window.height < 17 or window.width < 76
        assert all(map(window.region.contains_region, regions))
        assert not any(first.overlaps(second) for first, second in combinations(regions, 2))
        shape = find_largest_grid(CLASSIC, *layout.board.size).tile
        is_large = render_large_text("131072", shape.width, shape.height, palette.make_style())
        assert is_large or "131072" in convert_rows_to_text(render_tile(palette, shape, 131072))


@pytest.mark.parametrize(("message_rows", "timeline_rows"), [(1, 0), (2, 0), (2, 2)])
def test_the_board_and_the_logo_never_touch_the_top_edge(message_rows, timeline_rows):
    for window in WINDOWS:
        layout = compute_layout(window, LayoutConstraints(CLASSIC, message_rows, timeline_rows))
        assert layout.board.y > 0, window
        assert layout.sidebar.y > 0 or layout.sidebar.height < 30, window


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (140, 44)])
def test_a_second_message_row_neither_moves_nor_shrinks_the_daily_board(size):
    boards = {
        compute_layout(WindowSize(*size), LayoutConstraints(CLASSIC, message_rows, 0, False)).board
        for message_rows in (1, 2)
    }
    assert len(boards) == 1


@pytest.mark.parametrize("size", ["8x8", "2x8", "8x2", "3x3x3", "4x4x4"])
def test_the_minimum_window_size_fits_the_board(size):
    constraints = LayoutConstraints(parse_size(size), 1)
    assert compute_layout(compute_min_window_size(WindowSize(40, 15), constraints), constraints)


@pytest.mark.parametrize("labels", ["Undo Redo Hint Auto", "Share Records Menu", "← ↑ ↓ →", "Back"])
@pytest.mark.parametrize("is_tall", [False, True])
def test_button_labels_are_exactly_centred(labels, is_tall):
    controls = [Control(label, label) for label in labels.split()]
    for width in range(compute_min_button_row_width(controls), 40):
        buffer = CellBuffer(width, 3, "#000000")
        draw_button_row(buffer, make_palette(), 0, 0, width, controls, is_tall)
        line = convert_rows_to_text(buffer.rows).splitlines()[is_tall]
        for columns, _, label in buffer.click_targets:
            assert columns.stop <= width
            before, _, after = line[columns.start : columns.stop].partition(label)
            assert len(before) == len(after) > 0
