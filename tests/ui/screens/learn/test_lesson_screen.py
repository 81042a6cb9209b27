"""Playing lessons from the Lessons tab."""

import pytest
from support.app_driver import run_app

from daily2048.coach.lessons import COURSES, LESSONS, Attempt, AttemptState
from daily2048.training.lesson_progress import load_passed_lessons, mark_lesson_passed
from daily2048.ui.screens.learn.learn_screen import LearnScreen


@pytest.mark.parametrize(("size", "lesson_count"), [((80, 24), len(LESSONS)), ((40, 15), 2)])
async def test_newcomer_passes_the_lessons_in_order(size, lesson_count):
    async with run_app(size=size) as driver:
        await driver.open_screen(lambda: LearnScreen("lessons"))
        await driver.press("enter")
        for lesson in LESSONS[:lesson_count]:
            await driver.wait_for_text(lesson.intro[:25])
            if size == (40, 15):
                await driver.wait_for_idle()
                await driver.click("Close")
            blocked_moves = set("LRUD") - set(lesson.start.board.legal_moves)
            await driver.play_moves("".join(blocked_moves) + lesson.solution)
            assert "Passed!" in driver.flat_text
            assert lesson.slug in load_passed_lessons()
            await driver.click("Enter")
            if lesson is COURSES[0].lessons[-1]:
                assert driver.screen_name == "LearnScreen"
                assert COURSES[1].title in driver.flat_text
                await driver.click("Start")
        if lesson_count == len(LESSONS):
            assert f"Lessons {lesson_count}/{lesson_count}" in driver.flat_text


async def test_blocked_move_keeps_the_instruction_in_a_small_window():
    for lesson in LESSONS[:2]:
        mark_lesson_passed(lesson.slug)
    async with run_app(size=(40, 15)) as driver:
        await driver.open_screen(lambda: LearnScreen("lessons"))
        await driver.press("enter", "enter", "left")
        assert "Nothing can slide left" in driver.flat_text
        assert LESSONS[2].goal in driver.flat_text
        await driver.press("down")
        assert "slide the loose 8" in driver.flat_text


async def test_failed_lesson_offers_a_retry_and_no_move():
    def is_failing_move(direction):
        attempt = Attempt(LESSONS[1])
        attempt.play_move(direction)
        return attempt.state is AttemptState.FAILED

    async with run_app() as driver:
        await driver.open_screen(lambda: LearnScreen("lessons"))
        await driver.press("down", "enter")
        await driver.play_moves(next(filter(is_failing_move, LESSONS[1].start.board.legal_moves)))
        assert "Enter to try again" in driver.flat_text
        assert "→ Move" not in driver.flat_text
        await driver.press("enter")
        assert "→ Move" in driver.flat_text
        await driver.press("?")
        assert f"Your goal: {LESSONS[1].goal}" in driver.flat_text
