"""The drill record, and its line format and merge rule in drills.txt."""

import re
from pathlib import Path
from typing import NamedTuple

from daily2048.engine import Board, Direction, format_board, parse_board, parse_moves
from daily2048.storage.record_store import RecordFormat, RecordStore

_RETIRED_PREFIX = "# not a mistake after all: "
_NO_VALUE = "-"
_RECORD = re.compile(
    rf"({_RETIRED_PREFIX})?(\S+) ([a-z]) ([a-z]) ([a-z]+)"
    r" ([0-9]{1,9}) ([0-9]{1,9}) ([0-9]{1,9})"
    r"(?: ([a-z_]+|-) ([0-9a-z-]+))?"  # Version 1 has no habit and no game id.
)


class Drill(NamedTuple):
    """A position in which the player made an error, and their progress in answering it."""

    board: Board
    played: Direction
    best: Direction
    accepted: tuple[Direction, ...]
    """The moves that count as a correct answer, including `best`."""
    streak: int = 0
    """The number of correct answers since the last incorrect one."""
    misses: int = 0
    last_asked: int = 0
    """The sequence number of its latest answer, counted over all drills. 0 if it is new."""
    habit: str | None = None
    """The id of the habit to which the error is attributed."""
    game_id: str | None = None
    """The game in which it was first found."""
    is_retired: bool = False
    """True if a later grading found no error. It is kept so that a merge cannot restore it."""

    @property
    def key(self) -> str:
        return format_board(self.board)


def _parse_drill(line: str) -> Drill | None:
    if not (match := _RECORD.fullmatch(line)):
        return None
    try:
        board = parse_board(match[2])
        (played,), (best,), accepted = (parse_moves(match[n], board.size) for n in (3, 4, 5))
    except ValueError:
        return None
    if best not in accepted or not all(map(board.can_slide, {played, *accepted})):
        return None
    streak, misses, last_asked = map(int, match.group(6, 7, 8))
    habit, game_id = (None if text == _NO_VALUE else text for text in match.group(9, 10))
    is_retired = bool(match[1])
    return Drill(
        board, played, best, tuple(accepted), streak, misses, last_asked, habit, game_id, is_retired
    )


def _format_drill(drill: Drill) -> str:
    return (
        f"{_RETIRED_PREFIX * drill.is_retired}{drill.key} "
        f"{drill.played} {drill.best} {''.join(drill.accepted)} "
        f"{drill.streak} {drill.misses} {drill.last_asked} "
        f"{drill.habit or _NO_VALUE} {drill.game_id or _NO_VALUE}"
    )


def _merge_drills(first: Drill, second: Drill) -> Drill:
    """Return the later state, with the habit and game id of whichever state has them.

    Every answer increases (misses, streak) in lexicographic order. `last_asked` only breaks ties,
    because two computers number their answers independently.
    """
    later = max(first, second, key=lambda drill: (drill.misses, drill.streak, drill.last_asked))
    return later._replace(
        habit=first.habit or second.habit,
        game_id=first.game_id or second.game_id,
        is_retired=first.is_retired or second.is_retired,
    )


DRILL_STORE = RecordStore[Drill](
    RecordFormat(
        kind="drills",
        version=2,
        legends=(
            "# board played best accepted streak misses last-asked habit game",
            "# board played best accepted streak misses last-asked",
        ),
        parse_record=_parse_drill,
        format_record=_format_drill,
        get_key=lambda drill: drill.key,
        merge_records=_merge_drills,
    )
)


def get_drills_path() -> Path:
    return DRILL_STORE.path
