"""Textual style sheets. The app loads app.tcss; each screen lists its own in CSS_PATH."""
