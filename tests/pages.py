"""The manual's pages, and the samples on them."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    *sorted(ROOT.glob("docs/**/*.md")),
    *ROOT.glob("checkpoints/*.md"),
    *ROOT.glob("tools/*.md"),
]
# The integration tests run the samples of these, each in the environment that has it.
OTHER_LIBRARIES = ("rllib", "torchrl", "tianshou")


def blocks(page, language):
    text = page.read_text(encoding="utf-8")
    return re.findall(f"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def library_of(sample):
    return next((name for name in OTHER_LIBRARIES if f"learn.{name} import" in sample), None)


def run_samples(page, library=None):
    """Later samples see the names of earlier ones. Returns those names."""
    samples, names = [each for each in blocks(page, "python") if library_of(each) == library], {}
    assert samples or library is None
    for sample in samples:
        exec(compile(sample, str(page), "exec"), names)
    return names
