"""How boards, pieces and puzzles are drawn."""

from collections.abc import Sequence

import numpy as np
import shapely

from polyforms.arrays import Floats, xy
from polyforms.boards.board import Board
from polyforms.boards.frames import flag_origins, runs_clockwise
from polyforms.boards.seams import matched_flags
from polyforms.boards.tracing import Trace, trace
from polyforms.pictures.colors import LIGHT, Inks, ink_on, piece_color
from polyforms.pictures.labels import fit_label
from polyforms.pictures.marks import Area, Label, Lines, Mark, Picture, bounds_of, circles, grown
from polyforms.pieces.holding import Grip
from polyforms.puzzle import Placement, Puzzle

OUTLINE, HAIRLINE = 0.055, 0.02  # in sides
_LABEL_SIZE, _LONG_LABEL_SIZE = 0.5, 0.36


def board_marks(board: Board, inks: Inks) -> list[Mark]:
    if not len(board):
        return []
    side, whole = board.side_length, trace(board, range(len(board)))
    marks: list[Mark] = [Area(whole.loops, inks.cell)]
    if len(optional := np.flatnonzero(board.optional)):
        marks.append(Area(trace(board, optional.tolist()).loops, inks.optional_cell))
        marks.append(Area(circles(board.centers[optional], 0.11 * side), None, inks.rim, HAIRLINE * side))
    return [
        *marks,
        Lines(whole.inner, inks.cell_line, HAIRLINE * side),
        Lines(whole.outer, inks.rim, 0.04 * side),
    ]


def seam_marks(board: Board, inks: Inks) -> list[Mark]:
    """The same number beside each two stretches of side that are glued, with arrows if one runs backwards."""
    pairs = np.array(matched_flags(board), np.int64).reshape(-1, 2)
    flags, side = pairs.ravel(), board.side_length
    starts, ends = (flag_origins(board, each) @ (1, 1j) for each in (flags, flags ^ 1))
    along = side * np.exp(1j * np.angle(ends - starts))
    clockwise = runs_clockwise(board, flags)
    places = (starts + ends) / 2 + 0.27 * along * np.where(clockwise, -1j, 1j)
    twisted = np.repeat(clockwise[::2] == clockwise[1::2], 2)
    arrows = places[twisted, None] + along[twisted, None] * np.array([0.45, 0.27 + 0.09j, 0.27 - 0.09j])
    labels = (
        Label(str(index // 2 + 1), place.real, place.imag, 0.28 * side, inks.rim)
        for index, place in enumerate(places.tolist())
    )
    return [*labels, Area(xy(arrows), inks.rim)] if len(flags) else []


def piece_marks(board: Board, cells: Sequence[int], name: str, fill: str, inks: Inks) -> list[Mark]:
    """One outline, faint cell lines, and the name if there is one."""
    return _traced_marks(trace(board, cells), board.centers[list(cells)], board.side_length, name, fill, inks)


def grip_picture(grip: Grip, fill: str, inks: Inks, named: bool = True) -> Picture:
    """A held piece, with its root's center at the origin."""
    flat, shift = grip.piece.flat, grip.offset(np.zeros(2))
    side, traced = float(np.linalg.norm(grip.frame[0] @ grip.matrix)), trace(flat, range(len(flat)))
    loops = [loop @ grip.matrix + shift for loop in traced.loops]
    outer, inner, centers = (
        points @ grip.matrix + shift for points in (traced.outer, traced.inner, flat.centers)
    )
    name = grip.piece.name if named else ""
    marks = _traced_marks(Trace(loops, outer, inner, has_seams=False), centers, side, name, fill, inks)
    return Picture(marks, grown(bounds_of(outer), 0.1 * side), side)


def pin_marks(board: Board, cells: Sequence[int], marks: Sequence[Mark]) -> list[Mark]:
    """A pin in the cell farthest from the label among the piece's marks."""
    centers, side = board.centers[list(cells)], board.side_length
    label = next((mark for mark in marks if isinstance(mark, Label)), Label("", 0, 0, 0, LIGHT.outline))
    distances = np.hypot(*(centers - (label.x, label.y)).T)
    shift = np.array((0.05, -0.06) if distances.max() > 0 else (0.28, -0.3))
    head = centers[[distances.argmax()]] + side * shift
    needle = np.stack([head, head + side * np.array([-0.15, 0.19])], axis=1)
    return [Lines(needle, label.fill, 0.04 * side), Area(circles(head, 0.1 * side), label.fill)]


def cross_marks(centers: Floats, side: float, color: str) -> list[Mark]:
    arms = 0.14 * side * np.array([[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]])
    return [Lines((centers[:, None, None] + arms).reshape(-1, 2, 2), color, 0.07 * side)]


def _traced_marks(traced: Trace, places: Floats, side: float, name: str, fill: str, inks: Inks) -> list[Mark]:
    ink = ink_on(fill)
    marks: list[Mark] = [
        Area(traced.loops, fill),
        Lines(traced.inner, ink + "24", HAIRLINE * side),
        Lines(traced.outer, inks.outline, OUTLINE * side)
        if traced.has_seams
        else Area(traced.loops, None, inks.outline, OUTLINE * side),
    ]
    if name and traced.has_seams:  # a name on each part
        parts = ((loop, shapely.contains_xy(shapely.Polygon(loop), *places.T)) for loop in traced.loops)
        marks += [
            _label(name, [loop], places[inside], places[:0], side, ink)
            for loop, inside in parts
            if inside.any()
        ]
    elif name:
        on_lines = np.concatenate([traced.inner.mean(axis=1), traced.inner.reshape(-1, 2)])
        marks.append(_label(name, traced.loops, places, on_lines, side, ink))
    return marks


def _label(name: str, loops: list[Floats], places: Floats, fallbacks: Floats, side: float, ink: str) -> Label:
    edges = np.concatenate([np.stack([loop, np.roll(loop, 1, axis=0)], axis=1) for loop in loops])
    largest = side * (_LABEL_SIZE if len(name) <= 3 else _LONG_LABEL_SIZE)
    x, y, size = fit_label(name, places, edges, largest)
    if size < 0.99 * largest:
        x, y, size = fit_label(name, np.concatenate([places, fallbacks]), edges, largest)
    return Label(name, x, y, size, ink)


def fill_of(puzzle: Puzzle, placement: Placement) -> str:
    return piece_color(puzzle.piece_numbers[placement.piece])


def puzzle_picture(puzzle: Puzzle, inks: Inks = LIGHT, names: bool = True) -> Picture:
    board = puzzle.board
    seams = seam_marks(board, inks) if names else []
    marks = seams + board_marks(board, inks)
    for each in puzzle.placed:
        marks += piece_marks(board, each.cells, each.piece if names else "", fill_of(puzzle, each), inks)
    return Picture(
        marks,
        grown(board.bounds, (0.55 if seams else 0.25) * board.side_length),
        board.side_length,
        puzzle.title,
    )
