"""The sentences that explain a hint, a graded move and the answer to a drill."""

from collections.abc import Sequence

from daily2048.coach import board_features as features
from daily2048.coach.ideas import format_direction, format_tile
from daily2048.engine import Board, Direction
from daily2048.review.grades import ERROR_GRADES, MISTAKE_GRADES, Grade
from daily2048.review.hints import Hint, format_chance
from daily2048.review.reasons import (
    Reason,
    find_highest_adjacent_pair_value,
    find_highest_merged_tile_value,
    find_rule_kept_only_by_alternative,
    find_visible_error_reason,
)

CHANCE_LABEL = "AI's chance to survive"
"""The heading for the percentages of `format_chances_if_visibly_different`."""

_MIN_VISIBLE_CHANCE_GAP = 0.02


def describe_hint(board: Board, hint: Hint) -> str:
    """Return one or two sentences that recommend a move on `board` and give the reason."""
    if not hint.evaluations:
        return "No move is left."
    best = hint.best_directions[0]
    if len(hint.evaluations) == 1:
        return f"{_format_capitalized_direction(best)} is the only move."
    accepted = hint.accepted_directions
    for other in accepted[1:]:
        if reason := find_rule_kept_only_by_alternative(board, best, other):
            return _recommend_alternative(other, best, reason)
    if len(accepted) == 1:
        return f"Move {format_direction(best)}: it {_describe_benefit(board, best, hint)}."
    quantifier = "either" if len(accepted) == 2 else "any of these"
    text = f"{_join_directions(accepted, 'or').capitalize()}: {quantifier} is fine."
    for direction, _, _ in reversed(hint.evaluations):
        if reason := find_visible_error_reason(board, direction, hint):
            return f"{text} {_format_capitalized_direction(direction)} {reason.fault}."
    return text


def describe_played_move_quality(board: Board, played: Direction, hint: Hint) -> str:
    """Return one or two sentences on the move `played` on `board`, in a game or in a drill."""
    grade, subject = hint.get_evaluation(played).grade, _format_capitalized_direction(played)
    best = hint.best_directions[0]
    if grade is Grade.FORCED:
        return f"{subject} is the only move."
    if grade in ERROR_GRADES:
        if text := explain_error(board, played, hint):
            return text
        degree = "much " if grade in MISTAKE_GRADES else ""
        return (
            f"{_format_capitalized_direction(best)} is {degree}safer than"
            f" {format_direction(played)},"
            " although the difference only shows some moves later."
        )
    others = [direction for direction in hint.accepted_directions if direction != played]
    if played != best and (reason := find_rule_kept_only_by_alternative(board, best, played)):
        return _recommend_alternative(played, best, reason)
    for other in others if played == best else ():
        if reason := find_rule_kept_only_by_alternative(board, best, other):
            alternative = (
                f"{_format_capitalized_direction(other)} is fine too, and {reason.contrast}."
            )
            return f"{subject} is best, although it {reason.fault}. {alternative}"
    if not others:
        return f"{subject} is best: it {_describe_benefit(board, played, hint)}."
    if len(hint.accepted_directions) == len(hint.evaluations):
        return f"{subject} is fine, like every move here."
    verb = "is" if len(others) == 1 else "are"
    return f"{subject} is fine, and so {verb} {_join_directions(others, 'and')}."


def explain_error(board: Board, played: Direction, hint: Hint) -> str:
    """Return the visible reason why `played` is an error on `board`, or "" if there is none."""
    reason = find_visible_error_reason(board, played, hint)
    if not reason:
        return ""
    best = format_direction(hint.best_directions[0])
    return f"{_format_capitalized_direction(played)} {reason.fault}; {best} {reason.contrast}."


def format_chances_if_visibly_different(hint: Hint) -> dict[Direction, str]:
    """Return the percentages to display: the best moves', and those visibly below them.

    The result is empty if no move is visibly below the best.
    """
    if not hint.evaluations:
        return {}
    max_chance = hint.evaluations[0].chance - _MIN_VISIBLE_CHANCE_GAP
    if hint.evaluations[-1].chance > max_chance:
        return {}
    return {
        direction: format_chance(chance)
        for direction, chance, grade in hint.evaluations
        if grade is Grade.BEST or chance <= max_chance
    }


def _recommend_alternative(alternative: Direction, best: Direction, reason: Reason) -> str:
    """Describe an accepted `alternative` that keeps a lesson's rule, which `best` breaks."""
    return (
        f"{_format_capitalized_direction(alternative)} is fine, and {reason.benefit}."
        f" The AI would play {format_direction(best)}, which {reason.fault}."
    )


def _describe_benefit(board: Board, best: Direction, hint: Hint) -> str:
    """Return a verb phrase on what the only accepted move `best` does."""
    for direction, _, _ in hint.evaluations:
        if reason := find_visible_error_reason(board, direction, hint):
            return reason.benefit
    afterstate = board.slide(best)[0]
    merged_value, pair_value = (
        find_highest_merged_tile_value(board, afterstate),
        find_highest_adjacent_pair_value(afterstate),
    )
    if pair_value > merged_value // 2:
        return f"lines up two {format_tile(pair_value)}s, ready to merge"
    merge_count = features.count_empty_cells(afterstate) - features.count_empty_cells(board)
    if merge_count > 1:
        return f"makes {merge_count} merges at once"
    if merge_count:
        return f"merges two {format_tile(merged_value // 2)}s"
    return "does best against the tiles that may come next"


def _format_capitalized_direction(direction: Direction) -> str:
    return format_direction(direction).capitalize()


def _join_directions(directions: Sequence[Direction], conjunction: str) -> str:
    *others, last = map(format_direction, directions)
    return f"{', '.join(others)} {conjunction} {last}" if others else last
