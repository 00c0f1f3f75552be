"""Work that goes on beside the caller's, wherever there are threads."""

import sys
from collections.abc import Callable
from functools import cache
from typing import TypeVar

Result = TypeVar("Result")


def start(work: Callable[[], Result]) -> Callable[[], Result]:
    """Begin `work` on a thread, and return the function that waits for its result.

    Python in a browser has no threads. There the work is done when its result is first asked for.
    """
    if sys.platform == "emscripten":
        return cache(work)
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(1)
    future = pool.submit(work)
    pool.shutdown(wait=False)
    return future.result
