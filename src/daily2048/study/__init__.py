"""The model of the analysis board: which positions it may open, and their variations."""
