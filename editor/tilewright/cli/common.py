"""What the commands share: options, exit statuses, progress and output."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from polyforms import PuzzleError, Watch
from polyforms.watch import Progress


class Status(IntEnum):
    DONE = 0
    NONE = 1
    BAD_INPUT = 2
    OUT_OF_TIME = 3


File = Annotated[Path, typer.Argument(metavar="FILE", help="A puzzle file.", show_default=False)]
Sets = Annotated[list[str] | None, typer.Option("--pieces", metavar="SET", help="Add a set of pieces.")]
Timeout = Annotated[float | None, typer.Option(metavar="S", help="Give up after this many seconds.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


@contextmanager
def watching(task: str, timeout: float | None) -> Iterator[Watch]:
    """A watch that shows its progress if standard error is a terminal."""
    if timeout is not None and not timeout >= 0:
        raise PuzzleError(f"--timeout must be 0 or more seconds, not {timeout:g}")
    if not sys.stderr.isatty():
        yield Watch(timeout)
        return
    from rich import console, progress

    columns = (
        progress.TextColumn(task),
        progress.BarColumn(),
        progress.TimeElapsedColumn(),
        "{task.description}",
    )
    with progress.Progress(*columns, console=console.Console(stderr=True), transient=True) as bar:
        row = bar.add_task("", total=1.0)

        def show(now: Progress) -> None:
            bar.update(row, completed=now.fraction, description=f"{now.found:,} found")

        yield Watch(timeout, show)


def finish(as_json: bool, answer: dict[str, Any], text: str, status: Status = Status.DONE) -> NoReturn:
    print(json.dumps(answer) if as_json else text)
    raise typer.Exit(status)


def table_text(rows: Sequence[Sequence[object]]) -> str:
    widths = [max(len(str(value)) for value in column) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(str(value).rjust(width) for value, width in zip(row, widths, strict=True)) for row in rows
    )
