"""One pure function for each tip, which returns it if the board matches its rule."""

from collections.abc import Callable
from functools import cached_property
from itertools import compress
from operator import ne

from daily2048.coach import board_features
from daily2048.coach.anchor import Anchor
from daily2048.coach.board_features import (
    compute_game_over_probability,
    count_empty_cells,
    find_cells_with_value,
    get_big_tile_threshold,
    get_next_goal_tile,
    is_highest_tile_in_corner,
    list_big_tile_values,
)
from daily2048.coach.ideas import Tip, TipTopic, format_direction, format_tile
from daily2048.engine import Board, Direction

_OPENING_END_TILE = 16
_MIDDLE_TILES = (8, 16, 32)


class BoardFeatures:
    """The input of every rule: a board, with the features that several rules share."""

    def __init__(self, board: Board, anchor: Anchor | None, principles_only: bool) -> None:
        self.board = board
        self.anchor = anchor
        self.principles_only = principles_only
        self.highest_tile = board.highest_tile
        self.empty_count = count_empty_cells(board)
        self.has_big_tile = self.highest_tile >= get_big_tile_threshold(board.size)
        self.has_won = self.highest_tile >= board.size.winning_tile
        is_active = anchor and self.has_big_tile and anchor.has_highest_tile_in_corner(board)
        self.active_anchor = anchor if is_active else None
        """`anchor`, if the highest tile is big and in its corner."""

    @cached_property
    def afterstates(self) -> dict[Direction, Board]:
        return board_features.get_afterstates(self.board)

    @cached_property
    def mergeable_cells(self) -> tuple[int, ...]:
        pairs = board_features.find_mergeable_pairs(self.board)
        return tuple(sorted({cell for pair in pairs for cell in pair}))

    @cached_property
    def has_corner_block(self) -> bool:
        anchor = self.active_anchor
        return bool(anchor and self.has_won and board_features.has_corner_block(self.board, anchor))

    @property
    def highest_tile_cells(self) -> tuple[int, ...]:
        return find_cells_with_value(self.board, self.highest_tile)


def find_move_to_corner(board: Board, anchor: Anchor) -> Direction | None:
    """Return the move that slides the highest tile into the empty corner of `anchor`, if any."""
    if board.cells[anchor.corner_cell]:
        return None
    for direction in (anchor.edge_direction, anchor.corner_direction):
        if anchor.has_highest_tile_in_corner(board.slide(direction)[0]):
            return direction
    return None


def get_game_over_risk_tip(features: BoardFeatures) -> Tip | None:
    """Match if some move lets the next spawn end the game."""
    if features.empty_count > 1:
        return None
    risks = {
        direction: risk
        for direction, afterstate in features.afterstates.items()
        if (risk := compute_game_over_probability(afterstate))
    }
    if not risks:
        return None
    cells = () if features.empty_count else features.mergeable_cells
    if features.principles_only:
        text = "A move here could be your last. There is no clock: picture each one first."
        return Tip(TipTopic.LOOK_AHEAD, text, cells)
    odds = ", ".join(f"{format_direction(move)} {risk:.0%}" for move, risk in risks.items())
    label = "Chance that the next tile ends the game" if len(risks) <= 3 else "Risk"
    return Tip(TipTopic.LOOK_AHEAD, f"{label}: {odds}", cells)


def get_return_to_corner_tip(features: BoardFeatures) -> Tip | None:
    """Match if one move brings a big highest tile back to its corner."""
    if not features.anchor or not features.has_big_tile or features.active_anchor:
        return None
    direction = find_move_to_corner(features.board, features.anchor)
    if direction is None:
        return None
    advice = "bring it back" if features.principles_only else f"move {format_direction(direction)}"
    tile = format_tile(features.highest_tile)
    text = f"Your {tile} is out of its corner: {advice} while the way is clear."
    return Tip(TipTopic.FORCED_OUT, text, features.highest_tile_cells)


def get_full_board_tip(features: BoardFeatures) -> Tip | None:
    """Match if the board is full and has a merge."""
    if features.empty_count or not features.mergeable_cells:
        return None
    text = "The board is full, but you are still in: equal neighbours can merge."
    return Tip(TipTopic.FULL_NOT_OVER, text, features.mergeable_cells)


def get_last_empty_cell_tip(features: BoardFeatures) -> Tip | None:
    """Match if one cell is empty and no move merges."""
    if features.empty_count != 1:
        return None
    if any(count_empty_cells(afterstate) > 1 for afterstate in features.afterstates.values()):
        return None
    prefix = "One free cell and no merge:"
    if features.principles_only:
        return Tip(TipTopic.LAST_EMPTY, f"{prefix} shift as little as you can, big tiles least.")
    direction = min(
        features.afterstates, key=lambda move: _get_row_changed_and_moved_tile_sum(features, move)
    )
    text = f"{prefix} moving {format_direction(direction)} upsets the board least."
    return Tip(TipTopic.LAST_EMPTY, text)


