"""Driving the app through Textual's pilot, using only the text on the screen."""

import asyncio
import re
import time
from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key

from daily2048.game import clock
from daily2048.session.session import Session
from daily2048.ui.app import Daily2048App
from daily2048.ui.screens.base.dialog import Dialog

KEY_NAMES = {"L": "left", "R": "right", "U": "up", "D": "down", "I": "comma", "O": "full_stop"}
TIMEOUT_SECONDS = 60


class AppDriver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def strips(self):
        with self.app._context():
            update = self.app.screen._compositor.render_update(full=True)
        return [[segment for strip in line for segment in strip] for line in update.strips]

    @property
    def text(self):
        return "\n".join("".join(segment.text for segment in line) for line in self.strips)

    @property
    def flat_text(self):
        """The screen's text without borders or line breaks."""
        return " ".join(re.sub("[│▄▀]", " ", self.text).split())

    @property
    def game(self):
        return self.app.games.current.game

    @property
    def screen_name(self):
        return type(self.app.screen).__name__

    async def wait_until(self, condition):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not condition():
            assert self.app.is_running, "the app has exited"
            assert time.monotonic() < deadline, self.text
            await asyncio.sleep(0.01)

    async def wait_for_text(self, text):
        await self.wait_until(lambda: text in self.flat_text)

    async def wait_for_idle(self):
        """Wait until the active screen is painted and accepts input."""
        for _ in range(2):
            await self.pilot.pause(0.005)
        await self.wait_until(lambda: not self._is_ignoring_input())

    async def press(self, *keys):
        for key in keys:
            self.send_keys(key)
            await self.wait_for_idle()

    def send_keys(self, *keys):
        """Post `keys` without waiting, as they would arrive in one read from a terminal."""
        for key in keys:
            is_character = len(key) == 1
            event = (
                events.Key(_character_to_key(key), key) if is_character else events.Key(key, None)
            )
            self.app.post_message(event)

    async def play_moves(self, moves):
        self.send_keys(*(KEY_NAMES[move] for move in moves))
        await self.wait_for_idle()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.wait_for_idle()

    def find_text(self, text, index=-1):
        """Return the (x, y) of occurrence `index` of `text`, within the dialog if one is open."""
        lines = enumerate(self.text.splitlines())
        offsets = [(m.start(), y) for y, line in lines for m in re.finditer(re.escape(text), line)]
        if isinstance(self.app.screen, Dialog):
            offsets = [xy for xy in offsets if xy in self.app.screen.query_one("#dialog").region]
        assert offsets, f"{text!r} is not on the screen:\n{self.text}"
        return offsets[index]

    def send_mouse_event(self, event_class, x, y):
        self.app.post_message(event_class(None, x, y, 0, 0, 1, False, False, False))

    async def drag(self, x, y, delta_x=0, delta_y=0):
        self.send_mouse_event(events.MouseDown, x, y)
        await self.pilot.pause(0.005)
        self.send_mouse_event(events.MouseUp, x + delta_x, y + delta_y)
        await self.wait_for_idle()

    async def click(self, text, index=-1):
        await self.wait_for_text(text.strip())
        await self.drag(*self.find_text(text, index))

    async def choose_menu_item(self, title):
        await self.press("m")
        await self.click(f" {title} ", 0)

    async def run_command(self, query):
        """Run the command palette's first match for `query`."""
        await self.press("ctrl+p")
        await self.paste(query)
        await self.press("enter")
        await self.wait_until(lambda: self.screen_name != "CommandPalette")
        await self.wait_for_idle()

    async def open_screen(self, create_screen):
        """Open the screen that `create_screen` returns, directly over the game."""
        self.app.call_later(self.app.close_screens_and_show_target, create_screen)
        await self.wait_for_idle()

    def _is_ignoring_input(self):
        screen = self.app.screen
        is_delayed = isinstance(screen, Dialog) and Dialog.consume_event(
            screen, events.InputEvent()
        )
        return is_delayed or not screen.is_mounted


@asynccontextmanager
async def run_app(session=None, size=(80, 24), motion=False):
    """Yield an AppDriver for an app on `session`, which defaults to today's daily."""
    app = Daily2048App(session or Session(clock.today().isoformat()))
    if not motion:
        app.animation_level = "none"
    try:
        async with app.run_test(size=size) as pilot:
            driver = AppDriver(pilot)
            await driver.wait_until(lambda: app.history.revision or app.history.progress)
            await driver.wait_for_idle()
            yield driver
    finally:
        app.games.close()
