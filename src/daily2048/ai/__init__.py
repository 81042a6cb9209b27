"""The AI. It receives a board and never a seed, and requires the `ai` extra."""

from daily2048.ai.analysis import Advice, Analysis, advise, analyse, prepare
from daily2048.ai.tablebase.solutions import Solution, is_solved, solve

__all__ = ["Advice", "Analysis", "Solution", "advise", "analyse", "is_solved", "prepare", "solve"]
