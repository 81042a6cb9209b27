"""Detection of the optional `ai` extra."""

from importlib.util import find_spec

AI_PACKAGES = ("numba", "numpy")
AI_MISSING_MESSAGE = (
    'this needs the ai extra: install again from your clone, as in pip install ".[ai]"'
)


def has_ai() -> bool:
    """Return True if the AI's dependencies are installed. They are not imported."""
    return all(find_spec(package) for package in AI_PACKAGES)
