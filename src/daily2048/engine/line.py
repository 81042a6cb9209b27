"""How one line of tiles slides and merges. Every board size and AI lookup table uses this rule."""

from functools import lru_cache

type Line = tuple[int, ...]


# A game repeats the same few thousand lines.
@lru_cache(maxsize=1 << 14)
def slide_line(line: Line) -> tuple[Line, int]:
    """Return `line` after sliding toward index 0, and the points. A tile merges at most once."""
    tiles = [0] * len(line)
    free_index = points = mergeable_value = 0
    for value in line:
        if not value:
            continue
        if value == mergeable_value:
            tiles[free_index - 1] = 2 * value
            points += 2 * value
            mergeable_value = 0
        else:
            tiles[free_index] = mergeable_value = value
            free_index += 1
    return tuple(tiles), points


def get_slide_targets(line: Line) -> list[tuple[int, int]]:
    """Return the source and target index of each tile in `line`."""
    # A tile's target depends only on the prefix that ends with it, of which it is the last tile.
    return [
        (index, index - slide_line(line[: index + 1])[0].count(0))
        for index, value in enumerate(line)
        if value
    ]
