"""Parsers for the games and positions of other 2048 programs, one module for each format."""
