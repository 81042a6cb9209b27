"""The second course: lessons on the tiles after 2048."""

from daily2048.coach.ideas import TipTopic
from daily2048.coach.lessons import checks
from daily2048.coach.lessons.lesson import Lesson

_BLOCK_SMALLEST_TILE_CELL = 10

PAST_2048 = (
    Lesson(
        slug="block",
        title="The corner block",
        idea=TipTopic.CORNER_BLOCK,
        intro="The snake is not the only shape. Many strong players pack six big tiles into a "
        "block, three wide and two high. The smallest then has two open sides to be fed from.",
        goal="Drop a 64 on the 64, then grow the block's 128 to 256. Three moves.",
        board="0,0,0,0/4,8,32,32/2048,1024,128,64/8192,4096,512,2",
        is_reached=checks.build_tile_at_cell_goal(_BLOCK_SMALLEST_TILE_CELL, 256),
        solution="RDL",
        cues=(
            "Both of the block's rows are full, so it stood still. Drop the 64.",
            "Two 128s. Merge them toward the corner, so that the block stays whole.",
            "Left and down never shift the block, and it can be fed from the side or from above.",
        ),
        failure_hint="Merge the 32s to the right, above the other 64. Then down, then left.",
        rules=(checks.check_block_kept,),
    ),
    Lesson(
        slug="block-lock",
        title="Lock the block",
        idea=TipTopic.CORNER_BLOCK,
        intro="A block has two rows to guard. Until both cells beside it are filled, a move to "
        "the right shears it. Small tiles make good wedges, as long as they cannot merge with "
        "their row.",
        goal="Fill both cells beside the block, then make a 256 in it. Three moves.",
        board="0,0,0,16/64,64,2,32/2048,1024,128,0/8192,4096,512,0",
        is_reached=checks.build_tile_at_cell_goal(_BLOCK_SMALLEST_TILE_CELL, 256),
        solution="DRD",
        cues=(
            "Locked. Now right is safe: use it to put a 128 above the 128.",
            "The block did not stir. Drop the 128.",
            "Lock first, then steer. Look at those two cells before every move to the right.",
        ),
        failure_hint="Move down to wedge the block, merge the 64s to the right, and drop their "
        "128.",
        rules=(checks.check_block_kept,),
        seed="a",
    ),
    Lesson(
        slug="lift-out",
        title="After a forced move",
        idea=TipTopic.LIFT_OUT,
        intro="A forced move has let a 4 into your corner. A full column with no pair in it "
        "cannot move. So fill the other three columns, and up will lift the 4 alone. A new tile "
        "may land there again: then repeat.",
        goal="Fill three columns, lift the corner tile, then move left. Three moves.",
        board="2,8,4,0/0,16,32,64/0,512,256,128/4,4096,2048,1024",
        is_reached=checks.build_bottom_row_prefix_goal(4096, 2048, 1024),
        solution="RUL",
        cues=(
            "Three columns are locked. For once, up is the move to make.",
            "The corner is free. Return to the corner before a new tile takes it.",
            "A lost corner is not a lost game. Lock what must stay, and move the rest.",
        ),
        failure_hint="Move right to fill the three columns, up to lift the 4, and left into "
        "the corner.",
        rules=(checks.check_big_tiles_kept_in_bottom_row,),
    ),
    Lesson(
        slug="little-room",
        title="The last tile",
        idea=TipTopic.FEW_EMPTY_CELLS,
        intro="One more 64 would fold this snake into 16384, and only the top row is free to "
        "build in. Here the new tile is a tool: it takes up a cell, and so decides where your "
        "own tiles stop.",
        goal="Make an 8 in the top right, then work up to a second 64. Five moves.",
        board="0,4,4,4/32,16,8,2/64,128,256,512/8192,4096,2048,1024",
        is_reached=checks.build_min_tile_count_goal(64, count=2),
        solution="RLDLL",
        cues=(
            "The new tile is your spacer. Slide back, and the 8 stops above the other 8.",
            "Lined up. Drop it: up would merge the 8s as well, but away from the 16.",
            "Two 16s. Merge them toward the 32.",
            "Two 32s. Merge them above the 64.",
            "From here the snake folds by itself. In little room, count where each tile stops.",
        ),
        failure_hint="An 8 made on the left cannot get above the other in time. Make it on the "
        "right, and let the new tile stop it on its way back.",
        rules=(checks.check_corner_kept, checks.check_bottom_row_kept),
        seed="last-tile",
    ),
)
