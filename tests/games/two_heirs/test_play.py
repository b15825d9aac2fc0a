"""The script, the balance targets, and what resampling keeps."""

from collections import Counter

import numpy as np
import pytest

import tablezoo
from tablezoo.engine import kit
from tablezoo.engine.runtime.internals import internals
from tablezoo.games.two_heirs.rules.actions import TAKE_TOP
from tablezoo.games.two_heirs.rules.state import SETS_IN_PLAY
from tablezoo.testing.soak import soak
from tests.games.two_heirs.tables import GREEN, GREY, YELLOW, heirs_game, heirs_table

HALVES = [None, "Warfare,Crafts,Guard"]


@pytest.mark.parametrize("sets", HALVES)
def test_scripted_play_builds_every_kind_and_favours_neither_seat(sets):
    finals = soak(heirs_game(sets=sets), 2000, seed=7, randomness=0.0, checked=False)
    assert 0.42 <= np.mean([final.win_shares()[0] for final in finals]) <= 0.58
    built = Counter(
        kind
        for final in finals[:50]
        for kind in range(18)
        if internals(final).core.plays[kind].times
    )
    assert len(built) == 3 * SETS_IN_PLAY and min(built.values()) >= 25


@pytest.mark.parametrize("sets", HALVES)
@pytest.mark.parametrize("seat", [0, 1])
def test_the_script_beats_random_play(sets, seat):
    finals = soak(heirs_game(sets=sets), 200, 7, randomness=[seat, 1 - seat], checked=False)
    assert np.mean([final.win_shares()[seat] for final in finals]) >= 0.9


def test_the_script_moves_to_the_resource_that_it_lacks():
    table = heirs_table(turn=20, mine={"E1": GREY, "W1": GREEN}, hand=["Abbey"])
    assert table.scripted() == "move retinue east"


def test_the_script_builds_before_the_take_that_ends_the_game():
    assert heirs_table(turn=20, hand=["Market"]).scripted() == "build Market"


def test_the_script_destroys_the_rivals_best_building():
    rivals = {"E1": YELLOW, "N1E1": "Inn", "W1": YELLOW, "N1W1": "Gatehouse"}
    table = heirs_table(turn=20, rivals=rivals, hand=["Siege Tower"])
    table.do("build Siege Tower", "place at N1")
    assert table.scripted() == "destroy Gatehouse at N1W1"


def test_a_resample_redraws_tiles_whose_backs_show_and_keeps_their_colours():
    state = heirs_game(advisers="scribe,shepherd,bishop").new(3)
    script = tablezoo.policy("scripted", state.game)
    while TAKE_TOP not in state.legal_actions():
        state.apply(script.act(state.view(state.player)))
    taker, game = state.player, state.game
    state.apply(TAKE_TOP)

    def backs(position):
        record = internals(position).scene.state
        piles = (record.start, record.top, record.hands[taker])
        return [kit.cards_in(pile)[-1] for pile in piles]

    redrawn = np.array([backs(state.resample(1 - taker, seed)) for seed in range(40)])
    for truth, kinds in zip(backs(state), redrawn.T, strict=True):
        assert len(set(kinds)) > 1
        assert {internals(game).cards.kinds[k].colour for k in kinds} == {
            internals(game).cards.kinds[truth].colour
        }
    assert {backs(state.resample(taker, seed))[2] for seed in range(10)} == {backs(state)[2]}
