"""tilewright count"""

from time import perf_counter
from typing import Annotated

import typer

import polyforms
from polyforms.warming import warm_up
from polyforms.words import counted
from tilewright.cli.common import AsJson, File, Sets, Status, Timeout, finish, watching
from tilewright.files.puzzles import open_puzzle


def count(
    file: File,
    workers: Annotated[int, typer.Option(min=1, max=1024, metavar="N", help="Threads to count on.")] = 1,
    timeout: Timeout = None,
    sets: Sets = None,
    as_json: AsJson = False,
) -> None:
    """Count the ways to finish a puzzle: in all, and up to symmetry."""
    puzzle = open_puzzle(file, sets or ())
    warm_up()
    with watching("Counting", timeout) as watch:
        start = perf_counter()
        found = polyforms.count(puzzle, watch=watch, workers=workers)
        seconds = perf_counter() - start
    answer = {
        "total": found.total,
        "distinct": found.distinct,
        "complete": found.complete,
        "seconds": seconds,
    }
    figures = f"{counted(found.total, 'solution')}, {found.distinct:,} distinct ({seconds:.3f} s)"
    if found.complete:
        finish(as_json, answer, figures)
    finish(as_json, answer, f"Out of time: at least {figures}", Status.OUT_OF_TIME)
