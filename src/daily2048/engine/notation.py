"""Parsing and formatting of moves, sizes, seeds and boards. Parsers raise InputError."""

import re

from daily2048.engine.board import Board
from daily2048.engine.geometry import CLASSIC, Direction, Size
from daily2048.errors import InputError, quote_input

MAX_MOVES = 1_000_000
MAX_SEED_LENGTH = 200
SIZE_RULE = "use ROWSxCOLUMNS (each 2 to 8) or LAYERSxROWSxCOLUMNS (each 2 to 4)"

# A hex board states no size, so the digit count determines it.
_SIZE_BY_DIGIT_COUNT = {
    rows * columns: Size(rows, columns)
    for rows, columns in [(2, 2), (2, 3), (2, 4), (3, 3), (3, 4), (4, 4), (5, 5)]
}
# 2048EndgameTablebase pads 2x4, 3x3 and 3x4 boards to 16 digits with f.
_PADDED_HEX_PATTERN = "ffff(.{8})ffff|(...)f(...)f(...)fffff|(.{12})ffff"
_POSITION_LINK_PATTERN = r"(?i)(?:https?://)?(?:www\.)?2048verse\.com/p/([^/?#]*)(?:/?[?#]\S*|/)?"


class MalformedMoveError(InputError):
    """A character that is not a direction on this board."""

    def __init__(self, move_number: int, character: str, size: Size) -> None:
        super().__init__(
            f"move {move_number} is {quote_input(character)}, but a {size} board takes only "
            + " ".join(size.directions)
        )


def parse_moves(text: str, size: Size) -> list[Direction]:
    """Parse one letter for each move on a board of `size`, ignoring case, commas and spaces."""
    letters = "".join(text.replace(",", " ").split())
    if len(letters) > MAX_MOVES:
        raise InputError(f"more than {MAX_MOVES:,} moves")
    directions = {letter: move for move in size.directions for letter in (move.value, move.lower())}
    try:
        return [directions[letter] for letter in letters]
    except KeyError as error:
        (letter,) = error.args
        raise MalformedMoveError(letters.index(letter) + 1, letter, size) from None


def parse_size(text: str) -> Size:
    """Parse N (a square), ROWSxCOLUMNS or LAYERSxROWSxCOLUMNS."""
    parts = [part.strip() for part in re.split("[xX×]", text)]
    if all(re.fullmatch("[0-9]", part) for part in parts):
        lengths = [int(part) for part in parts]
        if size := _build_size_if_supported(lengths * 2 if len(lengths) == 1 else lengths):
            return size
    raise InputError(f"{quote_input(text)} is not a board size: {SIZE_RULE}")


def parse_seed(text: str) -> str:
    """Return `text` without surrounding white space, if it is a valid seed."""
    seed = text.strip()
    if not seed:
        raise InputError("the seed is empty")
    if len(seed) > MAX_SEED_LENGTH:
        raise InputError(f"the seed is longer than {MAX_SEED_LENGTH} characters")
    if re.search("[\ud800-\udfff]", seed):
        raise InputError("the seed is not valid UTF-8 text")
    return seed


def parse_board(text: str) -> Board:
    """Parse rows such as 2,0/0,4, a list of 16 tiles, one hex digit a cell, or a 2048verse link."""
    text = text.strip()
    if link := re.fullmatch(_POSITION_LINK_PATTERN, text):
        return _parse_hex_board(link[1])
    if text.isalnum():
        return _parse_hex_board(text)
    values = text.removeprefix("[").removesuffix("]").replace(",", " ").split()
    if "/" not in text and len(values) == CLASSIC.cell_count:
        return Board(CLASSIC, tuple(map(_parse_tile, values)))
    layers = [[row.split(",") for row in layer.split("/")] for layer in re.split(r"/\s*/", text)]
    rows = [row for layer in layers for row in layer]
    cells = tuple(_parse_tile(value.strip()) for row in rows for value in row)
    if len({len(row) for row in rows}) > 1 or len({len(layer) for layer in layers}) > 1:
        raise InputError("the board's rows or layers differ in length")
    lengths = [len(layers[0]), len(rows[0])]
    if len(layers) > 1:
        lengths.insert(0, len(layers))
    if size := _build_size_if_supported(lengths):
        return Board(size, cells)
    raise InputError(f"a board cannot be {'x'.join(map(str, lengths))}: {SIZE_RULE}")


def format_board(board: Board) -> str:
    """Format `board` with ',' between tiles, '/' between rows and '//' between layers."""
    return "//".join("/".join(",".join(map(str, row)) for row in layer) for layer in board.layers)


def _parse_hex_board(text: str) -> Board:
    digits = text.lower().removeprefix("0x")
    # 2048verse continues past f, to h for 131072.
    if not re.fullmatch("[0-9a-h]+", digits):
        raise InputError(
            f"{quote_input(text)} is not a board: "
            "give rows such as 2,0/0,4, or one hex digit a cell"
        )
    if padded := re.fullmatch(_PADDED_HEX_PATTERN, digits):
        digits = "".join(padded.groups(default=""))
    if len(digits) not in _SIZE_BY_DIGIT_COUNT:
        raise InputError(
            "a hex board has one digit a cell, 16 for 4x4, "
            f"but {quote_input(text)} has {len(digits)}"
        )
    cells = tuple(0 if digit == "0" else 2 ** int(digit, 18) for digit in digits)
    return Board(_SIZE_BY_DIGIT_COUNT[len(digits)], cells)


def _build_size_if_supported(lengths: list[int]) -> Size | None:
    match lengths:
        case [rows, columns] if all(2 <= length <= 8 for length in lengths):
            return Size(rows, columns)
        case [layers, rows, columns] if all(2 <= length <= 4 for length in lengths):
            return Size(rows, columns, layers)
    return None


def _parse_tile(text: str) -> int:
    # The largest tile that fits on any supported board has 20 digits.
    if re.fullmatch("[0-9]{1,20}", text):
        value = int(text)
        if value != 1 and value.bit_count() <= 1:  # A power of two has a single bit set.
            return value
    raise InputError(f"{quote_input(text)} is not a tile: use 0 for empty, or 2, 4, 8 and so on")
