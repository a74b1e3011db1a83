"""The families of boards that the editor offers. To add one, list it in BUILDERS."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from polyforms.boards import outlines
from polyforms.boards.board import Board
from polyforms.boards.lattices import LATTICES


class Number(NamedTuple):
    name: str
    default: int
    least: int
    most: int


class Choice(NamedTuple):
    name: str
    default: str
    options: tuple[str, ...]


Parameter = Number | Choice


@dataclass(frozen=True)
class Builder:
    """`build` takes each parameter as a keyword argument."""

    name: str
    build: Callable[..., Board]
    parameters: tuple[Parameter, ...]

    @property
    def defaults(self) -> dict[str, Any]:
        return {parameter.name: parameter.default for parameter in self.parameters}


def _grid(default: str) -> Choice:
    return Choice("grid", default, tuple(LATTICES))


def _size(name: str, default: int) -> Number:
    return Number(name, default, 1, 999)


BUILDERS = {
    builder.name: builder
    for builder in (
        Builder("Rectangle", outlines.rectangle, (_grid("square"), _size("rows", 6), _size("columns", 10))),
        Builder("Hexagon", outlines.hexagon, (_grid("hex"), _size("side", 4))),
        Builder("Rhombus", outlines.rhombus, (_grid("triangle"), _size("rows", 6), _size("columns", 6))),
        Builder("Triangle", outlines.triangle, (_grid("triangle"), _size("side", 6))),
    )
}
