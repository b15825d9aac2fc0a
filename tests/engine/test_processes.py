"""What only separate processes can show: the cache, the plain-Python mode and bounds checks."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from tablezoo.engine.compiler.machine_code import jit_is_off, kernel

EXAMPLES = Path(__file__).parents[2] / "examples"
compiled_only = pytest.mark.skipif(jit_is_off(), reason="the JIT is off")

PLAY = """
import hashlib, lowball, tablezoo
batch = tablezoo.load("lowball", players=3).batch(2, seed=9)
for step in range(30):
    batch.step(batch.actions(("random", "scripted", "search:4")[step % 3]))
digest = hashlib.sha256(batch.state(1).to_bytes() + batch.observations.tobytes()).hexdigest()
"""

CALLER = """
from tablezoo.engine.compiler.machine_code import kernel
from tablezoo.engine.kit import rule
from {callee} import bonus

@kernel
def total(number: int) -> int:
    return number + bonus()
"""
CALLEE = "from tablezoo.engine.kit import rule\n@rule\ndef bonus() -> int:\n    return {}\n"


def python(code, folder=EXAMPLES, **environment):
    finished = subprocess.run(
        [sys.executable, "-B", "-c", code],
        cwd=folder,
        env={**os.environ, **environment},
        capture_output=True,
        text=True,
    )
    return finished.stdout.strip(), finished.stderr


def test_importing_tablezoo_loads_neither_torch_nor_a_game():
    code = "import sys, tablezoo; print(*sys.modules)"
    loaded = python(code)[0].split()
    assert "tablezoo" in loaded and "torch" not in loaded and "numba" not in loaded
    assert not [name for name in loaded if name.startswith("tablezoo.games.")]


def test_another_process_with_the_jit_off_plays_the_same_game():
    here = {}
    exec(PLAY, here)
    assert python(PLAY + "print(digest)", NUMBA_DISABLE_JIT="1")[0] == here["digest"]


@compiled_only
def test_the_cache_sees_edited_callees_and_keeps_namesakes_apart(tmp_path):
    cache = {"TABLEZOO_CACHE": str(tmp_path / "cache")}
    for name, value in (("one", 1), ("two", 2)):
        (tmp_path / f"{name}.py").write_text(CALLER.format(callee=f"{name}_bonus"))
        (tmp_path / f"{name}_bonus.py").write_text(CALLEE.format(value))
        assert (
            python(f"import {name}; print({name}.total(10))", tmp_path, **cache)[0] == f"1{value}"
        )
    both = """
import one, two
for module in (one, two):
    print(module.total(10), len(module.total.compiled.stats.cache_hits))
"""
    assert python(both, tmp_path, **cache)[0].split() == ["11", "1", "12", "1"]
    (tmp_path / "one_bonus.py").write_text(CALLEE.format(5))
    assert python(both, tmp_path, **cache)[0].split() == ["15", "0", "12", "1"]


@compiled_only
def test_an_unwritable_cache_is_reported_and_the_code_still_runs(tmp_path):
    (tmp_path / "one.py").write_text(CALLER.format(callee="one_bonus"))
    (tmp_path / "one_bonus.py").write_text(CALLEE.format(1))
    blocked = str(tmp_path / "one.py" / "cache")
    output, errors = python("import one; print(one.total(1))", tmp_path, TABLEZOO_CACHE=blocked)
    assert output == "2" and "Set TABLEZOO_CACHE to a writable folder" in errors


@compiled_only
def test_bounds_checks_fire_when_they_are_on(tmp_path):
    (tmp_path / "wild.py").write_text("""
from tablezoo.engine.compiler.machine_code import kernel
from tablezoo.engine.kit import scratch_ints

@kernel
def store(index: int, value: int) -> None:
    scratch_ints(4)[index] = value

for index, value in ((3, 1), (4, 1), (-1, 1), (0, 40000)):
    try:
        print(store(index, value))
    except Exception as error:
        print(type(error).__name__)
""")
    output, _ = python("import wild", tmp_path, NUMBA_BOUNDSCHECK="1", TABLEZOO_CACHE=str(tmp_path))
    assert output.split() == ["None", "IndexError", "IndexError", "OverflowError"]


@compiled_only
def test_compiled_code_cannot_allocate():
    @kernel
    def allocate(size: int) -> int:
        return len(np.zeros(size))

    with pytest.raises(Exception, match=r"No implementation of function.*zeros"):
        allocate(3)
