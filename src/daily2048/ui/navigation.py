"""The entries of the menu and the command palette. Each names an action of the app or a screen."""

from collections.abc import Iterator
from typing import Any

from daily2048.ui.base_app import BaseApp
from daily2048.ui.screens.base.base_screen import BaseScreen
from daily2048.ui.screens.dialogs.menu import MenuItem
lazy from daily2048.ui.screens.dialogs.settings import list_choice_settings

_SUBSCREEN_ITEMS = (
    MenuItem("New game", "Practice on any size or seed", "app.new_practice_game", "date 3d"),
    MenuItem("Overview", "Records: streak and calendar", "app.records('overview')", "stats"),
    MenuItem(
        "Games", "Records: every game played", "app.records('games')", "history replay review"
    ),
    MenuItem("Leaderboards", "Records: best scores", "app.records('leaderboards')", "bots"),
    MenuItem("Friends", "Records: head to head", "app.records('friends')", "bots"),
    MenuItem("Import", "A friend's game, or a file", "app.import_game", "challenge code paste"),
    MenuItem("Habits", "Learn: what to work on", "app.learn('habits')", "insights"),
    MenuItem("Lessons", "Learn: one idea at a time", "app.learn('lessons')", "tutorial"),
    MenuItem("Drills", "Learn: your mistakes as puzzles", "app.learn('drills')"),
    MenuItem("Endgames", "Learn: the run to a big tile", "app.learn('endgames')", "trainer"),
    MenuItem("How to play", "The rules and the keys", "app.how_to_play"),
    MenuItem("Your name", "Settings: signs your challenges", "app.settings('name')"),
    MenuItem("Keys", "Settings: WASD, AZERTY, your own", "app.settings('keys')", "change"),
)


def build_menu_items(app: BaseApp) -> list[MenuItem]:
    """Return the eight entries of the menu."""
    quit_description = (
        "Every move is already saved" if app.games.are_saved else "Not saved: prints the game"
    )
    return [
        MenuItem("Today", "The daily puzzle, and its result", "app.today"),
        MenuItem("Practice", "Carry on, with undo and hints", "app.practice"),
        MenuItem("Records", "Stats, games, leaderboards, friends", "app.records"),
        MenuItem("Learn", "Habits, lessons, drills, endgames", "app.learn"),
        MenuItem("Analysis", "Try moves on any board", "app.analysis", "position"),
        MenuItem("Settings", "Theme, tiles, animation, keys", "app.settings"),
        MenuItem("Help", "Rules, words and keys", "app.help"),
        MenuItem("Quit", quit_description, "app.quit", "exit"),
    ]


def build_command_palette_items(app: BaseApp, screen: BaseScreen[Any]) -> list[MenuItem]:
    """Return the actions of `screen`, and then every screen and tab, each once."""
    global_items = [*build_menu_items(app), *_SUBSCREEN_ITEMS]
    items: dict[str, MenuItem] = {}
    global_actions = {item.action for item in global_items}
    topic = screen.get_help_topic()
    for command in screen.get_command_palette_controls():
        if command.action not in global_actions:
            description = topic.actions.get(command.action, "") if topic else ""
            items[command.action] = MenuItem(command.label, description, command.action)
    titles = {item.title for item in items.values()}
    return [*items.values(), *(item for item in global_items if item.title not in titles)]


def build_setting_value_menu_items(app: BaseApp) -> Iterator[MenuItem]:
    """Yield an item for each value of each setting that has a list of values."""
    for setting in list_choice_settings():
        for label, value in setting.choices.items():
            is_current = getattr(app.settings, setting.name) == value
            yield MenuItem(
                f"{setting.title}: {label}",
                "Settings (in use)" if is_current else "Settings",
                f"app.change_setting({setting.name!r}, {value!r})",
                setting.name,
            )
