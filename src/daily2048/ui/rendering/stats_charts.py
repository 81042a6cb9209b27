"""Drawing the metrics and the titled charts of the Records overview."""

from collections.abc import Mapping, Sequence
from datetime import date

from textual.geometry import Region

from daily2048.game.summary import GameSummary
from daily2048.game.timing import format_duration
from daily2048.stats.aggregates import SizeStats
from daily2048.stats.head_to_head import HeadToHead
from daily2048.text import sanitize_text
from daily2048.ui.rendering.buttons import draw_card
from daily2048.ui.rendering.cell_buffer import CellBuffer
from daily2048.ui.rendering.charts import (
    Bar,
    TileBar,
    compute_max_bar_count,
    draw_bar_chart,
    draw_horizontal_tile_bar_chart,
    draw_vertical_level_bars,
)
from daily2048.ui.rendering.text import wrap_text
from daily2048.ui.theme.palette import Palette

_MIN_CARD_WIDTH = 12
_MIN_HEIGHT_FOR_CARDS = 16
_METRICS_PER_ROW = 3
_MAX_ACCURACY = 100
_MATCH_PITCH = 8


def draw_metrics_and_get_free_region(
    buffer: CellBuffer, palette: Palette, region: Region, metrics: Mapping[str, int]
) -> Region:
    """Draw `metrics` across the top of `region`, as cards if they fit. Return the rest of it."""
    card_width = region.width // len(metrics)
    if card_width >= _MIN_CARD_WIDTH and region.height >= _MIN_HEIGHT_FOR_CARDS:
        for index, (name, value) in enumerate(metrics.items()):
            x = region.x + index * card_width
            draw_card(buffer, palette, x, region.y, card_width, name, f"{value:,}")
        return region.split_horizontal(4)[1]
    muted, bold = palette.make_style(palette.colours.muted), palette.make_style(bold=True)
    for index, (name, value) in enumerate(metrics.items()):
        row, column = divmod(index, _METRICS_PER_ROW)
        x = region.x + column * (region.width // _METRICS_PER_ROW)
        buffer.write(x, region.y + 2 * row, name.upper(), muted)
        buffer.write(x, region.y + 2 * row + 1, f"{value:,}", bold)
    return region.split_horizontal(2 * -(-len(metrics) // _METRICS_PER_ROW))[1]


def draw_score_chart(
    buffer: CellBuffer, palette: Palette, region: Region, games: Sequence[GameSummary]
) -> None:
    """Chart the scores of the last of `games` (oldest first), in their highest tiles' colours."""
    games = [game for game in games[-compute_max_bar_count(region.width) :] if game.highest_tile]
    if not games:
        _draw_placeholder(buffer, palette, region, "Score", "Your scores will appear here.")
        return
    maximum = max(game.score for game in games)
    bars = [
        Bar(_format_day_of_month(game), game.score, palette.get_tile_colour(game.highest_tile))
        for game in games
    ]
    note = f"{_format_date_range(games)} · top {maximum:,}"
    draw_bar_chart(
        buffer,
        palette,
        _draw_title_and_get_plot_region(buffer, palette, region, "Score", note),
        bars,
        maximum,
    )


def draw_accuracy_chart(
    buffer: CellBuffer,
    palette: Palette,
    region: Region,
    games: Sequence[GameSummary],
    accuracies: Mapping[str, float],
) -> None:
    """Chart the `accuracies` (by game id) of the last reviewed `games` (oldest first)."""
    games = [game for game in games if game.id in accuracies][
        -compute_max_bar_count(region.width) :
    ]
    if not games:
        _draw_placeholder(buffer, palette, region, "Accuracy", "Review a game to see it here.")
        return
    colour = palette.blend(palette.colours.background, palette.colours.good, 0.65)
    bars = [Bar(_format_day_of_month(game), round(accuracies[game.id]), colour) for game in games]
    plot = _draw_title_and_get_plot_region(
        buffer, palette, region, "Accuracy", _format_date_range(games)
    )
    draw_bar_chart(buffer, palette, plot, bars, _MAX_ACCURACY)


def draw_head_to_head_score_chart(
    buffer: CellBuffer, palette: Palette, region: Region, record: HeadToHead
) -> None:
    """Chart the latest days of `record`, with the player's score beside the opponent's."""
    own_style, opponent_style = map(palette.make_style, (palette.colours.accent, palette.outline))
    x = buffer.write(*region.offset, "■ You   ", own_style)
    x = buffer.write(x, region.y, "■ ", opponent_style)
    buffer.write(x, region.y, sanitize_text(record.name), palette.make_style())
    matches = record.matches[-(region.width // _MATCH_PITCH) :]
    maximum = max(max(match.own_score, match.opponent_score, 1) for match in matches)
    for index, (iso_day, own_score, opponent_score) in enumerate(matches):
        plot = Region(region.x + index * _MATCH_PITCH, region.y + 1, 6, region.height - 2)
        own, opponent = (own_score / maximum, own_style), (opponent_score / maximum, opponent_style)
        draw_vertical_level_bars(buffer, plot, [own] * 3 + [opponent] * 3)
        label = _format_short_date(iso_day)
        buffer.write_centred(plot.x, plot.width, plot.bottom, label, palette.make_style())


def draw_highest_tile_histogram(
    buffer: CellBuffer, palette: Palette, region: Region, counts: Mapping[int, int]
) -> None:
    """Chart `counts`, the number of games by highest tile. Rows that do not fit are summed."""
    if not counts:
        _draw_placeholder(buffer, palette, region, "Highest tile", "Play a daily to begin.")
        return
    plot = _draw_title_and_get_plot_region(buffer, palette, region, "Highest tile", "games")
    tiles = sorted(counts, reverse=True)
    rows = [(str(tile), tile, counts[tile]) for tile in tiles]
    if len(rows) > plot.height > 0:
        rest = tiles[plot.height - 1 :]
        rows[plot.height - 1 :] = [(f"≤{rest[0]}", rest[0], sum(counts[tile] for tile in rest))]
    maximum = max(count for _, _, count in rows)
    bars = [TileBar(label, tile, count / maximum, f"{count:,}") for label, tile, count in rows]
    draw_horizontal_tile_bar_chart(buffer, palette, plot, bars)


def draw_reach_rates(
    buffer: CellBuffer, palette: Palette, region: Region, stats: SizeStats
) -> None:
    """Chart the fraction of games that made each tile, with the best time to it."""
    rates, times = stats.reach_rates, stats.best_times_ms
    plot = _draw_title_and_get_plot_region(
        buffer, palette, region, "Tiles reached", "with best time" if times else ""
    )
    bars = []
    for tile in sorted({*rates, *times}, reverse=True):
        rate = rates.get(tile, 1)
        note = "<1%" if rate < 0.01 else f"{rate:.0%}"
        if tile in times:
            note += f" · {format_duration(times[tile])}"
        bars.append(TileBar(str(tile), tile, rate, note))
    draw_horizontal_tile_bar_chart(buffer, palette, plot, bars)


def _draw_title_and_get_plot_region(
    buffer: CellBuffer, palette: Palette, region: Region, title: str, note: str = ""
) -> Region:
    """Draw `title`, then `note` if it fits, in the first row. Return the rest of `region`."""
    x = buffer.write(*region.offset, title, palette.make_style(bold=True)) + 2
    if x + len(note) <= region.right:
        buffer.write(x, region.y, note, palette.make_style(palette.colours.muted))
    return region.split_horizontal(1)[1]


def _draw_placeholder(
    buffer: CellBuffer, palette: Palette, region: Region, title: str, text: str
) -> None:
    body = _draw_title_and_get_plot_region(buffer, palette, region, title)
    for y, line in enumerate(wrap_text(text, body.width)[: body.height], body.y):
        buffer.write(body.x, y, line, palette.make_style(palette.colours.muted))


def _format_day_of_month(game: GameSummary) -> str:
    return game.day[8:].lstrip("0")


def _format_date_range(games: Sequence[GameSummary]) -> str:
    days = [game.day for game in games if game.day]
    return " – ".join(dict.fromkeys(map(_format_short_date, days[:1] + days[-1:])))


def _format_short_date(iso_day: str) -> str:
    day = date.fromisoformat(iso_day)
    return f"{day.day} {day:%b}"
