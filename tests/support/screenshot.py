"""Renders an emulated terminal's screen as an image. Needs the DejaVu Sans Mono font."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

CELL_WIDTH, CELL_HEIGHT = 10, 20

_QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
_EIGHTHS = "▁▂▃▄▅▆▇"
_ANSI_NAMES = ["black", "red", "green", "brown", "blue", "magenta", "cyan", "white"]
_NORMAL_CODES = ["000000", "cd0000", "00cd00", "cdcd00", "0000ee", "cd00cd", "00cdcd", "e5e5e5"]
_BRIGHT_CODES = ["7f7f7f", "ff0000", "00ff00", "ffff00", "5c5cff", "ff00ff", "00ffff", "ffffff"]
_ANSI_CODES = dict(zip(_ANSI_NAMES, _NORMAL_CODES, strict=True))
_ANSI_CODES |= zip((f"bright{name}" for name in _ANSI_NAMES), _BRIGHT_CODES, strict=True)
_ANSI_CODES["bfightmagenta"] = _ANSI_CODES["brightmagenta"]  # A typo in pyte.


def render_screenshot(screen):
    image = Image.new("RGB", (screen.columns * CELL_WIDTH, screen.lines * CELL_HEIGHT))
    for y in range(screen.lines):
        for x in range(screen.columns):
            image.paste(_render_cell(screen.buffer[y][x]), (x * CELL_WIDTH, y * CELL_HEIGHT))
    return image


@cache
def _render_cell(cell):
    foreground, background = _to_hex_colour(cell.fg, "d0d0d0"), _to_hex_colour(cell.bg, "101010")
    if cell.reverse:
        foreground, background = background, foreground
    image = Image.new("RGB", (CELL_WIDTH, CELL_HEIGHT), background)
    draw = ImageDraw.Draw(image)

    def fill_rectangle(x, y, width, height):
        draw.rectangle((x, y, x + width - 1, y + height - 1), foreground)

    if cell.data in _QUADRANTS:
        width, height = CELL_WIDTH // 2, CELL_HEIGHT // 2
        for bit in range(4):
            if _QUADRANTS.index(cell.data) >> bit & 1:
                fill_rectangle(bit % 2 * width, bit // 2 * height, width, height)
    elif cell.data in _EIGHTHS:
        height = CELL_HEIGHT * (_EIGHTHS.index(cell.data) + 1) // 8
        fill_rectangle(0, CELL_HEIGHT - height, CELL_WIDTH, height)
    else:
        draw.text((0, 0), cell.data, foreground, _load_font(cell.bold))
    if cell.underscore:
        fill_rectangle(0, CELL_HEIGHT - 2, CELL_WIDTH, 1)
    return image


def _to_hex_colour(name, default_code):
    return "#" + (default_code if name == "default" else _ANSI_CODES.get(name, name))


@cache
def _load_font(is_bold):
    return ImageFont.truetype(f"DejaVuSansMono{'-Bold' * is_bold}.ttf", 16.6)
