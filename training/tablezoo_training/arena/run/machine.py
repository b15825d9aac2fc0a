"""The hardware and the versions behind a measurement."""

import os
import platform
import re
from importlib.metadata import version
from pathlib import Path


def core_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def processor() -> str:
    details = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", details.read_text()) if details.exists() else None
    return named[1] if named else platform.processor() or platform.machine()


def describe_machine() -> str:
    packages = ", ".join(f"{name} {version(name)}" for name in ("tablezoo", "numba", "numpy"))
    return f"{processor()}, {core_count()} cores; Python {platform.python_version()}, {packages}"