def _get_row_changed_and_moved_tile_sum(
    features: BoardFeatures, direction: Direction
) -> tuple[bool, int]:
    """Return whether `direction` changes the anchor row, and the sum of the tiles that it moves."""
    before, after = features.board.cells, features.afterstates[direction].cells
    row_cells = features.active_anchor.row_cells if features.active_anchor else ()
    changes_row = any(before[cell] not in (0, after[cell]) for cell in row_cells)
    return changes_row, sum(compress(before, map(ne, before, after, strict=True)))


def get_crowded_board_tip(features: BoardFeatures) -> Tip | None:
    """Match if the board is crowded but not full."""
    if not features.empty_count or not board_features.is_crowded(features.board):
        return None
    return Tip(
        TipTopic.EMPTY_CELLS, "Space is running out. Look for moves that merge several pairs."
    )


def get_anchor_row_gap_or_lift_tip(features: BoardFeatures) -> Tip | None:
    """Match if the anchor row has a gap, or if one of the few legal moves would lift it."""
    anchor = features.active_anchor
    if not anchor:
        return None
    name, cells = anchor.row_or_column_label, features.board.cells
    occupied = tuple(cell for cell in anchor.row_cells if cells[cell])
    if len(occupied) < len(anchor.row_cells):
        text = f"Your big {name} has a gap. Fill it, so that it cannot slide off the corner."
        return Tip(TipTopic.GUARD_ROW, text, occupied)
    afterstates = features.afterstates
    if anchor.edge_direction in afterstates or anchor.corner_direction in afterstates:
        return None
    lifted = afterstates.get(anchor.lift_direction)
    if len(afterstates) < 2 or not lifted or all(lifted.cells[c] == cells[c] for c in occupied):
        return None
    subject = f"moving {format_direction(anchor.lift_direction)}"
    if features.principles_only:
        subject = "a careless move"
    text = f"Keep your big {name} on its wall: {subject} would pull it off."
    return Tip(TipTopic.GUARD_ROW, text, occupied)


def get_blocked_highest_tile_tip(features: BoardFeatures) -> Tip | None:
    """Match if the board is half full and no move puts the highest tile in a corner."""
    board = features.board
    if features.highest_tile < 2 * get_big_tile_threshold(board.size):
        return None
    if features.empty_count > board.size.cell_count // 2 or is_highest_tile_in_corner(board):
        return None
    if any(map(is_highest_tile_in_corner, features.afterstates.values())):
        return None
    # After a win, a second tile of the highest value is thousands of moves away.
    advice = "go on building beside it" if features.has_won else "grow a match next to it"
    text = f"Your {format_tile(features.highest_tile)} is boxed in. Let it be, and {advice}."
    return Tip(TipTopic.STRANDED, text, features.highest_tile_cells)


def get_highest_tile_out_of_corner_tip(features: BoardFeatures) -> Tip | None:
    """Match if the highest tile is in no corner after the opening, and is not blocked."""
    if features.highest_tile < _OPENING_END_TILE or is_highest_tile_in_corner(features.board):
        return None
    if get_blocked_highest_tile_tip(features):
        return None
    text = "Give your biggest tile a corner, and stick to the moves that lead there."
    return Tip(TipTopic.ANCHOR_CORNER, text, features.highest_tile_cells)


def get_trapped_tile_tip(features: BoardFeatures) -> Tip | None:
    """Match if a small tile lies between big ones."""
    anchor = features.active_anchor
    cell = board_features.find_trapped_cell(features.board, anchor) if anchor else None
    if cell is None:
        return None
    text = "A small tile is caught between big ones. Feed it matches until it fits in."
    return Tip(TipTopic.WEDGED, text, (cell,))


def get_separated_tiles_tip(features: BoardFeatures) -> Tip | None:
    """Match if equal big tiles do not touch."""
    cells = board_features.find_separated_equal_big_tile_cells(features.board)
    if not cells:
        return None
    tile = format_tile(features.board.cells[cells[0]])
    text = f"Your {tile}s are far apart. Clear the small tiles so that they can meet."
    return Tip(TipTopic.BIG_TOGETHER, text, cells)


def get_snake_order_tip(features: BoardFeatures) -> Tip | None:
    """Match if a big tile follows a lower one along the snake."""
    anchor = features.active_anchor
    cells = board_features.find_snake_inversion(features.board, anchor) if anchor else None
    if not cells or features.has_corner_block:
        return None
    text = "Big tiles are out of order. Aim for a line that shrinks from the corner."
    return Tip(TipTopic.SNAKE, text, cells)


