"""Finds the visible difference that makes one move worse than another, and its habit."""

from collections.abc import Callable
from typing import NamedTuple

from daily2048.coach import board_features as features
from daily2048.coach.anchor import Anchor, find_anchor
from daily2048.coach.ideas import format_tile
from daily2048.engine import Board, Direction
from daily2048.review.grades import ERROR_GRADES, get_severity
from daily2048.review.habits import Habit
from daily2048.review.hints import Hint

_MIN_PAIR_VALUE_ON_SPARSE_BOARD = 8


class Reason(NamedTuple):
    """One difference between two moves. Each phrase has its move as the subject."""

    fault: str
    """What the worse move does, such as "takes your 256 out of its corner"."""
    benefit: str
    """What the better move does, such as "keeps your 256 in its corner"."""
    habit: Habit | None
    short_benefit: str = ""

    @property
    def contrast(self) -> str:
        """The form of `benefit` for use directly after `fault`, such as "keeps it there"."""
        return self.short_benefit or self.benefit


class _Comparison(NamedTuple):
    board: Board
    anchor: Anchor | None
    """None unless the highest tile is big and in a corner."""
    worse: Board
    better: Board
    """`worse` and `better` are the afterstates of the two moves."""


type _Rule = Callable[[_Comparison], Reason | None]


def find_visible_error_reason(board: Board, played: Direction, hint: Hint) -> Reason | None:
    """Return the most important visible reason why `played` is an error on `board`, if any.

    1. A higher probability of game over on the next spawn is the reason if it accounts for at
       least half of the chance that the move lost.
    2. Otherwise the rules are tried in order, comparing `played` with the best move. A rule is
       skipped if it also faults an accepted move.
    3. A secondary rule is weaker evidence, so it must also fault every move that is as bad.
    """
    _, chance, grade = hint.get_evaluation(played)
    if grade not in ERROR_GRADES:
        return None
    comparisons = _build_comparisons_by_direction(board, hint.best_directions[0])
    comparison = comparisons[played]
    chance_drop = hint.evaluations[0].chance - chance
    if features.compute_game_over_probability(comparison.worse) >= chance_drop / 2 and (
        reason := _find_higher_game_over_risk_reason(comparison)
    ):
        return reason
    accepted = [comparisons[direction] for direction in hint.accepted_directions[1:]]
    as_bad = [
        comparisons[move.direction]
        for move in hint.evaluations
        if get_severity(move.grade) >= get_severity(grade)
    ]
    for rule in _PRIMARY_RULES + _SECONDARY_RULES:
        reason = rule(comparison)
        if not reason or any(map(rule, accepted)):
            continue
        if rule in _PRIMARY_RULES or all(map(rule, as_bad)):
            return reason
    return None


def find_habit(board: Board, played: Direction, hint: Hint) -> Habit | None:
    """Return the habit that `played` shows on `board`, or None if it is no visible error."""
    reason = find_visible_error_reason(board, played, hint)
    return reason.habit if reason else None


def find_rule_kept_only_by_alternative(
    board: Board, direction: Direction, alternative: Direction
) -> Reason | None:
    """Return the lesson rule that `direction` breaks on `board` and `alternative` keeps, if any."""
    comparison = _build_comparisons_by_direction(board, alternative)[direction]
    rules = (
        _find_higher_game_over_risk_reason,
        _find_tile_out_of_corner_reason,
        _find_lifted_anchor_row_reason,
        _find_missed_merge_when_crowded_reason,
    )
    reasons = (rule(comparison) for rule in rules)
    return next(filter(None, reasons), None)


def find_highest_merged_tile_value(board: Board, afterstate: Board) -> int:
    """Return the highest tile that was made on the way from `board` to `afterstate`, or 0."""
    # The highest value whose count has changed can only have come from a merge.
    pairs = zip(sorted(board.cells)[::-1], sorted(afterstate.cells)[::-1], strict=True)
    return next((new for old, new in pairs if new != old), 0)


def find_highest_adjacent_pair_value(board: Board) -> int:
    """Return the highest value of two adjacent equal tiles on `board`, or 0."""
    return max((board.cells[cell] for cell, _ in features.find_mergeable_pairs(board)), default=0)


