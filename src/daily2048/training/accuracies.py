"""The accuracy of each reviewed game, stored in accuracies.txt."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from daily2048.errors import Daily2048Error
from daily2048.storage.files import read_optional_file
from daily2048.storage.paths import get_cache_directory
from daily2048.storage.record_store import MAX_RECORD_FILE_BYTES, RecordFormat, RecordStore

LEGACY_FILE_NAME = "accuracy.json"
"""The file in which earlier releases kept accuracies, in the cache directory and in backups."""

# Earlier graders used another scale. Their values are stored, but not shown.
_MIN_COMPARABLE_GRADER_VERSION = 4
_RECORD = re.compile(
    r"([0-9a-z-]+) ([0-9]{1,3}(?:\.[0-9]+)?(?:e-[0-9]+)?) ([0-9]{1,9}) ([0-9]{1,9})"
)


class GameAccuracy(NamedTuple):
    game_id: str
    accuracy: float
    """A percentage."""
    grader_version: int
    move_count: int
    """The length of the game when it was reviewed, or 0 if it is unknown."""


def _parse_accuracy(line: str) -> GameAccuracy | None:
    if (match := _RECORD.fullmatch(line)) and float(match[2]) <= 100:
        return GameAccuracy(match[1], float(match[2]), int(match[3]), int(match[4]))
    return None


def _format_accuracy(record: GameAccuracy) -> str:
    return " ".join(map(str, record))


def _select_newer_accuracy(first: GameAccuracy, second: GameAccuracy) -> GameAccuracy:
    """Prefer the newer grader, then the longer review, then `first`."""
    return max(first, second, key=lambda record: (record.grader_version, record.move_count))


ACCURACY_STORE = RecordStore[GameAccuracy](
    RecordFormat(
        kind="accuracies",
        version=1,
        legends=("# game accuracy grader moves",),
        parse_record=_parse_accuracy,
        format_record=_format_accuracy,
        get_key=lambda record: record.game_id,
        merge_records=_select_newer_accuracy,
    )
)


def load_accuracies() -> dict[str, float]:
    """Return accuracy percentages by game id, or an empty dict if the file is unreadable."""
    records = migrate_accuracies_and_list_unmigrated()
    with suppress(Daily2048Error):
        records += ACCURACY_STORE.load().records.values()
    return {
        record.game_id: record.accuracy
        for record in records
        if record.grader_version >= _MIN_COMPARABLE_GRADER_VERSION
    }


def save_accuracy(record: GameAccuracy) -> None:
    """Store `record` in place of any earlier review of its game. Raises Daily2048Error."""
    migrate_accuracies_and_list_unmigrated()
    with ACCURACY_STORE.edit() as records:
        records[record.game_id] = record


def migrate_accuracies_and_list_unmigrated() -> list[GameAccuracy]:
    """Move an earlier release's accuracies from the cache directory into the store.

    Return the records that could not be moved, because the store is not writable.
    """
    records: list[GameAccuracy] = []
    with suppress(OSError, Daily2048Error):
        content = read_optional_file(_get_legacy_path(), MAX_RECORD_FILE_BYTES)
        if records := _parse_legacy_accuracies(content):
            ACCURACY_STORE.merge(records)
            records = []
            _get_legacy_path().unlink()
    return records


def convert_legacy_accuracies(content: bytes) -> bytes:
    """Convert the `content` of an accuracy.json file to lines of accuracies.txt."""
    return "\n".join(map(_format_accuracy, _parse_legacy_accuracies(content))).encode()


def _parse_legacy_accuracies(content: bytes) -> list[GameAccuracy]:
    """Return the valid records in `content`, the bytes of an accuracy.json file."""
    try:
        document = json.loads(content)
        lines = [
            f"{game} {value} {document['grader']} 0" for game, value in document["games"].items()
        ]
    except ValueError, TypeError, KeyError, AttributeError, RecursionError:
        return []
    return list(filter(None, map(_parse_accuracy, lines)))


def _get_legacy_path() -> Path:
    return get_cache_directory() / LEGACY_FILE_NAME
