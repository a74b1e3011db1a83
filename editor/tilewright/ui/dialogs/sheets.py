"""The buttons under a table that can be exported."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtWidgets import QDialog, QDialogButtonBox

from tilewright.files.spreadsheets import write_csv
from tilewright.ui.dialogs.paths import ask_save_path, suggested_stem
from tilewright.ui.shell import Shell
from tilewright.ui.widgets import drop_icons

Rows = Callable[[], Iterable[Sequence[object]]]


def export_csv(shell: Shell, subject: str, rows: Rows) -> None:
    if path := ask_save_path(
        shell, "Export CSV", f"{suggested_stem(shell.document)}-{subject}", {".csv": "Spreadsheets"}
    ):
        with shell.refusing("The table was not exported."):
            write_csv(rows(), path)
            shell.say(f"Exported {path}")


def csv_buttons(dialog: QDialog, shell: Shell, subject: str, rows: Rows) -> QDialogButtonBox:
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    export = buttons.addButton("Export &CSV…", QDialogButtonBox.ButtonRole.ActionRole)
    export.clicked.connect(lambda: export_csv(shell, subject, rows))
    buttons.rejected.connect(dialog.reject)
    drop_icons(buttons.buttons())
    return buttons
