"""Colours: the themes, and the palette that fits one to the terminal."""
