"""A complete search of one cover, by whichever kernel gets there first."""

from functools import partial
from math import exp

import numpy as np

from polyforms.arrays import Ints
from polyforms.tiling.cover import Cover

SLICE = 200_000  # nodes of the sweep: a few milliseconds
_HEAD_START = 8  # slices
_RIVAL_EVERY = 8  # slices


class Search:
    """The wave counts where it can, and the sweep does the rest. Both are blind to trouble far ahead, so
    on a long search the tightest-first kernel gets a share of the time too. Two may list one solution.
    """

    def __init__(self, cover: Cover, memo_bytes: int, listing: bool = False) -> None:
        from polyforms.tiling.layout import Layout
        from polyforms.tiling.ordering import sweep_order
        from polyforms.tiling.sweep import Sweep
        from polyforms.tiling.tightest import Tightest
        from polyforms.tiling.wave import Wave

        self._cover, self._slices = cover, 0
        self._wave: Wave | None = None
        self._sweep: Sweep | None = None
        self._rival: Tightest | None = None
        self.done, self.total = False, 0
        if cover.is_worth_searching:
            order, self._log_size = sweep_order(cover)
            layout = Layout(cover, order)
            self._new_sweep = partial(Sweep, layout, memo_bytes, listing)
            self._new_rival = partial(Tightest, cover, listing)
            self._wave = Wave(layout) if not listing and Wave.suits(layout) else None

    def advance(self) -> Ints:
        """Search for a few milliseconds. Returns the row numbers of solutions met, if listing."""
        if not self._cover.is_worth_searching:
            self.done, self.total = True, int(self._cover.slack == 0 and not self._cover.weights.any())
            return np.zeros((self.total, 0), np.int32)
        self._slices += 1
        if self._slices > _HEAD_START and self._slices % _RIVAL_EVERY == 1:
            self._rival = self._rival or self._new_rival()
            found = self._rival.advance(SLICE // self._rival.node_cost)
        elif self._wave and not self._wave.has_given_up:
            self._wave.advance(4 * SLICE)
            found = np.zeros((0, 0), np.int32)
        else:
            self._sweep = self._sweep or self._new_sweep()
            found = self._sweep.advance(SLICE)
        kernels = [kernel for kernel in (self._wave, self._sweep, self._rival) if kernel]
        self.done, self.total = any(each.done for each in kernels), max(each.total for each in kernels)
        return found

    @property
    def fraction(self) -> float:
        fractions = [kernel.fraction for kernel in (self._sweep, self._rival) if kernel]
        if self._wave and not self._sweep:
            fractions.append(min(self._wave.tree_nodes * exp(-self._log_size), 0.99))
        return 1.0 if self.done else max(fractions, default=0.0)
