"""A plain check of a solution, sharing nothing with the kernels."""

from collections import Counter

from polyforms.puzzle import Puzzle, Tiling


def faults(puzzle: Puzzle, tiling: Tiling) -> list[str]:
    """Everything that keeps the tiling from solving the puzzle; nothing if it does."""
    found = []
    cells = range(len(puzzle.board))
    for each in tiling:
        if each.piece not in puzzle.piece_numbers:
            found.append(f"there is no piece {each.piece}")
        elif not all(cell in cells for cell in each.cells) or not puzzle.admits(each):
            found.append(f"{each.piece} cannot lie on cells {list(each.cells)}")
    covers = Counter(cell for each in tiling for cell in each.cells)
    for cell in cells:
        if covers[cell] > 1 or (covers[cell] == 0 and not puzzle.board.optional[cell]):
            found.append(f"cell {cell} is covered {covers[cell]} times")
    uses = Counter(each.piece for each in tiling)
    for piece in puzzle.pieces:
        if not piece.least <= uses[piece.name] <= piece.most:
            found.append(f"{piece.name} is used {uses[piece.name]} times")
    present = {(each.piece, each.cells) for each in tiling}
    found += [
        f"placed {each.piece} has moved" for each in puzzle.placed if (each.piece, each.cells) not in present
    ]
    return found
