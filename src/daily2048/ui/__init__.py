"""The terminal user interface. This is the only package that imports Textual."""
