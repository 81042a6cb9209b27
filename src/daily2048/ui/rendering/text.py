"""Word wrapping."""

from functools import lru_cache

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text


@lru_cache(maxsize=256)
def wrap_text(text: str, width: int) -> list[str]:
    """Split `text` into lines of at most `width` cells. Empty text has no lines."""
    if "\n" not in text and cell_len(text) <= width:
        return [text] if text else []
    return [line.plain.rstrip() for line in Text(text).wrap(Console(), max(2, width))]
