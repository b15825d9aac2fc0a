import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from tablezoo.engine.compiler.disk_cache import cache_root
from tablezoo.engine.compiler.machine_code import jit_is_off
from tablezoo_training import compiling
from tablezoo_training.cli import main

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.skipif(jit_is_off(), reason="the JIT is off")

USE = """
import lowball, tablezoo
from tablezoo_training import evaluate
for observation in ("flat", "actions", "entities"):
    env = tablezoo.env("lowball", observation=observation, reward="score")
    env.reset(seed=0)
    env.step(env.last()[0]["action_mask"].argmax())
    batch = tablezoo.load("lowball", observation=observation, reward="shaped").batch(4)
    batch.step(batch.actions("search"))
evaluate("lowball", "search", games=4, workers=1)
"""


def test_nothing_is_left_to_compile_afterwards(tmp_path, monkeypatch):
    # The engine's kernels take a minute, so the cache starts with those that the tests have.
    for kernel in cache_root().glob("kernel_*.nbc"):
        (tmp_path / kernel.name).write_bytes(kernel.read_bytes())
    monkeypatch.setenv("TABLEZOO_CACHE", str(tmp_path))
    result = CliRunner().invoke(main, ["compile", "lowball", "--workers", "2"])
    assert result.exit_code == 0, result.output
    assert "lowball: rules" in result.stdout and "training" in result.stdout
    before = set(tmp_path.iterdir())
    use = subprocess.run(
        [sys.executable, "-c", USE], cwd=ROOT / "examples", capture_output=True, text=True
    )
    assert (use.returncode, use.stderr) == (0, "") and set(tmp_path.iterdir()) == before


def test_every_module_with_a_kernel_is_listed():
    found = {
        ".".join(path.relative_to(ROOT / root).with_suffix("").parts)
        for root in ("envs", "training")
        for path in (ROOT / root).rglob("*.py")
        if re.search("^@(brief_)?kernel", path.read_text(encoding="utf-8"), re.MULTILINE)
    }
    left_out = {"tablezoo.testing.soak", "tablezoo_training.bench.speed.loops"}
    assert found - left_out == {*compiling.ENGINE, *compiling.TRAINING, *compiling.OPEN_SPIEL}


def test_a_wrong_name_or_cache_is_refused(tmp_path, monkeypatch):
    assert "Did you mean 'roil'" in CliRunner().invoke(main, ["compile", "roill"]).stderr
    (tmp_path / "file").touch()
    monkeypatch.setenv("TABLEZOO_CACHE", str(tmp_path / "file"))
    result = CliRunner().invoke(main, ["compile", "roil"])
    assert result.exit_code == 1 and "Set TABLEZOO_CACHE to a writable" in result.stderr
