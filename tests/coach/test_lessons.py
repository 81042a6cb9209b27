from itertools import cycle, islice

import pytest

from daily2048.coach import TipTopic
from daily2048.coach.lessons import COURSES, LESSONS, Attempt, AttemptState
from daily2048.engine import Direction

BY_SLUG = {lesson.slug: lesson for lesson in LESSONS}
parametrize_lessons = pytest.mark.parametrize("lesson", LESSONS, ids=BY_SLUG)


def play_lesson(lesson, moves):
    attempt = Attempt(lesson)
    for move in moves:
        attempt.play_move(Direction(move))
    return attempt


def get_blocked_moves(lesson):
    """Return the illegal moves that `lesson` requires first."""
    return "LD"[: lesson.required_blocked_moves]


def list_outcomes(lesson, moves, probability=1.0):
    """Return each final attempt that random moves can reach, with its probability."""
    attempt = play_lesson(lesson, moves)
    if attempt.state is not AttemptState.PLAYING:
        return [(attempt, probability)]
    legal = attempt.position.board.legal_moves
    return [
        outcome
        for move in legal
        for outcome in list_outcomes(lesson, moves + move, probability / len(legal))
    ]


def test_the_courses_cover_every_idea():
    assert {lesson.idea for lesson in LESSONS} == {None, *TipTopic}
    assert len(BY_SLUG) == len(LESSONS)


def test_the_first_course_keeps_its_stored_slugs():
    assert " ".join(lesson.slug for lesson in COURSES[0].lessons) == (
        "merge pairs blocked full-board opening corner big-row snake together middle room "
        "forced-out stranded wedged last-cell look-ahead finish"
    )


@parametrize_lessons
def test_a_lesson_is_played_to_its_goal(lesson):
    assert len(lesson.intro) <= 220
    assert len(lesson.goal) <= 70
    attempt = play_lesson(lesson, get_blocked_moves(lesson))
    for move, cue in zip(lesson.solution, lesson.cues, strict=True):
        assert attempt.state is AttemptState.PLAYING
        assert attempt.play_move(Direction(move)).after == attempt.position
        assert attempt.feedback == cue
        assert len(cue) <= 140
    assert attempt.state is AttemptState.PASSED


@parametrize_lessons
def test_random_moves_rarely_pass_and_every_failure_has_a_reason(lesson):
    outcomes = list_outcomes(lesson, get_blocked_moves(lesson))
    assert (
        sum(
            probability for outcome, probability in outcomes if outcome.state is AttemptState.PASSED
        )
        <= 1 / 6
    )
    assert all(0 < len(outcome.feedback) <= 140 for outcome, _ in outcomes)
    texts = [lesson.title, lesson.intro, lesson.goal, *lesson.cues]
    texts += [outcome.feedback for outcome, _ in outcomes]
    assert "push" not in " ".join(texts).lower()


@parametrize_lessons
@pytest.mark.parametrize("key", "LRUD")
def test_holding_one_key_does_not_pass(lesson, key):
    assert play_lesson(lesson, islice(cycle(key), 12)).state is not AttemptState.PASSED


@pytest.mark.parametrize(
    ("slug", "moves", "reason"),
    [
        ("pairs", "L", "two 4s on the right"),
        ("blocked", "R", "First try the moves that cannot"),
        ("corner", "LR", "leads away from your corner"),
        ("big-row", "R", "pulled the 256 out of its corner"),
        ("snake", "U", "pulled the 128 out of its corner"),
        ("room", "L", "Pairs merged: 1, where 3 could have been"),
        ("forced-out", "D", "A small tile has taken the corner"),
        ("last-cell", "U", "lifts big tiles"),
        ("last-cell", "R", "shifted 2 tiles, where 1 would have done"),
        ("look-ahead", "D", "90% chance of ending the game. Moving right"),
        ("finish", "L", "where the new 256 will land"),
        ("pairs", "RL", "The move to make was down"),
        ("block-lock", "R", "broke up the block"),
        ("lift-out", "U", "lifts big tiles"),
    ],
)
def test_the_typical_wrong_move_fails_with_its_reason(slug, moves, reason):
    attempt = play_lesson(BY_SLUG[slug], moves)
    assert attempt.state is AttemptState.FAILED
    assert reason in attempt.feedback


def test_another_viable_sequence_passes_too():
    attempt = play_lesson(BY_SLUG["opening"], "RRU")
    assert "Now merge the 16s. One move to go" in attempt.feedback
    attempt.play_move(Direction.UP)
    assert attempt.state is AttemptState.PASSED


def test_a_blocked_move_is_not_counted():
    attempt = Attempt(BY_SLUG["blocked"])
    assert attempt.play_move(Direction.LEFT) is None
    assert attempt.play_move(Direction.IN) is None
    assert "free" in attempt.feedback
    assert (attempt.state, attempt.moves_left) == (AttemptState.PLAYING, 2)


def test_an_ended_attempt_ignores_further_moves():
    attempt = play_lesson(BY_SLUG["big-row"], "R")
    ended = attempt.position, attempt.feedback
    assert attempt.highlighted_cells == (13,)
    assert attempt.play_move(Direction.LEFT) is None
    assert (attempt.position, attempt.feedback) == ended
