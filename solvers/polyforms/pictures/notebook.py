"""How boards, puzzles and tilings draw themselves in a notebook."""

from polyforms.pictures.figures import puzzle_picture
from polyforms.pictures.svg import svg_text
from polyforms.puzzle import Puzzle

_CELL_MM, _MOST_MM = 8.0, 160.0


def notebook_svg(puzzle: Puzzle) -> str:
    picture = puzzle_picture(puzzle)
    left, top, right, bottom = picture.bounds
    return svg_text(picture, min(_CELL_MM, _MOST_MM * picture.unit / max(right - left, bottom - top)))
