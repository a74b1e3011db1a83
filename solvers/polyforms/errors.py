"""The one exception that means "this input cannot be used"."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class PuzzleError(ValueError):
    """Bad input. The message names the place and the cause, and is fit to show to a user."""


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Put the place in front of the message of any PuzzleError raised inside."""
    try:
        yield
    except PuzzleError as error:
        raise PuzzleError(f"{place}: {error}") from None


def unknown(what: str, word: str, known: Iterable[str]) -> PuzzleError:
    """The error for a word that is not one of the known ones."""
    choices = list(known)
    if close := get_close_matches(word, choices, n=1):
        return PuzzleError(f'unknown {what} "{word}"; did you mean "{close[0]}"?')
    listed = ", ".join(choices[:30]) + (", …" if len(choices) > 30 else "")
    return PuzzleError(f'unknown {what} "{word}"' + (f"; choose from {listed}" if choices else ""))
