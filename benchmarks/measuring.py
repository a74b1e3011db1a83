"""Timing, and the lines of a table."""

from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import TypeVar

from polyforms.boards.symmetry import symmetries
from polyforms.pieces.placements import placements

Result = TypeVar("Result")


def timed(work: Callable[[], Result], most_runs: int = 5) -> tuple[float, Result]:
    """The median time of a few runs, or of one if it is slow. Each starts with empty caches."""
    times: list[float] = []
    while len(times) < most_runs and sum(times) < 3:
        placements.cache_clear()
        symmetries.cache_clear()
        start = perf_counter()
        result = work()
        times.append(perf_counter() - start)
    return median(times), result


def seconds(value: float) -> str:
    return (
        f"{value * 1000:.3g} ms" if value < 0.9995 else f"{value:.3g} s" if value < 999 else f"{value:,.0f} s"
    )


def line(case: str, measured: str, beside: str = "", target: str = "", met: bool | None = None) -> str:
    return (
        f"| {case} | {measured} | {beside} | {target} | {'' if met is None else 'yes' if met else '**no**'} |"
    )


def within(case: str, took: float, limit: float, beside: str = "") -> str:
    return line(case, seconds(took), beside, seconds(limit), took <= limit)


def memory_line(case: str, limit: int) -> str:
    """Linux only. `getrusage` would count the parent's memory too."""
    megabytes = int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    return line(case, f"{megabytes:.0f} MB", "", f"{limit:,} MB", megabytes < limit)


def alone(case: Callable[[], Iterator[str]]) -> list[str]:
    """Measure in a process of its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_lines, case).result()


def _lines(case: Callable[[], Iterator[str]]) -> list[str]:
    return list(case())
