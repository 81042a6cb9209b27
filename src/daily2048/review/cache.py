"""A cache of complete reviews."""

import json
import zlib
from collections.abc import Sequence
from hashlib import sha256

from daily2048 import __version__
from daily2048.engine import Direction, Puzzle
from daily2048.review.graded_move import GradedMove
from daily2048.review.grades import GRADER_VERSION
from daily2048.storage.cache import Cache
from daily2048.storage.paths import get_cache_directory

MAX_CACHED_REVIEWS = 200

_CACHE = Cache("reviews", max_entries=MAX_CACHED_REVIEWS)


def load_cached_graded_moves(puzzle: Puzzle, moves: Sequence[Direction]) -> list[GradedMove] | None:
    """Return the cached grades of all `moves` of `puzzle`, or None on a cache miss."""
    content = _CACHE.get(_compute_key(puzzle, moves))
    if content is None:
        return None
    return [GradedMove.from_json(fields) for fields in json.loads(zlib.decompress(content))]


def cache_graded_moves_if_complete(
    puzzle: Puzzle, moves: Sequence[Direction], graded: Sequence[GradedMove]
) -> None:
    """Cache `graded`, if it covers all `moves` of `puzzle`. Write errors are ignored."""
    key = _compute_key(puzzle, moves)
    if [move.played for move in graded] == list(moves) and not _CACHE.contains(key):
        content = json.dumps([move.to_json() for move in graded]).encode()
        _CACHE.put(key, zlib.compress(content, level=1))


def _compute_key(puzzle: Puzzle, moves: Sequence[Direction]) -> str:
    # Solving a board size changes its hints, and a review must agree with them.
    solutions = sorted(path.name for path in get_cache_directory().glob("solutions/*.zip"))
    key = json.dumps([__version__, GRADER_VERSION, solutions, puzzle.fingerprint, "".join(moves)])
    return sha256(key.encode()).hexdigest()
