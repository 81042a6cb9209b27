"""The base classes of screens and dialogs."""
