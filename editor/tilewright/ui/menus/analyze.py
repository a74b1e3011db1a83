"""Windows that measure the puzzle. They stay open beside it."""

from functools import cached_property

from PySide6.QtCore import QObject

from tilewright.ui.dialogs.census import CensusDialog
from tilewright.ui.dialogs.convexity import ConvexityDialog
from tilewright.ui.panels.gallery import Gallery
from tilewright.ui.shell import Shell
from tilewright.ui.widgets import reveal


class AnalyzeMenu(QObject):
    def __init__(self, shell: Shell, gallery: Gallery) -> None:
        super().__init__(shell)
        self._shell, self._gallery = shell, gallery
        shell.commands.add("Analyze", "&Census of colorings…", self._show_census)
        shell.commands.add("Analyze", "Con&vexity…", lambda: reveal(self.convexity))

    @cached_property
    def census(self) -> CensusDialog:
        return CensusDialog(self._shell, self._gallery)

    @cached_property
    def convexity(self) -> ConvexityDialog:
        return ConvexityDialog(self._shell)

    def _show_census(self) -> None:
        reveal(self._gallery.parentWidget())
        reveal(self.census)
        self.census.refresh()
