"""The moves that can be made now, each with a picture of where it leads."""

from cachetools import LRUCache
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPixmap

from polyforms import Puzzle
from polyforms.pictures.figures import puzzle_picture
from tilewright.ui.document import Document
from tilewright.ui.painting import qcolor, thumbnail
from tilewright.ui.panels.tiles import Tiles
from tilewright.ui.studying import Studying
from tilewright.ui.theme import theme

_TILE, _PICTURE = QSize(128, 108), QSize(118, 80)


class Moves(Tiles):
    def __init__(self, document: Document, studying: Studying) -> None:
        super().__init__("Moves", _TILE, self._paint_move, lambda index: self._moves[index][0])
        self._document, self._studying, self._moves = document, studying, list[tuple[str, Puzzle]]()
        self._pixmaps: LRUCache[int, QPixmap] = LRUCache(100)
        self.clicked.connect(self._make)
        self.entered.connect(self._make)
        studying.changed.connect(self._list)

    def _list(self) -> None:
        moves = self._studying.review.moves if self._studying.review else []
        if moves is not self._moves:
            self._moves, self.empty_text = moves, "No move is possible." if self._studying.review else ""
            self._pixmaps.clear()
            self.set_count(len(moves))

    def _make(self, index: int) -> None:
        self._document.edit(*self._moves[index])

    def _paint_move(self, painter: QPainter, index: int, rect: QRect) -> None:
        caption, puzzle = self._moves[index]
        if index not in self._pixmaps:
            self._pixmaps[index] = thumbnail(
                puzzle_picture(puzzle, theme().inks), _PICTURE, self.devicePixelRatioF()
            )
        painter.drawPixmap(rect.topLeft() + QPoint(5, 4), self._pixmaps[index])
        painter.setPen(qcolor(theme().text))
        text = painter.fontMetrics().elidedText(caption, Qt.TextElideMode.ElideRight, rect.width() - 4)
        painter.drawText(rect.adjusted(0, _PICTURE.height() + 4, 0, 0), Qt.AlignmentFlag.AlignCenter, text)
