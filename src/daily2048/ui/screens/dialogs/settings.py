"""The settings dialog."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, override

from textual.widget import Widget

from daily2048.config.keys import AZERTY_KEYS, is_azerty_layout, toggle_azerty_overrides
from daily2048.config.settings import ANIMATION_SPEEDS, THEMES
from daily2048.config.tile_sets import list_tile_set_names
from daily2048.errors import InputError
from daily2048.text import format_sentence
from daily2048.ui.input.controls import Control
from daily2048.ui.input.key_bindings import bind_configurable_key
from daily2048.ui.screens.base.dialog import CLOSE
from daily2048.ui.screens.base.help_topic import HelpTopic
from daily2048.ui.screens.dialogs.keys import KeysDialog
from daily2048.ui.screens.dialogs.name import NameDialog
from daily2048.ui.screens.dialogs.setting_rows import SettingRowsDialog
from daily2048.ui.widgets.tile_sample import TileSample

_MIN_HEIGHT_FOR_SAMPLE = 22
_TITLE_WIDTH = 17
_NAME_PROMPT = "It goes with the games that you send to friends."


class ChoiceSetting(NamedTuple):
    """A setting with a fixed list of values."""

    name: str
    """The field of Settings."""
    title: str
    choices: Mapping[str, object]
    """Maps each label to its value."""


def list_choice_settings() -> list[ChoiceSetting]:
    """Return the settings that have a list of values, in the order of the dialog's rows."""
    on_off = {"on": True, "off": False}
    return [
        ChoiceSetting("theme", "Theme", {name: name for name in THEMES}),
        ChoiceSetting("tiles", "Tiles", {name: name for name in list_tile_set_names()}),
        ChoiceSetting("motion", "Animation", on_off),
        ChoiceSetting("animation_speed", "Animation speed", {s: s for s in ANIMATION_SPEEDS}),
        ChoiceSetting("coach", "Coach", on_off),
        ChoiceSetting("score_to_beat", "Score to beat", on_off),
        ChoiceSetting("clock", "Practice clock", on_off),
    ]


class SettingsDialog(SettingRowsDialog):
    heading = "Settings"
    BINDINGS = [
        bind_configurable_key("left", "cycle(-1)", group="Change"),
        bind_configurable_key("right", "cycle(1)", group="Change"),
    ]
    HELP_TOPIC = HelpTopic(
        "Settings",
        "Choose a row with ↑ and ↓, and change it with ← and →, Enter or a click. Each change "
        "shows at once and is saved.",
        {
            "Tiles": "What the tiles show: numbers, or words that stand for them.",
            "Animation": "Whether tiles slide, or appear in their new cells at once.",
            "Coach": "Tips under the board. In the daily they never name a move.",
            "Score to beat": "The next score to pass in the daily, shown beside the board.",
            "Practice clock": "Times your practice games. The daily has no clock.",
            "Your name": "Signs the challenges that you send.",
            "Keys": "Letters for moving, beside the arrows. Change keys sets any key.",
        },
        {"cycle(-1)": "Change the chosen setting"},
    )

    def __init__(self, selected_name: str = "theme") -> None:
        """Open with the cursor on the row of the setting `selected_name`."""
        self._settings = {setting.name: setting for setting in list_choice_settings()}
        self._row_names = [*self._settings, "name", "keys"]
        super().__init__(self._row_names.index(selected_name))

    @override
    def compose_body(self) -> Iterable[Widget]:
        if self.app.size.height >= _MIN_HEIGHT_FOR_SAMPLE:
            yield TileSample()
        yield self.row_list
        yield self.error_label

    @override
    def get_buttons(self) -> Iterable[Control]:
        return CLOSE, Control("Change keys", "change_keys")

    @override
    def format_rows(self) -> Iterable[str]:
        for setting in self._settings.values():
            label = list(setting.choices)[self._get_current_choice_index(setting)]
            yield f"{setting.title:<{_TITLE_WIDTH}}‹ {label} ›"
        yield f"{'Your name':<{_TITLE_WIDTH}}  {self.app.settings.name or '(not set)'}"
        keys = self.app.settings.keys
        layout = "ZQSD (AZERTY)" if is_azerty_layout(keys) else "WASD"
        suffix = "" if keys in ({}, AZERTY_KEYS) else " and your own"
        yield f"{'Keys':<{_TITLE_WIDTH}}‹ {layout} ›{suffix}"

    @override
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "cycle" or self.row_list.has_focus

    def on_option_list_option_selected(self) -> None:
        self.action_cycle(1)

    def action_cycle(self, step: int) -> None:
        name = self._row_names[self.row_list.highlighted or 0]
        if setting := self._settings.get(name):
            values = list(setting.choices.values())
            self.save_setting_and_show_any_error(
                name, values[(self._get_current_choice_index(setting) + step) % len(values)]
            )
        elif name == "name":
            dialog = NameDialog("Your name", _NAME_PROMPT, self.app.settings.name, is_optional=True)
            self.app.push_screen(dialog, self._save_player_name_unless_cancelled)
        else:
            try:
                self.save_setting_and_show_any_error(
                    name, toggle_azerty_overrides(self.app.settings.keys)
                )
            except InputError as error:
                self.set_error_message(format_sentence(str(error)))

    def action_change_keys(self) -> None:
        self.open_screen(KeysDialog)

    def _save_player_name_unless_cancelled(self, name: str | None) -> None:
        if name is not None:
            self.save_setting_and_show_any_error("name", name)

    def _get_current_choice_index(self, setting: ChoiceSetting) -> int:
        values, value = list(setting.choices.values()), getattr(self.app.settings, setting.name)
        return values.index(value) if value in values else 0
