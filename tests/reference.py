"""A slow, plain solver for flat grids. It works on coordinates, and shares no logic with the library."""

import cmath
from collections import Counter
from math import pi, sqrt


def center(grid, row, column):
    if grid == "square":
        return complex(column, row)
    if grid == "hex":
        return complex(column + row / 2, row * sqrt(3) / 2)
    return complex(column / 2, (row + (2 / 3 if (row + column) % 2 == 0 else 1 / 3)) * sqrt(3) / 2)


def centers(plan):
    return [center(plan.lattice.name, *spot) for spot in plan.keys]


def motions(grid, moves="free"):
    turns = 4 if grid == "square" else 6
    steps = {"fixed": [0], "rect": [0, 2], "rhomb": [0, 2]}.get(moves, range(turns))
    mirror = {"free": 1, "rect": 1, "rhomb": 1j}.get(moves)
    spins = [cmath.exp(2j * pi * step / turns) for step in steps]
    return [lambda z, s=s: s * z for s in spins] + [
        lambda z, s=s: s * mirror * z.conjugate() for s in spins if mirror
    ]


def placements(board, piece):
    grid, points = board.plan.lattice.name, centers(board.plan)
    found = set()
    for motion in motions(grid, piece.moves):
        shape = [motion(point) for point in centers(piece.shape)]
        # A triangle is known by its center and by which way it points.
        tip = motion(1j if sum(piece.shape.keys[0]) % 2 else -1j)
        for spot, point in zip(board.plan.keys, points, strict=True):
            if grid == "triangle" and abs(tip**3 - (1j if sum(spot) % 2 else -1j) ** 3) > 0.1:
                continue
            if cells := cells_at(points, [each - shape[0] + point for each in shape]):
                found.add(tuple(sorted(cells)))
    return found


def cells_at(points, wanted):
    cells = [
        next((cell for cell, point in enumerate(points) if abs(point - each) < 1e-6), None) for each in wanted
    ]
    return None if None in cells else cells


def search(puzzle, places=None):
    """Every solution, as a set of (piece, cells)."""
    places = places or {piece.name: placements(puzzle.board, piece) for piece in puzzle.pieces}

    def extend(chosen, free):
        used = Counter(name for name, _ in chosen)
        if not free:
            if all(used[piece.name] >= piece.least for piece in puzzle.pieces):
                yield frozenset(chosen)
            return
        cell = min(free)
        if puzzle.board.optional[cell]:
            yield from extend(chosen, free - {cell})
        for piece in puzzle.pieces:
            for cells in places[piece.name] if used[piece.name] < piece.most else ():
                if cells[0] == cell and free.issuperset(cells):
                    yield from extend([*chosen, (piece.name, cells)], free.difference(cells))

    free = set(range(len(puzzle.board))).difference(*(each.cells for each in puzzle.placed))
    return set(extend([(each.piece, each.cells) for each in puzzle.placed], free))


def distinct(puzzle, found):
    """Up to the rigid motions that keep the puzzle. For puzzles whose pieces are all free."""
    points = centers(puzzle.board.plan)
    middle, placed = sum(points) / len(points), {(each.piece, each.cells) for each in puzzle.placed}

    def image(tiling, cells):
        return frozenset((name, tuple(sorted(cells[cell] for cell in row))) for name, row in tiling)

    group = [
        cells
        for motion in motions(puzzle.board.plan.lattice.name)
        if (cells := cells_at(points, [motion(point - middle) + middle for point in points]))
        and (puzzle.board.optional[cells] == puzzle.board.optional).all()
        and image(placed, cells) == placed
    ]
    return len({frozenset(image(tiling, cells) for cells in group) for tiling in found})


def as_set(tiling):
    return frozenset((each.piece, each.cells) for each in tiling)
