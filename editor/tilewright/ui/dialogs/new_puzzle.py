"""A new puzzle, from a family of boards."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from polyforms import Puzzle, piece_set, rectangle
from polyforms.boards.builders import BUILDERS, Builder, Choice, Number, Parameter
from polyforms.boards.lattices import LATTICES
from polyforms.pictures.figures import puzzle_picture
from tilewright.ui.dialogs.fields import Preview, sets_for
from tilewright.ui.dialogs.form import PuzzleForm
from tilewright.ui.panels.areas import areas_text
from tilewright.ui.theme import theme
from tilewright.ui.widgets import spin_box

_BLANK = Builder(
    "Blank, to draw on", lambda grid: rectangle(0, 0, grid), (Choice("grid", "square", tuple(LATTICES)),)
)
_NO_SET = "none yet"


class NewPuzzleDialog(PuzzleForm):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "New puzzle", "Create")
        self._builders = {_BLANK.name: _BLANK} | BUILDERS
        self.shape, self.pieces, self.preview = QComboBox(), QComboBox(), Preview()
        self.shape.addItems(list(self._builders))
        self.shape.setMaxVisibleItems(30)
        self.shape.setCurrentIndex(1)
        self.inputs: dict[str, QWidget] = {}
        self._readers: dict[str, Callable[[], Any]] = {}
        self.fields.addRow("&Board", self.shape)
        self.fields.addRow("&Pieces", self.pieces)
        self.lay_out(self.preview)
        self.shape.currentIndexChanged.connect(self._show_parameters)
        self.pieces.activated.connect(self.refresh)
        self._show_parameters()

    def make(self) -> tuple[Puzzle, str]:
        self.preview.show_picture(None)
        board = self._builders[self.shape.currentText()].build(
            **{name: read() for name, read in self._readers.items()}
        )
        chosen = self.pieces.currentText()
        self.pieces.clear()
        self.pieces.addItems([_NO_SET, *sets_for(board)])
        self.pieces.setCurrentText(chosen)
        puzzle = Puzzle(board, piece_set(chosen) if self.pieces.currentIndex() else ())
        if len(board):
            self.preview.show_picture(puzzle_picture(puzzle, theme().inks))
        return puzzle, areas_text(puzzle)

    def _show_parameters(self) -> None:
        _clear_between_ends(self.fields)
        self.inputs, self._readers, last = {}, {}, self.shape
        for parameter in self._builders[self.shape.currentText()].parameters:
            field = self.inputs[parameter.name] = self._field(parameter)
            self.fields.insertRow(
                self.fields.rowCount() - 1, parameter.name.replace("_", " ").capitalize(), field
            )
            self.setTabOrder(last, field)
            last = field  # type: ignore[assignment]
        self.refresh()

    def _field(self, parameter: Parameter) -> QWidget:
        if isinstance(parameter, Number):
            number = spin_box(*parameter)
            number.valueChanged.connect(self.refresh)
            self._readers[parameter.name] = number.value
            return number
        choice = QComboBox()
        choice.addItems(parameter.options)
        choice.setCurrentText(parameter.default)
        choice.currentIndexChanged.connect(self.refresh)
        self._readers[parameter.name] = choice.currentText
        return choice


def _clear_between_ends(form: QFormLayout) -> None:
    while form.rowCount() > 2:
        form.removeRow(1)
