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

_TILE, _PICTURE = QSize(114, 104), QSize(104, 76)


class Moves(Tiles):
    def __init__(self, document: Document, studying: Studying) -> None:
        super().__init__("Moves", _TILE, self._paint_move, lambda index: self._moves[index][0])
        self._document, self._studying, self._moves = document, studying, list[tuple[str, Puzzle]]()
        self._review, self._chosen = studying.review, set(document.selection)
        self._pixmaps: LRUCache[int, QPixmap] = LRUCache(100)
        self.clicked.connect(self._make)
        self.entered.connect(self._make)
        studying.changed.connect(self._list)
        document.selection_changed.connect(self._list)

    def _list(self) -> None:
        review, chosen = self._studying.review, set(self._document.selection)
        if review is not self._review or chosen != self._chosen:
            self._review, self._chosen = review, chosen
            self._moves = (
                [each for each in review.moves if chosen.isdisjoint(each[1].placed)] if review else []
            )
            self.empty_text = f"No move {'changes the chosen pieces' if chosen else 'is possible'}." * bool(
                review
            )
            self._pixmaps.clear()
            self.set_count(len(self._moves))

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
