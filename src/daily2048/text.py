"""Sanitizing and formatting text for display."""

import unicodedata

_UNSAFE_CATEGORIES = {"Cc", "Cf", "Cs", "Zl", "Zp"}
# Zero-width non-joiner and joiner: in category Cf, but required by Persian words and by emoji.
_JOINERS = "\u200c\u200d"


def sanitize_text(text: str) -> str:
    """Replace the control, format, surrogate and line-break characters in `text` with U+FFFD."""
    if text.isprintable():
        return text
    return "".join(
        "\ufffd" if _is_unsafe_to_display(character) else character for character in text
    )


def format_count(count: int, noun: str) -> str:
    """Format `count` with a regular singular `noun`: "1 game", "1,200 games"."""
    return f"{count:,} {noun}" + "s" * (count != 1)


def format_sentence(message: str) -> str:
    """Sanitize and capitalize `message`, and add a full stop if it ends in a letter or digit."""
    return sanitize_text(message[:1].upper() + message[1:]) + "." * message[-1:].isalnum()


def _is_unsafe_to_display(character: str) -> bool:
    return unicodedata.category(character) in _UNSAFE_CATEGORIES and character not in _JOINERS
