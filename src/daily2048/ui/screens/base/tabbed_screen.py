"""A screen with a row of tabs, each of which draws one page into a cell buffer.

A tab has no child widgets, so switching to it mounts nothing and needs no style sheet.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar, override

from textual import events
from textual.actions import parse as parse_action
from textual.app import ComposeResult
from textual.binding import Binding

from daily2048.ui.input.controls import Control
from daily2048.ui.input.key_bindings import (
    bind_configurable_key,
    bind_key,
    build_footer_controls,
    collect_own_and_inherited_bindings,
)
from daily2048.ui.screens.base.base_screen import BaseScreen, get_style_sheet_path
from daily2048.ui.screens.base.help_topic import HelpTopic
from daily2048.ui.widgets.canvas import Canvas
from daily2048.ui.widgets.key_bar import KeyBar
from daily2048.ui.widgets.tab_bar import TabBar, TabLabel


class Tab(Canvas):
    """One page of a TabbedScreen. Its bindings and click targets run its own action methods."""

    NAME: ClassVar[str]
    TITLE: ClassVar[str]
    HELP_TOPIC: ClassVar[HelpTopic | None] = None

    _revision = 0

    @property
    def tabbed_screen(self) -> TabbedScreen:
        """The screen that contains this tab."""
        assert isinstance(self.screen, TabbedScreen)
        return self.screen

    def load_data(self) -> None:
        """Read what `draw` shows. Called on activation, and when the app's state changes."""

    def force_repaint(self) -> None:
        """Redraw the tab now."""
        self._revision += 1
        self.repaint_if_changed()

    @override
    def get_render_key(self) -> object:
        return self._revision

    @override
    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        if action := self.get_click_action(event.screen_offset):
            self.queue_action(action)

    def queue_action(self, action: str) -> None:
        """Run this tab's `action` in order with the pending key presses."""
        self.app.queue_action(self.screen, _convert_tab_action_to_screen_action(action))


class TabbedScreen(BaseScreen[None]):
    CSS_PATH = get_style_sheet_path("tabs")
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (56, "-broad"), (110, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-low"), (32, "-tall")]
    BINDINGS = [
        bind_key("tab", "cycle_tab(1)", "Next tab"),
        bind_key("shift+tab", "cycle_tab(-1)"),
        bind_configurable_key("left", "cycle_tab(-1)"),
        bind_configurable_key("right", "cycle_tab(1)"),
        bind_configurable_key("help", "app.help", "Help"),
    ]

    def __init__(self, title: str, tabs: Sequence[Tab], initial_tab: str) -> None:
        """Show `tabs` under `title`, starting on the one whose NAME is `initial_tab`."""
        self.tabs = {tab.NAME: tab for tab in tabs}
        self.active_tab = self.tabs[initial_tab]
        self._return_tab_name = ""
        super().__init__()
        self._tab_bar, self._key_bar = TabBar(title), KeyBar()
        for tab in tabs:
            tab.display = tab is self.active_tab

    def compose(self) -> ComposeResult:
        yield self._tab_bar
        yield from self.tabs.values()
        yield self._key_bar

    def get_tab_badge_text(self, tab: Tab) -> str:
        """Return the text beside the title of `tab`, such as "3 due"."""
        return ""

    def get_header_button(self) -> Control | None:
        """Return the button at the right end of the tab bar."""
        return None

    def show_tab(self, name: str, can_return: bool = False) -> None:
        """Activate the tab `name`. With `can_return`, Back reactivates the current tab."""
        self._return_tab_name = self.active_tab.NAME if can_return else ""
        self.active_tab.display = False
        self.active_tab = self.tabs[name]
        self.active_tab.display = True
        self.apply_keymap_to_bindings()
        self.refresh_view()

    @override
    def refresh_view(self) -> None:
        if self.is_active:
            self.active_tab.load_data()
            self.repaint_widgets()

    def repaint_widgets(self) -> None:
        """Redraw the tab bar, the active tab and the footer, without reloading data."""
        self._tab_bar.labels = [
            TabLabel(
                tab.TITLE,
                self.get_tab_badge_text(tab),
                f"show_tab('{name}')",
                tab is self.active_tab,
            )
            for name, tab in self.tabs.items()
        ]
        self._tab_bar.button = self.get_header_button()
        states = (
            (binding, self.get_action_state(action))
            for action, binding in self.labelled_bindings.items()
            if binding.show
        )
        visible = ((binding, bool(state)) for binding, state in states if state is not False)
        self._key_bar.controls = tuple(build_footer_controls(visible))
        self._tab_bar.repaint_if_changed()
        self.active_tab.force_repaint()
        self._key_bar.repaint_if_changed()

    @override
    def get_declared_bindings(self) -> list[Binding]:
        tab_bindings = [
            replace(binding, action=_convert_tab_action_to_screen_action(binding.action))
            for binding in collect_own_and_inherited_bindings(type(self.active_tab))
        ]
        tab_keys = {binding.key for binding in tab_bindings}
        return [
            *tab_bindings,
            *(b for b in super().get_declared_bindings() if b.key not in tab_keys),
            *(bind_key(str(n), f"show_tab('{name}')") for n, name in enumerate(self.tabs, 1)),
        ]

    @override
    def get_help_topic(self) -> HelpTopic | None:
        topic = self.active_tab.HELP_TOPIC
        if topic is None:
            return None
        return topic._replace(
            actions={_convert_tab_action_to_screen_action(a): t for a, t in topic.actions.items()}
        )

    @override
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action != "run_in_tab":
            return True
        _, name, tab_parameters = parse_action(str(parameters[0]))
        return self.active_tab.check_action(name, tab_parameters)

    def on_mount(self) -> None:
        self.refresh_view()

    def on_screen_resume(self) -> None:
        self.refresh_view()

    def on_resize(self) -> None:
        self.call_after_refresh(self.repaint_widgets)

    async def action_run_in_tab(self, action: str) -> None:
        await self.app.run_action(action, self.active_tab)
        self.repaint_widgets()

    def action_show_tab(self, name: str) -> None:
        self.show_tab(name)

    def action_cycle_tab(self, step: int) -> None:
        names = list(self.tabs)
        self.show_tab(names[(names.index(self.active_tab.NAME) + step) % len(names)])

    @override
    def action_back(self) -> None:
        if self._return_tab_name:
            self.show_tab(self._return_tab_name)
        else:
            self.close()


def _convert_tab_action_to_screen_action(action: str) -> str:
    """Return the screen action that runs a tab's `action`."""
    return action if action.startswith(("app.", "screen.")) else f"run_in_tab({action!r})"
