"""Generates the shipped data: temporal-difference training, and the `train` pipeline."""
