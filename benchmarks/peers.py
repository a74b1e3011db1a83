"""Other exact-cover solvers, given the same placements. Making the placements is not timed."""

from time import perf_counter

import xcover

from polyforms import Puzzle
from polyforms.pieces.placements import placements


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
