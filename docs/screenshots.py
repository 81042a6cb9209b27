"""Generates the images in docs/images by playing the installed command. Run `make screenshots`."""

import os
import subprocess
import tempfile
import time
from collections import Counter
from datetime import timedelta
from itertools import pairwise
from pathlib import Path

import numpy as np
from PIL import Image
from support.games import write_game_log
from support.screenshot import render_screenshot
from support.terminal import EXECUTABLE_PATH, Terminal, encode_moves

from daily2048.ai import analyse
from daily2048.bots import BOTS
from daily2048.config.settings import save_setting
from daily2048.engine import Direction, Position
from daily2048.game import clock

IMAGE_DIRECTORY = Path(__file__).with_name("images")

PAGE_UP = "\x1b[5~"
RECORDED_MOVE_COUNT = 16
SECONDS_PER_MOVE = 0.4
MIN_FRAME_SECONDS = 0.03  # Browsers slow down a GIF whose frames are much shorter.


def simulate_game(seed, ai_move_count):
    """Return `ai_move_count` moves by the AI, then a weak bot's moves until the game ends."""
    position, moves = Position.start(seed), ""
    choose_weak_move = next(bot.choose_move for bot in BOTS if bot.name == "Greedy bot")
    while not position.over:
        uses_ai = len(moves) < ai_move_count
        move = analyse(position.board, "fast").best if uses_ai else choose_weak_move(position.board)
        position, moves = position.push(move), moves + move
    return moves


def capture_screen(name, size, *arguments, keys=(), ready_text="SCORE", expected_text=""):
    with Terminal(*arguments, size=size) as terminal:
        terminal.wait_for_text(ready_text)
        terminal.wait_for_idle(1.5)
        for key in keys:
            terminal.send(key)
            terminal.wait_for_idle(0.5)
        terminal.wait_for_text(expected_text)
        terminal.wait_for_idle(2)
        render_screenshot(terminal.screen).save(IMAGE_DIRECTORY / f"{name}.png", optimize=True)


def find_winning_move_index(seed, moves):
    position = Position.start(seed)
    for index, move in enumerate(moves):
        position = position.push(Direction(move))
        if 2048 in position.board.cells:
            return index
    raise SystemExit(f"The AI did not win {seed}, so there is no win to record.")


def record_paints(terminal, keys):
    """Return (end time, bytes) for each paint. The emulator is too slow to run during play."""
    paints = []
    for key, pause in zip(keys, [SECONDS_PER_MOVE] * (len(keys) - 1) + [2], strict=True):
        terminal.send(key)
        next_key = time.monotonic() + pause
        while time.monotonic() < next_key:
            paint = b"".join(iter(lambda: terminal.read(0.004), b""))
            if paint:
                paints.append((time.monotonic(), paint))
    return paints


def record_animation(name, moves):
    with Terminal() as terminal:
        terminal.wait_for_text("SCORE")
        terminal.wait_for_idle(1.5)
        terminal.wait_for_text("SCORE")
        frames, times = [render_screenshot(terminal.screen)], [time.monotonic() - 1]
        for timestamp, paint in record_paints(terminal, [encode_moves(move) for move in moves]):
            terminal.stream.feed(paint)
            if timestamp - times[-1] < MIN_FRAME_SECONDS:
                frames.pop()
            else:
                times.append(timestamp)
            frames.append(render_screenshot(terminal.screen))
    durations = [1000 * (end - start) for start, end in pairwise([*times, times[-1] + 1.5])]
    save_animation(IMAGE_DIRECTORY / f"{name}.gif", frames, durations)


def save_animation(path, frames, durations):
    """With one palette for all frames, each is stored as only what changed."""
    pixels = Counter()
    for frame in frames:
        pixels.update({colour: count for count, colour in frame.getcolors(1 << 16)})
    palette = np.array([colour for colour, _ in pixels.most_common(255)])
    # Pillow's own matching is approximate, and would shift the tiles' colours.
    nearest = np.zeros((256, 256, 256), np.uint8)
    for colour in pixels:
        nearest[colour] = ((palette - colour) ** 2).sum(axis=1).argmin()
    images = []
    for frame in frames:
        red, green, blue = map(np.array, frame.split())
        images.append(Image.fromarray(nearest[red, green, blue]))
        images[-1].putpalette(palette.astype(np.uint8).tobytes())
    first, *rest = images
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


def main():
    today = clock.today()
    for age in range(1, 45):
        if age not in (13, 30):
            day = (today - timedelta(days=age)).isoformat()
            write_game_log(day, simulate_game(day, 1100 - 18 * age - age * 7919 % 300))
    seed = today.isoformat()
    moves = simulate_game(seed, 2000)
    IMAGE_DIRECTORY.mkdir(exist_ok=True)
    won = find_winning_move_index(seed, moves) + 1
    write_game_log(seed, moves[: won - RECORDED_MOVE_COUNT])
    save_setting("coach", False)
    record_animation("play", moves[won - RECORDED_MOVE_COUNT : won])
    save_setting("coach", True)
    write_game_log(seed, moves[:1835])
    subprocess.run([EXECUTABLE_PATH, "insights"], check=True, capture_output=True)
    capture_screen("daily", (120, 40), expected_text="To beat|You lead")
    capture_screen("records", (80, 24), keys=["t", PAGE_UP * (today.day < 15)])
    capture_screen(
        "habits", (100, 30), keys=["m", encode_moves("DDD"), "\r", "2"], expected_text="Per 100"
    )
    write_game_log(seed, moves)
    capture_screen("result", (80, 24), ready_text="Accuracy [0-9]", expected_text="Planner bot")
    save_setting("theme", "dark")
    yesterday = (today - timedelta(days=1)).isoformat()
    capture_screen("review", (100, 30), "review", yesterday, expected_text="[Aa]t move")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update({f"XDG_{kind}_HOME": home for kind in ("DATA", "CONFIG", "CACHE")})
        main()
