"""The Learn screen, and the screens on which lessons, drills and endgames are played."""
