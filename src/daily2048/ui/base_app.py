"""The state that all screens share. This module imports no screen, so any screen can import it."""

import os
from datetime import date
from functools import cached_property
from typing import Any, override

from rich.console import RenderableType
from textual import work
from textual.app import App
from textual.driver import Driver
from textual.screen import Screen
from textual.theme import Theme

from daily2048.config.keys import merge_overrides_with_default_keys
from daily2048.config.settings import Settings, load_settings_and_errors, save_setting
from daily2048.config.tile_sets import TileSet, load_tile_set
from daily2048.errors import Daily2048Error, InputError, format_error
from daily2048.game import clock
from daily2048.game.summary import GameSummary
from daily2048.session.open_games import OpenGames
from daily2048.session.session import Session
from daily2048.stats.rankings import Ranking, build_day_leaderboard
from daily2048.text import sanitize_text
from daily2048.ui.messages import StateChanged
from daily2048.ui.services.history_model import HistoryModel
from daily2048.ui.theme.palette import Palette
from daily2048.ui.theme.textual_theme import build_textual_theme, detect_colour_depth
lazy from daily2048.worker.client import WorkerClient


class BaseApp(App[None]):
    """Holds the open games, the history, the settings, the palette and the worker process."""

    def __init__(self, session: Session, driver: type[Driver] | None) -> None:
        self.games = OpenGames(session)
        self.history = HistoryModel(self.games, self.refresh_screens)
        self.uncopied_text = ""
        """Text whose copy to the clipboard was not confirmed. It is printed on exit."""
        self.has_crashed = False
        self.settings, self.settings_errors = load_settings_and_errors()
        self.keymap = merge_overrides_with_default_keys(self.settings.keys)
        self._rebuild_colour_palette_and_theme()
        super().__init__(driver, ansi_color=not self.palette.can_blend)

    @cached_property
    def worker_process(self) -> WorkerClient:
        return WorkerClient()

    @property
    def is_animation_enabled(self) -> bool:
        return self.settings.motion and self.animation_level != "none"

    @override
    def get_theme(self, theme_name: str) -> Theme:
        return self._textual_theme

    @override
    def panic(self, *renderables: RenderableType) -> None:
        # Textual sets no return code when a driver thread reports an exception through panic().
        self.has_crashed = True
        super().panic(*renderables)

    def apply_settings_without_saving(self, settings: Settings) -> None:
        """Use `settings` on every screen, without saving them."""
        previous, self.settings = self.settings, settings
        if (previous.theme, previous.tiles) != (settings.theme, settings.tiles):
            self._rebuild_colour_palette_and_theme()
            self.mutate_reactive(App.theme)
        self.keymap = merge_overrides_with_default_keys(settings.keys)
        self.refresh_screens()

    def apply_and_save_setting_or_get_error(self, name: str, value: Any) -> str:
        """Apply and save the setting `name`. Return an error message if saving failed, or ""."""
        error_message = ""
        try:
            if name == "tiles":
                load_tile_set(value)  # An invalid tile set must not reach the settings file.
            save_setting(name, value)
        except (Daily2048Error, OSError) as error:
            error_message = sanitize_text(f"Not saved: {format_error(error)}")
        self.apply_settings_without_saving(self.settings._replace(**{name: value}))
        return error_message

    def refresh_screens(self) -> None:
        """Send StateChanged to every screen in the stack."""
        for screen in self.screen_stack:
            screen.post_message(StateChanged())

    def queue_action(self, screen: Screen[Any], action: str) -> None:
        """Run `action` on `screen` after the queued keys, if that screen is then still active."""

        async def run_if_active() -> None:
            if self.screen is screen:
                await self.run_action(action, screen)

        self.call_later(run_if_active)

    @work(group="history")
    async def start_history_reload(self) -> None:
        """Reload the game summaries in the background."""
        await self.history.reload_summaries()

    def get_bot_summaries_or_start_loading(self, day: date) -> list[GameSummary]:
        """Return the bots' results for `day`, or an empty list until they are known.

        The first call for a day starts the bots' games. Screens are refreshed when those end.
        """
        bot_summaries = self.history.bot_summaries
        if day not in bot_summaries and day <= clock.today():
            bot_summaries[day] = None
            self._load_bot_summaries(day)
        return bot_summaries.get(day) or []

    def build_day_ranking_and_request_bots(self, day: date) -> Ranking:
        """Return the ranked games of the player, friends and bots on `day`."""
        summaries = [*self.history.summaries, *self.get_bot_summaries_or_start_loading(day)]
        return build_day_leaderboard(summaries, day.isoformat())

    async def on_unmount(self) -> None:
        if "worker_process" in vars(self):
            await self.worker_process.stop()

    @work(group="bots")
    async def _load_bot_summaries(self, day: date) -> None:
        await self.history.load_bot_summaries(day)

    def _rebuild_colour_palette_and_theme(self) -> None:
        try:
            tile_set = load_tile_set(self.settings.tiles)
        except InputError:  # The tile set's file became invalid after the settings were loaded.
            tile_set = TileSet("numbers")
        # The Linux console's fonts lack the quadrant characters that large numerals use.
        has_large_numerals = os.environ.get("TERM") != "linux"
        self.palette = Palette(
            self.settings.theme, tile_set, detect_colour_depth(), has_large_numerals
        )
        self._textual_theme = build_textual_theme(self.palette)
