"""The events of a game. An event is one character: a `Direction` or one of the constants below.

An event text is a sequence of events, each optionally preceded by its time in milliseconds.
"""

import re
from collections.abc import Iterable
from itertools import islice

UNDO, REDO, ASSISTED, FINISH = "<", ">", "*", "!"

TIMED_EVENT_PATTERN = re.compile("([0-9]{0,10})([^0-9])")

_DELETE_DIGITS = str.maketrans("", "", "0123456789")


def format_timed_event(event: str, milliseconds: int | None) -> str:
    """Prefix `event` with its time, so that a truncated write cannot leave a wrong time."""
    return event if milliseconds is None else f"{milliseconds}{event}"


def format_timed_events(moves: Iterable[str], times_ms: Iterable[int | None]) -> str:
    """Return the event text of `moves`, each with its time from `times_ms` if that is known."""
    return "".join(map(format_timed_event, moves, times_ms, strict=False))


def strip_times(events: str) -> str:
    """Return the event text `events` with one character for each event."""
    return events.translate(_DELETE_DIGITS)


def get_first_events(events: str, event_count: int) -> str:
    """Return the first `event_count` events of an event text, with their times."""
    if event_count >= len(strip_times(events)):
        return events
    return "".join(match[0] for match in islice(TIMED_EVENT_PATTERN.finditer(events), event_count))
