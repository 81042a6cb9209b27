"""The output of a frame diff, interpreted by a terminal emulator."""

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual.geometry import Offset

from daily2048.ui.rendering import frame_diff
from daily2048.ui.rendering.cell_buffer import CellBuffer
from daily2048.ui.theme.cell_style import CellStyle

WIDTH, HEIGHT = 12, 2
COLOURS = st.sampled_from(["#102030", "#405060"])
STYLES = st.builds(CellStyle, COLOURS, COLOURS, st.booleans(), st.booleans())
TEXTS = st.text(" a▄─緑茶", max_size=4)
WRITES = st.lists(st.tuples(st.integers(-1, WIDTH), st.integers(0, HEIGHT - 1), TEXTS, STYLES))


def draw_writes(writes, background="#102030"):
    buffer = CellBuffer(WIDTH, HEIGHT, background)
    for write in writes:
        buffer.write(*write)
    return buffer


def format_diff(old, new):
    frames = [""]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(frame_diff, "can_write_frame", lambda screen: True)
        patch.setattr(frame_diff, "write_frame", lambda screen, output: frames.append(output))
        diff = frame_diff.FrameDiff(None)
        diff.add_changed_cells(old, new, Offset(0, 0))
        diff.write_to_terminal()
    return frames[-1]


def emulate_output(output):
    """Return each cell's visible attributes. A space's foreground and weight are invisible."""
    screen = pyte.Screen(WIDTH, HEIGHT)
    pyte.Stream(screen).feed(output)
    cells = (screen.buffer[y][x] for y in range(HEIGHT) for x in range(WIDTH))
    return [cell if cell.data != " " else (cell.bg, cell.underscore) for cell in cells]


@given(WRITES, WRITES)
def test_a_diff_gives_the_same_screen_as_a_full_write(old_writes, new_writes):
    blank, old, new = draw_writes([], "#000000"), draw_writes(old_writes), draw_writes(new_writes)
    expected = emulate_output(format_diff(blank, new))
    assert emulate_output(format_diff(blank, old) + format_diff(old, new)) == expected


@pytest.mark.parametrize(("character", "expected_columns"), [("▄", [4, 5, 6]), ("a", [5])])
def test_erasing_a_block_glyph_also_rewrites_the_cells_that_it_overhung(
    character, expected_columns
):
    old = draw_writes([(5, 0, character, CellStyle("#405060", "#102030"))])
    cells = emulate_output(format_diff(old, draw_writes([])))
    assert [x for x, cell in enumerate(cells) if cell[0] == "102030"] == expected_columns
