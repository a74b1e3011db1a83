"""tilewright export"""

from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

import typer

from polyforms.pictures.figures import puzzle_picture
from tilewright.cli.common import AsJson, File, Sets, finish
from tilewright.files.pictures import DEFAULT_CELL_MM, write_picture
from tilewright.files.puzzles import open_puzzle


class Layout(StrEnum):
    PICTURE = auto()


def export(
    file: File,
    output: Annotated[Path, typer.Option("-o", "--output", help="The suffix picks the format.")],
    layout: Annotated[Layout, typer.Option(case_sensitive=False)] = Layout.PICTURE,
    cell: Annotated[float, typer.Option(metavar="MM", help="The length of a cell's side.")] = DEFAULT_CELL_MM,
    sets: Sets = None,
    as_json: AsJson = False,
) -> None:
    """Write a picture as SVG, PNG or PDF."""
    write_picture(puzzle_picture(open_puzzle(file, sets or ())), output, cell)
    finish(as_json, {"files": [str(output)], "warnings": []}, f"Wrote {output}")
