"""The recurring faults that errors are attributed to, with their texts."""

from enum import StrEnum
from typing import NamedTuple


class _HabitText(NamedTuple):
    label: str
    past_tense: str
    advice: str
    lesson_slug: str


class Habit(StrEnum):
    """The values are public JSON, and are stored with drills."""

    CORNER = "corner"
    ANCHOR_ROW = "anchor_row"
    MERGES = "merges"
    LOOKAHEAD = "lookahead"
    PAIRS = "pairs"

    @property
    def label(self) -> str:
        """The title that is shown to players."""
        return _HABIT_TEXTS[self].label

    @property
    def past_tense(self) -> str:
        """A verb phrase that follows "You"."""
        return _HABIT_TEXTS[self].past_tense

    @property
    def advice(self) -> str:
        """One sentence on what to do instead."""
        return _HABIT_TEXTS[self].advice

    @property
    def lesson_slug(self) -> str:
        """The slug of the lesson that teaches the corresponding idea."""
        return _HABIT_TEXTS[self].lesson_slug


_HABIT_TEXTS = {
    Habit.CORNER: _HabitText(
        "Giving up the corner",
        "gave up the corner",
        "Keep your biggest tile in one corner, and bring it back as soon as it leaves.",
        "corner",
    ),
    Habit.ANCHOR_ROW: _HabitText(
        "Disturbing the big row",
        "disturbed your row of big tiles",
        "Keep your row of big tiles full, and against its wall.",
        "big-row",
    ),
    Habit.MERGES: _HabitText(
        "Passing up merges",
        "passed up merges on a crowded board",
        "When the board is crowded, count the merges of each move before you choose.",
        "room",
    ),
    Habit.LOOKAHEAD: _HabitText(
        "Not looking ahead",
        "let the next tile decide the game",
        "Before you fill the last free cell, check that two equal tiles will touch.",
        "look-ahead",
    ),
    Habit.PAIRS: _HabitText(
        "Not lining up pairs",
        "failed to line up a pair",
        "Look for the move that brings two equal tiles side by side, ready to merge.",
        "together",
    ),
}
