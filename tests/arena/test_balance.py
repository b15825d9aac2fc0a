import csv
import json
from pathlib import Path

import numpy as np
import pytest

import lowball
import tablezoo
from tablezoo_training import balance
from tablezoo_training.arena.run import schedule
from tests.variants import BUNDLED


def test_figures_match_games_played_by_hand():
    game = tablezoo.load("lowball", players=2)
    script, wins, guineas = tablezoo.policy("scripted", game), [], np.zeros((60, 2))
    for deal, seed in enumerate(schedule.deal_seeds(0, 60).tolist()):
        state = game.new(seed)
        while not state.done:
            action = script.act(state.view(state.player))
            guineas[deal, state.player] += state.action_name(action) == "bid Guinea"
            state.apply(action)
        wins.append(state.win_shares())
    wins, played = np.array(wins), guineas > 0
    (count,) = balance(game, games=60).by_players.values()
    assert [won.value for won in count.figures.by_seat.values()] == pytest.approx(wins.mean(axis=0))
    assert (count.figures.turns.value, count.figures.steps.value) == (6, 12)
    guinea = count.cards[-1]
    assert (guinea.card, guinea.plays_per_game) == ("Guinea", guineas.sum() / 60)
    assert guinea.share_of_games == played.any(axis=1).mean()
    assert guinea.lift.value == pytest.approx(wins[played].mean() - wins[~played].mean())


def test_a_changed_card_set_shows_as_a_difference_and_names_stay_text(tmp_path):
    # With every bid equal, the first seat takes every prize.
    flat = tmp_path / "flat.toml"
    flat.write_text(
        'format = 1\ngame = "lowball"\nname = "<i>Flat</i>"\n'
        'bids = [{ name = "@SUM(1)", value = 1, copies = 30 }]\n'
    )
    result = balance("lowball", cards=flat, versus="default", games=200, out=tmp_path / "out")
    assert list(result.by_players) == [2, 3, 4] and result.versus["cards"] == "Market day"
    for count in result.by_players.values():
        gap = count.difference.by_seat[0]
        assert gap.low > 0.4 and gap.value == pytest.approx(1 - count.other.by_seat[0].value)
    assert json.loads((tmp_path / "out/results.json").read_text()) == result.to_dict()
    assert "<i>" not in (tmp_path / "out/report.html").read_text()
    with (tmp_path / "out/cards.csv").open(newline="") as file:
        assert next(csv.DictReader(file))["card"] == "'@SUM(1)"
    with pytest.raises(ValueError, match="already exists"):
        balance("lowball", out=tmp_path / "out")


def test_a_set_does_not_differ_from_itself():
    result = balance("lowball", versus=lowball.SPEC.card_file, players=2, games=200)
    gap = result.by_players[2].difference.by_seat[0]
    assert -0.02 < gap.low < gap.value == 0 < gap.high < 0.02


@pytest.mark.parametrize("name", BUNDLED)
def test_every_game_reports_its_cards_and_roles(name, tmp_path):
    game = tablezoo.load(name)
    result = balance(game, players=game.players, games=8, out=tmp_path)
    (count,) = result.by_players.values()
    assert sum(card.plays_per_game for card in count.cards) > 0 < count.figures.turns.value
    assert bool(count.figures.by_role) == bool(game.role_names)
    assert bool(count.figures.by_seat) != game.cooperative


def test_the_stored_format(tmp_path, expect_file):
    balance("lowball", players=2, games=8, out=tmp_path)
    sample = Path(__file__).with_name("samples") / "balance.json"
    expect_file(sample, (tmp_path / "results.json").read_text())
