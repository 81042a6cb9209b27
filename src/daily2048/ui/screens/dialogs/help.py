"""The help dialog, which explains one screen: its purpose, its terms and its keys."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, override

from rich.table import Table
from rich.text import Text
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from daily2048.config.keys import Keymap
from daily2048.ui.input.controls import Control
from daily2048.ui.input.key_bindings import bind_configurable_key, format_key
from daily2048.ui.screens.base.base_screen import BaseScreen
from daily2048.ui.screens.base.dialog import CLOSE, Dialog
from daily2048.ui.screens.base.help_topic import HelpTopic
from daily2048.ui.widgets.paragraph import Paragraph

_MAX_TERM_WIDTH = 16
_PALETTE_ROW = ("Ctrl+P", "Search for any action, screen or setting")


class HelpDialog(Dialog[None]):
    DEFAULT_CLASSES = "wide"
    BINDINGS = [bind_configurable_key("help", "back")]

    def __init__(self, screen: BaseScreen[Any], topic: HelpTopic, link: Control) -> None:
        """Show `topic` and the key bindings of `screen`. `link` is the button beside Close."""
        super().__init__()
        self.heading, self._topic, self._link = topic.title, topic, link
        self._key_rows = [*_iter_key_binding_descriptions(screen, topic), _PALETTE_ROW]

    @override
    def compose_body(self) -> Iterable[Widget]:
        yield VerticalScroll(
            Paragraph(self._topic.summary),
            *_compose_definition_table_if_any("Words", list(self._topic.terms.items())),
            *_compose_definition_table_if_any("Keys", self._key_rows),
        )

    @override
    def get_buttons(self) -> Iterable[Control]:
        return CLOSE, self._link, Control("Search", "search")

    async def action_search(self) -> None:
        """Open the command palette of the screen below. This is its route for the mouse."""
        self.close()
        await self.run_action("app.command_palette")


def _compose_definition_table_if_any(heading: str, rows: list[tuple[str, str]]) -> Iterator[Widget]:
    if not rows:
        return
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", max_width=_MAX_TERM_WIDTH)
    for term, definition in rows:
        table.add_row(Text(term), Text(definition))
    yield Paragraph(heading, classes="heading")
    yield Static(table)


def _iter_key_binding_descriptions(
    screen: BaseScreen[Any], topic: HelpTopic
) -> Iterator[tuple[str, str]]:
    """Yield (keys, description) for each binding that is visible now or that `topic` describes."""
    bindings = (
        binding
        for action, binding in screen.labelled_bindings.items()
        if action in topic.actions or screen.get_action_state(action) is not False
    )
    for _, members in groupby(bindings, lambda binding: binding.group or binding.action):
        group = list(members)
        # One set per key layout, such as the arrows and then the letters.
        key_sets = zip(*(_get_key_labels(b, screen.app.keymap) for b in group), strict=False)
        keys = ("\n" if len(group) > 1 else ", ").join(" ".join(key_set) for key_set in key_sets)
        descriptions = (topic.actions[b.action] for b in group if b.action in topic.actions)
        yield keys or "(no key)", next(descriptions, group[0].description)


def _get_key_labels(binding: Binding, keymap: Keymap) -> list[str]:
    """Return the labels of the keys for `binding`, starting with the one that the footer shows."""
    footer_label = (binding.key_display or "").strip()
    if not binding.id:
        return [footer_label]
    return sorted(map(format_key, keymap[binding.id]), key=lambda label: label != footer_label)
