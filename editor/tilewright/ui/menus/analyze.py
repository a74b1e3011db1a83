"""Questions about the puzzle."""

from collections.abc import Callable
from functools import cached_property, partial

from PySide6.QtCore import QObject

from tilewright.ui.dialogs import questions
from tilewright.ui.dialogs.booklet import BookletDialog
from tilewright.ui.dialogs.census import CensusDialog
from tilewright.ui.dialogs.convexity import ConvexityDialog
from tilewright.ui.dialogs.form import PuzzleForm
from tilewright.ui.panels.gallery import Gallery
from tilewright.ui.panels.tray import Tray
from tilewright.ui.shell import Shell
from tilewright.ui.widgets import reveal


class AnalyzeMenu(QObject):
    def __init__(self, shell: Shell, gallery: Gallery, tray: Tray) -> None:
        super().__init__(shell)
        self._shell, self._gallery = shell, gallery
        for text, verb, dialog in (
            ("Make it &unique…", "Make it unique", questions.UniqueDialog),
            ("A &booklet of challenges…", "Start a challenge", BookletDialog),
            (
                "&Where can it go?",
                "Place a piece",
                lambda *given: questions.WhereDialog(
                    shell, given[1], tray.current.name if tray.current else None
                ),
            ),
            ("Where should the &holes be?", "Make holes", questions.HolesDialog),
            ("Best &packing…", "Pack", questions.PackingDialog),
        ):
            shell.commands.add("Analyze", text, partial(self._ask, verb, dialog))
        shell.commands.separate("Analyze")
        shell.commands.add("Analyze", "&Census of colorings…", self._show_census)
        shell.commands.add("Analyze", "Con&vexity…", lambda: reveal(self.convexity))

    @cached_property
    def census(self) -> CensusDialog:
        return CensusDialog(self._shell, self._gallery)

    @cached_property
    def convexity(self) -> ConvexityDialog:
        return ConvexityDialog(self._shell)

    def _ask(self, verb: str, dialog: Callable[..., PuzzleForm]) -> None:
        puzzle = self._shell.document.puzzle
        if not puzzle.pieces or not len(puzzle.board):
            self._shell.say("That needs a board and some pieces.")
        elif puzzle.is_solved:  # then ask it of the pinned pieces alone
            self._shell.edit_by(
                verb, dialog(self._shell, puzzle.with_placed(each for each in puzzle.placed if each.pinned))
            )
        else:
            self._shell.edit_by(verb, dialog(self._shell, puzzle))

    def _show_census(self) -> None:
        reveal(self._gallery.parentWidget())
        reveal(self.census)
        self.census.refresh()
