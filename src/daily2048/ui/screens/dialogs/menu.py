"""The main menu."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, override

from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from daily2048.ui.input.controls import Control
from daily2048.ui.input.key_bindings import bind_configurable_key
from daily2048.ui.screens.base.dialog import CLOSE, ActionButton, Dialog
from daily2048.ui.widgets.choice_list import ChoiceList

_MIN_WIDTH_FOR_DESCRIPTIONS = 56


class MenuItem(NamedTuple):
    """An entry of the menu or the command palette."""

    title: str
    description: str
    action: str
    keywords: str = ""
    """Further words by which the command palette finds the item."""


class ItemListDialog(Dialog[str]):
    """Lists menu items, and closes with the action of the chosen one."""

    TITLE_WIDTH = 11

    def __init__(self, items: Sequence[MenuItem]) -> None:
        super().__init__()
        self.items = items
        self.item_list = ChoiceList(*map(self.create_option, items))

    def create_option(self, item: MenuItem) -> Option:
        """Return the list row for `item`, with its action as the id."""
        shows_descriptions = self.app.size.width >= _MIN_WIDTH_FOR_DESCRIPTIONS
        title = f"{item.title} ".ljust(self.TITLE_WIDTH)
        label = Content.assemble((title, "bold"), item.description if shows_descriptions else "")
        return Option(label, item.action)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        # The app's queue orders the close relative to the keys that follow it.
        self.app.call_later(self.close, event.option_id)


class MenuDialog(ItemListDialog):
    heading = "Menu"
    AUTO_FOCUS = "ChoiceList"
    BINDINGS = [bind_configurable_key("menu", "back")]

    def __init__(
        self, items: Sequence[MenuItem], buttons: Sequence[Control], toolbar: Sequence[Control]
    ) -> None:
        """`buttons` (beside Close) and `toolbar` (above `items`) hold game screen actions."""
        super().__init__(items)
        self._game_buttons, self._toolbar = buttons, toolbar

    @override
    def compose_body(self) -> Iterable[Widget]:
        if self._toolbar:
            buttons = (
                ActionButton(_make_menu_closing_button(control)) for control in self._toolbar
            )
            yield Horizontal(*buttons, id="toolbar")
        yield self.item_list

    @override
    def get_buttons(self) -> Iterable[Control]:
        return CLOSE, *map(_make_menu_closing_button, self._game_buttons)

    def action_choose(self, action: str) -> None:
        self.close(action)


def _make_menu_closing_button(control: Control) -> Control:
    """Return a button that closes the menu with `control.action` as its result."""
    return Control(control.label, f"choose({control.action!r})")
