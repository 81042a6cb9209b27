"""The colours and attributes of one character cell."""

from typing import NamedTuple


class CellStyle(NamedTuple):
    foreground: str
    """A Rich colour name, or "" for a blank cell, whose foreground is irrelevant."""
    background: str
    bold: bool = False
    underline: bool = False
