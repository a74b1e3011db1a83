"""The symmetries of a puzzle, and the smaller problems that they give.

A symmetry may exchange pieces with equal counts, as a mirror does one-sided F and F'.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from polyforms.arrays import Bools, Ints, Words, scramble
from polyforms.boards.symmetry import symmetries
from polyforms.puzzle import Puzzle
from polyforms.tiling.cover import Cover
from polyforms.watch import Watch

_MOST_SHARDS = 200  # beyond this, setting shards up costs more than the symmetry saves


@dataclass(frozen=True, eq=False)
class Group:
    """For each symmetry, the identity first: where it takes each cell, and each kind."""

    cells: Ints
    kinds: Ints

    def __len__(self) -> int:
        return len(self.cells)

    def keeping(self, members: Bools | slice) -> Self:
        return replace(self, cells=self.cells[members], kinds=self.kinds[members])

    def row_prints(self, member: int, rows: Ints, kinds: Ints) -> Words:
        """A fingerprint of the image of each row."""
        return scramble(_cell_prints(self.cells[member], rows) + self.kinds[member, kinds].astype(np.uint64))


class Shard(NamedTuple):
    """A part of a search. It stands for `multiplicity` parts that are images of one another."""

    cover: Cover
    placed: tuple[int, ...]  # row numbers
    multiplicity: int


def no_symmetry(cover: Cover) -> Group:
    return Group(np.arange(len(cover.weights))[None], np.arange(len(cover.areas))[None])


def puzzle_group(puzzle: Puzzle, whole: Cover, watch: Watch) -> Group:
    """The board's symmetries that carry the allowed placements and the placed pieces onto themselves."""
    cells = symmetries(puzzle.board)
    kinds = np.tile(np.arange(len(whole.areas)), (len(cells), 1))
    members = np.ones(len(cells), bool)
    # Every symmetry carries a free piece's placements onto themselves.
    restricted = [kind for kind, piece in enumerate(puzzle.pieces) if piece.moves != "free" and piece.most]
    if restricted:
        part = whole.keeping(np.isin(whole.kinds, restricted))
        standing = _kinds_by_placements(part, cells[0], restricted)
        for member, symmetry in enumerate(cells):
            watch.check()
            for key, alike in _kinds_by_placements(part, symmetry, restricted).items():
                if len(alike) == len(standing.get(key, ())):
                    kinds[member, alike] = standing[key]
                else:
                    members[member] = False
    group = Group(cells, kinds).keeping(members)
    return _keeping_placed(group, puzzle, whole.rows.shape[1])


def invariant_cover(cover: Cover, cells: Ints, kinds: Ints) -> Cover:
    """The problem whose solutions are those of the cover that one symmetry leaves unchanged.

    Its cells, kinds and rows are the orbits of the cover's.
    """
    cell_leader, cell_period = _orbits(cells)
    kind_leader, kind_period = _orbits(kinds)
    moved = Group(np.stack([np.arange(len(cells)), cells]), np.stack([np.arange(len(kinds)), kinds]))
    prints, image_prints = (moved.row_prints(member, cover.rows, cover.kinds) for member in (0, 1))
    row_leader, row_period = _orbits(_find(image_prints, prints))
    folded = np.sort(np.append(cell_leader, -1)[cover.rows], axis=1)[:, ::-1].copy()
    folded[:, 1:][folded[:, 1:] == folded[:, :-1]] = -1
    # The rows of an orbit are disjoint just when, together, they are as large as the cells they touch.
    disjoint = np.append(cell_period, 0)[folded].sum(axis=1) == row_period * cover.areas[cover.kinds]
    leads = kind_leader == np.arange(len(kinds))
    quotient = replace(
        cover,
        weights=cover.weights * cell_period * (cell_leader == np.arange(len(cells))),
        rows=folded.astype(np.int32),
        kinds=kind_leader[cover.kinds].astype(np.int32),
        copies=(row_period // kind_period[cover.kinds]).astype(np.int32),
        least=cover.least * leads,
        most=cover.most * leads,
        areas=cover.areas * kind_period,
    ).keeping(disjoint & (row_leader == np.arange(len(row_leader))))
    return quotient.without(np.arange(0), np.zeros_like(cover.least))


def shards(cover: Cover, group: Group) -> Iterator[Shard]:
    """Split the search by where a single piece goes, trying one place from each orbit."""
    places = np.bincount(cover.kinds, minlength=len(cover.areas))
    single = (cover.least == 1) & (cover.most == 1) & (group.kinds == group.kinds[0]).all(axis=0)
    if len(group) == 1 or not single.any() or places[single].min() > _MOST_SHARDS * len(group):
        yield Shard(cover, (), 1)
        return
    rows = np.flatnonzero(cover.kinds == np.flatnonzero(single)[places[single].argmin()])
    prints = np.array(
        [group.row_prints(member, cover.rows[rows], cover.kinds[rows]) for member in range(len(group))]
    )
    for index in np.sort(np.unique(prints.min(axis=0), return_index=True)[1]):
        orbit = len(group) // int((prints[:, index] == prints[0, index]).sum())
        yield Shard(cover.after(rows[index : index + 1]), (int(cover.numbers[rows[index]]),), orbit)


def _cell_prints(symmetry: Ints, rows: Ints) -> Words:
    return np.asarray(np.append(scramble(symmetry), np.uint64(0))[rows].sum(axis=-1))


def _kinds_by_placements(cover: Cover, symmetry: Ints, kinds: list[int]) -> dict[tuple[int, ...], list[int]]:
    prints = np.zeros(len(cover.areas), np.uint64)
    np.add.at(prints, cover.kinds, scramble(_cell_prints(symmetry, cover.rows)))
    alike: dict[tuple[int, ...], list[int]] = defaultdict(list)
    for kind in kinds:
        alike[
            int(prints[kind]), int(cover.least[kind]), int(cover.most[kind]), int(cover.areas[kind])
        ].append(kind)
    return alike


def _keeping_placed(group: Group, puzzle: Puzzle, width: int) -> Group:
    if not puzzle.placed:
        return group
    rows = np.array([each.cells + (-1,) * (width - len(each.cells)) for each in puzzle.placed])
    kinds = np.array([puzzle.piece_numbers[each.piece] for each in puzzle.placed])
    prints = np.array([group.row_prints(member, rows, kinds).sum() for member in range(len(group))])
    return group.keeping(prints == prints[0])


def _orbits(permutation: Ints) -> tuple[Ints, Ints]:
    """The lowest member of each element's cycle, and the cycle's length."""
    leader, jump = np.arange(len(permutation)), permutation
    while not np.array_equal(leader, lower := np.minimum(leader, leader[jump])):
        leader, jump = lower, jump[jump]
    return leader, np.bincount(leader)[leader]


def _find(wanted: Words, among: Words) -> Ints:
    order = np.argsort(among)
    return order[np.searchsorted(among, wanted, sorter=order)]
