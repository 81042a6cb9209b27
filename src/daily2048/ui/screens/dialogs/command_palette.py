"""The command palette: actions, screens, tabs and settings, filtered by a search text.

Textual's own palette is not used, because it raises if keys arrive while it opens or closes.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import override

from textual.widget import Widget
from textual.widgets import Input
from textual.widgets.option_list import Option

from daily2048.ui.input.key_bindings import bind_key
from daily2048.ui.screens.dialogs.menu import ItemListDialog, MenuItem
from daily2048.ui.widgets.text_field import TextField


def filter_and_rank_menu_items(items: Sequence[MenuItem], query: str) -> list[MenuItem]:
    """Return the `items` that contain every word of `query`, ignoring case.

    Items whose title equals the query come first, then titles that start with it, then titles
    that contain its words. Ties keep the order of `items`.
    """
    words = query.casefold().split()
    phrase = " ".join(words)

    def contains_words(text: str) -> bool:
        return all(word in text.casefold() for word in words)

    def get_rank(item: MenuItem) -> tuple[bool, bool, bool]:
        title = item.title.casefold()
        return title != phrase, not title.startswith(phrase), not contains_words(title)

    matches = (i for i in items if contains_words(f"{i.title} {i.description} {i.keywords}"))
    return sorted(matches, key=get_rank)


class CommandPalette(ItemListDialog):
    heading = "Search"
    AUTO_FOCUS = "Input"
    TITLE_WIDTH = 25
    BINDINGS = [
        ("up", "previous_item", "Previous"),
        ("down", "next_item", "Next"),
        bind_key("ctrl+p", "back"),
    ]

    def __init__(self, items: Sequence[MenuItem], search_only_items: Iterator[MenuItem]) -> None:
        """List `items`. `search_only_items` is read at the first search, so opening is faster."""
        super().__init__(items)
        self._searchable_items, self._unread_items = list(items), search_only_items

    @override
    def compose_body(self) -> Iterable[Widget]:
        yield TextField(placeholder="Type an action, a screen or a setting", id="search")
        yield self.item_list

    def on_input_changed(self, event: Input.Changed) -> None:
        matches = self.items
        if event.value.strip():
            self._searchable_items += self._unread_items
            matches = filter_and_rank_menu_items(self._searchable_items, event.value)
        options = [*map(self.create_option, matches)]
        self.item_list.set_options(options or [Option("Nothing matches.", disabled=True)])
        self.item_list.action_first()

    def on_input_submitted(self) -> None:
        self.item_list.action_select()

    def action_previous_item(self) -> None:
        self.item_list.action_cursor_up()

    def action_next_item(self) -> None:
        self.item_list.action_cursor_down()
