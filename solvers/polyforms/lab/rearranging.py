"""Moves between packings: recombining two pieces, and swapping one with the supply.

A state is a sorted tuple of rows. A row is a piece's number, above a bit for each cell that it covers.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import combinations
from typing import Any, ClassVar

from polyforms.boards.board import Board
from polyforms.boards.mesh import mesh_of
from polyforms.constraints import new_model, run
from polyforms.errors import PuzzleError
from polyforms.lab.paths import Moving, TooManyStates, shortest_path
from polyforms.lab.shapes import check_size
from polyforms.pieces.placements import placements
from polyforms.puzzle import Placement, Puzzle
from polyforms.study import BY_MOVES, BY_PIECES, Fact, setting
from polyforms.tiling.collection import streamed
from polyforms.watch import Watch

State = tuple[int, ...]
_MOST_CELLS = 400
_EXACT_STATES = 100_000  # before settling for a way that may not be the shortest


class _Table:
    def __init__(self, puzzle: Puzzle) -> None:
        if len(puzzle.board) > _MOST_CELLS:
            raise PuzzleError(f"this needs a board of up to {_MOST_CELLS} cells")
        self.puzzle, self.shift, self.full = puzzle, len(puzzle.board), (1 << len(puzzle.board)) - 1
        self.rows = {
            self.row(each := Placement(piece.name, tuple(cells))): each
            for piece in puzzle.pieces
            for cells in placements(puzzle.board, piece, puzzle.allow).tolist()
        }
        check_size(len(self.rows))
        self.by_lowest, self.by_cells = defaultdict(list), defaultdict(list)
        for row in self.rows:
            self.by_lowest[row & -row].append(row)
            self.by_cells[row & self.full].append(row)
        self.inside = lru_cache(1 << 18)(self._inside)
        self.splits = lru_cache(1 << 18)(self._splits)
        self.halo = cache(
            lambda row: sum(
                {
                    1 << int(each)
                    for cell in self.rows[row].cells
                    for each in puzzle.board.neighbor[puzzle.board.sides(cell)]
                    if each >= 0
                }
            )
        )

    def row(self, each: Placement) -> int:
        return self.puzzle.piece_numbers[each.piece] << self.shift | sum(1 << cell for cell in each.cells)

    def state(self, placed: Any) -> State:
        return tuple(sorted(map(self.row, placed)))

    def _inside(self, cells: int) -> list[int]:
        return [
            row
            for bit in range(self.shift)
            if cells >> bit & 1
            for row in self.by_lowest[1 << bit]
            if not row & self.full & ~cells
        ]

    def _splits(self, cells: int) -> list[tuple[int, int]]:
        return [
            (row, other)
            for row in self.by_lowest[cells & -cells]
            if not row & self.full & ~cells
            for other in self.by_cells.get(cells & ~row, ())
        ]


_table = lru_cache(maxsize=2)(_Table)


@dataclass(frozen=True)
class Rearranging(Moving):
    setting_up: bool = setting(False, "Set the start up by dragging")

    @property
    def play(self) -> str:  # type: ignore[override]
        return BY_PIECES if self.setting_up else BY_MOVES

    def _onward(self, table: _Table, state: State) -> Iterator[State]:
        raise NotImplementedError

    def _shown(self, table: _Table, puzzle: Puzzle, state: State) -> Puzzle:
        return puzzle.with_placed(table.rows[row] for row in state)

    def _table(self, puzzle: Puzzle) -> _Table:
        return _table(Puzzle(puzzle.board, puzzle.pieces, allow=puzzle.allow))

    def moves(self, puzzle: Puzzle) -> list[tuple[str, Puzzle]]:
        table = self._table(puzzle)
        state = table.state(puzzle.placed)

        def names(rows: set[int]) -> str:
            return " ".join(sorted(table.rows[row].piece for row in rows))

        return [
            (
                f"{names(set(state) - set(after))} → {names(set(after) - set(state))}",
                self._shown(table, puzzle, after),
            )
            for after in self._onward(table, state)
        ]


@dataclass(frozen=True)
class Recombination(Rearranging):
    kind: ClassVar[str] = "recombine"
    rules: ClassVar[str] = (
        "Replace two neighbors by two others on the same cells, until all the pieces differ. A tiling "
        "with no such move is locked."
    )
    extras: ClassVar[tuple[str, ...]] = ("A locked tiling",)

    def dressed(self, puzzle: Puzzle) -> Puzzle:
        return replace(puzzle, pieces=[replace(piece, count="any") for piece in puzzle.pieces], study=self)

    def _onward(self, table: _Table, state: State) -> Iterator[State]:
        for a, b in combinations(state, 2):
            if table.halo(a) & b:
                rest = [row for row in state if row not in (a, b)]
                yield from (
                    tuple(sorted([*rest, *pair]))
                    for pair in table.splits((a | b) & table.full)
                    if a not in pair or b not in pair
                )

    def faults(self, puzzle: Puzzle) -> list[str]:
        return ["The pieces do not tile the board."] * (not puzzle.is_solved) + [
            f"There are {uses} of {name}." for name, uses in puzzle.used.items() if uses > 1
        ]

    def is_move(self, before: Puzzle, after: Puzzle) -> bool:
        old, new = (set(a.placed) - set(b.placed) for a, b in ((before, after), (after, before)))
        return (
            len(old) == len(new) == 2
            and {cell for each in old for cell in each.cells} == {cell for each in new for cell in each.cells}
            and all(map(after.admits, new))
        )

    def facts(self, puzzle: Puzzle) -> list[Fact]:
        moves = len(self.moves(puzzle))
        return [
            Fact("Different pieces", f"{len(puzzle.used)} of {len(puzzle.placed)}"),
            Fact("Moves", str(moves) if moves or not puzzle.is_solved else "none: it is locked"),
        ]

    def way(self, puzzle: Puzzle, watch: Watch) -> list[Puzzle] | None:
        if not puzzle.is_solved:
            raise PuzzleError("the start must be a tiling of the whole board")
        table = self._table(puzzle)

        def search(haste: float, most: int) -> list[State] | None:
            return shortest_path(
                [table.state(puzzle.placed)],
                lambda state: self._onward(table, state),
                lambda state: haste * (len(state) - len({row >> table.shift for row in state})),
                watch,
                most=most,
            )

        try:
            path = search(0.5, _EXACT_STATES)  # a move brings two new pieces at most
        except TooManyStates:
            path = search(4, 3_000_000)
        return [self._shown(table, puzzle, state) for state in path[len(path) > 1 :]] if path else None

    def extra(self, name: str, puzzle: Puzzle, watch: Watch) -> Puzzle | None:
        table, model = self._table(puzzle), new_model()
        check_size(len(table.rows) * 20)
        takes = {row: model.new_bool_var("") for row in table.rows}
        covering = [[row for row in takes if row >> cell & 1] for cell in range(table.shift)]
        for rows in covering:
            model.add_exactly_one([takes[row] for row in rows])
        for row, take in takes.items():
            watch.check()
            near = {
                other
                for cell, rows in enumerate(covering)
                if (table.halo(row) & ~row) >> cell & 1
                for other in rows
                if other > row and not other & row & table.full
            }
            model.add_bool_and(
                [~takes[other] for other in near if len(table.splits((row | other) & table.full)) > 1]
            ).only_enforce_if(take)
        answer = run(model, watch)
        return (
            self._shown(
                table,
                puzzle,
                tuple(row for row, taken in zip(takes, answer.values(takes.values()), strict=True) if taken),
            )
            if answer
            else None
        )


@dataclass(frozen=True)
class Swapping(Rearranging):
    kind: ClassVar[str] = "swap"
    rules: ClassVar[str] = (
        "Return one piece to the supply and place one from it, until no copy of the piece with the most "
        "copies is left on the board."
    )
    stage: ClassVar[str] = "tiling"
    extras: ClassVar[tuple[str, ...]] = ("A start that works",)

    def _leaving(self, puzzle: Puzzle) -> int:
        if not puzzle.pieces:
            raise PuzzleError("this needs some pieces")
        return max(range(len(puzzle.pieces)), key=lambda kind: puzzle.pieces[kind].most)

    def _onward(self, table: _Table, state: State) -> Iterator[State]:
        free, used, pieces = (
            table.full & ~(sum(row & table.full for row in state)),
            Counter(row >> table.shift for row in state),
            table.puzzle.pieces,
        )
        for at, old in enumerate(state):
            for new in table.inside(free | old & table.full):
                if (
                    new != old
                    and used[kind := new >> table.shift] - (old >> table.shift == kind) < pieces[kind].most
                ):
                    yield tuple(sorted((*state[:at], new, *state[at + 1 :])))

    def faults(self, puzzle: Puzzle) -> list[str]:
        leaving = puzzle.pieces[self._leaving(puzzle)]
        found = [f"There must be {leaving.most} pieces on the board."] * (len(puzzle.placed) != leaving.most)
        return found + [f"{puzzle.used[leaving.name]} of {leaving.name} are still on the board."] * (
            puzzle.used[leaving.name] > 0
        )

    def is_move(self, before: Puzzle, after: Puzzle) -> bool:
        after.check()
        return len(set(before.placed) - set(after.placed)) == len(set(after.placed) - set(before.placed)) == 1

    def facts(self, puzzle: Puzzle) -> list[Fact]:
        return [
            Fact(
                "In the supply", " ".join(piece.name for piece in puzzle.pieces if puzzle.copies_left(piece))
            )
        ]

    def _path(self, puzzle: Puzzle, starts: list[State], watch: Watch) -> list[State] | None:
        table, leaving = self._table(puzzle), self._leaving(puzzle)
        return shortest_path(
            starts,
            lambda state: self._onward(table, state),
            lambda state: sum(row >> table.shift == leaving for row in state),
            watch,
        )

    def way(self, puzzle: Puzzle, watch: Watch) -> list[Puzzle] | None:
        if len(puzzle.placed) != (wanted := puzzle.pieces[self._leaving(puzzle)].most):
            raise PuzzleError(f"the start must have {wanted:,} pieces on the board")
        path = self._path(puzzle, [self._table(puzzle).state(puzzle.placed)], watch)
        return (
            [self._shown(self._table(puzzle), puzzle, state) for state in path[len(path) > 1 :]]
            if path
            else None
        )

    def extra(self, name: str, puzzle: Puzzle, watch: Watch) -> Puzzle | None:
        """Searches from every packing of the leaving piece at once."""
        table, board = self._table(puzzle), puzzle.board
        loose = Board(replace(mesh_of(board), optional=frozenset(range(len(board)))))
        starts, leaving = [], puzzle.pieces[self._leaving(puzzle)]
        for tilings in streamed(
            Puzzle(loose, [replace(leaving, count=leaving.most)], allow=puzzle.allow), False, watch
        ):
            starts += [table.state(tiling) for tiling in tilings]
            check_size(len(starts) // 10)
        path = self._path(puzzle, starts, watch)
        return self._shown(table, puzzle, path[0]) if path else None
