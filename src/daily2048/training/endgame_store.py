"""The line format and merge rule of endgames.txt, and loading and saving endgames."""

import re
from pathlib import Path

from daily2048.engine import CLASSIC, format_board, parse_board
from daily2048.errors import InputError
from daily2048.storage.record_store import RecordFormat, RecordStore
from daily2048.training.endgames import GOALS, Endgame, Outcome

_RECORD = re.compile(
    r"([0-9a-f]{8}) ([0-9]{1,5}) (open|made|missed) (made|missed) ([0-9,/]+)(?: ([lrud]+))?"
)
_OUTCOME_PRIORITIES = {Outcome.OPEN: 0, Outcome.MISSED: 1, Outcome.MADE: 2}


def _parse_endgame(line: str) -> Endgame | None:
    if not (match := _RECORD.fullmatch(line)):
        return None
    seed, goal, outcome, ai_outcome, board_text, moves = match.groups("")
    try:
        board = parse_board(board_text)
    except InputError:
        return None
    if int(goal) not in GOALS or board.size != CLASSIC or board.highest_tile != int(goal) // 2:
        return None
    return Endgame(seed, int(goal), board, Outcome(ai_outcome), Outcome(outcome), moves.upper())


def _format_endgame(endgame: Endgame) -> str:
    seed, goal, board, ai_outcome, outcome, moves = endgame
    return f"{seed} {goal} {outcome} {ai_outcome} {format_board(board)} {moves}".rstrip()


def _select_further_endgame(first: Endgame, second: Endgame) -> Endgame:
    """Prefer made to missed to open, then the state with more moves, then `first`."""
    return max(
        first,
        second,
        key=lambda endgame: (_OUTCOME_PRIORITIES[endgame.outcome], len(endgame.moves)),
    )


ENDGAME_STORE = RecordStore[Endgame](
    RecordFormat(
        kind="endgames",
        version=1,
        legends=("# seed goal you ai board moves", "# seed goal you ai board pushes"),
        parse_record=_parse_endgame,
        format_record=_format_endgame,
        get_key=lambda endgame: endgame.seed,
        merge_records=_select_further_endgame,
    )
)


def get_endgames_path() -> Path:
    return ENDGAME_STORE.path


def load_endgames_and_damaged_line_count() -> tuple[list[Endgame], int]:
    """Return the endgames, least recently saved first, and the number of damaged lines.

    Raises Daily2048Error if the file is unreadable or from a newer release.
    """
    record_file = ENDGAME_STORE.load()
    return list(record_file.records.values()), record_file.damaged_line_count


def save_or_keep_more_advanced_endgame(endgame: Endgame) -> Endgame:
    """Store `endgame`, unless a more advanced state of it is stored. Return the stored state.

    Raises Daily2048Error if the file cannot be updated.
    """
    with ENDGAME_STORE.edit() as records:
        # Reinserting moves the record to the end of the file.
        records[endgame.seed] = _select_further_endgame(endgame, records.pop(endgame.seed, endgame))
    return records[endgame.seed]
