"""Encoders for other programs' formats, written from the formats' descriptions."""

import base64
import json
import zlib

from daily2048.engine import CLASSIC, Puzzle, parse_moves
from support.games import generate_random_moves


def play_random_game(size=CLASSIC, move_count=60, seed="formats"):
    """Return a puzzle and legal moves for it."""
    return Puzzle(seed, size), parse_moves(generate_random_moves(seed, move_count, size), size)


def list_boards(puzzle, moves):
    return [puzzle.start_position.board, *(turn.after.board for turn in puzzle.iter_turns(moves))]


def list_start_tiles(puzzle):
    return [(cell, value) for cell, value in enumerate(puzzle.start_position.board.cells) if value]


def encode_old_verse(puzzle, moves):
    records = [("U", tile) for tile in list_start_tiles(puzzle)]
    records += [(turn.direction, turn.spawn) for turn in puzzle.iter_turns(moves)]
    codes = []
    for direction, (cell, value) in records:
        y, x = divmod(cell, puzzle.size.columns)
        code = 32 * "URDL".index(direction) + 16 * (value == 4) + 4 * x + y
        codes.append(code + 32 if code < 95 else code + 33)
    size = "" if puzzle.size == CLASSIC else puzzle.size
    return f"replay_{size}{bytes(codes).decode('cp850')}"


def build_andstatus_objects(puzzle, moves, score_divisor=1):
    """Return the header and the plies. Old versions of the app have a `score_divisor` of 2."""

    def build_board(position):
        pieces = [max(value.bit_length() - 1, 0) for value in position.board.cells]
        return {"pieces": pieces, "score": position.score // score_divisor}

    def build_tile(cell, value):
        y, x = divmod(cell, puzzle.size.columns)
        return {"piece": value.bit_length() - 1, "square": {"x": x, "y": y}}

    def build_spawn_ply(cell, value):
        return {"moves": [{"move": "place", "first": build_tile(cell, value)}]}

    position = puzzle.start_position
    if puzzle.score:
        plies = [{"ply": "load", "moves": [{"move": "load", "board": build_board(position)}]}]
    else:
        plies = [build_spawn_ply(*tile) for tile in list_start_tiles(puzzle)]
    for turn in puzzle.iter_turns(moves):
        position = turn.after
        ply = {"player": "user", "ply": turn.direction.name.lower(), "moves": [{"move": "one"}]}
        plies += [ply | {"seconds": 2 * position.move_count}, build_spawn_ply(*turn.spawn)]
    return [{"start": "2027-01-02T10:00:00+03:00", "finalBoard": build_board(position)}, *plies]


def join_andstatus_objects(objects):
    return json.dumps(objects[0]) + "\n" + "".join(map(json.dumps, objects[1:]))


def encode_game_state(board, score):
    side = board.size.rows
    tiles = [{"value": value} if value else None for value in board.cells]
    cells = [tiles[x::side] for x in range(side)]
    return json.dumps({"grid": {"size": side, "cells": cells}, "score": score, "over": False})


def encode_varint(value):
    groups = [value >> shift & 127 for shift in range(0, max(value.bit_length(), 1), 7)]
    return bytes([*(group | 128 for group in groups[:-1]), groups[-1]])


def encode_rpl1_moves(puzzle, moves, time_ms=300):
    """Return one record for each move."""
    records = []
    for turn in puzzle.iter_turns(moves):
        direction, (cell, value) = "URDL".index(turn.direction), turn.spawn
        if cell < 16:
            record = bytes([direction | cell << 2 | (value == 4) << 6])
        else:
            record = bytes([0x85, direction]) + encode_varint(cell) + bytes([value == 4])
        records.append(record + encode_varint(time_ms))
    return records


def encode_rpl1(puzzle, records, start_time_ms=None):
    size, tiles = puzzle.size, list_start_tiles(puzzle)
    is_wide = size.cell_count > 16
    flags = (start_time_ms is not None) | is_wide << 3
    body = b"RPL1" + bytes([size.rows << 4 | size.columns, flags, len(tiles)])
    body += b"" if start_time_ms is None else encode_varint(start_time_ms)
    for cell, value in tiles:
        body += encode_varint(2 * cell + (value == 4) if is_wide else cell | (value == 4) << 4)
    return append_rpl1_checksum(body + b"".join(records))


def append_rpl1_checksum(body):
    return body + zlib.crc32(body).to_bytes(4, "little")


def encode_rpl1_text(content):
    return f"REPLAY_v1RPL_B64_{base64.b64encode(content).decode()}"
