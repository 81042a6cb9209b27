"""Lessons' goal predicates (`require_*`) and move rules (`check_*`)."""

from daily2048.coach.anchor import list_anchors
from daily2048.coach.board_features import (
    compute_game_over_probability,
    find_cells_with_value,
    get_afterstates,
    get_big_tile_threshold,
    is_highest_tile_in_corner,
)
from daily2048.coach.ideas import format_direction
from daily2048.coach.lessons.lesson import GoalPredicate, Violation
from daily2048.engine import CLASSIC, Board, Direction, Turn

LESSON_ANCHOR = next(
    anchor
    for anchor in list_anchors(CLASSIC)
    if (anchor.edge_direction, anchor.corner_direction) == (Direction.DOWN, Direction.LEFT)
)
"""Every lesson builds along the bottom row, from the left."""


def build_min_tile_count_goal(value: int, count: int = 1) -> GoalPredicate:
    """The board has at least `count` tiles of `value`."""
    return lambda position: position.board.cells.count(value) >= count


def build_tile_with_highest_in_corner_goal(value: int) -> GoalPredicate:
    """The board has a tile of `value`, and its highest tile is in a corner."""
    return lambda position: (
        value in position.board.cells and is_highest_tile_in_corner(position.board)
    )


def build_bottom_row_prefix_goal(*values: int) -> GoalPredicate:
    """The bottom row starts with `values`."""
    cells = LESSON_ANCHOR.row_cells[: len(values)]
    return lambda position: tuple(position.board.cells[cell] for cell in cells) == values


def build_tile_at_cell_goal(cell: int, value: int) -> GoalPredicate:
    return lambda position: position.board.cells[cell] == value


def build_min_move_count_goal(count: int) -> GoalPredicate:
    return lambda position: position.move_count >= count


def check_left_or_down(turn: Turn) -> Violation | None:
    """The move is left or down, unless both are blocked."""
    preferred = (LESSON_ANCHOR.edge_direction, LESSON_ANCHOR.corner_direction)
    if turn.direction in preferred or not any(map(turn.before.board.can_slide, preferred)):
        return None
    return Violation(
        f"Moving {format_direction(turn.direction)} leads away from your corner. "
        "Left or down was still possible.",
        _find_highest_tile_cells(turn.after.board),
    )


def check_corner_kept(turn: Turn) -> Violation | None:
    """An unforced move does not take the highest tile out of the corner."""
    was_in_corner = LESSON_ANCHOR.has_highest_tile_in_corner(turn.before.board)
    if (
        _is_forced(turn)
        or not was_in_corner
        or LESSON_ANCHOR.has_highest_tile_in_corner(turn.after.board)
    ):
        return None
    tile = turn.before.board.highest_tile
    return Violation(
        f"That pulled the {tile} out of its corner, where a new tile can now take its place.",
        _find_highest_tile_cells(turn.after.board),
    )


def check_bottom_row_kept(turn: Turn) -> Violation | None:
    """An unforced move takes no tile out of the bottom row."""
    row_cells = LESSON_ANCHOR.row_cells
    lifted_cells = tuple(
        slide.target
        for slide in turn.slides
        if slide.source in row_cells and slide.target not in row_cells
    )
    if _is_forced(turn) or not lifted_cells:
        return None
    reason = "Up lifts big tiles off the bottom row, and small ones get in beneath."
    return Violation(reason, lifted_cells)


def check_block_kept(turn: Turn) -> Violation | None:
    """An unforced move shifts no tile of the corner block."""
    shifted_cells = tuple(
        slide.target
        for slide in turn.slides
        if slide.source in LESSON_ANCHOR.block_cells and slide.target != slide.source
    )
    if _is_forced(turn) or not shifted_cells:
        return None
    reason = "That broke up the block, and small tiles can now get inside it."
    return Violation(reason, shifted_cells)


def check_big_tiles_kept_in_bottom_row(turn: Turn) -> Violation | None:
    """Like `check_bottom_row_kept`, but small tiles may leave the row."""
    violation = check_bottom_row_kept(turn)
    cells, threshold = turn.after.board.cells, get_big_tile_threshold(CLASSIC)
    if violation and any(cells[cell] >= threshold for cell in violation.cells):
        return violation
    return None


def check_corner_regained(turn: Turn) -> Violation | None:
    """If the highest tile is out of the corner, the move returns it there."""
    if any(map(LESSON_ANCHOR.has_highest_tile_in_corner, (turn.before.board, turn.after.board))):
        return None
    if turn.after.board.cells[LESSON_ANCHOR.corner_cell]:
        reason = "A small tile has taken the corner. Go back to it first: other merges can wait."
    else:
        reason = "The corner is still open to any new tile. Move straight back while you can."
    return Violation(reason, (LESSON_ANCHOR.corner_cell,))


def check_lowest_risk(turn: Turn) -> Violation | None:
    """No other move is less likely to end the game at its spawn."""
    risks = {
        direction: compute_game_over_probability(afterstate)
        for direction, afterstate in get_afterstates(turn.before.board).items()
    }
    safest = min(risks, key=risks.__getitem__)
    if risks[turn.direction] <= risks[safest]:
        return None
    return Violation(
        f"That move had a {risks[turn.direction]:.0%} chance of ending the game. "
        f"Moving {format_direction(safest)} keeps a merge open.",
        (turn.spawn.cell,),
    )


def check_most_merges(turn: Turn) -> Violation | None:
    """No other move merges more pairs."""
    merge_counts = _count_merges_by_direction(turn.before.board)
    max_count = max(merge_counts.values())
    if merge_counts[turn.direction] == max_count:
        return None
    return Violation(
        f"Pairs merged: {merge_counts[turn.direction]}, where {max_count} could have been. "
        "Count along the rows, then along the columns."
    )


def check_fewest_shifts_if_no_merge(turn: Turn) -> Violation | None:
    """If no move merges a pair, no other move shifts fewer tiles."""
    board = turn.before.board
    if any(_count_merges_by_direction(board).values()):
        return None
    shifted_cells = {
        direction: tuple(
            slide.target for slide in board.get_slides(direction) if slide.source != slide.target
        )
        for direction in board.legal_moves
    }
    cells, min_count = shifted_cells[turn.direction], min(map(len, shifted_cells.values()))
    if len(cells) == min_count:
        return None
    return Violation(f"That shifted {len(cells)} tiles, where {min_count} would have done.", cells)


def _count_merges_by_direction(board: Board) -> dict[Direction, int]:
    return {
        direction: len(afterstate.empty_cells) - len(board.empty_cells)
        for direction, afterstate in get_afterstates(board).items()
    }


def _is_forced(turn: Turn) -> bool:
    return len(turn.before.board.legal_moves) == 1


def _find_highest_tile_cells(board: Board) -> tuple[int, ...]:
    return find_cells_with_value(board, board.highest_tile)
