"""The state of a game between moves, and the transition from one state to the next."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from daily2048.engine.board import Board, Slide, slide_cells
from daily2048.engine.geometry import CLASSIC, Direction, Size
from daily2048.engine.spawns import STARTING_TILE_COUNT, Spawn, SpawnSequence, compute_spawn
from daily2048.errors import InputError

# A named tuple's own constructor runs Python code, which is measurable in a long replay.
_new_tuple = tuple.__new__


class IllegalMoveError(InputError):
    """A valid direction that does not change the board, where only legal moves are allowed."""

    def __init__(self, move_number: int, direction: Direction) -> None:
        super().__init__(f"move {move_number} ({direction}) is illegal: it changes nothing")


class Position(NamedTuple):
    seed: str
    board: Board
    score: int = 0
    move_count: int = 0
    record: SpawnSequence | None = None
    """Supplies the spawns while the moves match it. After the first mismatch, `seed` does."""

    @classmethod
    def start(cls, seed: str, size: Size = CLASSIC) -> Position:
        """Return the first position of the puzzle `seed` on a board of `size`."""
        board = Board.create_empty(size)
        for spawn_index in range(STARTING_TILE_COUNT):
            board = board.with_tile(*compute_spawn(board.cells, seed, spawn_index))
        return cls(seed, board)

    @property
    def won(self) -> bool:
        return self.board.highest_tile >= self.board.size.winning_tile

    @property
    def over(self) -> bool:
        return self.board.is_terminal

    def push(self, direction: Direction) -> Position | None:
        """Return the position after a move in `direction` and its spawn, or None if illegal."""
        seed, (size, cells), score, move_count, record = self
        afterstate, points = slide_cells(size, cells, direction)
        if afterstate == cells:
            return None
        if record and (recorded_spawn := record.get_spawn(move_count, direction)):
            cell, value = recorded_spawn
            if afterstate[cell]:
                return None  # The record is damaged: a spawn must not overwrite a tile.
        else:
            record = None
            cell, value = compute_spawn(afterstate, seed, STARTING_TILE_COUNT + move_count)
        next_cells = list(afterstate)
        next_cells[cell] = value
        board = _new_tuple(Board, (size, tuple(next_cells)))
        return _new_tuple(Position, (seed, board, score + points, move_count + 1, record))

    def push_with_spawn(self, direction: Direction, spawn: Spawn) -> Position:
        """Return the position after a move and the given `spawn`.

        Raises InputError if the move or the spawn is illegal.
        """
        seed, (size, cells), score, move_count, _ = self
        number, (cell, value) = move_count + 1, spawn
        afterstate, points = slide_cells(size, cells, direction)
        if afterstate == cells:
            raise IllegalMoveError(number, direction)
        if value not in (2, 4):
            raise InputError(f"move {number} brings a {value}, but a new tile is a 2 or a 4")
        if not 0 <= cell < len(afterstate):
            raise InputError(f"move {number} puts its new tile off the board")
        if afterstate[cell]:
            raise InputError(f"move {number} puts its new tile on top of another")
        next_cells = list(afterstate)
        next_cells[cell] = value
        board = _new_tuple(Board, (size, tuple(next_cells)))
        return _new_tuple(Position, (seed, board, score + points, number, None))

    def to_json(self, moves: Iterable[Direction]) -> dict[str, object]:
        """Return the public JSON form of this position, which `moves` led to."""
        layers = self.board.layers
        return {
            "seed": self.seed,
            "size": str(self.board.size),
            "board": layers if self.board.size.is_3d else layers[0],
            "score": self.score,
            "highest_tile": self.board.highest_tile,
            "moves": "".join(moves),
            "won": self.won,
            "over": self.over,
        }


class Turn(NamedTuple):
    """One move with the positions before and after it."""

    before: Position
    direction: Direction
    after: Position

    @property
    def points(self) -> int:
        return self.after.score - self.before.score

    @property
    def slides(self) -> tuple[Slide, ...]:
        return self.before.board.get_slides(self.direction)

    @property
    def merges(self) -> list[int]:
        """The indices of the cells in which two tiles merged."""
        tile_counts = Counter(slide.target for slide in self.slides)
        return [cell for cell, tile_count in tile_counts.items() if tile_count > 1]

    @property
    def spawn(self) -> Spawn:
        """The new tile, derived from the two boards, whether it was seeded, recorded or placed."""
        afterstate, _ = self.before.board.slide(self.direction)
        cells = self.after.board.cells
        return next(Spawn(cell, cells[cell]) for cell in afterstate.empty_cells if cells[cell])


def replay_moves(
    seed: str, size: Size, directions: Iterable[Direction]
) -> tuple[Position, list[Direction]]:
    """Play `directions`, skipping illegal ones. Return the last position and the legal moves."""
    position = Position.start(seed, size)
    moves = []
    for direction in directions:
        if after := position.push(direction):
            position = after
            moves.append(direction)
    return position, moves
