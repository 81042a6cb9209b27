"""The steps that the parsers of external formats share."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple

from daily2048.engine import Board, Direction, Puzzle, Size, Spawn
from daily2048.engine.notation import MAX_MOVES
from daily2048.engine.spawns import SpawnSequence
from daily2048.errors import InputError, quote_input
from daily2048.game.game import Game
from daily2048.game.header import AssistFlag, Header, Mode

MAX_SCORE = 10**20

# These seeds are stored with the game. They supply the spawns once play leaves the recorded moves.
_GAME_SEED = "imported"
_POSITION_SEED = "position"
_MAX_TIMESTAMP_LENGTH = len("2027-01-02T10:00:00+03:00")


class RecordedMove(NamedTuple):
    direction: Direction
    spawn: Spawn
    time_ms: int | None = None
    """Milliseconds since the previous move, if known."""


def build_imported_game(
    program: str,
    start_board: Board,
    moves: Sequence[RecordedMove],
    *,
    start_score: int = 0,
    started: datetime | None = None,
    assist_flags: frozenset[AssistFlag] = frozenset(),
    verse_opening: str = "",
) -> Game:
    """Replay `moves` from `start_board`, once. Raises InputError for the first illegal move."""
    ensure_move_count_within_limit(len(moves))
    cells = range(start_board.size.cell_count)
    valid_moves = list(
        takewhile(lambda m: m.spawn.cell in cells and m.spawn.value in (2, 4), moves)
    )
    puzzle = Puzzle.from_board(_GAME_SEED, start_board, start_score)
    if valid_moves:
        puzzle = puzzle._replace(record=SpawnSequence.from_moves(move[:2] for move in valid_moves))
    timestamp = started.isoformat(timespec="seconds")[:_MAX_TIMESTAMP_LENGTH] if started else ""
    game = Game(
        Header(
            Mode.IMPORTED,
            puzzle,
            timestamp,
            assist_flags=assist_flags,
            program=program,
            verse_opening=verse_opening,
        )
    )
    for move in valid_moves:
        if not game.apply(move.direction, move.time_ms):
            break
    if (count := game.position.move_count) < len(moves):
        game.position.push_with_spawn(*moves[count][:2])  # Raises the error that names the rule.
    return game


def build_position_game(board: Board, score: int = 0) -> Game:
    """Return a game without moves that starts on `board`. Raises InputError if it is empty."""
    return Game(Header(Mode.PRACTICE, Puzzle.from_board(_POSITION_SEED, board, score)))


def build_start_board(size: Size, tiles: Iterable[Spawn]) -> Board:
    """Return a board with only `tiles`. Raises InputError for an occupied or invalid cell."""
    board = Board.create_empty(size)
    for cell, value in tiles:
        if cell not in board.empty_cells:
            raise InputError("a starting tile lies off the board, or on top of another")
        board = board.with_tile(cell, value)
    return board


def ensure_move_count_within_limit(move_count: int) -> None:
    """Raise InputError if `move_count` is above MAX_MOVES."""
    if move_count > MAX_MOVES:
        raise InputError(f"it has more than {MAX_MOVES:,} moves")


def get_cell_index(size: Size, x: int, y: int) -> int:
    """Return the index of column `x` in row `y`, or -1, which the move check then reports."""
    return y * size.columns + x if 0 <= x < size.columns and 0 <= y < size.rows else -1


def decode_verse_alphabet_indices(text: str, alphabet: str, digits_per_record: int) -> list[int]:
    """Return each character's index in `alphabet`, for either 2048verse format.

    The first two records are the starting tiles. Raises InputError if they are missing, or for a
    character outside `alphabet`.
    """
    ensure_move_count_within_limit(len(text) // digits_per_record - 2)
    values = {character: value for value, character in enumerate(alphabet)}
    try:
        digits = [values[character] for character in text]
    except KeyError as error:
        (character,) = error.args
        move_number = text.index(character) // digits_per_record - 1
        location = f"move {move_number:,}" if move_number > 0 else "the start"
        raise InputError(
            f"{location} holds {quote_input(character)}, which the format never uses; "
            "it was cut short, or changed by an editor or a chat program"
        ) from None
    if len(digits) < 2 * digits_per_record:
        raise InputError("it is cut short, before its starting tiles")
    return digits
