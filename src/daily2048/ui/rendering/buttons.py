"""Drawing cards and buttons."""

from collections.abc import Sequence
from functools import lru_cache

from rich.cells import cell_len

from daily2048.ui.input.controls import Control
from daily2048.ui.rendering.cell_buffer import CellBuffer, Row, convert_text_to_cells
from daily2048.ui.theme.palette import Palette


def draw_card(
    buffer: CellBuffer, palette: Palette, x: int, y: int, width: int, label: str, value: str
) -> None:
    """Draw an outlined card, four rows high, with `label` above `value`."""
    buffer.blit(x, y, _render_outline(palette, width, 4))
    buffer.write(x + 2, y + 1, label.upper(), palette.make_style(palette.colours.muted))
    buffer.write(x + 2, y + 2, value, palette.make_style(bold=True))


def draw_button(
    buffer: CellBuffer,
    palette: Palette,
    x: int,
    y: int,
    width: int,
    control: Control,
    tall: bool = False,
) -> None:
    """Draw a clickable button: one filled row, or three outlined rows if `tall`."""
    colours = palette.colours
    style = palette.make_style(
        colours.text if control.enabled else colours.muted,
        colours.background if tall else colours.panel,
        control.enabled,
    )
    if tall:
        buffer.blit(x, y, _render_outline(palette, width, 3))
    else:
        buffer.write(
            x, y, f"[{' ' * (width - 2)}]" if palette.is_monochrome else " " * width, style
        )
    buffer.write_centred(x, width, y + tall, control.label, style)
    buffer.add_click_target(x, y, width, 3 if tall else 1, control.action)


def compute_min_button_row_width(controls: Sequence[Control]) -> int:
    """Return the least width in which `controls` fit side by side."""
    return sum(cell_len(control.label) + 3 for control in controls) - 1


def draw_button_row(
    buffer: CellBuffer,
    palette: Palette,
    x: int,
    y: int,
    width: int,
    controls: Sequence[Control],
    tall: bool = False,
) -> None:
    """Draw `controls` across `width` columns, with each label exactly centred.

    Buttons grow by one column on each side: first all of them, then the narrowest together, for as
    long as they fit. The remaining columns widen the gaps.
    """
    widths = [cell_len(control.label) + 2 for control in controls]
    free_columns = width - compute_min_button_row_width(controls)
    if free_columns >= 2 * len(controls):
        widths = [button_width + 2 for button_width in widths]
        free_columns -= 2 * len(controls)
    while widths and (growth := 2 * widths.count(narrowest := min(widths))) <= free_columns:
        widths = [button_width + 2 * (button_width == narrowest) for button_width in widths]
        free_columns -= growth
    gap_count = max(1, len(controls) - 1)
    for index, (control, button_width) in enumerate(zip(controls, widths, strict=True)):
        # Both halves of the row round toward its ends, so that the gaps are symmetrical.
        offset = free_columns * index // gap_count
        offset += 2 * index > gap_count and free_columns * index % gap_count > 0
        draw_button(buffer, palette, x + offset, y, button_width, control, tall)
        x += button_width + 1


@lru_cache(maxsize=16)
def _render_outline(palette: Palette, width: int, height: int) -> list[Row]:
    inner = width - 2
    lines = [f"╭{'─' * inner}╮", *[f"│{' ' * inner}│"] * (height - 2), f"╰{'─' * inner}╯"]
    style = palette.make_style(palette.outline)
    return [convert_text_to_cells(line, style) for line in lines]
