"""What the process must provide before a user's policy is loaded or asked."""

import multiprocessing
import sys
from pathlib import Path


def import_from_working_folder() -> None:
    """A console script does not look there, and that is where users keep their policies."""
    if (folder := str(Path.cwd())) not in sys.path:
        sys.path.append(folder)


def one_torch_thread_if_forked() -> None:
    """A fork inherits torch's pool of threads without the threads, and would wait for them."""
    if multiprocessing.parent_process() is None or "torch" not in sys.modules:
        return
    torch = sys.modules["torch"]
    if multiprocessing.get_start_method(allow_none=True) == "fork" and torch.get_num_threads() > 1:
        torch.set_num_threads(1)
