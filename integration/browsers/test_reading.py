"""All that a decision needs can be read, and nothing covers it."""

from pathlib import Path

import numpy as np
import pytest

import tablezoo
from tablezoo.engine import registry
from tablezoo.engine.drawing import Canvas
from tablezoo.testing.positions import sample_positions
from tablezoo.viewer.proofs import covered_words
from tests.variants import BUNDLED, GAMES, VARIANTS
from tests.viewer.tables import play_until, redrawn_lowball

READING = Path(__file__).with_name("reading.js").read_text(encoding="utf-8")
SCREENS = [(1280, 720), (1024, 768)]
SMALLEST = 12
# From the top of a capital to the baseline. Firefox pads a text's own box, so that is of no use.
LETTERS = """return [...document.querySelectorAll("#table text")].map((text) => {
  const start = text.getStartPositionOfChar(0);
  const end = text.getEndPositionOfChar(text.getNumberOfChars() - 1);
  end.y -= 0.72 * text.getAttribute("font-size");
  const corners = [start, end].map((point) => point.matrixTransform(text.getScreenCTM()));
  const [xs, ys] = ["x", "y"].map((axis) => corners.map((corner) => corner[axis]));
  return [text.textContent, Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
})"""


def crossed_words(page):
    """The texts whose letters change on screen when the outlines are taken away."""
    outlined = np.asarray(page.image(), int)
    page.run("document.getElementById('rings')?.setAttribute('opacity', 0)")
    changed = np.abs(np.asarray(page.image(), int) - outlined).max(axis=2) > 40
    page.run("document.getElementById('rings')?.removeAttribute('opacity')")
    assert changed.any() == bool(page.words("#table .live")), "the outlines are not painted"
    return [
        words
        for words, left, top, right, bottom in page.run(LETTERS)
        if changed[int(top) + 1 : int(bottom), int(left) + 1 : int(right)].any()
    ]


def unreadable(page, human):
    moves = [{"action": m.action, "words": f"{m.name} {m.explanation}"} for m in human.moves()]
    return page.run(READING, SMALLEST, moves)


@pytest.mark.parametrize("name", [name for name in GAMES if name.partition("-")[0] in BUNDLED])
def test_every_word_can_be_read_and_no_outline_covers_one(page, serve, name):
    variants = registry.find(name).spec().variants
    crowded = max((tablezoo.load(name, **options) for options in variants), key=lambda g: g.players)
    # A later version shares its drawing with the first, so one table of it is enough.
    for game, steps in [(tablezoo.load(name), 12)] * (name in BUNDLED) + [(crowded, 40)]:
        human, server = serve(game)
        play_until(human, lambda h=human, n=steps: len(h.actions) >= n and len(h.moves()) > 2)
        page.sit(server)
        for screen in SCREENS:
            page.resize(*screen)
            assert crossed_words(page) == []
            found = unreadable(page, human)
            page.screenshot(f"{name}-{game.players}-{screen[0]}")
            assert found["faults"] == [] and found["inPanel"] > 0


def test_these_checks_see_a_crossed_word_and_a_hidden_one(page, serve):
    def draw(scene, seat):
        canvas = Canvas(1200, 780)
        canvas.slot((100, 100, 100, 100), actions=range(8))
        canvas.label("on the edge", 200, 150, 20)
        canvas.label("under a lid", 600, 150, 8)
        canvas.rect((500, 100, 200, 100), "#808080", tip="Lid")
        return canvas

    human, server = serve(redrawn_lowball(draw))
    page.sit(server)
    assert crossed_words(page) == []
    page.run("document.getElementById('rings').removeAttribute('mask')")
    assert crossed_words(page) == ["on the edge"]
    (fault,) = unreadable(page, human)["faults"]
    assert "under a lid" in fault


@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_no_shape_of_a_drawing_covers_a_word(name, options):
    for state in sample_positions(tablezoo.load(name, **options), seed=7, games=1, per_game=2):
        assert covered_words(state, max(state.player, 0)) == [], f"step {state.steps}"
