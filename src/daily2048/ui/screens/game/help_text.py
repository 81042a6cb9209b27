"""The help topics of the game screen and its result dialogs."""

from daily2048.game.game import Game
from daily2048.ui.screens.base.help_topic import HelpTopic

_RULES = """\
Each move slides every tile as far as it goes: use the arrow keys, click the arrows or drag \
across the board. Two equal tiles that meet merge, and their sum is added to your score. Then a \
new tile appears: a 2, or one time in ten a 4. A move that slides nothing is free.

Make {winning_tile} to win, and play on until no move is left."""
_DAILY_RULES = """\
Everyone gets the same puzzle each day, and one try, without undo or hints. Every move is \
saved, so leave whenever you like, or stop for good with Finish for today, in the menu."""
_PRACTICE_RULES = "This is practice: it has undo and hints, and never touches your daily or streak."

_COMMON_TERMS = {
    "Highest": "The largest tile on the board.",
    "Empty": "How many cells are free.",
}
_DAILY_TERMS = {
    "Best": "Your highest score in a daily.",
    **_COMMON_TERMS,
    "Streak": "Days in a row on which you have played the daily.",
    "To beat": "The next score to pass: your usual or your best, a friend's, or that of one of "
    "the five bots that play this puzzle too.",
}
_PRACTICE_TERMS = {
    "Best": "Your highest practice score on this size, without undo or hints.",
    **_COMMON_TERMS,
    "Goal": "The next big tile to aim for.",
    "Not ranked": "A game with hints, autoplay or a retry (undo, or Play from here) is no best.",
}

_COMMON_ACTIONS = {
    "show_result": "See the result of a finished game",
    "share": "Copy your score and tile",
    "challenge": "Copy the whole game as a code",
    "app.records": "Stats, games, leaderboards, friends",
    "app.menu": "The menu",
    "new_game": "Start a practice game",
}
_DAILY_ACTIONS = _COMMON_ACTIONS | {"finish": "Stop for good, and see your result"}
_PRACTICE_ACTIONS = _COMMON_ACTIONS | {
    "undo": "Undo the last move",
    "redo": "Redo the move",
    "hint": "Show the best move, and why",
    "autoplay": "Let the AI play, until any key",
    "slower": "Slow the AI's play down",
    "faster": "Speed the AI's play up",
}

RESULT_HELP_TOPIC = HelpTopic(
    "Your result",
    "How the game went. Closing this shows the board, and Enter there brings the result back.",
    {
        "Accuracy": "How close your moves were to the AI's, from 0 to 100.",
        "Habit to change": "Which of your habits cost most in this game. Choose it to open Learn.",
        "Drills": "Boards on which you went wrong, kept as puzzles to try again.",
        "Bots": "Five computer players, weak to strong, that play each daily too.",
        "Share": "Copies your score and highest tile.",
        "Challenge": "Copies your whole game as a code, for a friend to beat.",
    },
    {
        "share": "Copy your score and tile",
        "challenge": "Copy the whole game as a code",
        "review": "Step through the game, with each move graded",
        "play_more": "Start a practice game at once",
        "back": "Close, and see the board",
    },
)


def build_game_help(game: Game) -> HelpTopic:
    """Return the rules, terms and action descriptions for the mode and board size of `game`."""
    rules = _RULES.format(winning_tile=game.header.size.winning_tile)
    if game.is_daily:
        return HelpTopic("How to play", f"{rules}\n\n{_DAILY_RULES}", _DAILY_TERMS, _DAILY_ACTIONS)
    summary = f"{rules}\n\n{_PRACTICE_RULES}"
    return HelpTopic("How to play", summary, _PRACTICE_TERMS, _PRACTICE_ACTIONS)
