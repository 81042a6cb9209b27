"""Running the app in the terminal, and the output that follows its exit."""

import sys

from daily2048.session.session import Session
from daily2048.ui.app import Daily2048App
from daily2048.ui.messages import ScreenFactory
from daily2048.ui.textual_compat.environment import (
    configure_streams_and_environment,
    get_driver_class,
)
lazy from daily2048.formats.export import format_recovery_export


def run_app(session: Session, create_first_screen: ScreenFactory | None = None) -> int:
    """Run the app on `session`, with the screen from `create_first_screen` over the game.

    Returns the exit status, which is non-zero after a crash or if a game could not be saved.
    Such a game is printed to standard output as an export.
    """
    configure_streams_and_environment()
    app = Daily2048App(session, create_first_screen, get_driver_class())
    try:
        app.run()
    finally:
        unsaved_sessions = app.games.close()
        if app.uncopied_text:
            print(app.uncopied_text)
        for unsaved in unsaved_sessions:
            print(format_recovery_export(unsaved.id, unsaved.game))
            print(
                f"daily2048: the game above could not be saved: {unsaved.save_error}\n"
                "To get it back, put that text in a file and run 'daily2048 import FILE'.",
                file=sys.stderr,
            )
    return app.return_code or int(app.has_crashed or bool(unsaved_sessions))
