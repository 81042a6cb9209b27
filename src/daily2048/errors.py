"""Exceptions whose message is one line that can be shown to a player, and their formatting."""


class Daily2048Error(Exception):
    """An operation failed. Commands exit with status 1."""


class InputError(Daily2048Error, ValueError):
    """The player's input is invalid. Commands exit with status 2."""


def quote_input(text: str, limit: int = 40) -> str:
    """Quote `text` for a message, truncated to `limit` characters and with controls escaped."""
    return repr(text if len(text) <= limit else text[:limit] + "…")


def describe_os_error(error: OSError) -> str:
    """Return the cause of `error` without its number or path, such as "Permission denied"."""
    if error.errno is not None:
        return error.strerror or "Unknown system error"
    return error.strerror or str(error) or type(error).__name__


def format_error(error: Exception, file: object = None) -> str:
    """Format `error` as one line.

    An OSError becomes "path: cause", where the path is `file` or else `error.filename`.
    """
    if not isinstance(error, OSError):
        return str(error)
    path, cause = file or error.filename, describe_os_error(error)
    return f"{path}: {cause}" if path else cause
