"""What a `Batch` gives a learner that follows each seat."""

import numpy as np
import pytest

import tablezoo


def test_each_seat_is_told_its_own_rewards_and_when_its_episode_starts():
    batch = tablezoo.load("lowball", players=3, reward="score").batch(16, seed=1)
    rows, owed, has_moved = np.arange(16), np.zeros((16, 3)), np.zeros((16, 3), bool)
    paid_early = 0
    for _ in range(60):
        seats = batch.players.copy()
        assert batch.seat_rewards == pytest.approx(owed[rows, seats], abs=1e-6)
        assert np.array_equal(batch.episode_starts, ~has_moved[rows, seats])
        paid_early += np.count_nonzero(batch.seat_rewards)
        owed[rows, seats], has_moved[rows, seats] = 0, True
        rewards, ended, _ = batch.step(batch.actions("random"))
        owed += rewards
        assert batch.final_rewards == pytest.approx(owed * ended[:, None], abs=1e-6)
        owed[ended], has_moved[ended] = 0, False
    assert paid_early > 50


@pytest.mark.parametrize(
    ("name", "options"), [("holy_roller", {"open_hands": False}), ("roil", {})]
)
def test_skip_forced_asks_only_for_choices_and_plays_the_same_games(name, options):
    game = tablezoo.load(name, reward="score", **options)

    def play(skip_forced):
        batch = game.batch(16, seed=1, autoreset=False, skip_forced=skip_forced)
        totals, forced = np.zeros((16, game.players)), 0
        while (running := batch.players >= 0).any():
            forced += (batch.masks[running].sum(axis=1) == 1).sum()
            totals += batch.step(batch.actions("scripted"))[0]
        return forced, totals, [batch.state(slot).to_bytes() for slot in range(16)]

    (asked, totals, ends), (skipped, same_totals, same_ends) = play(False), play(True)
    assert asked > 0 == skipped and ends == same_ends
    assert totals == pytest.approx(same_totals, abs=1e-4)


def test_central_states_join_every_seats_observation_when_read():
    batch = tablezoo.load("lowball", players=3).batch(4, seed=1, threads=2)
    before = batch.central_states
    batch.step(batch.actions("random"))
    expected = [[batch.state(slot).observe(seat) for seat in range(3)] for slot in range(4)]
    assert np.array_equal(batch.central_states, np.reshape(expected, (4, -1)))
    assert not np.array_equal(before, batch.central_states)


def test_packed_rows_are_the_padded_ones_without_their_padding():
    batch = tablezoo.load("lowball", observation="actions").batch(9, seed=1)
    rows, ids, starts = batch.packed_actions
    assert starts[-1] == len(rows) == batch.masks.sum()
    for slot in range(9):
        own = slice(starts[slot], starts[slot + 1])
        assert ids[own].tolist() == batch.state(slot).legal_actions()
        assert np.array_equal(rows[own], batch.observations["actions"][slot, : len(ids[own])])
    with pytest.raises(ValueError, match='observation="actions"'):
        tablezoo.load("lowball").batch(1).packed_actions  # noqa: B018
