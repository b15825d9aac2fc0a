"""An object that lives in a process of its own, which can be killed.

multiprocessing would do, but it runs the user's script again in each process, and cannot send a
class that was defined in a notebook.
"""

from __future__ import annotations

import contextlib
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from typing import IO, Any

import cloudpickle

_BOOT = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
# There is a process per core already.
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")


class ChildDiedError(Exception):
    pass


def _send(stream: IO[bytes], message: Any) -> None:
    content = cloudpickle.dumps(message)
    stream.write(len(content).to_bytes(8) + content)
    stream.flush()


def _collect(stream: IO[bytes], inbox: queue.SimpleQueue[bytes], at_end: Callable[[], Any]) -> None:
    with stream:
        while len(size := stream.read(8)) == 8:
            content = stream.read(int.from_bytes(size))
            if len(content) == int.from_bytes(size):
                inbox.put(content)
    at_end()


class Child:
    """`start` makes the object in the new process, and `call` runs its methods there."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-c", _BOOT, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**_ONE_THREAD, **os.environ},
        )
        self._inbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        reading = (self._process.stdout, self._inbox, lambda: self._inbox.put(b""))
        threading.Thread(target=_collect, args=reading, daemon=True).start()

    def start(self, make: Callable[[], Any], seconds: float | None = None) -> None:
        self.call("", make, seconds=seconds)

    def call(self, method: str, *arguments: Any, seconds: float | None = None) -> Any:
        """Raises what the method raises. After `TimeoutError` or `ChildDiedError` it is closed."""
        assert self._process.stdin
        with contextlib.suppress(OSError):
            _send(self._process.stdin, (method, arguments))
        try:
            reply = self._inbox.get(timeout=seconds)
        except queue.Empty:
            self.close()
            raise TimeoutError from None
        if not reply:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(1)
            self.close()
            raise ChildDiedError(f"its process ended with status {self._process.returncode}")
        result, error = pickle.loads(reply)
        if error:
            raise error
        return result

    def close(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        with contextlib.suppress(OSError):
            self._process.stdin.close()


def serve() -> None:
    """The child's side."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # A policy that prints or reads must not disturb the pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    # The parent handles Ctrl-C, and this process ends with it even in the middle of a hang.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    inbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    reading = (requests, inbox, lambda: os._exit(0))
    threading.Thread(target=_collect, args=reading, daemon=True).start()
    served = None
    while True:
        result = None
        problem: Exception | None = None
        try:
            method, arguments = pickle.loads(inbox.get())
            if method:
                result = getattr(served, method)(*arguments)
            else:
                served = arguments[0]()
        except ValueError as error:
            problem = ValueError(str(error))
        except Exception:
            problem = RuntimeError(f"in a worker process:\n{traceback.format_exc()}")
        _send(replies, (result, problem))
