"""The drawing API, and the checks that are run on drawings."""

from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest

import lowball
from tablezoo.engine.drawing import ICONS, Box, Canvas, palette, text_width
from tablezoo.engine.drawing.lettering import fit
from tablezoo.viewer import render
from tablezoo.viewer.proofs import faults, proof
from tests.viewer.tables import MARKUP

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def sketch(redrawn):
    """A position whose drawing is whatever `paint` puts on a small canvas."""

    def position(paint):
        def draw(scene, seat):
            canvas = Canvas(301, 120, palette.BLACK)
            paint(canvas)
            return canvas

        return redrawn(draw).new(0)

    return position


def test_text_wraps_then_shrinks_then_is_cut():
    words = "Remove every enemy piece"
    assert fit(words, 300, 20, 14, 8, "regular") == (14, (words,), False)
    assert fit(words, 100, 40, 14, 8, "regular") == (14, ("Remove every", "enemy piece"), False)
    size, lines, cut = fit(words, 120, 14, 14, 8, "regular")
    assert 8 < size < 14 and lines == (words,) and not cut
    size, (line,), cut = fit(words, 50, 10, 14, 8, "regular")
    assert cut and line.endswith("\u2026") and text_width(line, size) <= 50


def test_measured_text_is_as_wide_as_its_pixels(sketch):
    state = sketch(lambda canvas: canvas.label("Holy Roller 123", 20, 60, 30, align="left"))
    rows, columns = np.nonzero(render.frame(state)[:120].min(axis=2) > 128)
    assert columns.min() == pytest.approx(20, abs=4)
    assert columns.max() == pytest.approx(20 + text_width("Holy Roller 123", 30), abs=4)
    assert rows.min() > 45 and rows.max() < 80


@pytest.mark.parametrize("count", [1, 4, 5, 37])
def test_packed_places_stay_inside_and_apart(count):
    room = Box(10, 20, 430, 150)
    places = room.pack(count, 100, 140, centred=True)
    assert len(places) == count and (places[0].width == 100) == (count <= 4)
    for place in places:
        assert place.width / place.height == pytest.approx(100 / 140)
        assert place.x >= 9.99 and place.y >= 19.99
        assert place.right <= room.right + 0.01 and place.bottom <= room.bottom + 0.01
    for one, other in combinations(places, 2):
        assert one.right < other.x or one.bottom < other.y


def test_names_stay_text(sketch):
    state = sketch(lambda canvas: canvas.label(f"{MARKUP}\x00", 150, 60, tip=f'"{MARKUP}'))
    root = ElementTree.fromstring(render.svg(state))
    assert root.find(f".//{SVG}text").text == MARKUP
    assert root.find(f".//{SVG}title").text == f'"{MARKUP}'


def test_anything_can_carry_actions(sketch):
    def paint(canvas):
        canvas.circle(20, 20, 9, palette.RED, actions=0)
        canvas.die(3, 60, 20, actions=(action for action in (5, 2, 5)))
        canvas.card((100, 10, 60, 80), "Card", actions=np.int64(7))
        canvas.badge("none", 200, 20, actions=[])

    groups = ElementTree.fromstring(render.svg(sketch(paint))).findall(".//*[@data-actions]")
    assert [group.get("data-actions") for group in groups] == ["0", "2 5", "7"]


def test_every_icon_and_pattern_looks_different(sketch):
    patterns = ["", "stripes", "bars", "columns", "dots", "grid", "checks", "waves"]

    def paint(canvas):
        for n, name in enumerate(ICONS):
            canvas.icon(name, 24 * (n % 12) + 12, 24 * (n // 12) + 12, 20)
        for n, pattern in enumerate(patterns):
            canvas.rect((24 * n, 96, 24, 24), palette.RED, pattern=pattern)

    pixels = render.frame(sketch(paint))
    cells = {
        pixels[y : y + 24, x : x + 24].tobytes()
        for x in range(0, 288, 24)
        for y in range(0, 120, 24)
    }
    assert len(cells) == len(ICONS) + len(patterns) + 1


@pytest.mark.parametrize(
    ("paint", "fault"),
    [
        (
            lambda c: (c.label("one", 50, 50), c.group(20, 20, scale=2).label("two", 18, 15)),
            "overlaps",
        ),
        (lambda c: c.group(290, 50).label("far away", 0, 0), "leaves the canvas"),
        (lambda c: c.group(50, 10, rotate=90).label("turned over", 0, 0), "leaves the canvas"),
        (lambda c: c.text("far too many words", (0, 0, 30, 10)), "is cut off"),
        (lambda c: c.fit((0, 0, 30, 30), 300, 300).label("tiny", 150, 150), "smaller than"),
        (lambda c: c.label("\u2605", 50, 50), "the font lacks"),
        (lambda c: c.rect(c.box, "red"), "#rrggbb"),
    ],
)
def test_a_planted_fault_is_found(sketch, paint, fault):
    (found,) = faults(sketch(paint), None)
    assert fault in found


def test_a_planted_leak_is_found(redrawn):
    state = redrawn(lambda scene, seat: lowball.draw_table(scene, None)).new(0)
    assert faults(state, 0) == ["the drawing depends on something that seat 0 does not know"]


def test_a_canvas_that_grows_is_found(redrawn):
    state = redrawn(lambda scene, seat: Canvas(100 + 10 * scene.state.core.steps, 100)).new(0)
    state.apply(state.legal_actions()[0])
    assert faults(state, None) == ["the canvas changes size"]


def test_a_game_without_a_drawing_shows_its_text(redrawn):
    state = redrawn(None).new(0)
    shown = [text.text for text in ElementTree.fromstring(render.svg(state, 0)).iter(f"{SVG}text")]
    assert shown == state.text(0).splitlines()
    assert faults(state, 0) == []


def test_a_proof_has_pictures_and_a_verdict(redrawn, tmp_path, capsys):
    proof(redrawn(lambda scene, seat: Canvas(100, 100)), tmp_path, checks=2)
    assert len(list(tmp_path.glob("lowball-*.png"))) == 4
    assert "0 faults. Actions left to buttons: bid {card}" in capsys.readouterr().out
