"""What every game's drawing must keep to."""

import pytest

import tablezoo
from tablezoo.engine.drawing.parts import targets
from tablezoo.engine.runtime.internals import internals
from tablezoo.testing.positions import sample_positions
from tablezoo.viewer.pictures import table_picture
from tablezoo.viewer.proofs import faults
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
        clickable |= bool(drawn & set(state.legal_actions()))
    assert clickable, "no legal action can be clicked on the table"
