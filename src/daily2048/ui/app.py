"""The Textual app: it opens the game screen, keeps the game saved, and opens every other screen.

Other screens are lazy imports, so launching the daily loads none of them.
"""

import asyncio
import gc
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, override

from textual import events
from textual.binding import Binding
from textual.driver import Driver
from textual.screen import Screen
lazy from textual.widgets import Input, TextArea

from daily2048.errors import Daily2048Error, format_error
from daily2048.game import clock
from daily2048.session.session import Session
from daily2048.text import format_sentence
from daily2048.ui.base_app import BaseApp
from daily2048.ui.input.controls import Control
from daily2048.ui.messages import ErrorRaised, ScreenFactory, StartGame
from daily2048.ui.screens.base.base_screen import BaseScreen, get_style_sheet_path
from daily2048.ui.screens.game.game_screen import GameScreen
lazy from daily2048.formats.challenge import contains_challenge_code
lazy from daily2048.formats.export import contains_export
lazy from daily2048.formats.recognition import looks_like_game_or_position
lazy from daily2048.formats.share import is_share_text
lazy from daily2048.session.practice import resume_or_start_practice
lazy from daily2048.ui.navigation import (
    build_command_palette_items,
    build_menu_items,
    build_setting_value_menu_items,
)
lazy from daily2048.ui.screens.dialogs.command_palette import CommandPalette
lazy from daily2048.ui.screens.dialogs.help import HelpDialog
lazy from daily2048.ui.screens.dialogs.menu import MenuDialog
lazy from daily2048.ui.screens.dialogs.message import MessageDialog
lazy from daily2048.ui.screens.dialogs.new_game import NewGameDialog
lazy from daily2048.ui.screens.dialogs.settings import SettingsDialog
lazy from daily2048.ui.screens.learn.learn_screen import LearnScreen
lazy from daily2048.ui.screens.records.import_dialog import ImportDialog
lazy from daily2048.ui.screens.records.records_screen import RecordsScreen
lazy from daily2048.ui.screens.study.analysis_board import AnalysisScreen

_SYNC_INTERVAL_SECONDS = 1.0


