"""Lessons on recovering from bad positions, and on making the final merges."""

from daily2048.coach.ideas import TipTopic
from daily2048.coach.lessons import checks
from daily2048.coach.lessons.lesson import Lesson

RESCUES = (
    Lesson(
        slug="forced-out",
        title="Back to the corner",
        idea=TipTopic.FORCED_OUT,
        intro="Sooner or later a move drags your biggest tile out of its corner. If the corner "
        "is still empty, go back at once, however tempting another merge looks.",
        goal="Return the 256 to the corner, then make a 128 beside it. Three moves.",
        board="0,0,0,0/0,0,0,0/2,2,8,32/0,256,64,32",
        is_reached=checks.build_bottom_row_prefix_goal(256, 128),
        solution="LDL",
        cues=(
            "Back in the corner, and the 32s are still lined up. Drop the upper one.",
            "Two 64s, side by side. Merge them toward the corner.",
            "The merge was still there afterwards. The corner would not have been.",
        ),
        failure_hint="Move left into the corner, drop the 32 onto its match, and merge the 64s.",
        rules=(checks.check_corner_regained, checks.check_corner_kept),
    ),
    Lesson(
        slug="stranded",
        title="Stuck in the middle",
        idea=TipTopic.STRANDED,
        intro="When a big tile is walled in, dragging it to a corner wrecks everything else. "
        "Leave it there and grow its twin next door.",
        goal="Put a new 64 on top of the 64, then make a 256. Three moves.",
        board="0,0,0,0/0,2,32,32/4,128,64,0/2,8,4,2",
        is_reached=checks.build_min_tile_count_goal(256),
        solution="RDL",
        cues=(
            "The new 64 is above the old one. Merge the 64s.",
            "There is the twin, right beside it. Merge the 128s.",
            "The twin came to the big tile, and merging them freed the middle.",
        ),
        failure_hint="Forget the corner for now. Merge the 32s so that their 64 lines up with the "
        "other 64.",
    ),
    Lesson(
        slug="wedged",
        title="A small tile in the way",
        idea=TipTopic.WEDGED,
        intro="A small tile between big ones keeps them apart. You can merge one of its "
        "neighbours away, or open a gap and slide it to a match. Simplest of all: feed it from "
        "the rows above.",
        goal="Put a 4 on top of the trapped 4, and feed it up to 16. Three moves.",
        board="0,0,0,0/2,0,0,8/16,2,2,0/256,4,64,32",
        is_reached=checks.build_bottom_row_prefix_goal(256, 16),
        solution="LDD",
        cues=(
            "A 4 is above the trapped tile, with an 8 queued behind it. Drop it.",
            "It is an 8 now, and its next meal is waiting. Drop that too.",
            "Keep feeding it, and it soon belongs in the row.",
        ),
        failure_hint="Make a 4 directly above the trapped tile first, and only then move down.",
        rules=(checks.check_corner_kept, checks.check_bottom_row_kept),
    ),
    Lesson(
        slug="last-cell",
        title="The last free cell",
        idea=TipTopic.LAST_EMPTY,
        intro="One free cell and nothing to merge. Do not thrash: choose the move that shifts "
        "the fewest tiles and leaves the bottom row alone.",
        goal="Shift one small tile only, then make a second 64. Three moves.",
        board="2,8,4,2/8,2,16,8/4,32,0,16/256,128,64,32",
        is_reached=checks.build_min_tile_count_goal(64, count=2),
        solution="LDL",
        cues=(
            "Only the 16 moved, and it found a partner. Drop the upper 16 on it.",
            "Two 32s, side by side. Merge them.",
            "A quiet move kept your order, and the merges came back.",
        ),
        failure_hint="Slide the lone 16 under the other, merge them downward, and join the 32s.",
        rules=(checks.check_bottom_row_kept, checks.check_fewest_shifts_if_no_merge),
    ),
    Lesson(
        slug="look-ahead",
        title="Look one move ahead",
        idea=TipTopic.LOOK_AHEAD,
        intro="When a move leaves one free cell, the new tile fills the board. Picture it first: "
        "will two equal tiles touch, whether a 2 or a 4 arrives? Nine new tiles in ten are 2s.",
        goal="Make three moves that no new tile can punish.",
        board="2,4,8,4/8,16,2,16/16,4,0,32/256,128,64,16",
        is_reached=checks.build_min_move_count_goal(3),
        solution="RDR",
        cues=(
            "Safe: the 16s touch, whatever arrives. Now, which way to merge them?",
            "Safe again. One more, and mind where the gap will open.",
            "Three moves, no gambles. Many games end one glance too early.",
        ),
        failure_hint="Picture the board after each move, and look for two equal tiles that touch.",
        rules=(checks.check_lowest_risk,),
    ),
    Lesson(
        slug="finish",
        title="Take your time",
        idea=TipTopic.TAKE_YOUR_TIME,
        intro="The daily puzzle is not timed, and it waits for you if you leave. The first "
        "merge you see is not always the one you want. Plan all four moves before you start.",
        goal="Make the 2048 in four moves.",
        board="0,0,0,0/0,0,0,0/128,128,2,2/1024,512,256,8",
        is_reached=checks.build_min_tile_count_goal(2048),
        solution="RDLL",
        cues=(
            "Away from the corner, but right above the other 256. Drop it.",
            "Two 512s. Merge them.",
            "Two 1024s. Merge them, and enjoy it.",
            "2048! That wins a game, and you may play on for more. You are ready.",
        ),
        failure_hint="Too quick! Work out where the new 256 will land: it belongs above the old "
        "one.",
    ),
)
