"""Puzzles that several tests use."""

from dataclasses import replace

from hypothesis import strategies as st

from polyforms import Placement, Puzzle, board_from_rows, piece_set, rectangle
from tests import reference

PENTOMINOES = piece_set("pentominoes")
SCOTT = Puzzle(board_from_rows("########\n" * 3 + "###..###\n" * 2 + "########\n" * 3), PENTOMINOES)
SIX_BY_TEN = Puzzle(rectangle(6, 10), PENTOMINOES)
SMALL_SETS = {
    "square": ["monominoes", "dominoes", "trominoes", "tetrominoes"],
    "hex": ["monohexes", "dihexes", "trihexes"],
    "triangle": ["moniamonds", "diamonds", "triamonds", "tetriamonds"],
}


@st.composite
def small_puzzles(draw, free=False):
    grid = draw(st.sampled_from(list(SMALL_SETS)))
    height, width = draw(st.integers(1, 3)), draw(st.integers(2, 4))
    marks = st.sampled_from(draw(st.sampled_from(["#", "######?.", "#?"])))
    rows = "#" + "\n".join("".join(draw(marks) for _ in range(width - (row == 0))) for row in range(height))
    board = board_from_rows(rows, grid)
    shapes = [piece for name in SMALL_SETS[grid] for piece in piece_set(name)]
    counts = st.sampled_from(["any", "any", 1, 1, 2, (0, 1), (0, 2), (1, 3), 0])
    kinds = ["free"] if free else ["free", "one-sided", "fixed"] + ["rect", "rhomb"] * (grid == "square")
    pieces = [
        replace(piece, count=draw(counts), moves=draw(st.sampled_from(kinds)))
        for piece in draw(st.lists(st.sampled_from(shapes), min_size=1, max_size=4, unique=True))
    ]
    places = sorted(reference.placements(board, pieces[0])) if pieces[0].most and draw(st.booleans()) else []
    return Puzzle(board, pieces, [Placement(pieces[0].name, draw(st.sampled_from(places)))] if places else [])


# Found by Günter Stertenbrink and Alexandre Muñiz.
HAPPIEST = "IIIIIPPVVV UUUZZPPPNV UFUZYYYYNV FFZZXYTWNN LFFXXXTWWN LLLLXTTTWW"
SADDEST = "LIIIIINNNT LLLLFNNTTT PPPFFFXUUT PPZFWXXXUV ZZZYWWXUUV ZYYYYWWVVV"


def lettered(rows):
    letters = rows.replace(" ", "")
    return SIX_BY_TEN.with_placed(
        Placement(name, tuple(cell for cell, letter in enumerate(letters) if letter == name))
        for name in sorted(set(letters))
    )


def is_image_of(tiling, rows):
    images = (
        " ".join(row[::across] for row in rows.split()[::down]) for across in (1, -1) for down in (1, -1)
    )
    return any(reference.as_set(tiling) == reference.as_set(lettered(image).placed) for image in images)


DUIJVESTIJN = "(50,35,27)(8,19)(15,17,11)(6,24)(29,25,9,2)(7,18)(16)(42)(4,37)(33)"