class Daily2048App(BaseApp, inherit_bindings=False):
    TITLE = "Daily 2048"
    CSS_PATH = get_style_sheet_path("app")
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False  # Replaced by CommandPalette.
    BINDINGS = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(
        self,
        session: Session,
        create_first_screen: ScreenFactory | None = None,
        driver: type[Driver] | None = None,
    ) -> None:
        """Play `session`. `create_first_screen` makes a screen to open over it at launch."""
        super().__init__(session, driver)
        self._create_first_screen = create_first_screen

    @cached_property
    def game_screen(self) -> GameScreen:
        return GameScreen()

    @override
    def get_default_screen(self) -> Screen[None]:
        return self.game_screen

    def close_screens_and_show_target(
        self,
        create_target: Callable[[], Screen[Any] | Session],
        return_to: ScreenFactory | None = None,
    ) -> None:
        """Close every screen over the game, and show the screen or session from `create_target`.

        If `create_target` raises Daily2048Error or OSError, only that error is shown.
        `return_to` is the target of a session's Back action.
        """
        try:
            target = create_target()
        except (Daily2048Error, OSError) as error:
            self._show_error_unless_message_open(error)
            return
        while len(self.screen_stack) > 1:
            self.pop_screen()
        if isinstance(target, Session):
            self.game_screen.switch_session(target, return_to)
        else:
            self.push_screen(target)

    def action_today(self) -> None:
        self.close_screens_and_show_target(lambda: Session(clock.today().isoformat()))

    def action_practice(self) -> None:
        session = self.games.current
        is_in_progress = not session.game.is_daily and not session.game.position.over
        self.close_screens_and_show_target(
            lambda: session if is_in_progress else resume_or_start_practice()
        )

    def action_new_practice_game(self) -> None:
        self._push_or_replace_dialog(NewGameDialog())

    def action_records(self, tab: str = "overview") -> None:
        self.close_screens_and_show_target(lambda: RecordsScreen(tab))

    def action_learn(self, tab: str | None = None) -> None:
        self.close_screens_and_show_target(lambda: LearnScreen(tab))

    def action_analysis(self) -> None:
        self.close_screens_and_show_target(AnalysisScreen)

    def action_import_game(self) -> None:
        self._push_or_replace_dialog(ImportDialog())

    def action_settings(self, selected_name: str = "theme") -> None:
        self._push_or_replace_dialog(SettingsDialog(selected_name))

    def action_change_setting(self, name: str, value: object) -> None:
        if error_message := self.apply_and_save_setting_or_get_error(name, value):
            self._show_error_unless_message_open(Daily2048Error(error_message))

    def action_menu(self) -> None:
        screen = self.game_screen
        menu = MenuDialog(build_menu_items(self), screen.menu_buttons, screen.hidden_buttons)
        self.push_screen(menu, self._run_menu_action)

    def action_command_palette(self) -> None:
        if isinstance(screen := self.screen, BaseScreen):
            palette = CommandPalette(
                build_command_palette_items(self, screen), build_setting_value_menu_items(self)
            )
            self.push_screen(palette, partial(self._run_action_if_screen_active, screen))

    def action_help(self) -> None:
        """Explain the topmost screen that has a help topic."""
        for screen in reversed(self.screen_stack[1:]):
            if isinstance(screen, BaseScreen) and (topic := screen.get_help_topic()):
                self._push_or_replace_dialog(
                    HelpDialog(screen, topic, Control("How to play", "app.how_to_play"))
                )
                return
        self.action_how_to_play()

    def action_how_to_play(self) -> None:
        screen = self.game_screen
        self._push_or_replace_dialog(
            HelpDialog(screen, screen.get_help_topic(), Control("Learn", "app.learn"))
        )

    def on_start_game(self, message: StartGame) -> None:
        self.close_screens_and_show_target(message.create_session, message.return_to)

    def on_error_raised(self, message: ErrorRaised) -> None:
        self._show_error_unless_message_open(message.error)

    @override
    async def on_event(self, event: events.Event) -> None:
        # After AppBlur, Textual would focus nothing in a dialog that opens before AppFocus.
        if isinstance(event, events.AppBlur):
            return
        is_input = isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded
        if not (is_input and self._try_consume_input_event(event)):
            await super().on_event(event)

    def on_mount(self) -> None:
        if errors := self.settings_errors:
            suffix = f" (and {len(errors) - 1} more)" if len(errors) > 1 else ""
            self.game_screen.show_notice(errors[0] + suffix, "bad")
        self.call_after_refresh(self._run_startup_after_first_frame)

    def _push_or_replace_dialog(self, dialog: BaseScreen[Any]) -> None:
        """Push `dialog`, replacing the active screen if that is of the same class."""
        if type(self.screen) is type(dialog):
            self.pop_screen()
        self.push_screen(dialog)

    def _show_error_unless_message_open(self, error: Exception) -> None:
        if not isinstance(self.screen, MessageDialog):
            self.push_screen(MessageDialog("Not now", format_sentence(format_error(error))))

    async def _run_menu_action(self, action: str | None) -> None:
        if action:
            if not action.startswith("app."):  # Game screen actions need that screen to be active.
                while len(self.screen_stack) > 1:
                    self.pop_screen()
            await self.run_action(action, self.game_screen)

    async def _run_action_if_screen_active(self, screen: Screen[Any], action: str | None) -> None:
        if action and self.screen is screen:
            await self.run_action(action, screen)

    def _try_consume_input_event(self, event: events.Event) -> bool:
        """Return True if the input `event` was handled or discarded, and needs no dispatch."""
        if self._create_first_screen:  # Keys typed ahead for that screen must not move the daily.
            return not (isinstance(event, events.Key) and event.key == "ctrl+c")
        screen = self.screen
        if isinstance(screen, BaseScreen) and screen.consume_event_unless_exit_key(event):
            return True
        if isinstance(event, events.Paste) and self._should_import_pasted_text(event.text):
            self._push_or_replace_dialog(ImportDialog(event.text))
            return True
        return False

    def _should_import_pasted_text(self, text: str) -> bool:
        if contains_challenge_code(text) or contains_export(text) or is_share_text(text):
            return True
        # A seed or a name pasted into a text field could parse as a board.
        return not isinstance(self.focused, Input | TextArea) and looks_like_game_or_position(text)

    def _run_startup_after_first_frame(self) -> None:
        """Do the startup work that can wait until the first frame has been painted."""
        if not gc.isenabled():
            gc.freeze()
            gc.enable()
        self._sync_game_files_and_poll_changes()
        self.set_interval(_SYNC_INTERVAL_SECONDS, self._sync_game_files_and_poll_changes)
        self.start_history_reload()
        if self._create_first_screen:
            self.close_screens_and_show_target(self._create_first_screen)
            self._create_first_screen = None
        else:
            self.game_screen.preload_ai_and_open_result_if_ended()

    def _sync_game_files_and_poll_changes(self) -> None:
        self.games.synchronize_files()
        if self.games.current.log.needs_fsync:
            asyncio.get_running_loop().run_in_executor(
                None, self.games.current.fsync_log_and_write_snapshot
            )
        self.game_screen.poll_changes()
