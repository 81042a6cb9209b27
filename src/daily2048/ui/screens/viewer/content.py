"""The viewer's sidebar text, messages and timeline markers, as functions of a game's grading."""

from daily2048.game.game import Game
from daily2048.review.explanations import describe_played_move_quality
from daily2048.review.grades import ERROR_GRADES, Grade
from daily2048.text import sanitize_text
from daily2048.ui.rendering.hints import (
    GRADE_COLOURS,
    format_move_chances_if_distinct,
    join_with_newline_if_both_fit,
)
from daily2048.ui.rendering.sidebar import StyledLine
from daily2048.ui.services.grading import GameGrading
from daily2048.ui.widgets.timeline import TimelineMarker

_GRADE_SYMBOLS = {Grade.BLUNDER: "▲", Grade.MISTAKE: "△", Grade.INACCURACY: "∙"}
_CAUSE_LABEL, _END_LABEL = "◆", "✕"
_APPROXIMATE_NOTE = "Grades are rough on this size: only certain risks are flagged."
_COMPACT_DETAIL_WIDTH = 14


def get_verdict_move_indexes(game: Game, grading: GameGrading | None) -> tuple[int, ...]:
    """Return the moves at which the verdict is shown: its cause and end, or the final position."""
    if not (grading and grading.verdict):
        return ()
    return grading.verdict.mentioned_move_indexes or (game.position.move_count,)


def list_decisive_move_indexes(grading: GameGrading | None) -> list[int]:
    """Return the indexes of the verdict's moves and of the turning points, in order of play."""
    if not grading:
        return []
    verdict_indexes = grading.verdict.mentioned_move_indexes if grading.verdict else ()
    return sorted({*verdict_indexes, *grading.summary.turning_points})


def build_markers(game: Game, grading: GameGrading) -> list[TimelineMarker]:
    """Return the markers in order of priority: cause, end, turning points, other errors."""
    markers = []
    if verdict := grading.verdict:
        if verdict.cause and verdict.cause.move_index is not None:
            markers.append(TimelineMarker(verdict.cause.move_index, _CAUSE_LABEL, "accent"))
        if game.position.over and verdict.move_index is not None:
            markers.append(TimelineMarker(verdict.move_index, _END_LABEL, "bad"))
    for index in dict.fromkeys([*grading.summary.turning_points, *grading.error_indexes]):
        if move := grading.graded_moves[index]:
            markers.append(
                TimelineMarker(index, _GRADE_SYMBOLS[move.grade], GRADE_COLOURS[move.grade])
            )
    return markers


def format_accuracy(grading: GameGrading, is_short: bool = False) -> str:
    """Return the accuracy so far, with its scale unless `is_short`."""
    summary = grading.summary
    if summary.accuracy is None:
        return "–" if grading.is_complete else "…"
    if is_short:
        return f"{'~' * summary.rough}{summary.accuracy:.0f}"
    return f"{summary.accuracy:.0f}, rough" if summary.rough else f"{summary.accuracy:.0f} of 100"


def format_grade_counts(grading: GameGrading, is_compact: bool) -> tuple[tuple[str, str], ...]:
    """Return a label and a count for each grade, abbreviated to fit half of the sidebar.

    With `is_compact`, return only the error grades, and one word on the luck.
    """
    details = []
    for grade, count in grading.summary.counts.items():
        label, value = grade.label.capitalize(), f"{count:,}"
        if len(label) + len(value) >= _COMPACT_DETAIL_WIDTH:
            label = f"{label[:4]}."
        if grade in ERROR_GRADES or not is_compact:
            details.append((label, value))
    if is_compact and grading.is_complete:
        details.append(("Tiles", grading.summary.luck_text.split()[-2].lower()))
    elif is_compact:
        details.append(("Graded", f"{grading.graded_fraction:.0%}"))
    return tuple(details)


def format_played_by_caption(game: Game) -> str:
    header = game.header
    program = f" on {header.program}" if header.program else ""
    return sanitize_text(f"Played by {header.name or 'you'}{program}")


def format_verdict_message(grading: GameGrading, width: int) -> StyledLine:
    """Return `grading.verdict`, with the cause on its own row if `width` columns allow it."""
    assert grading.verdict
    cause = grading.verdict.cause.text if grading.verdict.cause else ""
    end = grading.verdict.text.removeprefix(cause).strip()
    if grading.summary.rough:
        end = f"{end} {_APPROXIMATE_NOTE}".strip()
    return StyledLine(join_with_newline_if_both_fit(cause, end, width), "accent", bold=True)


def format_move_message(
    game: Game, grading: GameGrading, move_index: int, width: int, has_chances: bool
) -> StyledLine:
    """Describe the move `move_index` for `width` columns, with the chances if `has_chances`."""
    move = grading.graded_moves[move_index]
    if move is None:
        return StyledLine(f"Move {move_index + 1:,} · {grading.progress_text}", "muted")
    description = describe_played_move_quality(
        game.get_position(move_index).board, move.played, move.hint
    )
    chances = format_move_chances_if_distinct(move.hint) if has_chances else ""
    heading = f"Move {move_index + 1:,}: {move.grade.label}."
    text = join_with_newline_if_both_fit(heading, f"{description} {chances}".strip(), width)
    return StyledLine(text, GRADE_COLOURS[move.grade])
