"""Connecting to a Dask cluster."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from cachetools.func import ttl_cache

from polyforms import PuzzleError

_PATIENCE = 10  # seconds


@contextmanager
def connected(address: str) -> Iterator[tuple[Executor, Callable[[], int]]]:
    """Gives an executor, and how many tasks to keep it busy with."""
    try:
        from distributed import Client
    except ImportError:
        raise PuzzleError(
            "--cluster needs Dask; install Tilewright with its extra, as tilewright[cluster]"
        ) from None
    try:
        client = Client(address, timeout=_PATIENCE)
    except (OSError, ValueError) as error:
        raise PuzzleError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        try:
            yield (
                client.get_executor(pure=False),
                ttl_cache(ttl=2)(lambda: 3 * sum(client.nthreads().values()) + 1),
            )
        except PuzzleError:
            raise
        except Exception as error:  # whatever a worker or the network raised
            raise PuzzleError(
                f"the cluster failed ({error!r}); each worker needs this version of Tilewright"
            ) from None