def _build_comparisons_by_direction(
    board: Board, better: Direction
) -> dict[Direction, _Comparison]:
    anchor = find_anchor(board) if features.has_big_tile(board) else None
    afterstates = features.get_afterstates(board)
    return {
        direction: _Comparison(board, anchor, afterstate, afterstates[better])
        for direction, afterstate in afterstates.items()
    }


def _find_higher_game_over_risk_reason(comparison: _Comparison) -> Reason | None:
    worse_risk = features.compute_game_over_probability(comparison.worse)
    better_risk = features.compute_game_over_probability(comparison.better)
    if worse_risk <= better_risk:
        return None
    fault = f"lets the next tile end the game, {worse_risk:.0%} of the time"
    if worse_risk == 1:
        fault = "ends the game, whatever tile comes"
    if better_risk:
        benefit = f"survives the next tile {1 - better_risk:.0%} of the time"
        return Reason(fault, benefit, Habit.LOOKAHEAD)
    return Reason(fault, "leaves you a move, whatever tile comes", Habit.LOOKAHEAD, "does not")


def _find_tile_out_of_corner_reason(comparison: _Comparison) -> Reason | None:
    board, _, worse, better = comparison
    if not features.has_big_tile(board) or features.is_highest_tile_in_corner(worse):
        return None
    if not features.is_highest_tile_in_corner(better):
        return None
    tile = format_tile(worse.highest_tile)
    if worse.highest_tile > board.highest_tile:
        fault = f"makes your {tile} outside the corner"
        return Reason(fault, "has your biggest tile in a corner", Habit.CORNER)
    if features.is_highest_tile_in_corner(board):
        fault, benefit = f"takes your {tile} out of its corner", f"keeps your {tile} in its corner"
        return Reason(fault, benefit, Habit.CORNER, "keeps it there")
    fault = f"leaves your {tile} out of the corner"
    benefit = f"puts your {format_tile(better.highest_tile)} in a corner"
    short_benefit = "puts it there" if better.highest_tile == worse.highest_tile else ""
    return Reason(fault, benefit, Habit.CORNER, short_benefit)


def _find_lifted_anchor_row_reason(comparison: _Comparison) -> Reason | None:
    board, anchor, worse, better = comparison
    if (
        not anchor
        or not anchor.has_highest_tile_in_corner(worse)
        or not anchor.has_highest_tile_in_corner(better)
    ):
        return None
    lifted = board.slide(anchor.lift_direction)[0]
    if worse != lifted or better == lifted:
        return None
    min_value = features.get_big_tile_threshold(board.size) // 4
    if not any(worse.cells[cell] < board.cells[cell] >= min_value for cell in anchor.row_cells):
        return None
    fault = f"pulls your big {anchor.row_or_column_label} off its wall"
    benefit = f"keeps your big {anchor.row_or_column_label} on its wall"
    return Reason(fault, benefit, Habit.ANCHOR_ROW, "keeps it there")


def _find_new_anchor_row_gap_reason(comparison: _Comparison) -> Reason | None:
    board, anchor, worse, better = comparison
    if not anchor or not anchor.has_highest_tile_in_corner(worse) or anchor.is_row_full(worse):
        return None
    if not anchor.is_row_full(board) or not anchor.is_row_full(better):
        return None
    fault = f"opens a gap in your big {anchor.row_or_column_label}"
    return Reason(
        fault,
        f"keeps your big {anchor.row_or_column_label} full",
        Habit.ANCHOR_ROW,
        "keeps it full",
    )


def _find_missed_merge_when_crowded_reason(comparison: _Comparison) -> Reason | None:
    board, _, worse, better = comparison
    gain = features.count_empty_cells(better) - features.count_empty_cells(worse)
    if gain < 1 or not features.is_crowded(board):
        return None
    merges = "a merge" if gain == 1 else f"{gain} merges"
    fault = f"passes up {merges} on a crowded board"
    return Reason(fault, "makes room on a crowded board", Habit.MERGES, "makes more room")


