"""Gets the kernels ready: seconds of compiling the first time, a moment of loading after that."""

from functools import cache

from polyforms.boards.outlines import rectangle
from polyforms.pieces.sets import piece_set
from polyforms.puzzle import Puzzle
from polyforms.tiling.counting import count
from polyforms.tiling.listing import solutions


@cache
def warm_up() -> None:
    puzzle = Puzzle(rectangle(2, 3), piece_set("dominoes", count=3))
    count(puzzle)
    list(solutions(puzzle))
    count(Puzzle(puzzle.board, piece_set("dominoes", count=(1, 3))))
