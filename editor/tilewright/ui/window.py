"""The main window, which only assembles its parts."""

from PySide6.QtCore import QSettings, QSize, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QWidget

from tilewright.ui.coloring import Coloring
from tilewright.ui.jobs import finish_jobs
from tilewright.ui.live import LiveVerdict
from tilewright.ui.menus.analyze import AnalyzeMenu
from tilewright.ui.menus.board import BoardMenu
from tilewright.ui.menus.color import ColorMenu
from tilewright.ui.menus.edit import EditMenu
from tilewright.ui.menus.examples import ExamplesMenu
from tilewright.ui.menus.export import ExportMenu
from tilewright.ui.menus.file import FileMenu
from tilewright.ui.menus.help import add_help
from tilewright.ui.menus.pieces import PiecesMenu
from tilewright.ui.menus.solve import SolveMenu
from tilewright.ui.menus.view import ViewMenu
from tilewright.ui.panels.areas import Areas
from tilewright.ui.panels.coloring import ColoringPanel
from tilewright.ui.panels.gallery import Gallery
from tilewright.ui.panels.solid import SolidView
from tilewright.ui.panels.tray import Tray
from tilewright.ui.panels.verdict import VerdictBar
from tilewright.ui.shell import Shell
from tilewright.ui.toolbar import Toolbar
from tilewright.ui.tools.pieces import PiecesTool
from tilewright.ui.widgets import column, reveal


class MainWindow(Shell):
    def __init__(self) -> None:
        super().__init__()
        ViewMenu(self)
        self.pieces_tool = PiecesTool(self.canvas)
        self.live = LiveVerdict(self.document)
        self.files = FileMenu(self)
        self.gallery = Gallery(self.document, self.live)
        ExportMenu(self, self.gallery)
        self.files.add_quit()
        ExamplesMenu(self, self.files)
        EditMenu(self, self.pieces_tool)
        BoardMenu(self, self.pieces_tool)
        self.tray = Tray(self, self.pieces_tool, self.live)
        PiecesMenu(self, self.pieces_tool, self.tray)
        self.coloring = Coloring(self.document)
        self.coloring_panel = ColoringPanel(self, self.coloring)
        self.color_tool = ColorMenu(self, self.coloring, self.coloring_panel).tool
        self.solver = SolveMenu(self, self.live, self.coloring)
        self.verdict_bar = VerdictBar(self, self.live, self.solver.job)
        self.analyze = AnalyzeMenu(self, self.gallery, self.tray)
        self.solid = SolidView(self.document)
        self.areas = Areas(self.document)
        add_help(self)
        self._lay_out()

    def _lay_out(self) -> None:
        center = QWidget()
        center.setLayout(layout := column(self.canvas, self.verdict_bar, grow=self.canvas))
        layout.setSpacing(0)
        self.setCentralWidget(center)
        self.statusBar().addPermanentWidget(self.areas)
        self.addToolBar(Toolbar(self))
        docks = [
            self.add_panel("Pieces", self.tray, Qt.DockWidgetArea.LeftDockWidgetArea),
            self.add_panel("Solutions", self.gallery, Qt.DockWidgetArea.RightDockWidgetArea),
        ]
        self.tabifyDockWidget(
            docks[0], self.add_panel("Coloring", self.coloring_panel, Qt.DockWidgetArea.LeftDockWidgetArea)
        )
        self.canvas.tool_changed.connect(self._raise_panel)
        self._solid_dock = self.add_panel("Solid", self.solid, Qt.DockWidgetArea.RightDockWidgetArea)
        self.resize(QSize(1280, 800).boundedTo(self.screen().availableSize() - QSize(8, 40)))
        self.resizeDocks(docks, [250, 280], Qt.Orientation.Horizontal)
        settings = QSettings()
        if settings.contains("geometry"):
            self.restoreGeometry(settings.value("geometry"))
            self.restoreState(settings.value("panels"))
        self.document.changed.connect(self._show_solid)
        self._show_solid()
        self._raise_panel()
        self.canvas.setFocus()

    def _raise_panel(self) -> None:
        if panel := {self.color_tool: self.coloring_panel, self.pieces_tool: self.tray}.get(self.canvas.tool):
            reveal(panel.parentWidget())

    def _show_solid(self) -> None:
        if self.solid.is_wanted != self._solid_dock.toggleViewAction().isEnabled():
            self._solid_dock.setVisible(self.solid.is_wanted)
            self._solid_dock.toggleViewAction().setEnabled(self.solid.is_wanted)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.may_discard():
            return event.ignore()
        settings = QSettings()
        settings.setValue("geometry", self.saveGeometry())
        settings.setValue("panels", self.saveState())
        finish_jobs(self)
        self.document.history.blockSignals(True)  # it would tell of clearing itself as it is destroyed
        return event.accept()
