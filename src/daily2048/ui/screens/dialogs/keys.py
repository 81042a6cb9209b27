"""The dialog for remapping keys: the player selects an action, then presses its new key."""

from collections.abc import Iterable
from typing import override

from textual import events
from textual.widget import Widget
from textual.widgets import OptionList

from daily2048.config.keys import parse_key
from daily2048.errors import InputError
from daily2048.text import format_sentence
from daily2048.ui.input.controls import Control
from daily2048.ui.input.key_bindings import ACTION_TITLES, format_keymap
from daily2048.ui.screens.base.dialog import CLOSE
from daily2048.ui.screens.base.help_topic import HelpTopic
from daily2048.ui.screens.dialogs.setting_rows import SettingRowsDialog
from daily2048.ui.widgets.paragraph import Paragraph

_DEFAULT_PROMPT = "Choose an action to give it a key."


class KeysDialog(SettingRowsDialog):
    heading = "Keys"
    HELP_TOPIC = HelpTopic(
        "Changing keys",
        "Choose an action with Enter or a click, then press its new key. If another action had "
        "that key, it loses it. Reset all brings back the usual keys.",
    )

    def __init__(self) -> None:
        super().__init__()
        self._pending_action: str | None = None
        self._prompt = Paragraph(_DEFAULT_PROMPT, id="prompt", classes="muted")

    @property
    @override
    def captures_all_keys(self) -> bool:
        return self._pending_action is not None

    @override
    def compose_body(self) -> Iterable[Widget]:
        return self._prompt, self.row_list, self.error_label

    @override
    def get_buttons(self) -> Iterable[Control]:
        return CLOSE, Control("Reset all", "reset")

    @override
    def format_rows(self) -> Iterable[str]:
        return format_keymap(self.app.keymap)

    @override
    def consume_event(self, event: events.Event) -> bool:
        if not (self._pending_action and isinstance(event, events.Key)):
            return super().consume_event(event)
        action, self._pending_action = self._pending_action, None
        self._prompt.update(_DEFAULT_PROMPT)
        try:
            if event.key != "escape":
                is_character = event.is_printable and "+" not in event.key
                self._rebind_action_and_save_keymap(
                    action, parse_key((is_character and event.character) or event.key)
                )
        except InputError as error:
            self._prompt.update(format_sentence(str(error)))
        return True

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._pending_action = action = list(ACTION_TITLES)[event.option_index]
        self._prompt.update(f"Press a key for {ACTION_TITLES[action]}, or Esc.")

    def action_reset(self) -> None:
        self.save_setting_and_show_any_error("keys", {})

    def _rebind_action_and_save_keymap(self, action: str, new_key: str) -> None:
        """Make `new_key` the only custom key of `action`, and remove it from other actions."""
        keymap = {
            other_action: remaining_keys
            for other_action, keys in self.app.settings.keys.items()
            if (remaining_keys := tuple(key for key in keys if key != new_key))
        }
        self.save_setting_and_show_any_error("keys", keymap | {action: (new_key,)})
