"""The game screen, on which daily and practice games are played, and its result dialogs."""
