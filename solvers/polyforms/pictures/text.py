"""A tiling in plain text."""

from polyforms.boards.grid import Grid, origin
from polyforms.puzzle import Puzzle


def tiling_text(puzzle: Puzzle) -> str:
    """On a grid, each cell as its piece's name; on other boards, each piece and its cells."""
    plan = puzzle.board.plan
    if not isinstance(plan, Grid) or puzzle.may_overlap:
        return "\n".join(f"{each.piece}: {' '.join(map(str, each.cells))}" for each in puzzle.placed)
    names = [
        puzzle.placed[owner].piece if owner >= 0 else plan.mark_at(spot)
        for spot, owner in zip(plan.keys, puzzle.owners.tolist(), strict=True)
    ]
    at, width = dict(zip(plan.keys, names, strict=True)), max(map(len, names))
    (top, left), (bottom, right) = origin(plan.lattice, plan.keys), plan.array.max(axis=0).tolist()
    lean = (width + 1) / 2 if plan.lattice.name == "hex" else 0
    return "\n".join(
        " " * int(lean * (row - top))
        + " ".join(at.get((row, column), ".").ljust(width) for column in range(left, right + 1)).rstrip()
        for row in range(top, bottom + 1)
    )
