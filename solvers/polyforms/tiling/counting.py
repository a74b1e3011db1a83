"""Counting the ways to finish a puzzle."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from polyforms.boards.symmetry import conjugacy_classes
from polyforms.puzzle import Puzzle
from polyforms.tiling.cover import Cover, around_placed, whole_cover
from polyforms.tiling.invariance import Group, Shard, invariant_cover, puzzle_group, shards
from polyforms.tiling.obstacles import find_obstacle
from polyforms.tiling.search import Search
from polyforms.watch import Progress, Stopped, Watch

MEMO_BYTES = 512 << 20


@dataclass(frozen=True)
class Count:
    """If the count is not complete, there are at least this many."""

    total: int
    distinct: int
    complete: bool = True


def count(puzzle: Puzzle, *, watch: Watch | None = None, workers: int = 1) -> Count:
    """How many ways finish the puzzle: in all, and up to its symmetries."""
    watch = watch or Watch()
    puzzle.check()
    try:
        whole = whole_cover(puzzle, watch)
        cover = around_placed(whole, puzzle)
        if find_obstacle(puzzle, cover):
            return Count(0, 0)
        group = puzzle_group(puzzle, whole, watch)
    except Stopped:
        return Count(0, 0, complete=False)
    return count_cover(cover, group, watch, workers, MEMO_BYTES)


def count_cover(cover: Cover, group: Group, watch: Watch, workers: int, memo_bytes: int) -> Count:
    """By Burnside's lemma, the distinct count is the mean number of solutions that a symmetry keeps."""
    tally = _Tally(watch, workers, memo_bytes)
    try:
        total = tally.add(list(shards(cover, group)))
        kept = (
            _Tally(watch, 1, memo_bytes, tally).add(list(_invariant_shards(cover, group, watch)))
            if total
            else 0
        )
    except Stopped:
        total = tally.progress().found
        return Count(total, -(-total // len(group)), complete=False)
    return Count(total, (total + kept) // len(group))


def _invariant_shards(cover: Cover, group: Group, watch: Watch) -> Iterator[Shard]:
    for member, alike in conjugacy_classes(group.cells):
        watch.check()
        if member:
            quotient = invariant_cover(cover, group.cells[member], group.kinds[member])
            if np.bincount(quotient.kinds, minlength=len(cover.areas))[quotient.least > 0].all():
                yield Shard(quotient, (), alike)


class _Tally:
    """Adds shards up, and knows at any moment how far it has come."""

    def __init__(self, watch: Watch, workers: int, memo_bytes: int, shown: "_Tally | None" = None) -> None:
        self._watch, self._workers, self._memo_bytes = watch, workers, memo_bytes // workers
        self._shown = shown or self
        self._totals: list[int] = []
        self._fractions: list[float] = []

    def add(self, parts: list[Shard]) -> int:
        self._totals, self._fractions = [0] * len(parts), [0.0] * len(parts)
        if self._workers == 1:
            return sum(map(self._count, range(len(parts)), parts))
        with ThreadPoolExecutor(self._workers) as pool:
            try:
                return sum(pool.map(self._count, range(len(parts)), parts))
            except KeyboardInterrupt:
                self._watch.cancel()  # or the pool would wait for its threads to finish
                raise

    def progress(self) -> Progress:
        return Progress(sum(self._totals), sum(self._fractions) / max(len(self._fractions), 1))

    def _count(self, index: int, shard: Shard) -> int:
        self._watch.check()
        search = Search(shard.cover, self._memo_bytes)

        def measure() -> Progress:
            self._fractions[index] = search.fraction
            return self._shown.progress()

        while not search.done:
            self._watch.check()
            search.advance()
            self._totals[index] = search.total * shard.multiplicity
            self._watch.report(measure)
        self._fractions[index] = 1.0
        return self._totals[index]
