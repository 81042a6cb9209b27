"""The share text: the puzzle's name, the score and the highest tile."""

import re

from daily2048.game import clock
from daily2048.game.game import Game

# One square for each tile from 2 to 2048, in the order of the board's own colours.
_TILE_SQUARES = "⬜⬜🟨🟨🟧🟧🟥🟥🟪🟪🟩"
_SQUARE_ABOVE_2048 = "🟦"


def format_puzzle_name(game: Game) -> str:
    """Return a title such as "Daily 2048 · 2027-01-02" or "Practice 2048 · 5x5"."""
    header = game.header
    if game.is_daily:
        return f"Daily 2048 · {header.seed}"
    return f"{'Imported' if header.program else 'Practice'} 2048 · {header.size}"


def format_share_text(game: Game) -> str:
    """Return the share text of `game`. It reveals no moves and no board."""
    position = game.position
    tile = position.board.highest_tile
    exponent = tile.bit_length() - 1
    squares = _TILE_SQUARES[:exponent].ljust(exponent, _SQUARE_ABOVE_2048)
    lines = [
        format_puzzle_name(game),
        f"Score {position.score:,} · Highest tile {tile}",
        f"{squares} Won!" if game.won else squares,
    ]
    if not game.ended:
        is_past = game.is_daily and game.header.seed < clock.today().isoformat()
        lines.append("Unfinished" if is_past or game.header.program else "Still playing")
    return "\n".join(lines)


def is_share_text(text: str) -> bool:
    """Return whether `text` contains a share text, even if its separator was recoded."""
    return bool(re.search(r"Score [0-9,]{1,30} \S{1,3} Highest tile [0-9]", text))
