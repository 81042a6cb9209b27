"""A hint or a graded move as a board overlay, a message, and a table for the sidebar."""

from daily2048.engine import Board, Direction
from daily2048.review.explanations import (
    CHANCE_LABEL,
    describe_hint,
    format_chances_if_visibly_different,
)
from daily2048.review.grades import Grade
from daily2048.review.hints import Hint, format_chance
from daily2048.ui.input.controls import ARROWS
from daily2048.ui.rendering.overlay import BoardOverlay
from daily2048.ui.rendering.sidebar import StyledLine

GRADE_COLOURS = {
    Grade.BEST: "good",
    Grade.GOOD: "text",
    Grade.INACCURACY: "warning",
    Grade.MISTAKE: "bad",
    Grade.BLUNDER: "bad",
    Grade.FORCED: "text",
}
"""The name of the theme colour for text about a move of each grade."""

_NO_MOVE_LINE = StyledLine("No move is left.", "muted")


def build_hint_overlay(hint: Hint, played: Direction | None = None) -> BoardOverlay:
    """Mark the best moves of `hint`, and the move `played` in the colour of its grade."""
    if played is None:
        return BoardOverlay(best=hint.best_directions)
    grade = hint.get_evaluation(played).grade
    colour_name = "muted" if grade is Grade.GOOD else GRADE_COLOURS[grade]
    return BoardOverlay(best=hint.best_directions, played=played, played_colour=colour_name)


def build_hint_message(board: Board, hint: Hint) -> StyledLine:
    """Return the advice for `board` as a sentence, and the chances if they differ visibly."""
    if not hint.evaluations:
        return _NO_MOVE_LINE
    text = f"{describe_hint(board, hint)}\n{format_move_chances_if_distinct(hint)}"
    return StyledLine(text.strip(), "accent", bold=True)


def join_with_newline_if_both_fit(first: str, second: str, width: int) -> str:
    """Put two texts on a row each if both fit `width` columns, or else in one paragraph."""
    separator = "\n" if max(len(first), len(second)) <= width else " "
    return f"{first}{separator}{second}".strip()


def format_move_chances_if_distinct(hint: Hint) -> str:
    """Return the labelled chances on one line, best first, or "" if they do not differ visibly."""
    chances = "  ".join(
        f"{ARROWS[move]} {text}" for move, text in format_chances_if_visibly_different(hint).items()
    )
    return chances and f"{CHANCE_LABEL}: {chances}"


def format_hint_table(hint: Hint, played: Direction | None = None) -> tuple[StyledLine, ...]:
    """Return one line per legal move, at most 30 columns wide, under a heading.

    The column of chances is present only if they differ visibly.
    """
    if not hint.evaluations:
        return (_NO_MOVE_LINE,)
    chances = format_chances_if_visibly_different(hint)
    lines = [StyledLine(CHANCE_LABEL if chances else "The moves, best first", "muted")]
    for direction, probability, grade in hint.evaluations:
        label = "perfect" if grade is Grade.BEST and hint.is_exact else grade.label
        chance = f"{format_chance(probability):>5}  " if chances else ""
        is_played = direction is played
        text = f"{ARROWS[direction]:<4}{chance}{label:<11}{'played' * is_played}"
        lines.append(StyledLine(text.rstrip(), GRADE_COLOURS[grade], bold=is_played))
    return tuple(lines)
