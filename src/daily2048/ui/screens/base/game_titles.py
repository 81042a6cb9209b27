"""The title and subtitle that identify a game in a sidebar."""

from datetime import date

from daily2048.game import clock
from daily2048.game.game import Game
from daily2048.text import sanitize_text


def get_game_title_and_subtitle(game: Game) -> tuple[str, str]:
    """Return the title (mode and size) and the subtitle (date, program or seed) of `game`."""
    header = game.header
    if game.is_daily:
        return "Daily 2048", clock.format_date(date.fromisoformat(header.seed))
    if header.program:
        return f"Imported {header.size}", sanitize_text(header.program)
    origin = sanitize_text(header.seed) if game.puzzle.is_seeded else "from a position"
    return f"Practice {header.size}", origin
