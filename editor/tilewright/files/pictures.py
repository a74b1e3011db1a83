"""Writing pictures. The file's suffix picks the format."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from polyforms import PuzzleError
from polyforms.pictures.marks import Picture
from polyforms.pictures.svg import svg_text
from tilewright.files.disk import write_whole

DEFAULT_CELL_MM = 15.0


def _svg(picture: Picture, cell_mm: float) -> bytes:
    return svg_text(picture, cell_mm).encode()


def _plotted(file_format: str, picture: Picture, cell_mm: float) -> bytes:
    from tilewright.files.plotting import plot  # matplotlib is slow to import

    return plot(picture, cell_mm, file_format)


PICTURE_FORMATS: dict[str, Callable[[Picture, float], bytes]] = {
    ".svg": _svg,
    ".png": partial(_plotted, "png"),
    ".pdf": partial(_plotted, "pdf"),
}


def write_picture(picture: Picture, path: Path, cell_mm: float = DEFAULT_CELL_MM) -> None:
    if path.suffix.lower() not in PICTURE_FORMATS:
        raise PuzzleError(f"{path}: a picture's name must end in one of {', '.join(PICTURE_FORMATS)}")
    if not 0.1 <= cell_mm <= 1000:
        raise PuzzleError(f"a cell's side must be from 0.1 to 1,000 mm, not {cell_mm:g}")
    write_whole(path, PICTURE_FORMATS[path.suffix.lower()](picture, cell_mm))
