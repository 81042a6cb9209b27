"""A compact option list."""

from textual.widgets import OptionList
from textual.widgets.option_list import Option


class ChoiceList(OptionList):
    # Textual's page_up and page_down actions raise before the list's first layout.
    BINDINGS = [("pageup", "first"), ("pagedown", "last")]

    def __init__(self, *options: Option) -> None:
        super().__init__(*options, compact=True)
