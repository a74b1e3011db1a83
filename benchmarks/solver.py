"""Complete counts on one core."""

from collections.abc import Iterator
from functools import partial

from benchmarks.measuring import line, seconds, timed
from benchmarks.peers import by_xcover
from polyforms import count
from polyforms.warming import warm_up
from tests.flexible import STAR
from tests.puzzles import SIX_BY_TEN


def measure() -> Iterator[str]:
    warm_up()
    for name, puzzle, target in ("pentominoes, 6×10", SIX_BY_TEN, 30), ("60-cell star", STAR, 10):
        (ours, found), (theirs, total) = timed(partial(count, puzzle)), by_xcover(puzzle)
        assert found.total == total
        yield line(
            name,
            seconds(ours),
            f"xcover {seconds(theirs)}: {theirs / ours:.0f}×",
            f"{target}×",
            theirs > target * ours,
        )
