"""A block of plain text."""

from textual.widgets import Static


class Paragraph(Static):
    """A Static with markup disabled, so that user text is never parsed as markup."""

    def __init__(self, text: str = "", id: str | None = None, classes: str | None = None) -> None:
        super().__init__(text, markup=False, id=id, classes=classes)
