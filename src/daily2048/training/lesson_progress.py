"""The lessons that the player has passed, stored as one slug per line in lessons.txt."""

import re
from contextlib import suppress
from typing import NamedTuple

from daily2048.errors import Daily2048Error
from daily2048.storage.record_store import RecordFormat, RecordStore
lazy from daily2048.coach.lessons import LESSONS, Lesson

LESSON_STORE = RecordStore[str](
    RecordFormat(
        kind="lessons",
        version=1,
        legends=("# lessons passed",),
        parse_record=lambda line: line if re.fullmatch("[a-z0-9-]+", line) else None,
        format_record=str,
        get_key=str,
        merge_records=max,
    )
)


class LessonProgress(NamedTuple):
    passed_count: int
    total: int
    next_lesson: Lesson | None
    """The first lesson that has not been passed."""


def load_passed_lessons() -> set[str]:
    """Return the slugs of the passed lessons, or an empty set if the file is unreadable."""
    try:
        return set(LESSON_STORE.load().records)
    except Daily2048Error:
        return set()


def mark_lesson_passed(slug: str) -> None:
    """Record the lesson `slug` as passed. A failure to save does not interrupt the lesson."""
    with suppress(Daily2048Error):
        LESSON_STORE.merge([slug])


def get_lesson_progress() -> LessonProgress:
    passed_slugs = load_passed_lessons()
    remaining = [lesson for lesson in LESSONS if lesson.slug not in passed_slugs]
    return LessonProgress(len(LESSONS) - len(remaining), len(LESSONS), next(iter(remaining), None))
