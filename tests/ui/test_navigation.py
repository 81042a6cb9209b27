"""The menu, the command palette and the help dialog."""

import pytest
from support.app_driver import run_app
from support.games import LOST_GAME, write_game_log

from daily2048.config.settings import load_settings_and_errors, save_setting
from daily2048.ui.navigation import build_command_palette_items, build_setting_value_menu_items
from daily2048.ui.screens.dialogs.command_palette import filter_and_rank_menu_items

DAY, MOVES = LOST_GAME["seed"], LOST_GAME["moves"]
MENU_TITLES = ["Today", "Practice", "Records", "Learn", "Analysis", "Settings", "Help", "Quit"]


@pytest.fixture(autouse=True)
def set_clock_to_noon(set_clock):
    set_clock(f"{DAY}T12:00")


@pytest.mark.parametrize("size", [(80, 24), (40, 15)])
async def test_the_menu_has_eight_entries_and_finish_is_a_button(size):
    write_game_log(DAY, MOVES[:9])
    async with run_app(size=size) as driver:
        await driver.press("m")
        assert [item.title for item in driver.app.screen.items] == MENU_TITLES
        rows = [
            driver.find_text(f" {title} ", 0)[1] for title in [*MENU_TITLES, "Finish for today"]
        ]
        assert rows == sorted(set(rows))
        await driver.click("Finish for today")
        assert driver.screen_name == "ConfirmDialog"


async def test_each_menu_entry_opens_its_screen():
    expected_screens = {
        "Records": "RecordsScreen",
        "Learn": "LearnScreen",
        "Analysis": "AnalysisScreen",
        "Settings": "SettingsDialog",
        "Help": "HelpDialog",
    }
    async with run_app() as driver:
        for title, expected in expected_screens.items():
            await driver.choose_menu_item(title)
            assert driver.screen_name == expected
            await driver.press("escape")
        for title, is_daily in (("Practice", False), ("Today", True)):
            await driver.choose_menu_item(title)
            assert driver.game.is_daily == is_daily


async def test_the_palette_ranks_the_expected_item_first():
    expected_titles = {
        "share": "Share",
        "dark": "Theme: dark",
        "  DARK  theme": "Theme: dark",
        "stats": "Records",
        "history": "Games",
        "friends": "Friends",
        "drills": "Drills",
        "import": "Import",
        "speed fast": "Animation speed: fast",
        "finish": "Finish for today",
        "new": "New game",
    }
    write_game_log(DAY, MOVES[:9])
    async with run_app() as driver:
        items = build_command_palette_items(driver.app, driver.app.screen)
        items += build_setting_value_menu_items(driver.app)
        titles = {
            query: filter_and_rank_menu_items(items, query)[0].title for query in expected_titles
        }
        assert titles == expected_titles
        assert "Undo" not in [item.title for item in items]


async def test_the_palette_runs_actions_opens_tabs_and_changes_settings():
    async with run_app() as driver:
        await driver.run_command("share")
        assert driver.screen_name == "ShareModal"
        await driver.run_command("close")
        await driver.run_command("leaderboards")
        assert driver.app.screen.active_tab.NAME == "leaderboards"
        await driver.run_command("dark")
        assert driver.screen_name == "RecordsScreen"
        assert driver.app.current_theme.dark
        assert load_settings_and_errors()[0].theme == "dark"
        await driver.press("ctrl+p", *"[/zz")
        await driver.wait_for_text("Nothing matches.")
        driver.send_keys("enter", "escape", "escape")
        await driver.wait_for_idle()
        assert driver.screen_name in ("RecordsScreen", "GameScreen")


async def test_every_screen_in_the_palette_has_its_own_help():
    async with run_app() as driver:
        items = build_command_palette_items(driver.app, driver.app.screen)
        prefixes = ("app.records(", "app.learn(", "app.analysis", "app.import", "app.settings('n")
        actions = [item.action for item in items if item.action.startswith(prefixes)]
        headings = set()
        for action in actions:
            driver.app.call_later(driver.app.run_action, action)
            await driver.wait_for_idle()
            topic = driver.app.screen.get_help_topic()
            driver.app.call_later(driver.app.action_help)
            await driver.wait_until(lambda: driver.screen_name == "HelpDialog")
            await driver.wait_for_text(" ".join(topic.summary.split()[:4]))
            headings.add(driver.app.screen.heading)
            await driver.press("escape")
        assert len(headings) == len(actions) == 11
        assert "How to play" not in headings


async def test_help_lists_the_games_terms_and_the_players_keys():
    save_setting("keys", {"undo": ("x",)})
    async with run_app(size=(80, 70)) as driver:
        await driver.press("?")
        assert "Streak Days in a row" in driver.flat_text
        assert "← ↑ ↓ →" in driver.flat_text
        assert "Undo the last move" not in driver.flat_text
        await driver.press("?")
        await driver.choose_menu_item("Practice")
        await driver.press("?")
        assert "x Undo the last move" in driver.flat_text
        await driver.click("Search")
        await driver.click("Learn")
        assert driver.screen_name == "LearnScreen"


async def test_help_on_the_result_explains_it_and_links_to_the_rules():
    write_game_log(DAY, MOVES)
    async with run_app() as driver:
        await driver.press("?")
        assert "Accuracy How close your moves were" in driver.flat_text
        await driver.click("How to play")
        assert "Two equal tiles that meet merge" in driver.flat_text
        await driver.press("escape")
        assert driver.screen_name == "DailyResultDialog"
