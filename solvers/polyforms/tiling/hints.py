"""Taking one step towards a known solution."""

import numpy as np

from polyforms.puzzle import Placement, Puzzle, Tiling


def still_to_place(puzzle: Puzzle, solution: Tiling) -> list[Placement] | None:
    """What the solution adds to the placed pieces; None if it does not have them all."""
    placed = {(each.piece, each.cells) for each in puzzle.placed}
    rest = [Placement(each.piece, each.cells) for each in solution if (each.piece, each.cells) not in placed]
    return rest if len(rest) + len(placed) == len(solution) else None


def best_hint(puzzle: Puzzle, rest: list[Placement]) -> Placement:
    """The piece that lies most snugly against the rim and the placed pieces."""
    board = puzzle.board
    walls = np.bincount(board.side_cell, np.append(puzzle.owners >= 0, True)[board.neighbor])
    return max(rest, key=lambda placement: walls[list(placement.cells)].mean())
