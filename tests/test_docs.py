"""The README and the docs are run, parsed and followed, so that they cannot go stale."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest
from sb3_contrib import MaskablePPO, RecurrentPPO

import mappo
import tablezoo
import tablezoo_training
from tablezoo.engine import kit
from tablezoo.engine.drawing.markup import to_svg
from tablezoo.engine.drawing.parts import Picture
from tablezoo.engine.runtime.internals import internals
from tablezoo_training.cli import main
from tests.pages import PAGES, ROOT, blocks, run_samples

FIRST_GAME = ROOT / "docs" / "first-game.md"
WITH_SAMPLES = [page for page in PAGES if blocks(page, "python") and page != FIRST_GAME]


def name_of(page):
    return str(page.relative_to(ROOT))


@pytest.fixture
def briefly(tmp_path, monkeypatch):
    """One rollout and a few games show that a sample works. The benchmarks show how well."""

    def shorten(owner, name, call):
        original = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args, **more: call(original, *args, **more))

    def train(original, *args, settings=None, **more):
        short = {"steps": 1, "settings": (settings or {}) | {"selection_games": 12}}
        return original(*args, **more | short)

    for algorithm in (MaskablePPO, RecurrentPPO):
        shorten(algorithm, "learn", lambda learn, model, *_, **more: learn(model, 1, **more))
    shorten(mappo, "train", lambda train, game, _, **options: train(game, 1, **options))
    shorten(
        tablezoo_training, "evaluate", lambda f, *args, **more: f(*args, **more | {"games": 12})
    )
    shorten(tablezoo_training, "train", train)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", WITH_SAMPLES, ids=name_of)
def test_the_python_samples_run(page, briefly):
    run_samples(page)


def test_the_samples_of_a_drawing_and_of_an_explanation_work():
    draw = run_samples(ROOT / "docs" / "drawing.md")["draw"]
    explain = run_samples(ROOT / "docs" / "guides.md")["explain"]
    state, told = tablezoo.load("lowball").new(seed=1), []
    scene = internals(state).scene
    own, rivals = (to_svg(Picture(640, 200, draw(scene, seat)._finished())) for seat in (0, 1))
    assert scene.card_set.bids[scene.state.hands[0].slots[0].card].name in own and own != rivals
    while not state.done:
        before, seat, action = state.clone(), state.player, state.legal_actions()[-1]
        state.apply(action)
        scenes = {"before": internals(before).scene, "after": internals(state).scene}
        told.append(explain(kit.Trial(seat=seat, action=action, **scenes)))
    assert None in told and any(meaning and "You take" in meaning.effect for meaning in told)


def test_no_sample_escapes_by_another_fence():
    assert [name_of(page) for page in PAGES if blocks(page, "py")] == []


def test_the_first_game_works_as_its_page_says(tmp_path):
    (tmp_path / "pig.py").write_text("\n\n".join(blocks(FIRST_GAME, "python")))
    (tmp_path / "pig.toml").write_text(blocks(FIRST_GAME, "toml")[0])
    outputs = []
    for line in blocks(FIRST_GAME, "sh")[0].replace("1000000", "50000").splitlines():
        program, *arguments = shlex.split(line)
        start = [sys.executable, *["-m", "tablezoo_training.cli"] * (program == "tablezoo")]
        how = {"cwd": tmp_path, "input": "hold\nquit\n", "capture_output": True, "text": True}
        done = subprocess.run([*start, *arguments], **how)
        assert done.returncode == 0, done.stderr
        outputs.append(done.stdout)
    assert "trained" in outputs[2] and "player_0 banks" in outputs[3]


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
