"""Tables and progress bars, drawn by Rich."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment, Segments
from rich.table import Table
lazy from rich.progress import Progress, TextColumn, TimeElapsedColumn

from daily2048.text import sanitize_text

type Cell = str | int | None
type ProgressCallback = Callable[[float, str], None]
"""Takes the completed fraction, from 0 to 1, and a note to show beside the bar."""

_UNLIMITED_WIDTH = 10_000  # A narrow terminal wraps a row; it must never shorten an id or a score.


def print_table(
    titles: Sequence[str], rows: Sequence[Sequence[Cell]], empty_message: str = ""
) -> None:
    """Print one line for each row, or `empty_message`.

    Numbers are right-aligned, with thousands separators except in the column titled "Tile".
    """
    if not rows:
        print(empty_message)
        return
    table, columns = Table(box=None, pad_edge=False), []
    for title, cells in zip(titles, zip(*rows, strict=True), strict=True):
        texts = [_format_cell(cell, is_tile=title == "Tile") for cell in cells]
        width, is_numeric = max(map(cell_len, [title, *texts])), not isinstance(cells[0], str)
        table.add_column(title, justify="right" if is_numeric else "left", width=width)
        segments = [Segment(text.rjust(width) if is_numeric else text) for text in texts]
        columns.append(Segments(segments, new_lines=True))
    # One row of ready-made columns skips Rich's layout of each cell, which takes 0.4 ms a row.
    table.add_row(*columns)
    console = Console(width=_UNLIMITED_WIDTH)
    with console.capture() as capture:
        console.print(table)
    print("\n".join(line.rstrip() for line in capture.get().splitlines()))


def _format_cell(cell: Cell, is_tile: bool) -> str:
    if isinstance(cell, int):
        return str(cell) if is_tile else f"{cell:,}"
    return "-" if cell is None else sanitize_text(cell)


@contextmanager
def show_progress_bar_if_terminal(title: str) -> Iterator[ProgressCallback]:
    """Show a progress bar on standard error, if that is a terminal, until the block ends."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda fraction, note: None
        return
    with Progress(
        *Progress.get_default_columns()[:3],
        TimeElapsedColumn(),
        TextColumn("{task.fields[note]}", markup=False),
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=4,
        # Output for the same terminal goes above the bar; output for a pipe must stay in the pipe.
        redirect_stdout=sys.stdout.isatty(),
    ) as progress:
        task = progress.add_task(title, total=1, note="")
        yield lambda fraction, note: progress.update(task, completed=fraction, note=note)
