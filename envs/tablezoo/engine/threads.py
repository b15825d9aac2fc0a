"""Share the rows of a batch between threads. Kernels release the interpreter lock."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from typing import Any

_MAX_THREADS = 256


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One per process, because threads do not survive a fork."""
    return ThreadPoolExecutor(_MAX_THREADS, thread_name_prefix="tablezoo")


def over_rows(kernel: Callable[..., Any], rows: int, threads: int, *args: Any) -> None:
    """Call `kernel(*args, first, stop)` so that every row is covered once."""
    threads = min(threads, rows)
    if threads <= 1:
        kernel(*args, 0, rows)
        return
    edges = [rows * part // threads for part in range(threads + 1)]
    pool = _pool(os.getpid())
    others = [pool.submit(kernel, *args, *edges[part : part + 2]) for part in range(1, threads)]
    try:
        kernel(*args, 0, edges[1])
    finally:
        wait(others)
    for other in others:
        other.result()
