"""Sets the sweep kernel up for a cover, and runs it a slice at a time."""

from math import log2

import numpy as np

from polyforms.arrays import Ints
from polyforms.tiling import sweep_kernel
from polyforms.tiling.cover import Cover
from polyforms.tiling.sweep_kernel import DEPTH, LIMB_BITS, LISTED, STORED, Stack, Tables

_BYTE_PROBES_UP_TO = 400  # pages; beyond, tables of 256 entries outgrow the processor's cache
_FIRST_MEMO_ENTRIES = 1 << 12
_TRIAL_CREDIT = 600


class Sweep:
    """The cover must have an open cell and no negative slack."""

    def __init__(self, cover: Cover, order: Ints, memo_bytes: int, listing: bool) -> None:
        cells = cover.positions(order)
        starts = first_cells(cells)
        by_start = np.argsort(starts, kind="stable")
        self._cover = cover = cover.keeping(by_start)
        self._row_ranges = np.searchsorted(starts[by_start], np.arange(len(order) + 1))
        limits, state = _counters(cover, len(order))
        self._tables = _tables(cover, cells[by_start], self._row_ranges, limits, len(state))
        sizes = (cells >= 0).sum(axis=1)
        depth = len(order) // int(sizes.min(initial=len(order))) + 1
        limbs = 1 if listing else _limbs_needed(starts, sizes, len(order))
        self._stack = Stack(
            state,
            cells=np.zeros(depth + 1, np.uint64),
            pages=np.zeros(depth + 1, np.uint64),
            pending=np.zeros(depth + 1, np.uint64),
            rows=np.zeros(depth + 1, np.uint64),
            slacks=np.full(depth + 1, cover.slack),
            entered=np.full(depth + 1, -1),
            totals=np.zeros((depth + 1, limbs), np.int64),
            total=np.zeros(limbs, np.int64),
            tally=np.zeros(4, np.int64),
        )
        self._memo = np.zeros((2, len(state) + 1 + limbs), np.uint64)
        self._most_entries = 1 << max(1, int(log2(memo_bytes / self._memo[0].nbytes)))
        self._credit = np.zeros(len(order), np.int64)
        self._found = np.zeros((max(1, 16_384 // depth) if listing else 0, depth), np.int32)
        self.done = False

    def advance(self, nodes: int) -> Ints:
        """Search on. When listing, returns the row numbers of each new solution, padded with -1."""
        tally = self._stack.tally
        if 2 * tally[STORED] + 2 >= len(self._memo) < self._most_entries:
            # Forgetting costs less than moving: the table grows fast enough to repay it.
            entries = min(max(8 * len(self._memo), _FIRST_MEMO_ENTRIES), self._most_entries)
            self._memo, tally[STORED] = np.zeros((entries, self._memo.shape[1]), np.uint64), 0
        np.maximum(self._credit, _TRIAL_CREDIT, out=self._credit)
        budget = max(1, nodes // (1 + self._memo.shape[1] // 8))
        self.done = sweep_kernel.advance(
            self._tables, self._stack, self._memo, self._credit, self._found, budget
        )
        found = self._found[: tally[LISTED]]
        return np.where(found < 0, -1, self._cover.numbers[found])

    @property
    def total(self) -> int:
        return sum(limb << (LIMB_BITS * place) for place, limb in enumerate(self._stack.total.tolist()))

    @property
    def fraction(self) -> float:
        """The share of the tree behind the search, if all a cell's rows had equal subtrees."""
        stack, fraction, share = self._stack, 0.0, 1.0
        for level in range(min(int(stack.tally[DEPTH]), 12)):
            first, end = self._row_ranges[int(stack.cells[level]) :][:2].tolist()
            row, pending = int(stack.rows[level]), int(stack.pending[level])
            page_start = int(self._tables.page_start[stack.pages[level]])
            following = (
                page_start + (pending & -pending).bit_length() - 1 if pending else min(page_start + 64, end)
            )
            fraction += share * (row - first) / (end - first)
            share *= (following - row) / (end - first)
        return 1.0 if self.done else fraction


def first_cells(cells: Ints) -> Ints:
    """The lowest entry of each row that is not padding."""
    return np.asarray(cells.view(np.uint32).min(axis=1).view(np.int32))


def _counters(cover: Cover, cells: int) -> tuple[Ints, np.ndarray]:
    """Lay the kinds' counters out after the cells. Returns Tables.limits and the first state."""
    limits = np.zeros((len(cover.areas), 7), np.int64)
    limits[:, :3] = np.column_stack([cover.least, cover.most, cover.areas])
    unlimited = (cover.least == 0) & (cover.most >= cover.slack // cover.areas)
    bit, state = cells + 1, 0
    for kind in np.flatnonzero((cover.most > 0) & (~unlimited | cover.least.any())).tolist():
        most = int(cover.most[kind])
        width = (most - 1).bit_length() + 1
        if bit % 64 + width > 64:
            bit += -bit % 64
        start = (1 << (width - 1)) - most
        limits[kind, 3:] = bit // 64, bit % 64, (1 << width) - 1, start
        state |= start << bit
        bit += width
    return limits, np.frombuffer(state.to_bytes(8 * -(-bit // 64), "little"), "<u8").astype(np.uint64)


def _tables(cover: Cover, cells: Ints, row_ranges: Ints, limits: Ints, words: int) -> Tables:
    counted = limits[:, 5] > 0
    low_bits = np.where(counted, 64 * limits[:, 3] + limits[:, 4], -1)
    top_bits = np.where(counted, low_bits + np.bitwise_count(limits[:, 5]) - 1, -1)
    bits = np.column_stack([cells, top_bits[cover.kinds]]).astype(np.int32)
    page_start, page_end, next_page = _pages(row_ranges)
    width = 8 if len(page_start) <= _BYTE_PROBES_UP_TO else 4
    probes = sweep_kernel.choose_probes(bits, page_start, page_end, width, words)
    return Tables(
        len(row_ranges) - 1,
        page_start.astype(np.uint32),
        next_page.astype(np.uint32),
        probes,
        sweep_kernel.fill_tables(bits, page_start, page_end, probes, width, words),
        *sweep_kernel.pack_rows(cells, low_bits[cover.kinds], cover.copies),
        has_ranges=bool((cover.slack > 0 and cover.least.any()) or (cover.copies > 1).any()),
        uses=np.column_stack([cover.kinds, cover.copies]),
        limits=limits,
    )


def _pages(row_ranges: Ints) -> tuple[Ints, Ints, Ints]:
    starts, ends, next_page = row_ranges[:-1].tolist(), row_ranges[1:].tolist(), [0] * (len(row_ranges) - 1)
    for page in np.flatnonzero(np.diff(row_ranges) > 64).tolist():
        while ends[page] - starts[page] > 64:
            starts.append(starts[page] + 64)
            ends.append(ends[page])
            next_page.append(0)
            ends[page], next_page[page] = starts[-1], len(starts) - 1
            page = len(starts) - 1
    return np.array(starts), np.array(ends), np.array(next_page)


def _limbs_needed(starts: Ints, sizes: Ints, cells: int) -> int:
    """Enough for any count: at most growth ** cells, if Σ rows / growth ** size ≤ 1 at every cell."""
    bits = 1.0
    while np.bincount(starts, 2.0 ** (-bits * sizes)).max(initial=0) > 1:
        bits *= 1.25
    return int(bits * cells) // LIMB_BITS + 1
