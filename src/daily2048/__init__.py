"""The same 2048 puzzle for everyone, every day, in your terminal."""

__version__ = "3.0.0"
