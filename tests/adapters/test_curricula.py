"""Starting positions, mixes of options and cards, and `on_illegal="random"`."""

from collections import Counter

import gymnasium
import numpy as np
import pytest

import tablezoo
from tablezoo.engine.runtime.internals import internals
from tablezoo_training import make_vec_env
from tests.adapters.opponents import highest

LOWBALL = "tablezoo/Lowball-v0"


def position_after(steps, seed=1, **options):
    state = tablezoo.load("lowball", **options).new(seed)
    for _ in range(steps):
        state.apply(state.legal_actions()[0])
    return state


def from_aec(position):
    env = tablezoo.env("lowball")
    env.reset(options={"position": position})
    assert env.agent_selection == f"player_{position.player}"
    return env.observe(env.agent_selection)["observation"]


def from_parallel(position):
    seen, _ = tablezoo.parallel_env("lowball").reset(options={"position": position})
    return seen[f"player_{position.player}"]["observation"]


def from_gymnasium(position):
    return gymnasium.make(LOWBALL, seat=0).reset(options={"position": position})[0]


def from_vector_reset(position):
    envs = gymnasium.make_vec(LOWBALL, 3, seat=0)
    return envs.reset(options={"position": [None, position, None]})[0][1]


def from_vector_row(position):
    envs = gymnasium.make_vec(LOWBALL, 3, seat=0)
    before, _ = envs.reset(seed=1)
    after, _ = envs.set_state(1, position)
    assert np.array_equal(before[::2], after[::2])
    return after[1]


def from_sb3_options(position):
    envs = make_vec_env("lowball", 3, seat=0)
    envs.set_options({"position": position})
    return envs.reset()[2]


def from_sb3_row(position):
    envs = make_vec_env("lowball", 3, seat=0)
    envs.reset()
    return envs.set_state(1, position)[1]


def from_mix(position):
    return gymnasium.make(LOWBALL, seat=0, mix=[position]).reset()[0]


def from_batch(position):
    batch = tablezoo.load("lowball").batch(3)
    batch.set_state(1, position)
    assert batch.seeds[1] < 0 and batch.episode_starts[1]
    return batch.observations[1]


STARTS = [
    from_aec,
    from_parallel,
    from_gymnasium,
    from_vector_reset,
    from_vector_row,
    from_sb3_options,
    from_sb3_row,
    from_mix,
    from_batch,
]


@pytest.mark.parametrize("start", STARTS)
def test_an_episode_starts_from_a_copy_of_a_position(start):
    position = next(p for p in map(position_after, range(4, 9)) if p.player == 0)
    before = position.to_bytes()
    assert np.array_equal(start(position), position.observe(0))
    assert position.to_bytes() == before


@pytest.mark.parametrize("start", STARTS)
def test_a_foreign_or_finished_position_is_refused(start):
    with pytest.raises(ValueError, match="same game, options and cards"):
        start(tablezoo.load("roil").new(1))
    with pytest.raises(ValueError, match="same game, options and cards"):
        start(position_after(1, players=3))
    with pytest.raises(ValueError, match="finished game"):
        start(position_after(12))
    with pytest.raises(ValueError, match=r"a position is a State|mix is a list"):
        start(position_after(1).to_bytes())


def test_the_game_after_a_position_is_dealt_as_usual():
    envs = gymnasium.make_vec(LOWBALL, 1, autoreset_mode="SameStep")
    envs.reset(seed=1, options={"position": position_after(6)})
    while not envs.step(highest(envs.action_masks()))[2][0]:
        assert envs.position(0).steps > 6
    assert envs.position(0).steps < 2


def test_a_position_in_which_the_learner_never_moves_is_refused():
    last = position_after(11)
    with pytest.raises(ValueError, match="gets no choice"):
        gymnasium.make(LOWBALL, seat=1 - last.player).reset(options={"position": last})


@pytest.fixture
def dear_cards(tmp_path):
    text = internals(tablezoo.load("lowball")).card_file.text
    path = tmp_path / "dear.toml"
    path.write_text(text.replace("value = 6", "value = 9").replace("Market day", "Dear"))
    return path


