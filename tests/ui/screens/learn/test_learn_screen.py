"""The Learn screen: its suggested next step, and its habits."""

from types import SimpleNamespace

import pytest
from support.ai_extra import hide_ai_extra
from support.app_driver import run_app
from support.games import generate_random_moves, write_game_log
from support.reviews import RISKY_BOARD

from daily2048.coach.lessons import LESSONS
from daily2048.engine import Direction, parse_board
from daily2048.review.habits import Habit
from daily2048.training.drill_store import get_drills_path
from daily2048.training.drills import Drill, store_drills_and_count_added
from daily2048.training.endgame_store import get_endgames_path, save_or_keep_more_advanced_endgame
from daily2048.training.endgames import Endgame, Outcome
from daily2048.training.habit_stats import HabitExample
from daily2048.training.insights import HabitInsight, Insights
from daily2048.training.lesson_progress import mark_lesson_passed
from daily2048.ui.screens.learn.learn_screen import LearnScreen
from daily2048.ui.screens.learn.model import LearnModel, get_lesson_index
from daily2048.ui.screens.learn.next_step import choose_next_step

TAB_NAMES = ("next", "habits", "lessons", "drills", "endgames")


def get_next_step(*habits):
    examples = (HabitExample("p00000001", 0, RISKY_BOARD, Direction.LEFT, Direction.RIGHT, ""),)
    insights = Insights(5, tuple(HabitInsight(habit, 9, 1.5, None, examples) for habit in habits))
    return choose_next_step(LearnModel(SimpleNamespace(insights=insights)))


def test_next_step_follows_the_costliest_habit_from_lesson_to_drills():
    habits = Habit.LOOKAHEAD, Habit.CORNER
    lesson, second_lesson = (LESSONS[get_lesson_index(habit)] for habit in habits)
    store_drills_and_count_added([Drill(RISKY_BOARD, "L", "R", ("R",), habit=Habit.LOOKAHEAD)])
    assert lesson.title in get_next_step(*habits).title
    mark_lesson_passed(lesson.slug)
    assert get_next_step(*habits).title == "1 drill from your games"
    assert Habit.LOOKAHEAD.advice in get_next_step(*habits).reason
    assert second_lesson.title in get_next_step(Habit.CORNER).title


def test_next_step_without_habits_goes_from_lessons_to_endgames(monkeypatch):
    assert get_next_step().title == f"Lesson 1: {LESSONS[0].title}"
    board = parse_board("0,0,0,0/0,0,0,0/128,128,2,2/1024,512,256,8")
    endgame = save_or_keep_more_advanced_endgame(Endgame("0000000a", 2048, board, Outcome.MADE))
    assert get_next_step().reason == "You left this position half played."
    save_or_keep_more_advanced_endgame(endgame._replace(outcome=Outcome.MADE))
    for lesson in LESSONS:
        mark_lesson_passed(lesson.slug)
    assert get_next_step().title == "Endgame: make 4096"
    hide_ai_extra(monkeypatch)
    assert get_next_step().title == "A practice game"


async def test_ungraded_games_give_habits_that_lead_to_lessons_drills_and_games():
    for index in range(2):
        write_game_log(f"s{index}", generate_random_moves(f"s{index}", 1000), f"p0000000{index}")
    async with run_app() as driver:
        await driver.open_screen(LearnScreen)
        learn = driver.app.screen
        await driver.wait_for_text("Grading your games")
        await driver.wait_for_text("Your costliest habit")
        await driver.wait_until(lambda: not learn.model.insights_service.is_refreshing)
        insight = learn.model.habits[0]
        await driver.click("Habits")
        assert f"{insight.habit.label} {insight.per_100_moves:.1f}" in driver.flat_text
        assert insight.examples[0].text in driver.flat_text

        await driver.press("enter")
        assert LESSONS[get_lesson_index(insight.habit)].intro[:25] in driver.flat_text
        await driver.press("escape", "r")
        await driver.wait_for_text("Find the best move")
        assert driver.app.screen.drill.habit == insight.habit
        await driver.press("escape", "n", "v")
        assert driver.app.screen.grid.board == insight.examples[1].board
        await driver.press("escape")
        await driver.click("Your move", 0)
        assert driver.app.screen.grid.board == insight.examples[0].board

        await driver.press("escape")
        for size in ((40, 15), (60, 18), (140, 44)):
            await driver.pilot.resize_terminal(*size)
            await driver.wait_for_idle()
            assert insight.examples[0].text[:20] in driver.flat_text


@pytest.mark.parametrize("size", [(40, 15), (140, 44)])
async def test_every_tab_opens_and_has_help_without_the_ai(monkeypatch, size):
    hide_ai_extra(monkeypatch)
    async with run_app(size=size) as driver:
        await driver.open_screen(LearnScreen)
        await driver.wait_for_text(LESSONS[0].title)
        for name in TAB_NAMES:
            tab = driver.app.screen.active_tab
            assert name == tab.NAME
            if name in ("habits", "drills", "endgames"):
                assert "pip install" in driver.flat_text
            await driver.press("?")
            assert tab.HELP_TOPIC.summary[:30] in driver.flat_text
            await driver.press("escape", "tab")
        await driver.click("Start", 0)
        await driver.wait_for_text(LESSONS[0].intro[:25])


async def test_unreadable_stores_are_reported_on_their_tabs():
    get_drills_path().parent.mkdir(parents=True)
    get_drills_path().write_text("daily2048 drills 999\n", "utf-8")
    get_endgames_path().write_text("daily2048 endgames 1\nnot an endgame\n", "utf-8")
    async with run_app() as driver:
        await driver.open_screen(lambda: LearnScreen("drills"))
        assert "newer" in driver.flat_text
        await driver.press("tab")
        assert "1 damaged line" in driver.flat_text
