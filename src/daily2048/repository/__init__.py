"""Stored games: log files, the history index, conflict resolution, imports and the trash."""
