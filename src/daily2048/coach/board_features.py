"""Features of a board that tips, lessons and reviews refer to."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations, compress, pairwise
from operator import eq, itemgetter

from daily2048.coach.anchor import Anchor
from daily2048.engine import FOUR_PROBABILITY, Board, Direction, Size

SPAWN_PROBABILITIES = {2: 1 - FOUR_PROBABILITY, 4: FOUR_PROBABILITY}

_MIN_TRAPPING_RATIO = 8


def get_big_tile_threshold(size: Size) -> int:
    """Return the lowest value that counts as a big tile on a board of `size`."""
    return max(16, size.winning_tile // 32)


def has_big_tile(board: Board) -> bool:
    """Return whether the highest tile of `board` reaches `get_big_tile_threshold`."""
    return board.highest_tile >= get_big_tile_threshold(board.size)


def list_big_tile_values(board: Board) -> list[int]:
    """Return the values of the big tiles on `board`, in reading order."""
    threshold = get_big_tile_threshold(board.size)
    return [value for value in board.cells if value >= threshold]


def get_next_goal_tile(board: Board) -> int:
    """Return the winning tile, or twice the highest tile once the game is won."""
    return max(board.size.winning_tile, 2 * board.highest_tile)


@cache
def list_adjacent_pairs(size: Size) -> tuple[tuple[int, int], ...]:
    """Return every pair of cell indexes that share a side on a board of `size`."""
    axes = size.directions[::2]
    return tuple(pair for axis in axes for line in size.get_lines(axis) for pair in pairwise(line))


@cache
def list_neighbors_by_cell(size: Size) -> tuple[tuple[int, ...], ...]:
    """Return, for each cell index of `size`, the indexes of the adjacent cells."""
    pairs = list_adjacent_pairs(size)
    return tuple(
        tuple(other for pair in pairs if cell in pair for other in pair if other != cell)
        for cell in range(size.cell_count)
    )


@cache
def list_corner_cells(size: Size) -> tuple[int, ...]:
    """Return the indexes of the cells of `size` that have one neighbor on each axis."""
    axis_count = len(size.directions) // 2
    neighbors = list_neighbors_by_cell(size)
    return tuple(cell for cell in range(size.cell_count) if len(neighbors[cell]) == axis_count)


def find_cells_with_value(board: Board, value: int) -> tuple[int, ...]:
    """Return the indexes of the cells of `board` that hold `value`."""
    return tuple(cell for cell, tile in enumerate(board.cells) if tile == value)


def count_empty_cells(board: Board) -> int:
    return board.cells.count(0)


def is_crowded(board: Board) -> bool:
    """Return whether at most a fifth of the cells of `board` are empty."""
    return count_empty_cells(board) <= board.size.cell_count // 5


def is_highest_tile_in_corner(board: Board) -> bool:
    return board.highest_tile in [board.cells[cell] for cell in list_corner_cells(board.size)]


def find_mergeable_pairs(board: Board) -> list[tuple[int, int]]:
    """Return the pairs of adjacent cell indexes that hold equal tiles."""
    size, cells = board
    equal_pairs = compress(list_adjacent_pairs(size), _iter_adjacent_pair_equalities(board))
    return [pair for pair in equal_pairs if cells[pair[0]]]


def compute_game_over_probability(afterstate: Board) -> float:
    """Return the exact probability that the spawn on `afterstate` leaves no legal move."""
    # Trying each spawn in the engine is ten times slower, which matters on the largest boards.
    if count_empty_cells(afterstate) != 1 or any(_iter_adjacent_pair_equalities(afterstate)):
        return 0.0
    size, cells = afterstate
    adjacent_values = {cells[cell] for cell in list_neighbors_by_cell(size)[cells.index(0)]}
    fatal_values = SPAWN_PROBABILITIES.keys() - adjacent_values
    return float(sum(SPAWN_PROBABILITIES[value] for value in fatal_values))


def get_afterstates(board: Board) -> dict[Direction, Board]:
    """Return the board after each legal move on `board`, before the spawn."""
    return {
        direction: afterstate
        for direction in board.size.directions
        if (afterstate := board.slide(direction)[0]) != board
    }


def is_row_locked(board: Board, anchor: Anchor) -> bool:
    """Return whether moves along the row of `anchor` leave that row of `board` unchanged."""
    tiles = [board.cells[cell] for cell in anchor.row_cells]
    return all(tiles) and all(first != second for first, second in pairwise(tiles))


def has_corner_block(board: Board, anchor: Anchor) -> bool:
    """Return whether the four highest tiles are big and lie in the 2x3 block of `anchor`."""
    if len(anchor.row_cells) < 4 or len(anchor.rows) < 3:
        return False
    fourth_value = sorted(board.cells)[-4]
    highest_cells = {cell for cell, value in enumerate(board.cells) if value >= fourth_value}
    is_big = fourth_value >= 2 * get_big_tile_threshold(board.size)
    return is_big and highest_cells <= set(anchor.block_cells)


def find_trapped_cell(board: Board, anchor: Anchor) -> int | None:
    """Return the index of a tile between two much higher ones in the first two rows of `anchor`."""
    cells, min_value = board.cells, get_big_tile_threshold(board.size) // 2
    for row in anchor.rows[:2]:
        for before, cell, after in zip(row, row[1:], row[2:], strict=False):
            lower_neighbor = min(cells[before], cells[after])
            if cells[cell] and lower_neighbor >= max(min_value, _MIN_TRAPPING_RATIO * cells[cell]):
                return cell
    return None


def find_snake_inversion(board: Board, anchor: Anchor) -> tuple[int, int] | None:
    """Return the indexes of the first tile along the snake that precedes a higher, big tile."""
    cells, threshold = board.cells, get_big_tile_threshold(board.size)
    occupied = [cell for cell in anchor.snake_cells[: len(anchor.row_cells) + 1] if cells[cell]]
    for earlier, later in pairwise(occupied):
        if cells[later] > cells[earlier] and cells[later] >= threshold:
            return earlier, later
    return None


def find_separated_equal_big_tile_cells(board: Board) -> tuple[int, ...]:
    """Return the indexes of the highest equal big tiles of which no two touch, even diagonally."""
    size, tiles = board.size, list_big_tile_values(board)
    for value in sorted(set(tiles), reverse=True):
        # With four or more equal tiles, two can always be brought together.
        if 2 <= tiles.count(value) <= 3:
            cells = find_cells_with_value(board, value)
            if all(_compute_chebyshev_distance(size, *pair) > 1 for pair in combinations(cells, 2)):
                return cells
    return ()


def _iter_adjacent_pair_equalities(board: Board) -> Iterator[bool]:
    """Yield, for each of `list_adjacent_pairs`, whether its cells hold the same value."""
    # This runs after each key, so itemgetter and map do the work in C.
    get_firsts, get_seconds = _build_pair_getters(board.size)
    return map(eq, get_firsts(board.cells), get_seconds(board.cells), strict=True)


@cache
def _build_pair_getters(size: Size) -> list[Callable[[tuple[int, ...]], tuple[int, ...]]]:
    return [itemgetter(*cells) for cells in zip(*list_adjacent_pairs(size), strict=True)]


def _compute_chebyshev_distance(size: Size, first_cell: int, second_cell: int) -> int:
    axes = zip(size.get_coordinates(first_cell), size.get_coordinates(second_cell), strict=True)
    return max(abs(first - second) for first, second in axes)
