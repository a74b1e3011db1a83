"""Whether a position can be finished and in how many ways, told in stages as it becomes known."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto

from polyforms.puzzle import Puzzle, Tiling
from polyforms.tiling.counting import Count, count_cover
from polyforms.tiling.cover import around_placed, tiling_of, whole_cover
from polyforms.tiling.hints import still_to_place
from polyforms.tiling.invariance import no_symmetry, puzzle_group
from polyforms.tiling.listing import batches
from polyforms.tiling.obstacles import Obstacle, find_obstacle
from polyforms.watch import Progress, Stopped, Watch

_QUICK_COUNT_SECONDS = 0.25
_MEMO_BYTES = 24 << 20


class Outlook(Enum):
    UNKNOWN = auto()
    POSSIBLE = auto()
    IMPOSSIBLE = auto()
    SOLVED = auto()


@dataclass(frozen=True)
class Verdict:
    outlook: Outlook = Outlook.UNKNOWN
    count: Count = Count(0, 0, complete=False)  # noqa: RUF009 - it is immutable
    progress: Progress | None = None
    obstacle: Obstacle | None = None
    solution: Tiling | None = None

    @property
    def is_final(self) -> bool:
        return self.count.complete or self.outlook is Outlook.SOLVED


def judge(
    puzzle: Puzzle,
    watch: Watch,
    tell: Callable[[Verdict], None],
    prepare: Callable[[], None],
    known: Tiling | None = None,
) -> None:
    """Tell better and better verdicts, until one is final or the watch raises Stopped.

    `prepare` is called before any kernel runs: cheap verdicts need not wait for the compiler.
    `known` is a solution from another position, which may serve for this one.
    """
    if puzzle.is_solved:
        return tell(Verdict(Outlook.SOLVED))
    whole = whole_cover(puzzle, watch)
    cover = around_placed(whole, puzzle)
    if obstacle := find_obstacle(puzzle, cover):
        return tell(Verdict(Outlook.IMPOSSIBLE, Count(0, 0), obstacle=obstacle))
    prepare()
    group = puzzle_group(puzzle, whole, watch)
    verdict = _possible(known) if known and still_to_place(puzzle, known) is not None else Verdict()
    verdict = _counted(verdict, count_cover(cover, group, watch.within(_QUICK_COUNT_SECONDS), 1, _MEMO_BYTES))
    if not verdict.is_final and verdict.outlook is Outlook.UNKNOWN:
        batch = next(batches(whole, cover, no_symmetry(cover), watch), None)
        if batch is None:
            return tell(_counted(verdict, Count(0, 0)))
        verdict = _possible(tiling_of(puzzle, whole, batch[0]))
    tell(verdict)
    if not verdict.is_final:

        def on_progress(progress: Progress) -> None:
            tell(replace(_counted(verdict, Count(progress.found, 1, False)), progress=progress))

        tell(
            final := _counted(
                verdict, count_cover(cover, group, watch.within(None, on_progress), 1, _MEMO_BYTES)
            )
        )
        if not final.is_final:
            raise Stopped
    return None


def _possible(solution: Tiling) -> Verdict:
    return Verdict(Outlook.POSSIBLE, Count(1, 1, complete=False), solution=solution)


def _counted(verdict: Verdict, count: Count) -> Verdict:
    if count.total < verdict.count.total:
        return verdict
    outlook = Outlook.POSSIBLE if count.total else Outlook.IMPOSSIBLE if count.complete else Outlook.UNKNOWN
    return replace(verdict, outlook=outlook, count=count)
