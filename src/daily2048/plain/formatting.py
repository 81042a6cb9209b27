"""Boards and moves as short sentences, without symbols that a screen reader would spell out."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from daily2048.coach import get_next_goal_tile
from daily2048.coach.ideas import format_direction
from daily2048.engine import Board, Size, Turn
from daily2048.game import clock
from daily2048.game.game import Game
from daily2048.text import format_count


def format_title(game: Game) -> str:
    if game.is_daily:
        day = date.fromisoformat(game.header.seed)
        return f"Daily 2048, {day:%A} {day.day} {day:%B %Y}. One attempt, with no undo."
    return f"Practice, {str(game.header.size).replace('x', ' by ')}, seed {game.header.seed}."


def format_rows(board: Board) -> list[str]:
    return _format_board_lines(board, "row", board.layers)


def format_columns(board: Board) -> list[str]:
    transposed_layers = [list(zip(*layer, strict=True)) for layer in board.layers]
    return _format_board_lines(board, "column", transposed_layers)


def format_turn(turn: Turn) -> list[str]:
    """Return one line for the move and its merges, and one for the spawn."""
    board, spawn = turn.after.board, turn.spawn
    merge_counts = Counter(sorted((board.cells[cell] for cell in turn.merges), reverse=True))
    tiles = [f"{tile}{_format_repetition(count)}" for tile, count in merge_counts.items()]
    merges = (
        f"Merged into {_join_words(tiles)}. Score {turn.after.score:,}." if tiles else "No merge."
    )
    return [
        f"{format_direction(turn.direction).capitalize()}. {merges}",
        f"New {spawn.value} at {_format_cell_coordinates(board.size, spawn.cell)}.",
    ]


def format_score_and_move_count(game: Game) -> str:
    return f"Score {game.position.score:,} after {format_count(game.position.move_count, 'move')}."


def format_score_highest_tile_and_goal(game: Game) -> list[str]:
    """Return the score, the highest tile with its cell and, until the game ends, the next goal."""
    board = game.position.board
    location = _format_cell_coordinates(board.size, board.cells.index(board.highest_tile))
    return [
        format_score_and_move_count(game),
        f"Highest tile {board.highest_tile}, at {location}.",
        *([] if game.ended else [f"Goal {get_next_goal_tile(board)}."]),
    ]


def format_blank_count_and_legal_moves(board: Board) -> str:
    directions = _join_words(list(map(format_direction, board.legal_moves)), "or")
    return f"{format_count(len(board.empty_cells), 'blank cell')}. You can move {directions}."


def format_time_until_next_puzzle() -> str:
    hours, minutes = divmod(clock.get_minutes_until_next_puzzle(), 60)
    parts = [format_count(n, unit) for n, unit in ((hours, "hour"), (minutes, "minute")) if n]
    return f"Next puzzle in {' '.join(parts)}."


def format_help(game: Game) -> list[str]:
    """Return the rules, and the commands that apply to `game`."""
    size = game.header.size
    depth_lines = ["In moves toward layer 1, and out moves away from it."] if size.is_3d else []
    if game.is_daily:
        mode_lines = ["finish: end today's attempt where it stands.", "practice: a game with undo."]
    else:
        mode_lines = [
            "undo, redo: step back or forward.",
            "hint: the AI's move, and why.",
            "daily: today's puzzle.",
        ]
    return [
        "A move slides every tile. Equal tiles that meet merge, and a new tile appears.",
        f"Make {size.winning_tile} to win. The game ends when no tile can move.",
        "Type one word a line.",
        f"{', '.join(map(format_direction, size.directions))}: move. The first letter is enough.",
        *depth_lines,
        "board, columns: read the board from the top left, by rows or by columns.",
        "row 2, column 3: read one line.",
        "moves: the ways that you can move.",
        "score: the score, the highest tile and the goal.",
        "brief: stop or start reading the board after each move.",
        *mode_lines,
        "result, share: how the game went, and its text to pass on.",
        "challenge: the whole game as a code. Paste a friend's here to import it.",
        "habits: what costs you most in your last games.",
        "new: the next game.",
        "quit: leave. Each move is saved as you make it.",
    ]


def _join_words(words: Sequence[str], conjunction: str = "and") -> str:
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if words[1:] else "".join(words)


def _format_board_lines(
    board: Board, noun: str, layers: Sequence[Sequence[Sequence[int]]]
) -> list[str]:
    lines = []
    for layer_number, layer in enumerate(layers, 1):
        label = f"Layer {layer_number}, {noun}" if board.size.is_3d else noun.capitalize()
        for number, tiles in enumerate(layer, 1):
            text = ", ".join(str(tile or "blank") for tile in tiles) if any(tiles) else "all blank"
            lines.append(f"{label} {number}: {text}.")
    return lines


def _format_cell_coordinates(size: Size, cell: int) -> str:
    layer, row, column = size.get_coordinates(cell)
    location = f"row {row + 1}, column {column + 1}"
    return f"layer {layer + 1}, {location}" if size.is_3d else location


def _format_repetition(count: int) -> str:
    return {1: "", 2: " twice"}.get(count, f" {count} times")
