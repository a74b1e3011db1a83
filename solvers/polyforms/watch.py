"""How a caller follows and stops a search."""

from collections.abc import Callable
from math import inf
from time import monotonic
from typing import NamedTuple

REPORT_SECONDS = 0.1


class Stopped(Exception):
    """The search was cancelled or ran out of time, so its question is still open."""


class Progress(NamedTuple):
    found: int
    fraction: float  # a rough share of the work done, from 0 to 1


Listener = Callable[[Progress], None]


class Watch:
    """Give one to a search to limit its time, hear of its progress, or cancel it from another thread."""

    def __init__(self, timeout: float | None = None, on_progress: Listener | None = None) -> None:
        self._deadline = inf if timeout is None else monotonic() + timeout
        self._on_progress = on_progress
        self._parent: Watch | None = None
        self._next_report = monotonic() + REPORT_SECONDS

    def within(self, timeout: float | None = None, on_progress: Listener | None = None) -> "Watch":
        """A watch for one stage of the work, which also ends when this one does."""
        inner = Watch(timeout, on_progress)
        inner._parent = self
        return inner

    def cancel(self) -> None:
        self._deadline = -inf

    @property
    def is_over(self) -> bool:
        return monotonic() >= self._deadline or (self._parent is not None and self._parent.is_over)

    def check(self) -> None:
        """Raise Stopped if the search should end now."""
        if self.is_over:
            raise Stopped

    def report(self, measure: Callable[[], Progress]) -> None:
        """Measure and pass on the progress, if it is time to."""
        if self._on_progress and monotonic() >= self._next_report:
            self._next_report = monotonic() + REPORT_SECONDS
            self._on_progress(measure())
