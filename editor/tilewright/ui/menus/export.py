"""Exporting pictures."""

from pathlib import Path

from PySide6.QtCore import QObject

from polyforms import PuzzleError
from polyforms.pictures.figures import puzzle_picture
from tilewright.files.pictures import write_picture
from tilewright.ui.dialogs.paths import ask_save_path, suggested_stem
from tilewright.ui.shell import Shell

_PICTURES = {".svg": "SVG pictures", ".png": "PNG pictures", ".pdf": "PDF pictures"}


class ExportMenu(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell
        self._last: Path | None = None
        shell.commands.add("File", "Export &picture…", self._ask, "Ctrl+Shift+E", "export")
        shell.commands.add("File", "&Export again", self._again, "Ctrl+E")
        shell.document.loaded.connect(self._forget)

    def _ask(self) -> None:
        if path := ask_save_path(
            self._shell, "Export picture", suggested_stem(self._shell.document), _PICTURES
        ):
            self._write(path)

    def _again(self) -> None:
        if self._last:
            self._write(self._last)
        else:
            self._ask()

    def _write(self, path: Path) -> None:
        puzzle = self._shell.document.puzzle
        with self._shell.refusing("The picture was not exported."):
            if not len(puzzle.board):
                raise PuzzleError("The board has no cells.")
            write_picture(puzzle_picture(puzzle), path)
            self._last = path
            self._shell.say(f"Exported {path}")

    def _forget(self) -> None:
        self._last = None
