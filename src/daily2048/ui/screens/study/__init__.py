"""The analysis board, and the screens that edit its position."""
