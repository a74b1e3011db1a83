"""Refusing files that are past the limits, and closing during a search."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.measuring import line, seconds, within
from tests.files.test_foreign import REFUSED

_REFUSING = """
import atexit, sys
from tilewright.cli import main
atexit.register(lambda: print(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0]))
main(sys.argv[1:])
"""


def _command(*words: str) -> tuple[float, float]:
    """The seconds and megabytes of a whole process."""
    start = perf_counter()
    done = subprocess.run([sys.executable, "-c", _REFUSING, *words], capture_output=True, text=True)
    assert done.returncode == 2
    return perf_counter() - start, int(done.stdout) * 1024 / 1e6


def measure() -> Iterator[str]:
    costs = {}
    with TemporaryDirectory() as folder:
        for name, (make, _) in REFUSED.items():
            (path := Path(folder, name)).write_bytes(
                content if isinstance(content := make(), bytes) else content.encode()
            )
            costs[name] = _command("count", str(path))
        idle = _command("count", str(Path(folder, "missing.tile")))
        print(costs)
    times, sizes = zip(*costs.values(), strict=True)
    yield within(
        f"the slowest of {len(costs)} refusals, with start-up",
        max(times),
        1,
        f"a missing file {seconds(idle[0])}",
    )
    yield line(
        "their most memory",
        f"{max(sizes):.0f} MB",
        f"a missing file {idle[1]:.0f} MB",
        "200 MB",
        max(sizes) < 200,
    )
