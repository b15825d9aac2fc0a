"""What every game's drawing must keep to."""

import pytest

import tablezoo
from tablezoo.engine.drawing import Canvas, palette
from tablezoo.engine.drawing.parts import targets
from tablezoo.engine.runtime.internals import internals
from tablezoo.testing.positions import sample_positions
from tablezoo.viewer.pictures import table_picture
from tablezoo.viewer.proofs import covered_words, faults
from tests.variants import VARIANTS


@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_a_drawing_is_legible_and_keeps_secrets(name, options):
    game = tablezoo.load(name, **options)
    if internals(game).spec.draw is None:
        pytest.skip(f"{name} has no drawing")
    clickable = False
    for turn, state in enumerate(sample_positions(game, seed=5, games=1, per_game=4)):
        mover = max(state.player, 0)
        for seat in (mover, (mover + 1) % game.players if turn % 2 else None):
            assert faults(state, seat) == [], f"step {state.steps}, seat {seat}"
        drawn = set(targets(table_picture(state, mover).root))
        assert drawn <= set(range(game.num_actions))
        # A replay outlines the next move when everything is shown, too.
        assert drawn & set(state.legal_actions()) <= set(targets(table_picture(state, None).root))
        clickable |= bool(drawn & set(state.legal_actions()))
    assert clickable, "no legal action can be clicked on the table"


def test_a_line_through_a_word_is_found_and_a_shape_under_one_is_not(redrawn):
    def draw(scene, seat):
        canvas = Canvas(300, 100)
        canvas.badge("clear", 10, 20)
        canvas.label("crossed", 150, 60, 16)
        canvas.line([(100, 60), (200, 60)], stroke=palette.GOLD, stroke_width=2)
        return canvas

    (found,) = covered_words(redrawn(draw).new(0), 0)
    assert found.startswith("'crossed'")