def test_each_game_is_drawn_from_the_mix_by_weight(dear_cards):
    mix = [({"players": 4}, 3), ({"cards": dear_cards}, 1), ({"players": 3}, 0)]
    envs = gymnasium.make_vec(LOWBALL, 400, mix=mix, autoreset_mode="SameStep")
    seen, _ = envs.reset(seed=1)
    states = [envs.position(row) for row in range(400)]
    drawn = [(state.game.players, state.game.describe()["cards"]) for state in states]
    assert Counter(drawn).keys() == {(4, "Market day"), (2, "Dear")}
    assert 270 < drawn.count((4, "Market day")) < 330
    assert np.array_equal(seen, [state.observe(state.player) for state in states])

    first_endings = {}
    while len(first_endings) < 400:
        _, _, terminated, _, infos = envs.step(highest(envs.action_masks()))
        for row in np.flatnonzero(terminated):
            first_endings.setdefault(row, infos["final_info"]["mix_entry"][row])
    assert [first_endings[row] for row in range(400)] == [cards == "Dear" for _, cards in drawn]
    assert [envs.position(row).game.players for row in range(400)] != [n for n, _ in drawn]


def test_a_seed_fixes_the_draws_whatever_the_size_and_threads():
    def seats(size, threads):
        envs = gymnasium.make_vec(LOWBALL, size, mix=[{}, {"players": 3}], threads=threads)
        envs.reset(seed=4)
        return [envs.position(row).game.players for row in range(20)]

    assert seats(20, 1) == seats(64, 2) and set(seats(20, 1)) == {2, 3}


def test_set_mix_leaves_running_games_alone():
    envs = gymnasium.make_vec(LOWBALL, 8, autoreset_mode="SameStep")
    envs.reset(seed=1)
    envs.set_mix([{"players": 4}])
    assert {envs.position(row).game.players for row in range(8)} == {2}
    for _ in range(6):
        envs.step(highest(envs.action_masks()))
    assert {envs.position(row).game.players for row in range(8)} == {4}


@pytest.mark.parametrize(
    ("mix", "message"),
    [
        ([], "mix is a list"),
        ({"players": 3}, "mix is a list"),
        ([({"players": 3}, -1)], "weight from 0 up"),
        ([{"playrs": 3}], "players"),
        ([{"observation": "actions"}], "cannot vary observation"),
    ],
)
def test_a_bad_mix_names_the_fix(mix, message):
    with pytest.raises(ValueError, match=message):
        make_vec_env("lowball", 2, mix=mix)


NO_SUCH_BID = 7


def test_an_illegal_action_is_replaced_and_counted_in_gymnasium():
    def play(seed):
        env = gymnasium.make(LOWBALL, on_illegal="random")
        env.reset(seed=seed)
        counts, over = [], False
        while not over:
            _, _, over, _, info = env.step(NO_SUCH_BID)
            counts.append(info["illegal_actions"])
        assert counts == list(range(1, len(counts) + 1)) and env.position.steps == 12
        return env.position.to_bytes()

    assert play(1) == play(1) != play(2)


def test_the_replacement_is_uniform_over_the_legal_actions():
    game = tablezoo.load("lowball", on_illegal="random")
    start, batch = game.new(1), game.batch(1200)
    for slot in range(1200):
        batch.set_state(slot, start.resample(0, slot))
    batch.step(np.full(1200, NO_SUCH_BID))
    played = batch.observations[:, game.layout["played"]].argmax(axis=1)
    counts, legal = Counter(played.tolist()), start.legal_actions()
    assert sorted(counts) == legal and (batch.illegal_actions == 1).all()
    assert all(abs(count - 1200 / len(legal)) < 60 for count in counts.values())


def test_the_other_adapters_count_illegal_actions_too():
    turns = tablezoo.env("lowball", on_illegal="random")
    turns.reset(seed=1)
    turns.step(NO_SUCH_BID)
    assert [info["illegal_actions"] for info in turns.infos.values()] == [1, 0]

    vector = gymnasium.make_vec(LOWBALL, 2, on_illegal="random")
    sb3 = make_vec_env("lowball", 2, on_illegal="random", seed=1)
    vector.reset(seed=1), sb3.reset()
    actions = np.array([NO_SUCH_BID, highest(vector.action_masks())[1]])
    assert vector.step(actions)[-1]["illegal_actions"].tolist() == [1, 0]
    assert [info["illegal_actions"] for info in sb3.step(actions)[-1]] == [1, 0]
