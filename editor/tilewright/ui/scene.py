"""What stands still on the canvas, kept as pixels and repainted only where it changes."""

from collections.abc import Hashable, Sequence
from math import ceil

import numpy as np
from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QPainter, QPixmap, QTransform

from polyforms import Board, Placement, Puzzle
from polyforms.boards.grid import Grid
from polyforms.pictures.figures import board_marks, fill_of, piece_marks, pin_marks
from polyforms.pictures.marks import Lines, Mark, grown
from tilewright.ui.painting import Sketch, edges_of, qcolor
from tilewright.ui.theme import theme

_MOST_GRID_CELLS = 12_000  # in view; a finer grid is only a gray wash


class Scene:
    """Three layers: the ground with the board, the pieces, and named overlays."""

    def __init__(self) -> None:
        self._board: Board | None = None
        self._theme = theme()
        self._board_sketch = Sketch([])
        self._pieces: dict[Hashable, Sketch] = {}
        self._overlays: dict[str, Sketch] = {}
        self._shows_grid = False
        self._ground = self.pixmap = QPixmap()
        self.view: QTransform | None = None  # what the pixmap shows; None if it is out of date
        self._dirty = QRectF()

    def show(self, puzzle: Puzzle, hidden: Placement | None, grid: bool) -> None:
        board, inks = puzzle.board, theme().inks
        if board is not self._board or theme() is not self._theme:
            self._board, self._theme, self._pieces, self.view = board, theme(), {}, None
            self._board_sketch = Sketch(board_marks(board, inks))
        if grid != self._shows_grid:
            self._shows_grid, self.view = grid, None
        old, self._pieces = self._pieces, {}
        for each in puzzle.placed:
            if each is not hidden:
                key = each.piece, each.cells, each.pinned, (fill := fill_of(puzzle, each))
                if (sketch := old.pop(key, None)) is None:
                    marks = piece_marks(board, each.cells, each.piece, fill, inks)
                    sketch = Sketch(marks + (pin_marks(board, each.cells, marks) if each.pinned else []))
                    self._dirty |= sketch.rect
                self._pieces[key] = sketch
        for sketch in old.values():
            self._dirty |= sketch.rect

    def set_overlay(self, name: str, marks: Sequence[Mark]) -> None:
        old, new = self._overlays.get(name, Sketch([])), Sketch(marks)
        self._overlays[name] = new
        self._dirty |= old.rect | new.rect

    def render(self, view: QTransform, size: QSize, ratio: float) -> None:
        pixels = QSize(ceil(size.width() * ratio), ceil(size.height() * ratio))
        region = view.mapRect(self._dirty).toAlignedRect().adjusted(-1, -1, 1, 1) if self._dirty else QRect()
        if self.view != view or self.pixmap.size() != pixels:
            region = QRect(0, 0, size.width(), size.height())
            self._ground = QPixmap(pixels)
            self._ground.setDevicePixelRatio(ratio)
            self._paint_ground(view, region)
            self.view, self.pixmap = QTransform(view), self._ground.copy()
        self._dirty = QRectF()
        if region.isEmpty():
            return
        seen = view.inverted()[0].mapRect(QRectF(region))
        with QPainter(self.pixmap) as painter:
            painter.setClipRect(region)
            painter.drawPixmap(0, 0, self._ground)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setWorldTransform(view)
            for sketch in (*self._pieces.values(), *self._overlays.values()):
                if sketch.rect.intersects(seen):
                    sketch.paint(painter)

    def _paint_ground(self, view: QTransform, region: QRect) -> None:
        self._ground.fill(qcolor(self._theme.ground))
        with QPainter(self._ground) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setWorldTransform(view)
            if self._shows_grid:
                Sketch(self._grid_marks(view.inverted()[0].mapRect(QRectF(region)), 1 / view.m11())).paint(
                    painter
                )
            self._board_sketch.paint(painter)

    def _grid_marks(self, seen: QRectF, pixel: float) -> list[Mark]:
        plan = self._board.plan if self._board is not None else None
        if not isinstance(plan, Grid) or seen.width() * seen.height() > _MOST_GRID_CELLS:
            return []
        corners = plan.lattice.polygons(plan.lattice.spots_within(*grown(edges_of(seen), 2)))
        segments = np.stack([corners, np.roll(corners, -1, axis=1)], axis=2).reshape(-1, 2, 2)
        once = (segments[:, 1] - segments[:, 0]) @ (1, 0.1) > 0
        return [Lines(segments[once], self._theme.ground_line, pixel)]
