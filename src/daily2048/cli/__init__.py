"""The command line. Commands import lazily, so each one loads only what it uses."""

import sys
from collections.abc import Sequence

from daily2048.cli.parser import parse_arguments
from daily2048.cli.streams import (
    configure_stdio_error_handling,
    flush_stdout_or_redirect_to_null,
    print_warning,
)
from daily2048.errors import Daily2048Error, InputError, format_error
lazy from daily2048.extras import AI_MISSING_MESSAGE, AI_PACKAGES


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command in `argv` (default: the process's arguments) and return its exit status.

    The status is 0 for success, 2 for invalid usage or input, and 1 for any other failure.
    """
    try:
        configure_stdio_error_handling()
        arguments = parse_arguments(sys.argv[1:] if argv is None else argv)
        status: int | None = arguments.handler(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        flush_stdout_or_redirect_to_null()  # The reader has closed the pipe, as `head` does.
        return 1
    except KeyboardInterrupt:
        return _print_error_and_return_status("interrupted")
    except InputError as error:
        return _print_error_and_return_status(str(error), status=2)
    except Daily2048Error as error:
        return _print_error_and_return_status(str(error))
    except MemoryError:
        return _print_error_and_return_status("there is not enough memory for this")
    except OSError as error:
        flush_stdout_or_redirect_to_null()
        return _print_error_and_return_status(format_error(error))
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in AI_PACKAGES:
            raise
        return _print_error_and_return_status(AI_MISSING_MESSAGE)
    return status or 0


def _print_error_and_return_status(message: str, status: int = 1) -> int:
    print_warning(message)
    return status
