import csv
import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest

import tablezoo
from tablezoo_training import evaluate, tournament
from tablezoo_training.arena.run import schedule
from tests.arena import bots

SAMPLES = Path(__file__).with_name("samples")


def test_the_ladder_is_in_order_and_pairs_agree_with_evaluate():
    result = tournament("lowball", ["random", "search:32", "scripted"], games=400, seed=3)
    assert [s.policy for s in result.standings] == ["search:32", "scripted", "random"]
    best, anchor, worst = (standing.rating for standing in result.standings)
    assert worst.high < anchor.value == 0 < best.low
    alone = evaluate("lowball", "random", "scripted", games=400, seed=3)
    assert result.pairs["random", "scripted"].interval == pytest.approx(alone.win_rate_interval)
    assert result.games == 1200


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_each_policy_plays_every_seat_of_every_deal(players):
    games = schedule.head_to_head(0, 40, players, 0, 1)
    assert (games.seeds[::2] == games.seeds[1::2]).all()
    assert (games.seating[::2] + games.seating[1::2] == 1).all()
    assert set(games.seating.sum(axis=1)) == {players // 2, (players + 1) // 2}


def test_a_policy_draws_with_itself():
    result = tournament("lowball", ["scripted", "scripted"], players=3, games=50)
    assert result.pairs["scripted", "scripted (2)"].value == pytest.approx(0.5)


def test_any_number_of_workers_gives_the_same_result():
    policies = [bots.Unseeded(), "random"]
    here = tournament("lowball", policies, games=40, workers=1, move_limit=None)
    apart = tournament("lowball", policies, games=40, workers=2, move_limit=600)
    assert (here.standings, here.pairs) == (apart.standings, apart.pairs)


@pytest.mark.parametrize(
    ("how", "cause"), [("hangs", "timeout"), ("hangs deaf", "timeout"), ("crashes", "crash")]
)
def test_a_policy_that_hangs_or_crashes_forfeits_and_plays_on(how, cause):
    policies = ["scripted", bots.Misbehaving(how)]
    result = tournament("lowball", policies, games=2, workers=1, move_limit=0.5)
    assert [(f.policy, f.seat, f.cause) for f in result.forfeited_games] == [(how, 0, cause)]
    assert {s.policy: s.forfeits for s in result.standings} == {"scripted": 0, how: 1}


def test_a_policy_gains_nothing_from_its_own_forfeit_in_another_seat():
    policies = ["scripted", "tests.arena.bots:broken"]
    result = tournament("lowball", policies, players=4, games=8, workers=1, move_limit=None)
    assert [standing.win_rate.value for standing in result.standings] == [1, 0]
    assert {forfeit.cause for forfeit in result.forfeited_games} == {"failed to load"}


def test_an_interrupted_tournament_resumes_where_it_stopped(tmp_path):
    def interrupt(done, total):
        if done >= 100:
            raise KeyboardInterrupt

    arguments = ("lowball", ["random", "scripted", bots.Misbehaving("illegal")])
    settings = {"games": 80, "workers": 1, "move_limit": None}
    with pytest.raises(KeyboardInterrupt):
        tournament(*arguments, out=tmp_path, progress=interrupt, **settings)
    journal = tmp_path / "journal.jsonl"
    journal.write_bytes(journal.read_bytes()[:-20])
    with pytest.raises(ValueError, match="--resume"):
        tournament(*arguments, out=tmp_path, **settings)
    with pytest.raises(ValueError, match="these differ: seed"):
        tournament(*arguments, out=tmp_path, resume=True, seed=1, **settings)

    counts = []
    resumed = tournament(
        *arguments, out=tmp_path, resume=True, progress=lambda n, _: counts.append(n), **settings
    )
    assert counts == list(range(100, 241, 10))
    assert resumed == tournament(*arguments, **settings)
    assert tournament(*arguments, out=tmp_path, force=True, seed=1, **settings).seed == 1


def test_a_stored_journal_still_resumes_and_gives_the_stored_results(tmp_path, expect_file):
    def play(folder, **more):
        tournament("lowball", ["random", "scripted"], games=4, out=folder, **more)
        return (folder / "results.json").read_text()

    expect_file(SAMPLES / "tournament.json", play(tmp_path / "fresh"))
    stored = (SAMPLES / "journal.jsonl").read_text()
    (tmp_path / "journal.jsonl").write_text(stored.replace("0.1.0", "0.0.1"))
    resumed = play(tmp_path, resume=True, progress=lambda *_: pytest.fail("it played again"))
    assert resumed == (SAMPLES / "tournament.json").read_text()


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("release-1/*")), ids=lambda path: path.name)
def test_a_journal_of_release_1_resumes_and_gives_its_results(sample, tmp_path):
    """Release 1 wrote these files, so they are never updated."""
    old = json.loads((sample / "results.json").read_text())
    game = tablezoo.load(sample.name, max_steps=old["game"]["options"]["max_steps"])
    shutil.copy(sample / "journal.jsonl", tmp_path)
    settings = {"games": 2, "move_limit": None, "progress": lambda *_: pytest.fail("it played")}
    tournament(game, ["random", "scripted", "trained"], out=tmp_path, resume=True, **settings)
    new = json.loads((tmp_path / "results.json").read_text())
    new["game"]["release"] = old["game"]["release"]
    if old["kind"] == "cooperative":
        # Release 1 left self-play out of a team's ladder.
        assert new.pop("standings")[0].keys() == old.pop("standings")[0].keys()
    assert {key: new[key] for key in old} == old


