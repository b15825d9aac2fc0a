"""The README and the docs are run, parsed and followed, so that they cannot go stale."""

import re
import shlex
from pathlib import Path

import click
import pytest
from sb3_contrib import MaskablePPO

import tablezoo_training
from tablezoo_training.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), *ROOT.glob("checkpoints/*.md")]


def blocks(page, language):
    text = page.read_text(encoding="utf-8")
    return re.findall(f"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def name_of(page):
    return str(page.relative_to(ROOT))


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=name_of)
def test_the_python_samples_run(page, tmp_path, monkeypatch):
    learn = MaskablePPO.learn
    # One rollout and a few games show that a sample works. The benchmarks show how well.
    monkeypatch.setattr(MaskablePPO, "learn", lambda model, *_, **more: learn(model, 1, **more))
    evaluate = tablezoo_training.evaluate
    monkeypatch.setattr(
        tablezoo_training, "evaluate", lambda *args, **more: evaluate(*args, **more | {"games": 12})
    )
    train = tablezoo_training.train

    def briefly(*args, settings=None, **more):
        short = {"steps": 1, "settings": (settings or {}) | {"selection_games": 12}}
        return train(*args, **more | short)

    monkeypatch.setattr(tablezoo_training, "train", briefly)
    monkeypatch.chdir(tmp_path)
    names = {}
    for sample in blocks(page, "python"):
        exec(compile(sample, str(page), "exec"), names)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh")], ids=name_of)
def test_the_commands_have_real_flags(page):
    for line in "".join(blocks(page, "sh")).replace("\\\n", "").splitlines():
        words = shlex.split(line, comments=True)
        if words and Path(words[0]).name == "tablezoo":
            name, *arguments = words[3:] if words[1] == "--import" else words[1:]
            command = main.get_command(click.Context(main), name)
            if isinstance(command, click.Group):
                command = command.commands[arguments.pop(0)]
            flags = {flag for parameter in command.params for flag in parameter.opts}
            flags |= {flag for parameter in command.params for flag in parameter.secondary_opts}
            assert {word for word in arguments if word.startswith("-")} <= flags, line


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
            assert anchor in slugs, link
