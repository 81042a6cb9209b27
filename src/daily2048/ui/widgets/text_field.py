"""A single-line text input."""

from textual.widgets import Input

from daily2048.text import sanitize_text

_MAX_TEXT_LENGTH = 1000


class TextField(Input):
    def __init__(self, text: str = "", placeholder: str = "", id: str | None = None) -> None:
        text = sanitize_text(text[:_MAX_TEXT_LENGTH])
        super().__init__(text, placeholder, max_length=_MAX_TEXT_LENGTH, compact=True, id=id)
