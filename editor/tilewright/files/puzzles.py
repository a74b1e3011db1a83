"""Opening and saving puzzles."""

from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from polyforms import Puzzle, PuzzleError, piece_set
from polyforms.errors import blaming
from tilewright.files.disk import read_text, write_whole
from tilewright.files.tables import word
from tilewright.files.tile_reading import parse_tile
from tilewright.files.tile_writing import tile_text

ASSETS = Path(str(files("tilewright_assets")))


def open_puzzle(path: Path, sets: Sequence[str] = ()) -> Puzzle:
    """The puzzle in the file, with the named sets of pieces added."""
    with blaming(str(path)):
        puzzle = parse_tile(read_text(path))
    added = [piece for name in sets for piece in piece_set(word(name))]
    return puzzle.with_pieces([*puzzle.pieces, *added]) if added else puzzle


def save_puzzle(puzzle: Puzzle, path: Path) -> None:
    if not len(puzzle.board) and not puzzle.is_derived:
        raise PuzzleError("The board has no cells. Draw some before saving.")
    write_whole(path, tile_text(puzzle).encode())


def example_paths() -> list[Path]:
    """Each folder is a group of examples, and the names give the order."""
    return sorted((ASSETS / "examples").glob("*/*.tile"))
