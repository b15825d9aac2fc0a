import csv
import json
from pathlib import Path

import numpy as np
import pytest

import lowball
import tablezoo
from tablezoo.engine.runtime.internals import internals
from tablezoo_training import balance
from tablezoo_training.arena.report import balance_report
from tablezoo_training.arena.run import schedule
from tablezoo_training.arena.stats.card_changes import changes_from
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


def test_a_printed_result_is_its_tables():
    text = str(balance("lowball", players=2, games=8))
    assert "Guinea" in text and "Estimate(" not in text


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


def edited(name, tmp_path, *replacements):
    text = internals(tablezoo.load(name)).card_file.text
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    return tmp_path / "mine.toml"


PENNY = '{ name = "Penny", value = 1, copies = 6 },'
GROAT = '{ name = "Groat", value = 2, copies = 6 },'


@pytest.mark.parametrize(
    ("replacements", "expected"),
    [
        ([("Market day", "Fair"), ("value = 6", "VALUE = '6'")], []),
        ([("value = 6", "value = 9")], [("bids Guinea value", 6, 9)]),
        ([("Guinea", "Pound")], [("bids Pound name", "Guinea", "Pound")]),
        (
            [('"Guinea", value = 6', '"Pound", value = 7')],
            [("bids Pound name", "Guinea", "Pound"), ("bids Pound value", 6, 7)],
        ),
        ([(PENNY, "")], [("bids Penny", {"name": "Penny", "value": 1, "copies": 6}, None)]),
        (
            [(PENNY, PENNY + '{ name = "Ore", value = 1, copies = 1 },')],
            [("bids Ore", None, {"name": "Ore", "value": 1, "copies": 1})],
        ),
    ],
)
def test_each_change_is_named(replacements, expected, tmp_path):
    this = tablezoo.load("lowball", cards=edited("lowball", tmp_path, *replacements))
    changes = changes_from(tablezoo.load("lowball"), this)
    assert [(" ".join(each.place), each.other, each.this) for each in changes] == expected


def test_another_order_is_a_change(tmp_path):
    cards = edited("lowball", tmp_path, (PENNY, ""), (GROAT, GROAT + PENNY))
    (change,) = changes_from(tablezoo.load("lowball"), tablezoo.load("lowball", cards=cards))
    assert (change.place, change.this[:2]) == (("bids", "order"), ["Groat", "Penny"])


def test_the_report_leads_with_the_files_the_changes_and_few_rows(tmp_path):
    cards = edited("lowball", tmp_path, ("value = 6", "value = 9"))
    result = balance("lowball", cards=cards, versus="default", games=100)
    lines = balance_report.report(result).text().splitlines()
    assert lines[1] == f"{cards} differs from lowball's own set in 1 place: Guinea."
    assert lines[2].startswith("scripted shows no clear change in the first seat's wins")
    assert lines[3].startswith("search:12 ") and not result.comparison.disagreements
    assert "can share its mistakes" in lines[4]
    assert [effect.of for effect in result.comparison.first.effects] == [
        "All player counts",
        *(f"{players} players" for players in (2, 3, 4)),
    ]
    assert len(lines) < 30


def test_a_renamed_saint_is_compared_with_its_former_self(tmp_path):
    cards = edited("holy_roller", tmp_path, ("Saint Lucy", "Saint Agnes"))
    options = {"cards": cards, "players": 2, "second_policy": "scripted:hoarder"}
    result = balance("holy_roller", versus="default", games=40, **options)
    roles = {effect.of: effect for effect in result.comparison.first.effects}
    assert roles["Saint Agnes"].difference.value == 0 and "Saint Lucy" not in roles
    assert "Saint Agnes" in result.by_players[2].difference.by_role
    assert "always played" in balance_report.report(result).html()


class WithoutAbilities:
    def act(self, view):
        advice = view.action_features[:, 0] - [
            9 * (view.action_name(action) == "use ability") for action in view.legal_actions
        ]
        return view.legal_actions[advice.argmax()]


def test_it_warns_when_a_difference_comes_from_the_policy(tmp_path):
    """The script always uses this optional ability, to its cost."""
    saint = 'name = "Cosmas and Damian"'
    cards = edited("holy_roller", tmp_path, (saint, saint + '\nability = { verb = "draw" }'))
    options = {"cards": cards, "players": 1, "saints": ["Cosmas and Damian"]}
    second = {"second_policy": WithoutAbilities(), "second_games": 40}
    result = balance("holy_roller", versus="default", games=400, **second, **options)
    assert result.comparison.first.effects[0].difference.high < -0.2
    assert "scripted and WithoutAbilities disagree" in balance_report.report(result).text()
    assert result.to_dict()["comparison"]["disagreements"] == ["1 player", "Cosmas and Damian"]


def test_a_second_policy_needs_a_second_set():
    with pytest.raises(ValueError, match="--versus"):
        balance("lowball", second_policy="random")
