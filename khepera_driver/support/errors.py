"""The error that users are meant to read."""

import difflib
from collections.abc import Iterable


class UserError(Exception):
    """A fault that the user can mend. Its text is one line: the cause, then the remedy."""


def suggest(word: str, choices: Iterable[str]) -> str:
    """The remedy for an unknown name: the nearest choice, or else all of them."""
    known = list(choices)
    nearest = difflib.get_close_matches(word, known, n=1)
    return f"did you mean '{nearest[0]}'?" if nearest else f"choose from {', '.join(known)}"


def describe(error: BaseException) -> str:
    """Any error in words."""
    return str(error) if isinstance(error, UserError) else repr(error)
