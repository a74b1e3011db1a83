"""Complete counts on one core."""

from collections.abc import Iterator

from benchmarks.measuring import line, seconds, timed
from benchmarks.peers import by_xcover
from polyforms import Puzzle, count, piece_set, rectangle
from polyforms.tiling.warming import warm_up


def measure() -> Iterator[str]:
    warm_up()
    puzzle = Puzzle(rectangle(6, 10), piece_set("pentominoes"))
    (ours, found), (theirs, total) = timed(lambda: count(puzzle)), by_xcover(puzzle)
    assert found.total == total
    yield line(
        "pentominoes, 6×10",
        seconds(ours),
        f"xcover {seconds(theirs)}: {theirs / ours:.0f}×",
        "30×",
        theirs > 30 * ours,
    )
