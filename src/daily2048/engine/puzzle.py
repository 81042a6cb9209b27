"""A game's starting position and source of spawns. A puzzle and its moves determine a game."""

import re
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from typing import NamedTuple

from daily2048.engine.board import Board
from daily2048.engine.geometry import CLASSIC, Direction, Size
from daily2048.engine.notation import format_board, parse_board, parse_moves, parse_size
from daily2048.engine.position import IllegalMoveError, Position, Turn
from daily2048.engine.spawns import Spawn, SpawnSequence
from daily2048.errors import InputError, quote_input


class Puzzle(NamedTuple):
    seed: str
    """Determines every tile that `board` and `record` do not."""
    size: Size = CLASSIC
    board: Board | None = None
    """The starting board, instead of the seed's first two spawns."""
    score: int = 0
    record: SpawnSequence | None = None

    @classmethod
    def from_board(cls, seed: str, board: Board, score: int = 0) -> Puzzle:
        """Return a puzzle that starts at `board` and `score`. Raises InputError if it is empty."""
        if not board.highest_tile:
            raise InputError("the board is empty: put at least one tile on it")
        return cls(seed, board.size, board, score)

    def with_recorded_spawns(self, moves: Iterable[tuple[Direction, Spawn]]) -> Puzzle:
        """Return a copy whose spawns are those of `moves`. Raises InputError if any is illegal."""
        record = SpawnSequence.from_moves(_iter_validated_moves(self.start_position, moves))
        return self._replace(record=record if record.moves else None)

    def reseed_after(self, seed: str, moves: Iterable[Direction]) -> Puzzle:
        """Return a puzzle that equals this one through `moves`, and then spawns from `seed`."""
        turns = self.iter_turns(moves)
        record = SpawnSequence.from_moves((turn.direction, turn.spawn) for turn in turns)
        board = self.start_position.board
        return Puzzle(seed, self.size, board, self.score, record if record.moves else None)

    @property
    def is_seeded(self) -> bool:
        """Whether the seed and the size determine the whole puzzle, as they do for a daily."""
        return self == Puzzle(self.seed, self.size)

    @property
    def start_position(self) -> Position:
        board = self.board or Position.start(self.seed, self.size).board
        return Position(self.seed, board, self.score, 0, self.record)

    @property
    def fingerprint(self) -> str:
        """A hash in hex that is the same for equal puzzles, on any computer and in any release."""
        fields = "".join(f"{key} {len(text)} {text}\n" for key, text in self.to_json().items())
        return sha256(fields.encode()).hexdigest()[:32]

    def iter_turns(self, moves: Iterable[Direction]) -> Iterator[Turn]:
        """Yield each of `moves` as a Turn, from the start. Raises IllegalMoveError."""
        before = self.start_position
        for direction in moves:
            after = before.push(direction)
            if after is None:
                raise IllegalMoveError(before.move_count + 1, direction)
            yield Turn(before, direction, after)
            before = after

    def to_json(self) -> dict[str, str]:
        """Return the fields in use. All but the seed are case-insensitive ASCII without spaces."""
        fields = {"seed": self.seed, "size": str(self.size)}
        if self.board:
            fields["board"] = format_board(self.board)
        if self.score:
            fields["start_score"] = str(self.score)
        if self.record:
            fields["pushes"] = self.record.moves
            fields["spawns"] = self.record.spawns.hex()
        return fields

    @classmethod
    def from_json(cls, fields: Mapping[str, str]) -> Puzzle:
        """Invert `to_json`, ignoring other keys and replaying nothing. Raises InputError."""
        puzzle = cls(fields["seed"], parse_size(fields["size"]))
        if "board" in fields:
            board = parse_board(fields["board"])
            if board.size != puzzle.size:
                raise InputError(f"the starting board is {board.size}, not {puzzle.size}")
            puzzle = cls.from_board(puzzle.seed, board)
        score = fields.get("start_score", "0")
        if not re.fullmatch("[0-9]{1,24}", score):
            raise InputError(f"the starting score {quote_input(score)} is not a whole number")
        record = _parse_spawn_sequence(
            fields.get("pushes", ""), fields.get("spawns", ""), puzzle.size
        )
        return puzzle._replace(score=int(score), record=record)


def _iter_validated_moves(
    position: Position, moves: Iterable[tuple[Direction, Spawn]]
) -> Iterator[tuple[Direction, Spawn]]:
    for move in moves:
        position = position.push_with_spawn(*move)
        yield move


def _parse_spawn_sequence(move_letters: str, spawn_digits: str, size: Size) -> SpawnSequence | None:
    if not (move_letters or spawn_digits):
        return None
    moves = "".join(parse_moves(move_letters, size))
    try:
        spawns = bytes.fromhex(spawn_digits)
    except ValueError:
        raise InputError("the recorded tiles are not pairs of hex digits") from None
    if len(moves) != len(spawns):
        raise InputError(f"the record has {len(moves):,} moves but {len(spawns):,} new tiles")
    if max(spawns, default=0) // 2 >= size.cell_count:
        raise InputError("a recorded tile lies off the board")
    return SpawnSequence(moves, spawns) if moves else None
