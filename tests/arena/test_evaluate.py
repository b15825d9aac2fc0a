import json
import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

import tablezoo
from tablezoo.policies.names import resolve
from tablezoo.viewer import replay
from tablezoo_training import evaluate
from tablezoo_training.arena.run import schedule
from tests.arena import bots
from tests.variants import GAMES


def test_results_match_games_played_by_hand():
    game = tablezoo.load("lowball", players=3)
    script, wins, returns = tablezoo.policy("scripted", game), [], []
    for seed in schedule.deal_seeds(5, 10).tolist():
        for seat in range(3):
            state = game.new(seed)
            while not state.done:
                mover = bots.Highest() if state.player == seat else script
                state.apply(mover.act(state.view(state.player)))
            wins.append(state.win_shares()[seat])
            returns.append(state.returns()[seat])
    result = evaluate(game, bots.Highest(), games=30, seed=5)
    assert (result.games, result.deals, result.against) == (30, 10, ["scripted"])
    assert result.win_rate == pytest.approx(np.mean(wins))
    assert result.mean_return == pytest.approx(np.mean(returns))
    for seat in range(3):
        assert result.by_seat[seat].value == pytest.approx(np.mean(wins[seat::3]))


@pytest.mark.parametrize("name", GAMES)
def test_every_game_is_evaluated(name):
    result = evaluate(name, "scripted", games=8)
    assert result.games == 8 and result.forfeits == 0 and result.mean_steps > 1
    assert bool(result.by_role) == bool(tablezoo.load(name).role_names)
    if result.against and not result.truncations:
        assert result.win_rate == pytest.approx(0.5)
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False)) == result.to_dict()


def test_batches_give_the_games_that_single_moves_give():
    policy = bots.HighestInBatches()
    batched = evaluate("lowball", policy, games=400)
    assert replace(batched, policy="Highest") == evaluate("lowball", bots.Highest(), games=400)
    assert min(policy.batch_sizes) == 50


def test_workers_do_not_change_the_result():
    for policy in ("random", "tests.arena.bots:highest"):
        one, more = (evaluate("lowball", policy, "random", games=60, workers=n) for n in (1, 2))
        assert one == more
    assert evaluate("lowball", policy, "random", games=60, seed=1).mean_score != one.mean_score


def test_the_global_generators_are_left_as_they_were():
    before = random.getstate(), np.random.get_state()[1].tolist()
    evaluate("lowball", bots.Unseeded(), games=4)
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before


def test_a_policy_is_reset_for_each_game_and_hears_only_its_own_secrets():
    games = []

    class Diarist(bots.Highest):
        def reset(self, seat, seed):
            self.lines = []
            games.append((seat, seed, self.lines))

        def hear(self, lines):
            self.lines.extend(lines)

    result = evaluate("lowball", Diarist(), "random", games=4)
    assert result.mean_score == evaluate("lowball", bots.Highest(), "random", games=4).mean_score
    assert sorted(seat for seat, _, _ in games) == [0, 0, 1, 1]
    for seat, seed, lines in games:
        assert seed not in schedule.deal_seeds(0, 2)
        assert any(line.startswith(f"player_{1 - seat} bids") for line in lines)
        assert {line.split()[0] for line in lines if "draws" in line} == {f"player_{seat}"}


@pytest.mark.parametrize(
    ("how", "cause"),
    [("raises", "error"), ("exits", "error")]
    + [(how, "illegal move") for how in ("illegal", "none", "float")],
)
def test_a_bad_move_forfeits_that_game_only(how, cause):
    with pytest.warns(UserWarning, match=f"{how} forfeited 10 games"):
        result = evaluate("lowball", bots.Misbehaving(how), games=20)
    assert result.forfeits == 10 and {f.cause for f in result.forfeited_games} == {cause}
    assert result.by_seat[0].value == 0 < result.by_seat[1].value


def test_a_batch_that_fails_forfeits_only_the_games_at_fault():
    class Fussy(bots.HighestInBatches):
        def act_batch(self, observations, masks):
            assert not masks[:, 5].any(), "no guineas"
            return super().act_batch(observations, masks)

    with pytest.warns(UserWarning, match="no guineas"):
        assert 0 < evaluate("lowball", Fussy(), games=200).forfeits < 150


def test_an_opponents_forfeit_is_not_counted_against_the_policy():
    with pytest.warns(UserWarning, match="raises forfeited"):
        result = evaluate("lowball", "random", bots.Misbehaving("raises"), seat=1, games=6)
    assert (result.win_rate, result.forfeits, len(result.forfeited_games)) == (1, 0, 6)


def test_a_truncation_is_no_win():
    result = evaluate("lowball", "scripted", games=10, max_steps=3)
    assert (result.win_rate, result.truncations) == (0, 10)


def test_a_cooperative_policy_fills_the_table_unless_it_has_partners():
    alone = evaluate("holy_roller", "scripted", games=40)
    mixed = evaluate("holy_roller", "scripted", partners="random", games=40)
    assert (alone.deals, mixed.deals, mixed.partners) == (40, 20, ["random"])
    assert alone.win_rate > mixed.win_rate


def test_a_role_can_be_held():
    game = tablezoo.load("holy_roller")
    saint = game.role_names[2]
    result = evaluate(game, resolve("scripted", game), partners="random", seat=saint, games=12)
    assert {role: won.games for role, won in result.by_role.items()} == {saint: 12}
    with pytest.raises(ValueError, match="no seat plays"):
        evaluate(game, "scripted", seat=saint, saints=game.role_names[:2])


def test_a_list_of_opponents_runs_round_the_table_and_replays_keep_the_games(tmp_path):
    result = evaluate(
        "lowball", bots.Highest(), ["random", "scripted"], players=3, games=3, replays=tmp_path
    )
    assert result == evaluate("lowball", bots.Highest(), ["random", "scripted"], players=3, games=3)
    kept = [replay.load(path) for path in sorted(tmp_path.iterdir())]
    assert list(kept[1].policies) == ["scripted", "Highest", "random"]
    assert np.mean([game.scores[seat] for seat, game in enumerate(kept)]) == result.mean_score
    with pytest.raises(ValueError, match="already exists"):
        evaluate("lowball", "random", games=1, replays=tmp_path)


@pytest.mark.parametrize(
    ("game", "arguments", "message"),
    [
        ("lowball", {"games": 0}, "games must be"),
        ("lowball", {"workers": 0}, "workers must be"),
        ("lowball", {"seed": -1}, "a seed is"),
        ("lowball", {"seat": 2}, "seat must be"),
        ("lowball", {"move_limit": float("nan")}, "a move limit"),
        ("lowball", {"partners": "random"}, "is competitive"),
        ("lowball", {"against": ["random"] * 2}, "2 policies are named for 1"),
        ("lowball", {"against": "tests.arena.bots:broken"}, "cannot load.*weights.pt"),
        ("lowball", {"colour": 1}, "has no option"),
        ("holy_roller", {"against": "random"}, "is cooperative"),
        ("holy_roller", {"partners": "random", "players": 1}, "one seat"),
    ],
)
def test_mistakes_are_explained(game, arguments, message):
    with pytest.raises(ValueError, match=message):
        evaluate(game, "random", **arguments)


def test_the_arena_needs_neither_torch_nor_ray():
    code = "import sys, tablezoo_training.arena; assert not {'torch', 'ray'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
