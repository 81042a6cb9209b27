"""Widgets, which draw the state that they are given and hold no game rules."""
