"""Every interpretation of a lesson's instructions leads to a pass."""

import re

import pytest

from daily2048.coach.lessons import LESSONS, Attempt, AttemptState
from daily2048.coach.lessons.lesson import generate_turns
from daily2048.engine import Direction


def list_merged_tiles(turn):
    return [turn.after.board.cells[cell] for cell in turn.merges]


def match_directions(letters):
    return lambda turn, _: turn.direction in letters


def match_merge(value):
    return lambda turn, _: 2 * value in list_merged_tiles(turn)


def match_afterstate(**cells):
    """`c9=16` matches a move whose afterstate has a 16 in cell 9."""
    return lambda turn, _: all(
        turn.before.board.slide(turn.direction)[0].cells[int(name[1:])] == value
        for name, value in cells.items()
    )


def match_filled_cells(*cells):
    return lambda turn, _: all(turn.before.board.slide(turn.direction)[0].cells[c] for c in cells)


def is_repeated_direction(turn, moves):
    return turn.direction == moves[-1]


def has_most_merges_except_up(turn, _):
    choices = [other for other in generate_turns(turn.before) if other.direction != Direction.UP]
    return turn in choices and len(list_merged_tiles(turn)) == max(
        len(list_merged_tiles(other)) for other in choices
    )


def shifts_one_small_tile(turn, _):
    shifted = [slide.value for slide in turn.slides if slide.source != slide.target]
    return len(shifted) == 1 and shifted[0] < 64


def survives_every_spawn(turn, _):
    afterstate, _ = turn.before.board.slide(turn.direction)
    return not any(
        afterstate.with_tile(c, value).is_terminal
        for c in afterstate.empty_cells
        for value in (2, 4)
    )


DROP = ("drop", match_directions("D"))
TOWARD_THE_CORNER = ("toward the corner", match_directions("L"))

# For each move: its instruction, and a predicate for every move that the instruction could mean.
INSTRUCTIONS = {
    "merge": [
        ("the two 2s", match_merge(2)),
        ("two 4s", match_merge(4)),
        ("one more merge", match_merge(8)),
    ],
    "pairs": [
        ("a new 8 on top of the 8", match_afterstate(c10=8, c14=8)),
        DROP,
        ("two 16s", match_merge(16)),
        ("merge the 32s", match_merge(32)),
    ],
    "blocked": [("slide the loose 8 across", match_directions("LR")), DROP],
    "full-board": [
        ("a 16 under the 16", match_afterstate(c5=16, c9=16)),
        DROP,
        ("two 32s", match_merge(32)),
    ],
    "opening": [
        ("sweep to one side", match_directions("LR")),
        ("the same way again", is_repeated_direction),
        ("stack them", match_directions("UD")),
        ("stack them", match_directions("UD")),
    ],
    "corner": [("on the left wall", match_directions("L")), *[("down", match_directions("D"))] * 3],
    "big-row": [
        ("drop a tile into the bottom row's gap", match_directions("D")),
        ("right", match_directions("R")),
        DROP,
    ],
    "snake": [
        ("thin end first", match_merge(4)),
        ("folds to the right", match_directions("R")),
        DROP,
        *[TOWARD_THE_CORNER] * 3,
    ],
    "together": [
        ("64 left", match_directions("L")),
        ("it left", match_directions("L")),
        DROP,
        TOWARD_THE_CORNER,
    ],
    "middle": [("above their matches", match_afterstate(c5=16, c10=8, c11=4)), DROP],
    "room": [("the most pairs that you can without moving up", has_most_merges_except_up)] * 3,
    "forced-out": [
        ("return the 256 to the corner", match_afterstate(c12=256)),
        DROP,
        TOWARD_THE_CORNER,
    ],
    "stranded": [
        ("a new 64 on top of the 64", match_afterstate(c7=64, c11=64)),
        ("merge the 64s", match_merge(64)),
        ("merge the 128s", match_merge(128)),
    ],
    "wedged": [("a 4 on top of the trapped 4", match_afterstate(c9=4, c13=4)), DROP, DROP],
    "last-cell": [
        ("one small tile only", shifts_one_small_tile),
        DROP,
        ("two 32s", match_merge(32)),
    ],
    "look-ahead": [("that no new tile can punish", survives_every_spawn)] * 3,
    "finish": [
        ("plan all four moves", match_afterstate(c10=256, c14=256)),
        DROP,
        ("two 512s", match_merge(512)),
        ("two 1024s", match_merge(1024)),
    ],
    "block": [("a 64 on the 64", match_afterstate(c7=64, c11=64)), DROP, TOWARD_THE_CORNER],
    "block-lock": [
        ("fill both cells beside the block", match_afterstate(c11=16, c15=32)),
        ("right is safe", match_directions("R")),
        DROP,
    ],
    "lift-out": [
        ("fill three columns", match_filled_cells(1, 2, 3, 5, 6, 7, 9, 10, 11, 13, 14, 15)),
        ("up is the", match_directions("U")),
        ("return to the corner", match_afterstate(c12=4096)),
    ],
    "little-room": [
        ("an 8 in the top right", match_afterstate(c3=8)),
        ("slide back", match_directions("L")),
        DROP,
        ("toward the 32", match_directions("L")),
        ("above the 64", match_afterstate(c4=64, c8=64)),
    ],
}


def get_current_predicate(attempt, moves):
    """Return the predicate for the current instruction, which is generated outside the solution."""
    if next_step := re.search(r"Now (?:merge the (\d+)s|move (.))", attempt.feedback):
        return (
            match_merge(int(next_step[1]))
            if next_step[1]
            else match_directions(next_step[2].upper())
        )
    instruction, predicate = INSTRUCTIONS[attempt.lesson.slug][len(moves)]
    assert instruction in f"{attempt.lesson.intro} {attempt.lesson.goal} {attempt.feedback}".lower()
    return predicate


def follow_instructions(lesson, moves=""):
    attempt = Attempt(lesson)
    for move in "LD"[: lesson.required_blocked_moves] + moves:
        attempt.play_move(Direction(move))
    assert attempt.state is not AttemptState.FAILED, f"{moves}: {attempt.feedback}"
    if attempt.state is AttemptState.PLAYING:
        predicate = get_current_predicate(attempt, moves)
        allowed = [
            turn.direction for turn in generate_turns(attempt.position) if predicate(turn, moves)
        ]
        assert allowed, f"after {moves!r} no move matches the instruction"
        for move in allowed:
            follow_instructions(lesson, moves + move)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.slug)
def test_every_move_that_matches_the_instructions_leads_to_a_pass(lesson):
    follow_instructions(lesson)
