"""What only separate processes can show: the cache, the plain-Python mode and bounds checks."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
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


ENTRY = """
from tablezoo.engine.compiler.machine_code import entry_address
from tablezoo.engine.kit import Int8, Record, rule

class Cell(Record):
    number: Int8

@rule
def play(state: Cell, cards: Cell, out: Cell, number: int) -> int:
    return number

entry_address(play, "cells")
print("ready")
"""


@compiled_only
def test_another_kind_of_cpu_compiles_its_own_code_and_says_so(tmp_path):
    def compiles(**cpu):
        output, errors = python(ENTRY, TABLEZOO_CACHE=str(tmp_path), **cpu)
        assert output == "ready"
        return "compiling cells" in errors

    assert compiles() and compiles(NUMBA_CPU_NAME="generic") and not compiles()


COMPILING = "tablezoo: compiling the engine; later starts load it from disk.\n"
HELPED = """
from typing import NamedTuple
import numba
from tablezoo.engine.compiler.machine_code import Ints, kernel

class Sum(NamedTuple):
    terms: Ints
    start: int

@numba.njit
def bonus():
    return {}

@kernel
def total(given: Sum) -> int:
    return given.start + given.terms[0] + bonus()
"""


@compiled_only
def test_processes_fill_one_cache_at_once_and_an_edited_njit_helper_is_seen(tmp_path):
    code = """
import numpy, helped
print(helped.total(helped.Sum(numpy.array([10]), 100)), len(helped.total.compiled.stats.cache_hits))
"""

    def run(_=None):
        return python(code, tmp_path, TABLEZOO_CACHE=str(tmp_path / "cache"))

    (tmp_path / "helped.py").write_text(HELPED.format(1))
    with ThreadPoolExecutor(2) as pool:
        for output, errors in pool.map(run, range(2)):
            assert output.startswith("111") and errors in ("", COMPILING)
    assert len(list((tmp_path / "cache").iterdir())) == 1 and run()[0] == "111 1"
    (tmp_path / "helped.py").write_text(HELPED.format(2))
    assert run()[0] == "112 0"


@compiled_only
def test_stored_code_loads_after_its_rules_move_to_other_modules(tmp_path):
    for name, hits in (("old", 0), ("new", 1)):
        home = tmp_path / name
        home.mkdir()
        (home / f"{name}.py").write_text(CALLER.format(callee=f"{name}_bonus"))
        (home / f"{name}_bonus.py").write_text(CALLEE.format(1))
        code = f"from {name} import total; print(total(1), len(total.compiled.stats.cache_hits))"
        assert python(code, home, TABLEZOO_CACHE=str(tmp_path / "cache"))[0] == f"2 {hits}"
