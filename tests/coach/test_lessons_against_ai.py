"""The second course teaches what the AI would play."""

import pytest

from daily2048.coach.lessons import COURSES
from daily2048.coach.lessons.lesson import generate_turns
from daily2048.engine import Direction

ai = pytest.importorskip("daily2048.ai")

parametrize_lessons = pytest.mark.parametrize(
    "lesson", COURSES[1].lessons, ids=lambda lesson: lesson.slug
)


@parametrize_lessons
def test_the_ai_finds_no_move_clearly_better_than_the_lessons(lesson):
    position = lesson.start
    for move in map(Direction, lesson.solution):
        losses = ai.advise(position.board, "strong").losses
        assert losses[move] <= 0.01, (position.move_count, losses)
        position = position.push(move)


@parametrize_lessons
def test_the_ai_makes_the_same_first_move_and_rates_the_failing_ones_lower(lesson):
    values = ai.analyse(lesson.start.board, "strong").moves
    viable = {turn.direction for turn in lesson.generate_viable_turns(lesson.start)}
    failing = {turn.direction for turn in generate_turns(lesson.start)} - viable
    assert max(values[move] for move in failing) < min(values[move] for move in viable)
