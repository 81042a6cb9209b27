"""The content of the help dialog for one screen."""

from collections.abc import Mapping
from typing import NamedTuple


class HelpTopic(NamedTuple):
    """Explains a screen or tab. The help dialog adds the keys from the screen's bindings."""

    title: str
    summary: str
    terms: Mapping[str, str] = {}
    """Maps each term that the screen shows to its definition."""
    actions: Mapping[str, str] = {}
    """Maps actions, spelled as in BINDINGS, to descriptions for the help and the palette."""
