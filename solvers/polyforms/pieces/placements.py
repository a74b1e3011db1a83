"""Where a piece can lie on a board.

pose: for each cell of a piece, the board flag that its anchor lies on.
Arrays of poses have a column for each pose.
"""

from functools import lru_cache
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from polyforms.arrays import Ints, scramble
from polyforms.boards.board import Board
from polyforms.boards.grid import Grid
from polyforms.boards.rolling import hinges, roll, route, swing
from polyforms.pieces.moves import MOVES, bearings
from polyforms.pieces.piece import Piece

_BATCH = 2_000_000  # piece cells × starts rolled at once

_bearings = lru_cache(maxsize=64)(bearings)
_hinges = lru_cache(maxsize=4096)(hinges)


def starting_flags(board: Board, piece: Piece, root: int, among: Ints) -> Ints:
    """Those of the flags that the piece's moves let the anchor of its cell `root` lie on."""
    sides, moves = piece.shape.lattice.sides, MOVES[piece.moves]
    flags = among[board.flag_sides[among] == sides]
    if piece.moves == "free":
        return flags
    wanted = _bearings(piece.flat, moves, sides)[2 * piece.flat.first_side[root]]
    return flags[_bearings(board, moves, sides)[flags] == wanted]


def poses(board: Board, piece: Piece, root: int, starts: Ints) -> Ints:
    """The legal poses that put the anchor of the piece's cell `root` on one of the starts."""
    by_cell = _hinges(piece.flat)
    steps = route(by_cell, root)
    anchors = roll(piece.flat, root, steps, board, starts)
    anchors = anchors[:, (anchors >= 0).all(axis=0)]
    crossed = {frozenset(hinge[:2]) for hinge in steps}
    for hinge in (hinge for outgoing in by_cell for hinge in outgoing):
        if hinge.cell < hinge.neighbor and frozenset(hinge[:2]) not in crossed:
            anchors = anchors[:, swing(board, anchors[hinge.cell], hinge) == anchors[hinge.neighbor]]
    cells = np.sort(board.flag_cell[anchors], axis=0)
    return anchors[:, (cells[1:] != cells[:-1]).all(axis=0)]


def pose_covering(board: Board, piece: Piece, cells: tuple[int, ...]) -> Ints | None:
    """A legal pose on exactly these cells, which are in rising order."""
    if len(cells) != piece.area:
        return None
    flags = np.concatenate([board.flags(cell) for cell in cells])
    found = poses(board, piece, 0, starting_flags(board, piece, 0, flags))
    matches = np.flatnonzero((np.array(cells) == np.sort(board.flag_cell[found], axis=0).T).all(axis=1))
    return found[:, matches[0]] if len(matches) else None


def _key(board: Board, piece: Piece) -> tuple[Board, Grid, str]:
    return board, piece.shape, piece.moves


@cached(LRUCache(64 << 20, getsizeof=lambda rows: rows.nbytes + 4096), key=_key, lock=Lock())
def placements(board: Board, piece: Piece) -> Ints:
    """A row of cells, in rising order, for each set of cells that the piece can cover."""
    starts = starting_flags(board, piece, 0, np.arange(2 * len(board.corners)))
    batches = np.array_split(starts, 1 + len(starts) * piece.area // _BATCH)
    rows = np.hstack([board.flag_cell[poses(board, piece, 0, batch)] for batch in batches])
    first = np.unique(scramble(np.arange(len(board)))[rows].sum(axis=0), return_index=True)[1]
    return np.sort(rows[:, np.sort(first)].T, axis=1)
