"""Backup archives: creating one, and merging one into the local files."""
