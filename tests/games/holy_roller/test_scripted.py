"""The script's judgement, its other styles, and the balance of the bundled set."""

from functools import cache

import numpy as np
import pytest

import tablezoo
from tablezoo.games.holy_roller.agents.potential import potential
from tablezoo.games.holy_roller.agents.scripted import Style
from tablezoo.testing.soak import soak
from tests.games.holy_roller.tables import HolyTable


@cache
def win_rate(players, style=Style.DEFAULT, randomness=0.0, advanced=False):
    game = tablezoo.load("holy_roller", players=players, advanced=advanced)
    finals = soak(game, 300, 11, randomness, style=int(style), checked=False)
    return np.mean([final.returns()[0] for final in finals])


@pytest.mark.parametrize("players", range(1, 6))
def test_the_script_wins_often_and_random_play_hardly_ever(players):
    assert 0.25 <= win_rate(players) <= 0.6
    assert win_rate(players, randomness=1.0) < 0.03


def test_early_dice_count():
    assert win_rate(2, Style.IDLER) <= win_rate(2) / 2


def test_advanced_play_is_harder_but_winnable():
    assert 0.03 < win_rate(2, advanced=True) < win_rate(2) - 0.1


@pytest.mark.parametrize("style", [Style.HOARDER, Style.SPENDER])
def test_the_partners_are_competent(style):
    assert win_rate(2, style) > 0.15


def test_the_script_pays_for_what_the_team_can_finish_and_prefers_a_benefit():
    table = HolyTable(evil=["Wrath", "Witch"], held=[["iron Sword"], ["gold Symbol"]]).deploy()
    assert table.scripted() == "place Sword on Witch"
    assert table.scripted(Style.IDLER) == "pass"
    table = HolyTable(evil=["Murder", "Blasphemy"], held=[["iron Sword"] * 2, ["ivory Prayer"]])
    assert table.deploy().scripted() == "place Sword on Murder"


def test_only_the_spender_locks_a_die_on_what_nobody_can_finish():
    table = HolyTable(evil=["Witch"], held=[["iron Sword"]]).deploy()
    assert (table.scripted(), table.scripted(Style.SPENDER)) == ("pass", "place Sword on Witch")


@pytest.mark.parametrize(
    ("atheists", "seals", "players"),
    [
        (2, 0, [Style.SPENDER]),
        (4, 0, [Style.DEFAULT, Style.SPENDER]),
        (4, 5, [Style.DEFAULT, Style.HOARDER, Style.SPENDER]),
    ],
)
def test_the_styles_differ_in_when_they_play_an_artifact(atheists, seals, players):
    table = HolyTable(
        evil=["Atheist"] * atheists, evil_deck=["Doubt"], hands=[["Confession"]], seals=seals
    ).deploy()
    assert [style for style in list(Style)[:3] if table.scripted(style) != "pass"] == players


def test_the_script_takes_the_die_that_evil_calls_for():
    table = HolyTable(evil=["Idolatry"], pool=["iron", "gold"]).roll()
    assert table.scripted() == "take gold die"


def test_the_forecast_falls_with_evil_and_rises_with_artifacts():
    def chance(**position):
        table = HolyTable(seals=6, **position)
        return potential(table.state, table.cards, 0)

    evil = ["Legion"] * 5 + ["Atheist"] * 5 + ["Plague"] * 5 + ["Curse"] * 5 + ["Wrath"] * 3
    assert chance(evil=evil) < chance(evil=evil[:-3])
    assert chance(evil=evil) < chance(evil=evil, hands=[["Exorcism"]])
