"""Other exact-cover solvers, given the same placements. Making the placements is not timed."""

from collections.abc import Callable
from multiprocessing import get_context
from time import perf_counter

import miniexact
import xcover

from polyforms import Puzzle, piece_set, rectangle
from polyforms.pieces.placements import placements

_FOUND = 10


def options(puzzle: Puzzle) -> list[list[int]]:
    """A piece with one copy is an item. The area settles the count of a piece that is alone."""
    return [
        cells + [len(puzzle.board) + number] * (piece.count == 1)
        for number, piece in enumerate(puzzle.pieces)
        for cells in placements(puzzle.board, piece).tolist()
    ]


def by_xcover(puzzle: Puzzle) -> tuple[float, int]:
    list(xcover.covers([[0], [1], [0, 1]]))  # it compiles on first use
    rows, start = options(puzzle), perf_counter()
    total = sum(1 for _ in xcover.covers(rows))
    return perf_counter() - start, total


def by_miniexact(puzzle: Puzzle) -> tuple[float, int]:
    solver, rows, total = miniexact.miniexacts_x(), options(puzzle), 0
    items = [solver.primary(str(item)) for item in range(1 + max(map(max, rows)))]
    for row in rows:
        solver.add([items[item] for item in row])
    start = perf_counter()
    while solver.solve() == _FOUND:
        total += 1
    return perf_counter() - start, total


def outlasts(peer: Callable[[Puzzle], tuple[float, int]], puzzle: Puzzle, seconds: float) -> float | None:
    """The peer's time, or None if it is not done within so many seconds and its start-up."""
    with get_context("spawn").Pool(1) as pool:
        pool.apply(peer, [Puzzle(rectangle(1, 2), piece_set("dominoes"))])
        (running := pool.apply_async(peer, [puzzle])).wait(seconds + 1)
        return running.get()[0] if running.ready() else None
