"""Lessons on building large tiles in monotonic order."""

from daily2048.coach.ideas import TipTopic
from daily2048.coach.lessons import checks
from daily2048.coach.lessons.lesson import Lesson

_CORNER_AND_ROW_RULES = (checks.check_corner_kept, checks.check_bottom_row_kept)

BUILDING = (
    Lesson(
        slug="opening",
        title="The opening",
        idea=TipTopic.OPENING,
        intro="Early on there is plenty of room. Sweep to one side to turn 2s into 4s and 8s, then "
        "stack those up, so that your first big tile is born in a corner.",
        goal="Sweep to one side twice, then stack up a 32 in a corner.",
        board="0,4,2,2/2,2,4,0/4,0,2,2/2,2,2,2",
        is_reached=checks.build_tile_with_highest_in_corner_goal(32),
        solution="LLDD",
        cues=(
            "Every row has a pair of 4s now. Sweep the same way again.",
            "A whole column of 8s. Stack them.",
            "Two 16s, and the corner is waiting. Stack them too.",
            "That corner is now home to your biggest tile. Any of the four will do.",
        ),
        failure_hint="Sweep to the same side twice, until each row has an 8 at the wall. Only then "
        "stack them.",
    ),
    Lesson(
        slug="corner",
        title="Pick a corner",
        idea=TipTopic.ANCHOR_CORNER,
        intro="In a corner, your biggest tile is in nobody's way. These lessons use the bottom "
        "left, so lean on left and down. Reach for a third move only when both are blocked.",
        goal="Line the tiles up on the left wall, then press down to make a 128.",
        board="0,0,16,0/0,0,0,16/0,32,0,0/0,0,64,0",
        is_reached=checks.build_bottom_row_prefix_goal(128),
        solution="LDDD",
        cues=(
            "The 64 is in the corner, with the others stacked above it. Press down.",
            "Left and down can never pull a tile out of this corner. Press down again.",
            "Down once more.",
            "Two moves do most of the work, and both press toward your corner.",
        ),
        failure_hint="Down is a good move, but here it leaves the tiles apart. Line them all up "
        "on the left wall, then press down.",
        rules=(checks.check_left_or_down,),
    ),
    Lesson(
        slug="big-row",
        title="Guard the big row",
        idea=TipTopic.GUARD_ROW,
        intro="Your big tiles live on the bottom row. While it is full, with no pair in it, "
        "left and right cannot shift it and the other rows are yours to shuffle. Avoid up.",
        goal="Drop a tile into the bottom row's gap, then merge the 16s.",
        board="0,0,0,0/0,0,0,0/16,2,0,4/256,128,16,0",
        is_reached=checks.build_bottom_row_prefix_goal(256, 128, 32),
        solution="DRD",
        cues=(
            "The gap is plugged, so the bottom row is locked. Right is safe now: line up the 16s.",
            "Only the upper rows moved, and the 16s are lined up. Drop the upper one.",
            "Fill the big row first. Then you have three safe moves, not two.",
        ),
        failure_hint="Plug the gap in the bottom row, slide the loose 16 over its match, and drop "
        "it.",
        rules=_CORNER_AND_ROW_RULES,
    ),
    Lesson(
        slug="snake",
        title="The snake",
        idea=TipTopic.SNAKE,
        intro="Keep your tiles in falling order: out from the corner along the bottom row, then "
        "back along the row above. Feed the thin end, and the whole line folds up.",
        goal="Fold the snake into a 256 in its corner. Six moves, thin end first.",
        board="0,0,0,0/0,0,0,0/0,4,4,8/128,64,32,16",
        is_reached=checks.build_bottom_row_prefix_goal(256),
        solution="RRDLLL",
        cues=(
            "The second row runs the other way, so it folds to the right.",
            "A 16, just above the end of the bottom row. Drop it.",
            "Round the bend. From here the chain runs toward the corner.",
            "Two 64s. Toward the corner again.",
            "Two 128s. Toward the corner once more.",
            "Each merge set up the next. That is what keeping the order buys you.",
        ),
        failure_hint="Follow the snake from its thin end: along the second row, down at the bend, "
        "and back along the bottom.",
        rules=_CORNER_AND_ROW_RULES,
    ),
    Lesson(
        slug="together",
        title="Keep big tiles close",
        idea=TipTopic.BIG_TOGETHER,
        intro="Two equal big tiles far apart take up two cells and split the board. Merge away "
        "the small tiles that stand between them, and walk the stray one over.",
        goal="Walk the stray 64 left to its twin, then make a 256 in the corner.",
        board="0,0,0,0/0,0,0,0/2,2,4,64/128,64,16,8",
        is_reached=checks.build_bottom_row_prefix_goal(256),
        solution="LLDL",
        cues=(
            "One small tile fewer, and the 64 is a step closer. Keep walking it left.",
            "The 64s are lined up. Drop the upper one.",
            "Two 128s, side by side. Merge them toward the corner.",
            "Big tiles that stay close merge soon, and give their cells back.",
        ),
        failure_hint="The stray 64 has to get above the other one. Merge the small tiles in its "
        "row to let it through.",
        rules=_CORNER_AND_ROW_RULES,
    ),
    Lesson(
        slug="middle",
        title="Grow the middle",
        idea=TipTopic.BUILD_MIDDLE,
        intro="A giant with only 2s and 4s around it has nothing to merge with. Grow 8s, 16s "
        "and 32s beside it, several at once if you can. Every long chain runs through them.",
        goal="Line up a 16, an 8 and a 4 above their matches, then drop them.",
        board="0,0,0,0/8,8,2,4/4,4,2,2/256,16,8,4",
        is_reached=checks.build_bottom_row_prefix_goal(256, 32, 16, 8),
        solution="RD",
        cues=(
            "A 16, an 8 and a 4, each above its match. Drop them.",
            "Three tiles grew in one move, and they are still in order.",
        ),
        failure_hint="Do not drop tiles one at a time. First get a 16, an 8 and a 4 above their "
        "matches.",
        rules=_CORNER_AND_ROW_RULES,
    ),
    Lesson(
        slug="room",
        title="Make room",
        idea=TipTopic.EMPTY_CELLS,
        intro="Every move adds a tile, so one merge only breaks even. When the board gets "
        "crowded, count the pairs each move would merge, and take the most.",
        goal="Three times, merge the most pairs that you can without moving up.",
        board="4,4,0,2/2,16,8,16/0,16,8,16/256,128,64,16",
        is_reached=checks.build_min_move_count_goal(3),
        solution="DRL",
        cues=(
            "Three pairs at once. Count again.",
            "Three more. And again.",
            "Free cells are what keep you alive, and double merges win them back.",
        ),
        failure_hint="Count the pairs along the rows, then along the columns.",
        rules=(checks.check_most_merges, *_CORNER_AND_ROW_RULES),
        seed="empty-cells",
    ),
)
