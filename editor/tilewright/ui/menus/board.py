"""Choosing a tool."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QActionGroup

from polyforms.boards.grid import CELL, NO_CELL, OPTIONAL
from tilewright.ui.shell import Shell
from tilewright.ui.tools.board import BoardTool, Reach
from tilewright.ui.tools.pieces import PiecesTool

_MARKS = (
    (CELL, "&Paint cells", "Paint", "B", "paint"),
    (NO_CELL, "&Erase cells", "Erase", "E", "erase"),
    (OPTIONAL, "Mark cells &optional", "Optional", "O", "optional"),
)
_REACHES = (
    (Reach.STROKE, "By &stroke", "S", "stroke"),
    (Reach.RECTANGLE, "By &rectangle", "T", "rectangle"),
    (Reach.FLOOD, "By &flood", "G", "flood"),
)


class BoardMenu(QObject):
    def __init__(self, shell: Shell, pieces_tool: PiecesTool) -> None:
        super().__init__(shell)
        self._canvas, self._pieces_tool, self._board_tool = shell.canvas, pieces_tool, BoardTool(shell.canvas)
        tools, reaches, add = QActionGroup(self), QActionGroup(self), partial(shell.commands.add, "Board")
        self._move = add("&Move pieces", self._use_pieces, "V", "move", short="Move", group=tools)
        self._marks = {
            mark: add(text, partial(self._use_mark, mark), key, picture, short=short, group=tools)
            for mark, text, short, key, picture in _MARKS
        }
        shell.commands.separate("Board")
        for reach, text, key, picture in _REACHES:
            add(text, partial(self._use_reach, reach), key, picture, group=reaches).setChecked(
                reach is Reach.STROKE
            )
        shell.listen_to(self._board_tool)
        shell.listen_to(pieces_tool)
        self._canvas.tool_changed.connect(self._check_current)
        shell.document.loaded.connect(self._suit_puzzle)
        self._use_pieces()

    def _use_pieces(self) -> None:
        self._canvas.set_tool(self._pieces_tool)
        self._canvas.setFocus()

    def _use_mark(self, mark: str) -> None:
        self._board_tool.mark = mark
        self._canvas.set_tool(self._board_tool)
        self._canvas.setFocus()

    def _use_reach(self, reach: Reach) -> None:
        self._board_tool.cancel()
        self._board_tool.reach = reach
        self._use_mark(self._board_tool.mark)

    def _check_current(self) -> None:
        if self._canvas.tool is self._pieces_tool:
            self._move.setChecked(True)
        elif self._canvas.tool is self._board_tool:
            self._marks[self._board_tool.mark].setChecked(True)

    def _suit_puzzle(self) -> None:
        (self._move if len(self._canvas.document.puzzle.board) else self._marks[CELL]).trigger()
