"""A complete search of one cover, by whichever kernel gets there first."""

import numpy as np

from polyforms.arrays import Ints
from polyforms.tiling.cover import Cover

SLICE = 200_000  # nodes of the sweep: a few milliseconds
_HEAD_START = 8  # slices
_RIVAL_EVERY = 8  # slices


class Search:
    """The sweep does most of the work. It is blind to trouble far ahead, so on a long search the
    tightest-first kernel gets a share of the time too. Both may list the same solution.
    """

    def __init__(self, cover: Cover, memo_bytes: int, listing: bool = False) -> None:
        from polyforms.tiling.ordering import sweep_order
        from polyforms.tiling.sweep import Sweep
        from polyforms.tiling.tightest import Tightest

        self._cover, self._listing, self._slices = cover, listing, 0
        self._new_rival = Tightest
        self._rival: Tightest | None = None
        self._sweep = (
            Sweep(cover, sweep_order(cover), memo_bytes, listing) if cover.is_worth_searching else None
        )
        self.done = False
        self.total = 0

    def advance(self) -> Ints:
        """Search for a few milliseconds. Returns the row numbers of solutions met, if listing."""
        if self._sweep is None:
            self.done, self.total = True, int(self._cover.slack == 0 and not self._cover.weights.any())
            return np.zeros((self.total, 0), np.int32)
        self._slices += 1
        if self._slices > _HEAD_START and self._slices % _RIVAL_EVERY == 1:
            self._rival = self._rival or self._new_rival(self._cover, self._listing)
            found = self._rival.advance(SLICE // self._rival.node_cost)
            self.done, self.total = self._rival.done, max(self.total, self._rival.total)
        else:
            found = self._sweep.advance(SLICE)
            self.done, self.total = self._sweep.done, max(self.total, self._sweep.total)
        return found

    @property
    def fraction(self) -> float:
        return max((kernel.fraction for kernel in (self._sweep, self._rival) if kernel), default=1.0)
