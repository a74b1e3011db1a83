"""Choosing a tool, and changing the whole board."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QWidget

from polyforms import Puzzle
from polyforms.boards.grid import CELL, NO_CELL, OPTIONAL, Grid
from polyforms.boards.mesh import is_solid
from tilewright.ui.dialogs.families import FamilyDialog
from tilewright.ui.dialogs.form import PuzzleForm
from tilewright.ui.dialogs.subdivide import SubdivideDialog
from tilewright.ui.shell import Shell
from tilewright.ui.tools.board import BoardTool, Brush, Reach
from tilewright.ui.tools.cells import CellsTool
from tilewright.ui.tools.rhombi import RhombusTool
from tilewright.ui.tools.tool import Tool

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


_ANGLE_PARTS = 3, 4, 5, 6, 7, 8, 9, 10, 12


class BoardMenu(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell, self._canvas = shell, shell.canvas
        self._brushes, self._rhombus_tool = (
            (BoardTool(shell.canvas), CellsTool(shell.canvas)),
            RhombusTool(shell.canvas),
        )
        tools, reaches, add = shell.tools, QActionGroup(self), partial(shell.commands.add, "Board")
        self._move = add(
            "&Move pieces", lambda: self._use(shell.play_tool), "V", "move", short="Move", group=tools
        )
        self._marks = {
            mark: add(text, partial(self._use_mark, mark), key, picture, short=short, group=tools)
            for mark, text, short, key, picture in _MARKS
        }
        self._rhombi = add(
            "Draw and flex r&hombi",
            partial(self._use, self._rhombus_tool),
            "D",
            "rhombi",
            short="Rhombi",
            group=tools,
        )
        shell.commands.separate("Board")
        for reach, text, key, picture in _REACHES:
            add(text, partial(self._use_reach, reach), key, picture, group=reaches).setChecked(
                reach is Reach.STROKE
            )
        shell.add_tools(self._brushes, reaches.actions())
        shell.add_tools([self._rhombus_tool], self._add_angles())
        shell.commands.separate("Board")
        self._subdivide = add("Sub&divide…", partial(self._replace, "Subdivide", SubdivideDialog))
        add("Fi&nd a board for these pieces…", partial(self._replace, "Change the board", FamilyDialog))
        self._canvas.tool_changed.connect(self._check_current)
        shell.document.loaded.connect(self._suit_puzzle)
        shell.document.changed.connect(self._suit_board)
        self._use(shell.play_tool)

    def _add_angles(self) -> list[QAction]:
        menu, group = self._shell.commands.menus["Board"].addMenu("&Angles in steps of"), QActionGroup(self)
        for parts in _ANGLE_PARTS:
            choose = partial(setattr, self._rhombus_tool, "parts", parts)
            action = self._shell.commands.add(menu, f"{180 / parts:.3g}°", choose, group=group)
            action.setChecked(parts == self._rhombus_tool.parts)
            action.setToolTip(f"Angles in steps of 180°/{parts}")
        return group.actions()[:6]

    def _use(self, tool: Tool) -> None:
        self._canvas.set_tool(tool)
        self._canvas.setFocus()

    @property
    def _brush(self) -> Brush:
        return self._brushes[not isinstance(self._canvas.document.puzzle.board.plan, Grid)]

    def _use_mark(self, mark: str) -> None:
        for brush in self._brushes:
            brush.mark = mark
        self._use(self._brush)

    def _use_reach(self, reach: Reach) -> None:
        for brush in self._brushes:
            brush.cancel()
            brush.reach = reach
        self._use(self._brush)

    def _check_current(self) -> None:
        actions = {
            self._shell.play_tool: self._move,
            self._rhombus_tool: self._rhombi,
            self._brush: self._marks[self._brush.mark],
        }
        if action := actions.get(self._canvas.tool):
            action.setChecked(True)

    def _suit_board(self) -> None:
        board = self._canvas.document.puzzle.board
        self._subdivide.setEnabled(len(board) > 0)
        self._rhombi.setEnabled(not is_solid(board))
        if self._canvas.tool in self._brushes:
            self._canvas.set_tool(self._brush)
        elif self._canvas.tool is self._rhombus_tool and is_solid(board):
            self._canvas.set_tool(self._shell.play_tool)

    def _suit_puzzle(self) -> None:
        board = self._canvas.document.puzzle.board
        (
            self._move
            if len(board) or self._canvas.document.puzzle.study
            else self._marks[CELL]
            if isinstance(board.plan, Grid)
            else self._rhombi
        ).trigger()

    def _replace(self, verb: str, dialog: Callable[[QWidget, Puzzle], PuzzleForm]) -> None:
        if self._shell.edit_by(verb, dialog(self._shell, self._canvas.document.puzzle)):
            self._canvas.fit()
