"""The base class of every screen: key bindings, event filtering, help and navigation."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.actions import parse as parse_action
from textual.binding import Binding
from textual.screen import Screen

from daily2048.errors import Daily2048Error
from daily2048.session.session import Session
from daily2048.ui.base_app import BaseApp
from daily2048.ui.input.controls import Control
from daily2048.ui.input.key_bindings import (
    bind_configurable_key,
    bind_key,
    collect_own_and_inherited_bindings,
    convert_binding_to_control,
    generate_bindings_with_player_keys,
)
from daily2048.ui.messages import ErrorRaised, ScreenFactory, StartGame
from daily2048.ui.textual_compat.private_api import replace_bindings
lazy from daily2048.ui.screens.base.help_topic import HelpTopic

WIDTH_CLASSES = [(0, "-narrow"), (56, "-wide")]
HEIGHT_CLASSES = [(0, "-short"), (20, "-tall")]

_EXIT_ACTIONS = ("app.quit", "app.suspend_process")


def get_style_sheet_path(name: str) -> Path:
    """Return the path of styles/`name`.tcss, for a screen's CSS_PATH.

    A screen's style sheets are read when it first opens, so they do not delay the launch.
    """
    return Path(*import_module("daily2048.styles").__path__, f"{name}.tcss")


class BaseScreen[Result](Screen[Result]):
    """A screen that closes with a value of type `Result`."""

    AUTO_FOCUS = ""
    BINDINGS = [
        bind_key("escape", "back", "Back"),
        bind_configurable_key("help", "app.help"),
        bind_configurable_key("quit", "app.quit"),
        bind_key("ctrl+p", "app.command_palette"),
        bind_key("ctrl+z", "app.suspend_process"),
    ]
    HELP_TOPIC: ClassVar[HelpTopic | None] = None

    app: BaseApp

    def __init__(self) -> None:
        super().__init__()
        self.apply_keymap_to_bindings()
        self._load_style_sheets()

    @property
    def captures_all_keys(self) -> bool:
        """Whether `consume_event` also receives the quit key. It never receives Ctrl+C."""
        return False

    def get_declared_bindings(self) -> list[Binding]:
        """Return the bindings of this screen, before the player's keymap is applied."""
        return collect_own_and_inherited_bindings(type(self))

    def apply_keymap_to_bindings(self) -> None:
        """Apply the player's keymap to `get_declared_bindings`, and activate the result."""
        self._keymap = self.app.keymap
        bindings = list(
            generate_bindings_with_player_keys(self.get_declared_bindings(), self._keymap)
        )
        replace_bindings(self, bindings)
        self.labelled_bindings = {
            binding.action: binding
            for binding in bindings
            if binding.description and binding.priority
        }
        exit_bindings = (binding for binding in bindings if binding.action in _EXIT_ACTIONS)
        self._exit_keys = {binding.key for binding in Binding.make_bindings(exit_bindings)}

    def get_help_topic(self) -> HelpTopic | None:
        """Return what the help key shows here. With None, it shows the screen below's topic."""
        return self.HELP_TOPIC

    def get_command_palette_controls(self) -> Iterable[Control]:
        """Return the actions that the command palette lists: the enabled, labelled bindings."""
        return [
            convert_binding_to_control(binding)
            for action, binding in self.labelled_bindings.items()
            if not binding.group and self.get_action_state(action)
        ]

    def get_action_state(self, action: str) -> bool | None:
        """Return `check_action`'s result for an action string such as "seek(1)"."""
        namespace, name, parameters = parse_action(action)
        return namespace == "app" or self.check_action(name, parameters)

    def consume_event(self, event: events.Event) -> bool:
        """Receive each key, mouse and paste `event` before dispatch. Return True to discard it."""
        return False

    def consume_event_unless_exit_key(self, event: events.Event) -> bool:
        """Return True if the app must not dispatch the input `event`. Exit keys always pass."""
        key = event.key if isinstance(event, events.Key) else None
        if key == "ctrl+c" or (key in self._exit_keys and not self.captures_all_keys):
            return False
        return not self.is_mounted or self.consume_event(event)

    def refresh_view(self) -> None:
        """Update the widgets. Called whenever state that the screen may show has changed."""

    def open_screen[ChildResult](
        self,
        create_screen: Callable[[], BaseScreen[ChildResult]],
        on_close: Callable[[ChildResult | None], None] | None = None,
    ) -> None:
        """Push the screen that `create_screen` returns, or show the error that it raises.

        The screen is active before the next key is read. `on_close` receives its result.
        """
        with self.report_errors():
            self.app.push_screen(create_screen(), on_close)

    @contextmanager
    def report_errors(self) -> Iterator[None]:
        """Catch a Daily2048Error or OSError from the block, and show it in a dialog."""
        app = self.app
        try:
            yield
        except (Daily2048Error, OSError) as error:
            app.post_message(ErrorRaised(error))

    def start_game(
        self, create_session: Callable[[], Session], return_to: ScreenFactory | None = None
    ) -> None:
        """Play the session that `create_session` returns, or show the error that it raises.

        With `return_to`, the game has a Back action that opens the screen it returns.
        """
        self.app.post_message(StartGame(create_session, return_to))

    def close(self, result: Result | None = None) -> None:
        """Dismiss the screen with `result`. Does nothing unless it is the active screen."""
        # A second dismiss(), from a repeated key or click, would also pop the screen below.
        if self.app.screen is self and len(self.app.screen_stack) > 1:
            self.dismiss(result)

    def on_state_changed(self) -> None:
        if self._keymap is not self.app.keymap:
            self.apply_keymap_to_bindings()
            self.refresh_bindings()
        self.refresh_view()

    def action_back(self) -> None:
        self.close()

    def _load_style_sheets(self) -> None:
        # push_screen() would load them too, but it bypasses the parse cache: it parses every
        # loaded sheet again, and the new ones a second time when the first widget is mounted.
        stylesheet = self.app.stylesheet
        if new_paths := [path for path in self.css_path if not stylesheet.has_source(str(path))]:
            stylesheet.read_all(new_paths)
            stylesheet.parse()