def test_a_journal_refuses_a_network_whose_weights_have_changed(tmp_path):
    from tablezoo_training import ActionNetwork
    from tablezoo_training.learn.torch_policy import TorchPolicy

    settings = {"games": 2, "workers": 1, "move_limit": None, "out": tmp_path}
    network = ActionNetwork.for_game("lowball")
    for policy in (network, TorchPolicy(network)):
        first = tournament("lowball", [policy, "random"], force=True, **settings)
        assert tournament("lowball", [policy, "random"], resume=True, **settings) == first
        network.row.bias.data += 1
        with pytest.raises(ValueError, match="these differ: weights"):
            tournament("lowball", [policy, "random"], resume=True, **settings)


def test_names_stay_text_in_every_report(tmp_path):
    names = ["=cmd|' /C calc'!A0", "<script>alert(1)</script>"]
    policies = dict(zip(names, ["scripted", bots.Misbehaving("raises")], strict=True))
    result = tournament("lowball", policies, games=20, out=tmp_path, workers=1, move_limit=None)
    assert json.loads((tmp_path / "results.json").read_text()) == result.to_dict()
    page = (tmp_path / "report.html").read_text()
    assert "&lt;script&gt;alert(1)&lt;/script&gt; forfeited 10 games" in page
    assert not re.search(r"<script|<b>|src=|href=|url\(", page) and page.count("<circle") == 2
    with (tmp_path / "standings.csv").open(newline="") as file:
        first, second = csv.DictReader(file)
    assert (first["policy"], second["policy"]) == (f"'{names[0]}", names[1])
    assert float(second["rating"]) == result.standings[1].rating.value < 0


@pytest.mark.parametrize(("players", "pairings"), [(1, 2), (2, 3), (3, 4)])
def test_a_cooperative_tournament_is_a_cross_play_matrix(players, pairings, tmp_path):
    settings = {"players": players, "games": 24}
    result = tournament("holy_roller", ["random", "scripted"], out=tmp_path, **settings)
    assert result.games == 24 * pairings and result.standings[0].rating is None
    for (one, other), cell in result.pairs.items():
        partners = None if one == other else other
        expected = evaluate("holy_roller", one, partners=partners, **settings)
        assert cell.value == pytest.approx(expected.win_rate)
    assert ("Cross-play" in (tmp_path / "report.html").read_text()) == (players > 1)


@pytest.mark.parametrize("players", [2, 3])
def test_every_policy_in_a_team_is_scored_over_the_same_partners(players):
    result = tournament("holy_roller", ["random", "scripted"], players=players, games=48)
    best, worst = result.standings
    assert best.policy == "scripted" and best.win_rate.value > worst.win_rate.value + 0.1
    for standing in result.standings:
        row = [result.pairs[standing.policy, other].value for other in ("random", "scripted")]
        assert standing.win_rate.value == pytest.approx(np.mean(row))


@pytest.mark.parametrize("players", [2, 3])
def test_forfeits_are_counted_over_the_games_that_are_scored(players):
    policies = {"script": "scripted", "broken": "tests.arena.bots:broken"}
    settings = {"players": players, "games": 6, "workers": 1, "move_limit": None}
    found = tournament("holy_roller", policies, **settings).standings
    counts = {standing.policy: (standing.forfeits, standing.win_rate.games) for standing in found}
    assert counts == {"script": (0, 12), "broken": (12, 12)}


@pytest.mark.parametrize(
    ("policies", "anchor"),
    [
        ({"chance": "random", "script": "scripted"}, "script"),
        ({"scripted": "random", "mine": "scripted"}, "mine"),
        ({"first": "search:4", "scripted": "random"}, "first"),
    ],
)
def test_ratings_are_anchored_on_the_script_whatever_its_label(policies, anchor):
    result = tournament("lowball", policies, games=10)
    assert result.anchor == anchor
    assert {s.policy: s.rating.interval for s in result.standings}[anchor] == (0, 0)


def test_a_printed_tournament_is_its_tables():
    lines = str(tournament("lowball", ["random", "scripted"], games=10)).splitlines()
    assert lines[0] == "Tournament: lowball" and "Head to head" in lines
    assert any(line.startswith("scripted") and "(anchor)" in line for line in lines)


def test_every_game_can_be_kept_as_a_replay(tmp_path):
    policies = ["scripted", bots.Misbehaving("illegal")]
    tournament("lowball", policies, games=2, replays=tmp_path, workers=1, move_limit=None)
    seated = [json.loads(path.read_text())["policies"] for path in sorted(tmp_path.iterdir())]
    assert seated == [["scripted", "illegal"], ["illegal (forfeits)", "scripted"]]


def test_mistakes_are_explained():
    for policies in ("scripted", ["scripted"]):
        with pytest.raises(ValueError, match="two or more"):
            tournament("lowball", policies)
    with pytest.raises(ValueError, match="--out"):
        tournament("lowball", ["random", "scripted"], resume=True)
    rooted = bots.Highest()
    rooted.stream = (number for number in np.arange(3))
    with pytest.raises(ValueError, match=r"cannot be sent.*module:factory"):
        tournament("lowball", ["random", rooted])
