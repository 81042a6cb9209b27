"""Lessons on the rules."""

from daily2048.coach.ideas import TipTopic
from daily2048.coach.lessons import checks
from daily2048.coach.lessons.lesson import Lesson

BASICS = (
    Lesson(
        slug="merge",
        title="Slide and merge",
        idea=None,
        intro="A move slides every tile as far as it can go. Two equal tiles that meet become "
        "one, worth their sum. Then a new 2, or now and then a 4, appears. Build a 2048 to win.",
        goal="Make a 16 in three moves. Start with the two 2s.",
        board="0,0,0,0/0,8,0,0/2,0,0,2/0,0,4,0",
        is_reached=checks.build_min_tile_count_goal(16),
        solution="LDD",
        cues=(
            "2 and 2 made 4, and a new tile appeared. Now bring the two 4s together.",
            "4 and 4 made 8. One more merge.",
            "A 16! Every merge also adds its tile to your score.",
        ),
        failure_hint="The two 2s are in one row, so move left or right to bring them together.",
        seed="merge-1",
    ),
    Lesson(
        slug="pairs",
        title="Which two merge?",
        idea=None,
        intro="Of three equal tiles in a line, the two nearest the wall you move toward merge. "
        "A tile merges only once in a move, so a chain takes one move for each link.",
        goal="Put a new 8 on top of the 8, then make a 64. Four moves.",
        board="0,0,0,0/0,0,0,0/4,4,4,2/32,16,8,4",
        is_reached=checks.build_min_tile_count_goal(64),
        solution="RDLL",
        cues=(
            "The two 4s on the right merged, and their 8 is above the other 8. Drop it.",
            "Two 16s, side by side. Merge them toward the 32.",
            "The new 32 had already merged once, so it waits for the next move. Merge the 32s.",
            "Pairs form from the wall you move toward, one link of the chain at a time.",
        ),
        failure_hint="The new 8 has to sit above the old one. Which move merges the two 4s "
        "on the right?",
    ),
    Lesson(
        slug="blocked",
        title="Blocked moves are free",
        idea=TipTopic.BLOCKED_IS_FREE,
        intro="A move that slides nothing brings no new tile and is not counted. A move that "
        "slides anything is for keeps: the daily puzzle has no undo.",
        goal="Try left and down, which slide nothing. Then drop the 8 on the 8.",
        board="0,0,0,0/0,0,0,0/8,0,0,0/64,32,16,8",
        is_reached=checks.build_min_tile_count_goal(16, count=2),
        solution="RD",
        cues=(
            "That one slid a tile, so a new one appeared. Now drop the upper 8.",
            "Bumping into a wall never hurts. Save your care for the moves that slide tiles.",
        ),
        failure_hint="Slide the loose 8 across until it is above the other one, then drop it.",
        rules=(checks.check_corner_kept,),
        required_blocked_moves=2,
    ),
    Lesson(
        slug="full-board",
        title="Full is not finished",
        idea=TipTopic.FULL_NOT_OVER,
        intro="The game ends only when no move slides anything. On a full board, look for two "
        "equal tiles that touch: one merge often leads to the next.",
        goal="Make a 16 under the 16, and follow it to a second 64. Three moves.",
        board="4,2,8,4/2,16,4,2/4,8,8,32/256,128,64,16",
        is_reached=checks.build_min_tile_count_goal(64, count=2),
        solution="LDL",
        cues=(
            "The 8s merged, and their 16 landed under another 16. Drop the upper one on it.",
            "Now there are two 32s side by side. Merge them.",
            "From no room at all to a fresh 64. Always search a full board for a pair.",
        ),
        failure_hint="Merge the 8s toward the side that leaves their 16 under the other 16, then "
        "keep the chain going.",
        rules=(checks.check_bottom_row_kept,),
    ),
)
