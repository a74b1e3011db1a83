"""Copying and pasting text."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication, QKeySequence

from polyforms import PuzzleError
from polyforms.pictures.text import tiling_text
from polyforms.squares.frame import Frame
from tilewright.ui.menus.file import FileMenu
from tilewright.ui.menus.lab import LabMenu
from tilewright.ui.shell import Shell


class ClipboardMenu(QObject):
    def __init__(self, shell: Shell, files: FileMenu, squares: LabMenu) -> None:
        super().__init__(shell)
        self._shell, self._files, self._squares = shell, files, squares
        shell.commands.separate("Edit")
        shell.commands.add("Edit", "Cop&y as text", self._copy, QKeySequence.StandardKey.Copy)
        shell.commands.add("Edit", "Pa&ste a picture or codes", self._paste, QKeySequence.StandardKey.Paste)

    def _copy(self) -> None:
        puzzle = self._shell.document.puzzle
        if len(puzzle.board):
            QGuiApplication.clipboard().setText(
                puzzle.study.shape.code if isinstance(puzzle.study, Frame) else tiling_text(puzzle)
            )
            self._shell.say("Copied as text.")

    def _paste(self) -> None:
        with self._shell.refusing("That could not be pasted."):
            if not self._squares.paste(QGuiApplication.clipboard().text()):
                raise PuzzleError("There is no code on the clipboard.")