def _find_missed_big_merge_reason(comparison: _Comparison) -> Reason | None:
    board, _, worse, better = comparison
    merged = find_highest_merged_tile_value(board, better)
    if merged < features.get_big_tile_threshold(board.size) // 2:
        return None
    if merged <= find_highest_merged_tile_value(board, worse):
        return None
    tiles = f"your {format_tile(merged // 2)}s"
    benefit = f"merges {tiles} while they are lined up"
    return Reason(f"leaves {tiles} unmerged", benefit, None, "merges them")


def _find_fewer_empty_cells_reason(comparison: _Comparison) -> Reason | None:
    fewer, more = map(features.count_empty_cells, (comparison.worse, comparison.better))
    if more - fewer < 2:
        return None
    return Reason(
        f"leaves only {fewer} free cells", f"leaves {more} free cells", None, f"leaves {more}"
    )


def _find_trapped_tile_reason(comparison: _Comparison) -> Reason | None:
    _, anchor, worse, better = comparison
    if not anchor or features.find_trapped_cell(better, anchor) is not None:
        return None
    cell = features.find_trapped_cell(worse, anchor)
    if cell is None:
        return None
    fault = f"leaves the {format_tile(worse.cells[cell])} caught between big tiles"
    return Reason(fault, "keeps small tiles from between big ones", None, "does not")


def _find_separated_equal_tiles_reason(comparison: _Comparison) -> Reason | None:
    _, _, worse, better = comparison
    cells = features.find_separated_equal_big_tile_cells(worse)
    if not cells or features.find_separated_equal_big_tile_cells(better):
        return None
    tiles = f"your {format_tile(worse.cells[cells[0]])}s"
    return Reason(f"leaves {tiles} far apart", f"has {tiles} together", Habit.PAIRS, "does not")


def _find_missed_adjacent_pair_reason(comparison: _Comparison) -> Reason | None:
    board, _, worse, better = comparison
    value = find_highest_adjacent_pair_value(better)
    if value <= max(
        find_highest_adjacent_pair_value(worse), find_highest_merged_tile_value(board, worse) // 2
    ):
        return None
    if value < _MIN_PAIR_VALUE_ON_SPARSE_BOARD and not features.is_crowded(better):
        return None
    tiles = f"{format_tile(value)}s"
    benefit = f"lines up two {tiles}, ready to merge"
    return Reason(f"leaves your {tiles} apart", benefit, Habit.PAIRS, "lines them up to merge")


def _find_unfilled_anchor_row_reason(comparison: _Comparison) -> Reason | None:
    _, anchor, worse, better = comparison
    if not anchor or not features.is_row_locked(better, anchor) or anchor.is_row_full(worse):
        return None
    habit = Habit.ANCHOR_ROW if anchor.has_highest_tile_in_corner(worse) else None
    row = f"your big {anchor.row_or_column_label}"
    return Reason(f"leaves a gap in {row}", f"leaves {row} full", habit, "leaves it full")


def _find_snake_inversion_reason(comparison: _Comparison) -> Reason | None:
    _, anchor, worse, better = comparison
    if not anchor or features.find_snake_inversion(better, anchor):
        return None
    if not features.find_snake_inversion(worse, anchor):
        return None
    fault, benefit = "leaves your big tiles out of order", "keeps your big tiles in order"
    return Reason(fault, benefit, None, "has them in line")


def _find_any_missed_merge_reason(comparison: _Comparison) -> Reason | None:
    fewer, more = map(features.count_empty_cells, (comparison.worse, comparison.better))
    if more <= fewer:
        return None
    return Reason("passes up a merge", "leaves you more room", None)


_PRIMARY_RULES: tuple[_Rule, ...] = (
    _find_tile_out_of_corner_reason,
    _find_lifted_anchor_row_reason,
    _find_new_anchor_row_gap_reason,
    _find_missed_merge_when_crowded_reason,
)
_SECONDARY_RULES: tuple[_Rule, ...] = (
    _find_missed_big_merge_reason,
    _find_fewer_empty_cells_reason,
    _find_trapped_tile_reason,
    _find_separated_equal_tiles_reason,
    _find_snake_inversion_reason,
    _find_missed_adjacent_pair_reason,
    _find_unfilled_anchor_row_reason,
    _find_any_missed_merge_reason,
)
