"""No misuse of the public API crashes the interpreter. It runs apart, in case one does."""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_wrong_types_shapes_orders_and_threads_do_no_harm():
    paths = [str(ROOT / "examples"), *filter(None, [os.environ.get("PYTHONPATH")])]
    # glibc then spoils freed memory, so that a stale pointer shows.
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(paths), "MALLOC_PERTURB_": "165"}
    command = [sys.executable, "-X", "faulthandler", "-m", "tests.misuse", *"01234"]
    child = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert child.returncode == 0, child.stderr
    done, refused = map(int, re.findall(r"\d+", child.stdout))
    assert done > 3000 and refused > 1000
