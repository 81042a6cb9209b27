"""Generating endgames by rejection sampling. This module imports the AI.

1. Place the large tiles in a formation.
2. Let the AI play until the tile sum is a little below the goal.
3. Reject the board unless the highest tile is in its corner, there is a choice of moves, and the
   AI's survival probability is high enough.
4. Let the AI play the accepted board to its end, with the spawns that the player will get.
"""

from collections.abc import Generator, Iterator
from random import Random
from typing import NamedTuple

from daily2048.ai import advise, analyse
from daily2048.engine import CLASSIC, Board, Position
from daily2048.errors import Daily2048Error
from daily2048.training.endgames import Endgame, Outcome

# The cells of the large tiles in descending order, from the bottom left as in the lessons.
_SNAKE = (12, 13, 14, 15, 11, 10, 9, 8)
_PARALLEL_ROWS = (12, 13, 14, 15, 8, 9)
_BLOCK_BY_COLUMNS = (12, 13, 8, 9, 14, 10)
_BLOCK_BY_ROWS = (12, 13, 14, 8, 9, 10)
_CORNER_CELL = 12
_MAX_SAMPLE_COUNT = 200


class _SamplingParameters(NamedTuple):
    formations: tuple[tuple[int, ...], ...]
    min_placed_tile: int
    deficit_range: tuple[int, int]
    """The range of goal minus tile sum at which sampling stops. A move adds 2.2 on average."""
    min_survival_probability: float


_DEFAULT_PARAMETERS = _SamplingParameters(
    (_SNAKE, _PARALLEL_ROWS, _BLOCK_BY_COLUMNS, _BLOCK_BY_ROWS), 512, (70, 190), 0.5
)
# Before 65536 the board is so full that no position at the default deficit has an even chance.
_PARAMETERS_BY_GOAL = {65536: _SamplingParameters((_SNAKE,), 256, (20, 60), 0.25)}


def generate_endgame_in_steps(goal: int, corner: int, seed: str) -> Iterator[Endgame | None]:
    """Yield None after each step, so that the worker can run other jobs, and then the endgame.

    `corner` is the cell index of the highest tile. Raises Daily2048Error if no sample is accepted.
    """
    random = Random(seed)
    parameters = _PARAMETERS_BY_GOAL.get(goal, _DEFAULT_PARAMETERS)
    for _ in range(_MAX_SAMPLE_COUNT):
        board = _sample_board(goal, parameters, random)
        if _is_acceptable(board, goal, parameters):
            endgame = Endgame(seed, goal, _mirror_board(board, corner))
            # An endgame that the AI loses is kept: rejecting it would bias the AI's success rate.
            yield endgame._replace(ai_outcome=(yield from _play_ai_to_outcome_in_steps(endgame)))
            return
        yield None
    raise Daily2048Error(f"no fair endgame for {goal} was found; try again")


def _sample_board(goal: int, parameters: _SamplingParameters, random: Random) -> Board:
    board, tile = Board.create_empty(CLASSIC), goal // 2
    for cell in random.choice(parameters.formations):
        if tile >= parameters.min_placed_tile:
            board, tile = board.with_tile(cell, tile), tile // 2
    position = Position(str(random.random()), board.with_tile(0, 2))
    target_sum = goal - random.randint(*parameters.deficit_range)
    while sum(position.board.cells) < target_sum:
        best = analyse(position.board, "fast").best
        if not (after := best and position.push(best)):
            break
        position = after
    return position.board


def _is_acceptable(board: Board, goal: int, parameters: _SamplingParameters) -> bool:
    if board.cells[_CORNER_CELL] != goal // 2 or len(board.legal_moves) < 2:
        return False
    return max(advise(board).chances.values()) >= parameters.min_survival_probability


def _mirror_board(board: Board, corner: int) -> Board:
    # A cell index is two row bits and two column bits, so XOR with a mask mirrors the board.
    mask = corner ^ _CORNER_CELL
    return Board(CLASSIC, tuple(board.cells[cell ^ mask] for cell in range(CLASSIC.cell_count)))


def _play_ai_to_outcome_in_steps(endgame: Endgame) -> Generator[None, None, Outcome]:
    game = endgame.build_game_with_moves_applied()
    while (outcome := endgame.get_outcome_at(game.position)) is Outcome.OPEN:
        game.apply(analyse(game.position.board).best or "")
        yield None
    return outcome
