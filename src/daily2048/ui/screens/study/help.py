"""The help topics of the analysis board and its editors."""

from daily2048.review.explanations import CHANCE_LABEL
from daily2048.ui.screens.base.help_topic import HelpTopic

ANALYSIS_HELP_TOPIC = HelpTopic(
    "Analysis",
    "Try any move on any board, and see which one the AI would choose and why. "
    "Nothing here is saved or scored.",
    terms={
        "best, good": "the AI's choice, and moves that are nearly as safe",
        "inaccuracy": "a little worse. A mistake is worse still, and a blunder is worst",
        CHANCE_LABEL: "how often the AI, playing on after that move, survives the next stretch",
        "played": "the move that was made here in the game",
    },
    actions={
        "step(-1)": "Undo a move or an edit. PgUp goes back 50, and Home to the start",
        "step(1)": "Redo it. PgDn goes on 50, and End to the end",
        "reroll_spawn": "Random tile: swap the tile that just appeared for another, by chance",
        "choose_spawn": "Choose tile: decide where that tile appears, and if it is a 2 or a 4",
        "edit": "Edit any tile. Clicking a cell does too, and you can paste a position",
        "copy": "Copy this position as text",
        "play_from_here": "Play from here, as a practice game",
        "return_to_game": "Drop my moves, and go back to where they left the game",
    },
)

BOARD_EDITOR_HELP_TOPIC = HelpTopic(
    "Edit the board",
    "Choose a cell, then type its tile. The first digits are enough: 5 is 512, and 10 is 1024. "
    "0 empties the cell, and Space goes to the next one.\n\n"
    "Your changes are kept when you leave, and Undo on the analysis board takes them back.",
    actions={
        "halve": "Halve the tile",
        "double": "Double the tile. Clicking the chosen cell does too",
        "clear": "Clear the whole board",
        "type_board": "Type or paste a whole position, or change the size",
    },
)

SPAWN_PICKER_HELP_TOPIC = HelpTopic(
    "Choose tile",
    "After every move, a new 2 or 4 appears on an empty cell. Here you decide where, and which, "
    "to see what would have happened. Choose a cell, then press 2 or 4.",
)
