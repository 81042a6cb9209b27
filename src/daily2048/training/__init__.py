"""Drills, endgames, lesson progress and accuracies, with their record files."""
