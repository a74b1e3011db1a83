"""Clicking labels onto a study's cells."""

from typing import TYPE_CHECKING

from polyforms import PuzzleError
from polyforms.arrays import Floats
from polyforms.pictures.marks import Area, Mark
from tilewright.ui.studying import Studying
from tilewright.ui.theme import theme
from tilewright.ui.tools.tool import Button, Modifiers, Tool
from tilewright.ui.widgets import sentence

if TYPE_CHECKING:
    from tilewright.ui.canvas import Canvas


class StudyTool(Tool):
    def __init__(self, canvas: "Canvas", studying: Studying) -> None:
        super().__init__(canvas)
        self.studying = studying


class LabelsTool(StudyTool):
    hint = "Click cells to put on what the panel has chosen; the right button erases. Keys: arrows and Enter."

    def press(self, point: Floats, button: Button, modifiers: Modifiers) -> None:
        study, cell = self.puzzle.study, self.board.cell_at(*point)
        if study and cell is not None:
            try:
                self.document.edit(
                    "Change a cell",
                    study.touched(
                        self.puzzle, cell, None if button == Button.RightButton else self.studying.brush
                    ),
                )
            except PuzzleError as error:
                self.said.emit(sentence(str(error)))

    def marks(self) -> list[Mark]:
        cell, accent = self.pointed_cell, theme().accent
        return (
            []
            if cell is None
            else [Area([self.board.polygon(cell)], accent + "20", accent, 2 * self.canvas.pixel)]
        )
