"""Compiles the solver in another process: the compiler holds the GIL and cannot be cancelled."""

import gc
import subprocess
import sys
from threading import Lock
from time import sleep

from polyforms import Watch
from polyforms.tiling.warming import warm_up


class Kernels:
    def __init__(self) -> None:
        self._compiler: subprocess.Popen[bytes] | None = None
        self._loading = Lock()
        self.are_ready = False

    def compile_in_background(self) -> None:
        command = [sys.executable, "-m", "tilewright", "prepare"]
        self._compiler = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def wait(self, watch: Watch) -> None:
        """Call this on a worker before it searches."""
        while self._compiler and self._compiler.poll() is None:
            watch.check()
            sleep(0.02)
        with self._loading:
            watch.check()
            warm_up()
            if not self.are_ready:
                gc.freeze()  # or each full collection would stall the window on numba's objects
            self.are_ready = True

    def abandon(self) -> None:
        if self._compiler:
            self._compiler.kill()
            self._compiler.wait()


KERNELS = Kernels()
