import gc
import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import llvmlite
import numba
import pytest

from tablezoo.engine.compiler import disk_cache, dispatchers
from tablezoo.engine.compiler.machine_code import announce, entry_address, jit_is_off, kernel
from tablezoo.engine.kit import Int8, Record, rule

compiled_only = pytest.mark.skipif(jit_is_off(), reason="the JIT is off")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLEZOO_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def restart(monkeypatch):
    """Forget what is loaded, as a new process would."""
    return lambda: monkeypatch.setattr(dispatchers, "_loaded", {})


def adding(amount):
    @kernel
    def add(number: int) -> int:
        return number + amount

    return add


def was_loaded(add):
    return bool(add.compiled.stats.cache_hits)


def flip(content, index):
    return content[:index] + bytes([content[index] ^ 1]) + content[index + 1 :]


def test_no_damaged_file_is_ever_handed_on():
    path, other = (disk_cache.path_of(name, "tools") for name in ("kernel_a", "kernel_b"))
    disk_cache.write(path, b"machine code")
    sound = path.read_bytes()
    assert disk_cache.read(path) == b"machine code"
    for index in range(len(sound)):
        for damaged in (sound[:index], flip(sound, index)):
            path.write_bytes(damaged)
            assert disk_cache.read(path) is None
    other.write_bytes(sound)
    assert disk_cache.read(other) is None


@compiled_only
@pytest.mark.parametrize("damage", [lambda sound: b"", lambda sound: flip(sound, 500)])
def test_a_damaged_file_is_compiled_again_and_replaced(folder, restart, damage):
    restart()
    adding(1)(1)
    (path,) = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    for loaded in (False, True):
        restart()
        add = adding(1)
        assert add(1) == 2 and was_loaded(add) == loaded


@compiled_only
def test_a_read_only_cache_is_used_and_reported_only_when_it_lacks_code(
    restart, monkeypatch, capsys
):
    def refuse(*args, **keywords):
        raise PermissionError

    adding(2)(1)
    restart()
    # File modes would not stop root.
    monkeypatch.setattr(os, "utime", refuse)
    monkeypatch.setattr(Path, "mkdir", refuse)
    monkeypatch.setattr(Path, "write_bytes", refuse)
    assert was_loaded(adding(2)) and not capsys.readouterr().err
    assert adding(3)(1) == 4 and adding(4)(1) == 5
    assert capsys.readouterr().err.count("cannot write to") == 1


class Cell(Record):
    number: Int8


@compiled_only
def test_a_game_says_so_once_whenever_it_compiles(folder, restart, capsys):
    @rule
    def first(state: Cell, cards: Cell, out: Cell, number: int) -> int:
        return 1

    @rule
    def second(state: Cell, cards: Cell, out: Cell, number: int) -> int:
        return 2

    def announcements():
        restart()
        announce.cache_clear()
        entry_address(first, "cells")
        entry_address(second, "cells")
        return capsys.readouterr().err.count("compiling cells")

    assert [announcements(), announcements()] == [1, 0]
    next(folder.iterdir()).write_bytes(b"")
    assert [announcements(), announcements()] == [1, 0]


def test_another_llvmlite_is_another_toolchain(monkeypatch):
    before = dispatchers._toolchain()
    assert dispatchers._toolchain.__wrapped__() == before
    monkeypatch.setattr(llvmlite, "__version__", "0.0")
    assert dispatchers._toolchain.__wrapped__() != before


def test_the_source_digest_sees_code_in_subfolders_but_no_comments(tmp_path):
    def digest(source):
        (tmp_path / "inner").mkdir(exist_ok=True)
        (tmp_path / "inner" / "module.py").write_text(source)
        return disk_cache.source_digest(tmp_path)

    plain = "class A:\n    def f(self):\n        return 1\n"
    explained = '"Top."\n\nclass A:\n  "A."\n  def f(self):\n    "F."\n    return 1  # one\n'
    assert digest(plain) == digest(explained) != digest(plain.replace("1", "2"))


@compiled_only
def test_threads_that_load_at_once_share_one_dispatcher_and_change_no_setting(folder):
    from tablezoo.engine.compiler.pipeline import for_numba

    settings = numba.config.CACHE_DIR, gc.isenabled()
    together = Barrier(4)

    def load(amount):
        function = for_numba(lambda number: number + amount, f"kernel_threaded_{amount}")
        together.wait()
        return dispatchers.dispatcher_of(function, numba.int64(numba.int64), lambda: None, False)

    with ThreadPoolExecutor(4) as pool:
        five, six, five_again, six_again = pool.map(load, (5, 6, 5, 6))
    assert five is five_again and six is six_again and (five(1), six(1)) == (6, 7)
    assert len(list(folder.iterdir())) == 2
    assert (numba.config.CACHE_DIR, gc.isenabled()) == settings


def test_pruning_goes_by_last_use_and_spares_other_files(folder):
    def age(path, days):
        os.utime(path, (time.time() - days * 24 * 60 * 60,) * 2)

    unused, in_use, recent, new = (disk_cache.path_of("entry_play", tools) for tools in "abcd")
    draft, foreign = unused.with_suffix(".0123abcd.tmp"), folder / "notes.nbc"
    for path in (unused, in_use, recent, draft, foreign):
        disk_cache.write(path, b"code")
        age(path, disk_cache.KEPT_DAYS + 1)
    age(recent, disk_cache.KEPT_DAYS - 1)
    disk_cache.read(in_use)
    disk_cache._prune.cache_clear()
    disk_cache.write(new, b"code")
    assert set(folder.iterdir()) == {in_use, recent, new, foreign}


def test_paths_stay_short_and_distinct(folder):
    first, second = (disk_cache.path_of("kernel_" + "long" * 99 + end, "tools") for end in "ab")
    assert first != second and len(str(first.relative_to(folder))) <= 53