def get_too_few_mid_value_tiles_tip(features: BoardFeatures) -> Tip | None:
    """Match if the snake has at most one 8, 16 or 32. After a win, name the next tile to build."""
    anchor, board = features.active_anchor, features.board
    if not anchor or features.highest_tile < 4 * _MIDDLE_TILES[-1]:
        return None
    if sum(board.cells[cell] in _MIDDLE_TILES for cell in anchor.snake_cells) > 1:
        return None
    if not features.has_won:
        text = "Stock up on 8s, 16s and 32s near your corner: long chains start with them."
        return Tip(TipTopic.BUILD_MIDDLE, text)
    tiles = list_big_tile_values(board)
    if len(set(tiles)) < len(tiles):
        return None
    goal, lowest = format_tile(get_next_goal_tile(board)), min(tiles)
    text = f"Next on the way to the {goal}: build a second {format_tile(lowest)} beside the first."
    return Tip(TipTopic.BUILD_MIDDLE, text, find_cells_with_value(board, lowest))


def get_gap_beside_corner_block_tip(features: BoardFeatures) -> Tip | None:
    """Match if the big tiles form a 2x3 block and one of its two rows has a gap."""
    anchor, cells = features.active_anchor, features.board.cells
    if not anchor or not features.has_corner_block or all(cells[c] for c in anchor.snake_cells):
        return None
    threshold = get_big_tile_threshold(features.board.size)
    big_cells = tuple(cell for cell in anchor.block_cells if cells[cell] >= threshold)
    text = "Your big tiles form a block. Fill the cells beside it, so it cannot slide."
    return Tip(TipTopic.CORNER_BLOCK, text, big_cells)


def get_occupied_corner_tip(features: BoardFeatures) -> Tip | None:
    """Match after a win if a small tile is in the corner, beside the highest tile."""
    anchor, cells = features.anchor, features.board.cells
    if not anchor or not features.has_won or cells[anchor.row_cells[1]] != features.highest_tile:
        return None
    if not 0 < cells[anchor.corner_cell] <= _MIDDLE_TILES[0]:
        return None
    lines = "columns" if anchor.row_or_column_label == "row" else "rows"
    text = f"A small tile has your corner. Fill the other {lines}, then ease it out."
    return Tip(TipTopic.LIFT_OUT, text, (anchor.corner_cell,))


def get_many_big_tiles_tip(features: BoardFeatures) -> Tip | None:
    """Match after a win if big tiles fill half of the board."""
    board = features.board
    if not features.has_won or 2 * len(list_big_tile_values(board)) < board.size.cell_count:
        return None
    text = "Big tiles fill half the board. Work out where each small one will stop."
    return Tip(TipTopic.FEW_EMPTY_CELLS, text)


def get_opening_tip(features: BoardFeatures) -> Tip | None:
    """Match while all tiles are small."""
    if features.highest_tile >= min(_OPENING_END_TILE, features.board.size.winning_tile // 2):
        return None
    return Tip(
        TipTopic.OPENING, "Merge the small tiles first, then keep your biggest one in a corner."
    )


def get_milestone_tip(features: BoardFeatures) -> Tip:
    """Return the congratulation for a move that made the winning tile or a higher one."""
    step = "Keep it in" if is_highest_tile_in_corner(features.board) else "Give it"
    tile, goal = format_tile(features.highest_tile), format_tile(2 * features.highest_tile)
    text = f"You made the {tile}! {step} a corner, and build toward the {goal}."
    return Tip(TipTopic.ANCHOR_CORNER, text, features.highest_tile_cells)


def get_blocked_move_tip(principles_only: bool) -> Tip:
    """Return the explanation of a key press that moved no tile."""
    if principles_only:
        text = "Nothing moved, so that was free. Only a move that shifts tiles is final."
    else:
        text = "Nothing moved, so that was free: no new tile, and no move counted."
    return Tip(TipTopic.BLOCKED_IS_FREE, text)


type TipRule = Callable[[BoardFeatures], Tip | None]

URGENT_RULES: tuple[TipRule, ...] = (
    get_game_over_risk_tip,
    get_return_to_corner_tip,
    get_full_board_tip,
    get_last_empty_cell_tip,
)
"""The rules about the next move, in order of priority."""

GENERAL_RULES: tuple[TipRule, ...] = (
    get_occupied_corner_tip,
    get_blocked_highest_tile_tip,
    get_highest_tile_out_of_corner_tip,
    get_trapped_tile_tip,
    get_gap_beside_corner_block_tip,
    get_anchor_row_gap_or_lift_tip,
    get_separated_tiles_tip,
    get_snake_order_tip,
    get_many_big_tiles_tip,
    get_crowded_board_tip,
    get_too_few_mid_value_tiles_tip,
    get_opening_tip,
)
"""The rules about the next several moves, in order of priority."""
