"""The viewer's help text."""

from daily2048.ui.screens.base.help_topic import HelpTopic

VIEWER_HELP_TOPIC = HelpTopic(
    "Review",
    "Step through a game. With the AI installed, every move is graded, and the verdict says what "
    "went wrong and how the game ended. On the board, solid arrows show the best move, "
    "and hollow arrows the move that was played.",
    terms={
        "Chart": "How close the game was to being lost: low is safe, and high is "
        "dangerous. Numbers show each new highest tile. Click or drag on it to go to a move.",
        "Marks": "◆ the cause, ✕ the end, ▲ a blunder, △ a mistake, ∙ an inaccuracy.",
        "Accuracy": "From 0 to 100. Random moves score about 40, and the AI's own moves 100.",
        "Best, good": "The AI's choice, and a move that is nearly as good.",
        "Inaccuracy": "A small error: the board gets harder to play.",
        "Mistake": "An error that puts the game at risk. A blunder is a very large one.",
        "Only move": "Nothing else would have moved, so it does not count in the accuracy.",
        "Lucky tiles": "The new tiles fell better than usual when the board was crowded. Luck "
        "never changes a grade.",
        "Key moments": "The cause, the end, and the five mistakes that cost most.",
        "Rough": "On this board size, only errors that are certain are called mistakes.",
    },
    actions={
        "previous_marker": "Go to the previous error or new highest tile",
        "next_marker": "Go to the next error or new highest tile",
        "play": "Play the moves one after another; Space does it too",
        "next_key_moment": "Go round the moments that decided the game",
        "show_verdict": "Go to the cause, and again for the end",
        "play_from_here": "Carry on from this board as a practice game",
        "try_again": "Play this move again, as a practice game",
        "play_with_new_tiles": "Play from here, with different new tiles",
        "analyse": "Try other moves on the analysis board",
        "share": "Copy the score and the highest tile",
        "challenge": "Copy the whole game, for a friend",
    },
)
