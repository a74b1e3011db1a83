"""The outline of a set of cells, as it is drawn.

seam: a glued side whose two copies are drawn apart, as on a torus or a net.
loop: the flags round a patch of cells: clockwise on the screen, or anticlockwise round a hole.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from polyforms.arrays import Floats
from polyforms.boards.board import Board


class Trace(NamedTuple):
    loops: list[Floats]  # corners, with straight runs merged
    outer: Floats  # the segments against other cells or the rim
    inner: Floats  # the segments between the cells, seams included
    has_seams: bool


def trace(board: Board, cells: Sequence[int]) -> Trace:
    """Cells that meet only at a corner are kept apart there, so a loop may touch itself."""
    flags = np.concatenate([board.clockwise_flags(cell) for cell in cells])
    sides = flags >> 1
    glued = (
        np.isin(board.neighbor[sides], cells)
        if len(cells) > 30
        else (board.neighbor[sides, None] == cells).any(1)
    )
    seams = glued & board.seams[sides]
    onward = dict(zip(flags.tolist(), board.turn[flags, 2].tolist(), strict=True))
    hidden = flags[glued & ~seams]
    across = dict(zip(hidden.tolist(), (board.cross[hidden] ^ 1).tolist(), strict=True))
    waiting = dict.fromkeys(flag for flag in onward if flag not in across)
    loops = []
    while waiting:
        flag, loop = next(iter(waiting)), []
        while flag in waiting:
            del waiting[flag]
            loop.append(flag)
            flag = onward[flag]
            while flag in across:
                flag = onward[across[flag]]
        members = np.array(loop)
        loops.append(without_straight_corners(board.segments[members >> 1, members & 1]))
    once = glued & (seams | (sides < board.cross[flags] >> 1))
    return Trace(loops, board.segments[sides[~glued]], board.segments[sides[once]], bool(seams.any()))


def without_straight_corners(corners: Floats) -> Floats:
    """A closed polygon with each straight run as one side."""
    points = corners @ (1, 1j)
    steps = np.diff(np.concatenate([points[-1:], points, points[:1]]))
    return corners[np.abs(np.angle(steps[1:] * steps[:-1].conj())) > 1e-7]
