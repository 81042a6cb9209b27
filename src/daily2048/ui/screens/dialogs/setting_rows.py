"""The base class of dialogs whose rows change settings. Each change is saved at once."""

from collections.abc import Iterable
from typing import override

from textual.content import Content

from daily2048.config.settings import load_settings_and_errors
from daily2048.text import sanitize_text
from daily2048.ui.screens.base.dialog import Dialog
from daily2048.ui.widgets.choice_list import ChoiceList
from daily2048.ui.widgets.paragraph import Paragraph


class SettingRowsDialog(Dialog[None]):
    def __init__(self, selected_index: int = 0) -> None:
        super().__init__()
        self.row_list = ChoiceList()
        self.error_label = Paragraph(id="error-message")
        self._initial_index = selected_index

    def format_rows(self) -> Iterable[str]:
        """Return the text of each row for the current settings."""
        raise NotImplementedError

    def on_mount(self) -> None:
        _, errors = load_settings_and_errors()
        self.set_error_message(sanitize_text(errors[0]) if errors else "")
        self.refresh_view()

    def set_error_message(self, message: str) -> None:
        """Show `message` below the rows. An empty `message` clears the error."""
        self.error_label.update(message)
        self.set_class(bool(message), "-has-error")

    @override
    def refresh_view(self) -> None:
        index = self.row_list.highlighted
        self.row_list.set_options(Content(sanitize_text(row)) for row in self.format_rows())
        self.row_list.highlighted = self._initial_index if index is None else index

    def save_setting_and_show_any_error(self, name: str, value: object) -> None:
        """Set the setting `name` to `value`, and show the error if it could not be saved."""
        self.set_error_message(self.app.apply_and_save_setting_or_get_error(name, value))
