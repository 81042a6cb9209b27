"""gnome-2048's `saved` file: the row and column counts, a line of tiles for each row, a score."""

import re

from daily2048.engine import parse_board, parse_size
from daily2048.errors import InputError
from daily2048.formats.external.common import build_position_game
from daily2048.game.game import Game

SIGNATURE = re.compile(r"[1-9][ \t]+[1-9][ \t]*[\r\n]\s*[0-9]")


def parse_gnome_save(text: str) -> Game:
    """Return the position in `text`, which starts with SIGNATURE. Raises InputError if invalid."""
    lengths, *lines = (values for line in text.splitlines() if (values := line.split()))
    size = parse_size("x".join(lengths))
    if len(lines) <= size.rows:
        raise InputError(f"it is cut short: {size.rows} rows and a score should follow its size")
    *rows, score_line = lines
    if [len(row) for row in rows] != [size.columns] * size.rows or len(score_line) != 1:
        raise InputError(f"it should have {size.rows} rows of {size.columns} tiles, then a score")
    board = parse_board("/".join(map(",".join, rows)))
    if board.size != size:
        raise InputError(f"its tiles make a {board.size} board, not {size}")
    # As gnome-2048 does on loading, ignore the stored score: a tile 2**e earned (e - 1) * 2**e.
    return build_position_game(board, sum((tile.bit_length() - 2) * tile for tile in board.cells))
