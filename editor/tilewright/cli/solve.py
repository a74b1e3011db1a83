"""tilewright solve"""

from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from polyforms import Puzzle, Stopped, solutions
from polyforms.pictures.text import tiling_text
from polyforms.puzzle import Tiling
from polyforms.tiling.obstacles import obstacle_of
from polyforms.warming import warm_up
from polyforms.words import counted
from tilewright.cli.common import AsJson, File, Sets, Status, Timeout, finish, watching
from tilewright.files.puzzles import open_puzzle, save_puzzle


def solve(
    file: File,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="List up to this many solutions.")] = 1,
    distinct: Annotated[
        bool, typer.Option("--distinct", help="Leave out turned and mirrored copies.")
    ] = False,
    timeout: Timeout = None,
    output: Annotated[Path | None, typer.Option("-o", "--output", help="Save the first solution.")] = None,
    sets: Sets = None,
    as_json: AsJson = False,
) -> None:
    """Finish a puzzle around the pieces already placed."""
    puzzle = open_puzzle(file, sets or ())
    warm_up()
    found: list[Tiling] = []
    status, remark = Status.DONE, ""
    try:
        with watching("Solving", timeout) as watch:
            found.extend(islice(solutions(puzzle, distinct=distinct, watch=watch), min(limit, 1 << 60)))
    except Stopped:
        status, remark = Status.OUT_OF_TIME, f"Out of time, with {counted(len(found), 'solution')} found."
    if not found and status is Status.DONE:
        status, remark = Status.NONE, _why_not(puzzle)
    if found and output:
        save_puzzle(puzzle.with_placed(found[0]), output)
    listed = [[{"piece": each.piece, "cells": each.cells} for each in tiling] for tiling in found]
    pictures = [] if as_json else [tiling_text(puzzle.with_placed(tiling)) for tiling in found]
    finish(as_json, {"solutions": listed}, "\n\n".join([*pictures, remark]).rstrip(), status)


def _why_not(puzzle: Puzzle) -> str:
    obstacle = obstacle_of(puzzle)
    return f"No solution. {obstacle.message if obstacle else 'Every way was tried.'}"
