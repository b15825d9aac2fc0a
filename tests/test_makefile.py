"""`make` never builds on an environment of the wrong Python. Stand-ins play the interpreters."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("make") or os.name != "posix", reason="needs make")

PYTHON = """#!/bin/sh
case $1 in
-V) echo Python 3.{minor};;
-c) exec {real} -S -c "import sys; sys.version_info = 3, {minor}; $2";;
-m) [ $3 = --clear ] && rm -rf .venv; mkdir -p .venv/bin; cp $0 .venv/bin/python
    echo 'echo 3.{minor} >> installs' > .venv/bin/pip; chmod +x .venv/bin/pip;;
esac
"""


@pytest.fixture
def make(tmp_path):
    for name in ("Makefile", "constraints.txt", "pyproject.toml"):
        shutil.copy(Path(__file__).parents[1] / name, tmp_path)
    for name, minor in {"python3": 10, "python3.12": 12, "python3.13": 13}.items():
        (tmp_path / name).write_text(PYTHON.format(minor=minor, real=sys.executable))
        (tmp_path / name).chmod(0o755)

    def run(*arguments):
        """The error, and which Python's pip installed something."""
        (tmp_path / "installs").write_text("")
        env = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
        command = ["make", ".venv/dev", *arguments]
        result = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        return result.stderr, set((tmp_path / "installs").read_text().split())

    return run


def test_an_environment_is_kept_only_while_its_python_fits(make, tmp_path):
    subprocess.run([tmp_path / "python3", "-m", "venv", ".venv"], cwd=tmp_path, check=True)
    error, installs = make()
    assert "make PYTHON=python3.12" in error and not installs
    assert make("PYTHON=python3.12") == ("", {"3.12"})
    assert make() == make("PYTHON=python3.12") == ("", set())
    assert make("PYTHON=python3.13") == ("", {"3.13"})
