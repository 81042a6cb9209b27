"""A game in memory: its header, events, times and summary. Nothing here accesses files."""
