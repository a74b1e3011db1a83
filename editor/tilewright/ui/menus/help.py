"""Help."""

from functools import partial

from tilewright.ui.dialogs.messages import inform
from tilewright.ui.dialogs.palette import Palette
from tilewright.ui.shell import Shell

_KEYS = """\
Drag a piece from the tray, or click it and then click the board.
R or the wheel turns it, F flips it, and Esc puts it back.
Drag it off the board, or press Delete, to take it off.

Ctrl+wheel zooms. Space or the middle button pans.

With no mouse: Ctrl+T goes to the tray, the arrows move, and
Enter picks up, puts down or paints. Tab goes from panel to panel.

Ctrl+K finds any command, and the menus show all the other keys."""


def add_help(shell: Shell) -> None:
    shell.commands.add("Help", "&Find a command…", lambda: Palette(shell).run(), ("Ctrl+K", "Ctrl+Shift+P"))
    shell.commands.add("Help", "&Mouse and keys", partial(inform, shell, "Mouse and keys", _KEYS), "F1")
    shell.commands.add("Help", "&About", partial(_about, shell))


def _about(shell: Shell) -> None:
    from importlib.metadata import version

    inform(
        shell,
        f"Tilewright {version('tilewright')}",
        "An editor for designing, solving and cutting tiling puzzles.",
    )
