"""Simulating an installation without the `ai` extra."""

from daily2048 import extras


def hide_ai_extra(monkeypatch):
    """Make `has_ai` return False in this process."""
    monkeypatch.setattr(extras, "AI_PACKAGES", ("missing_package",))
