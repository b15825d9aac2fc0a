"""What every game guarantees. Each check raises `AssertionError` with the position at fault."""

import copy
import pickle
from collections.abc import Callable
from typing import Any

import numpy as np

from ..engine.runtime.game import Game
from ..engine.runtime.internals import internals
from ..engine.runtime.program import Entry
from ..engine.runtime.state import State
from .facts import check_facts, check_facts_in_batches, check_score_reward
from .guides import check_endings, check_explanations, check_terms
from .positions import sample_positions, walk
from .secrecy import check_narration, check_secrecy
from .soak import soak
from .table import Table


def check_invariants_and_outcomes(game: Game) -> None:
    """Pieces are conserved at every step, every game ends, and the outcome has its form."""
    for randomness in (0.0, 0.3, 1.0):
        for final in soak(game, 20, seed=1, randomness=randomness):
            returns, shares = final.returns(), final.win_shares()
            assert final.steps > 0, "a new game is already over"
            assert internals(final).core.turns > 0, "the rules never call count_turn"
            assert not (final.truncated and any(shares)), "the step limit invented a winner"
            if game.cooperative:
                assert len(set(returns)) == 1 and returns[0] >= shares[0], returns
            elif any(shares):
                assert abs(sum(returns)) < 1e-5 and abs(sum(shares) - 1) < 1e-5, returns
            else:
                assert returns == [0 if final.truncated else -1] * game.players, returns
            assert len(final.scores()) == game.players
            assert len(final.roles()) in (0, game.players)


def check_actions(game: Game) -> None:
    """Each masked-in action succeeds and has its own name. Every other changes nothing."""
    for state in sample_positions(game, seed=2, games=2, per_game=25):
        legal, before = state.legal_actions(), state.to_bytes()
        assert bool(legal) != state.done, f"an empty mask on a live turn:\n{state}"
        names = [state.action_name(action) for action in legal]
        assert len(set(names)) == len(names), f"two legal actions share a name: {names}"
        for action in legal:
            assert 0 <= action < game.num_actions
            state.clone().apply(action)
        illegal = sorted(set(range(-1, game.num_actions + 1)) - set(legal))
        for action in illegal[state.steps % 37 :: 37] + illegal[:1] + illegal[-1:]:
            assert _refuses(state, action), f"action {action} is masked out but was taken"
        assert state.to_bytes() == before, "a refused action changed the state"
    for action in range(game.num_actions):
        assert state.action_name(action)


def _refuses(state: State, action: int) -> bool:
    try:
        state.apply(action)
    except ValueError:
        return True
    return False


def check_bounds(game: Game) -> None:
    """Observations, summaries and action features lie between -1 and 1."""
    summary = np.zeros(internals(game).summary_layout.size, np.float32)
    for seed, randomness in enumerate((0.0, 0.3, 1.0)):
        for state, _ in walk(game, seed, randomness):
            seat = state.steps % game.players
            internals(state).call(Entry.SUMMARISE, seat, summary)
            vectors = [
                (game.layout, state.observe(seat)),
                (internals(game).summary_layout, summary),
            ]
            if not state.done:
                vectors.append((game.feature_layout, state.view(state.player).action_features))
            for layout, vector in vectors:
                if not np.abs(vector).max() <= 1:
                    wild = [n for n in layout if not np.abs(vector[..., layout[n]]).max() <= 1]
                    raise AssertionError(f"{wild} outside -1 to 1 in\n{state}")
    undescribed = [name for name in game.layout if not game.layout.meaning(name)]
    assert not undescribed, f"say what these parts of the observation mean: {undescribed}"


def check_advice(game: Game) -> None:
    """The first action feature is highest for the script's choice."""
    for state, action in walk(game, seed=4):
        if action is not None:
            view = state.view(state.player)
            advised = view.legal_actions[view.action_features[:, 0].argmax()]
            assert advised == internals(state).scripted_action(), (
                f"the advice is not taken in\n{state}"
            )


def check_nothing_leaks(game: Game) -> None:
    """No seat, and no script, can tell a position from its resample."""
    for state in sample_positions(game, seed=3, games=3, per_game=15):
        for seat in {max(state.player, 0), state.steps % game.players}:
            check_secrecy(state, seat, seed=state.steps)


def check_narration_keeps_secrets(game: Game) -> None:
    """What a seat is told of a move holds nothing that it could not see afterwards."""
    moves = [(state, action) for state, action in walk(game, seed=9) if action is not None]
    for state, action in moves[:: len(moves) // 40 + 1]:
        check_narration(state, action, seat=(state.player + 1) % game.players)


def check_seeds_fix_games(game: Game) -> None:
    """A seed gives one game, in a batch of any size, on any number of threads, or alone."""
    small, large = game.batch(2, seed=5), game.batch(5, seed=5, threads=2)
    alone, random = game.new(small.seeds[0]), np.random.default_rng(5)
    for _ in range(400):
        assert alone.to_bytes() == small.state(0).to_bytes()
        assert np.array_equal(small.observations[0], alone.observe(alone.player))
        assert np.flatnonzero(small.masks[0]).tolist() == alone.legal_actions()
        assert np.array_equal(small.observations, large.observations[:2])
        actions = (random.random(large.masks.shape) + large.masks).argmax(axis=1)
        small.step(actions[:2])
        large.step(actions)
        alone.apply(actions[0])
        if alone.done:
            assert alone.to_bytes() == small.final_state(0).to_bytes()
            alone = game.new(small.seeds[0])


def check_copies(game: Game) -> None:
    """A copy made in the middle of a turn plays on exactly like its original."""
    moves = list(walk(game, seed=6))
    middle = moves[len(moves) // 2][0]
    stored = game.from_bytes(middle.to_bytes())
    for twin in (copy.deepcopy(middle), pickle.loads(pickle.dumps(middle)), stored):
        for _, action in moves[len(moves) // 2 :]:
            if action is not None:
                twin.apply(action)
        assert twin.to_bytes() == moves[-1][0].to_bytes()


def check_step_limit(game: Game) -> None:
    """The step limit truncates, and pays nobody."""
    for final in soak(game.with_options(max_steps=2), 3):
        assert final.truncated and final.steps == 2 and not any(final.returns())


def check_shaping(game: Game) -> None:
    """Shaped rewards add up to the outcome less the first potential, so they favour no policy."""
    batch = game.with_options(reward="shaped").batch(3, seed=7, autoreset=False)
    totals = np.zeros((3, game.players))

    def potentials(slot: int) -> Any:
        values = np.zeros((game.players, 1), np.float32)
        for seat in range(game.players):
            internals(batch.state(slot)).call(Entry.POTENTIAL, seat, values[seat])
        return values[:, 0]

    totals += [potentials(slot) for slot in range(3)]
    while (batch.players >= 0).any():
        states = map(batch.state, range(3))
        totals += batch.step([0 if s.done else internals(s).scripted_action() for s in states])[0]
    for slot, final in enumerate(map(batch.state, range(3))):
        kept = potentials(slot) if final.truncated else 0
        assert np.allclose(totals[slot] - kept, final.returns(), atol=1e-3)


def check_uncompiled_agrees(game: Game) -> None:
    """The rules play the same game as Python, where every index and store is checked."""
    table = Table(game, seed=8)
    for state, action in walk(game, seed=8):
        assert table.position.to_bytes() == state.to_bytes(), f"the two modes differ at\n{state}"
        if action is None or state.steps == 400:
            break
        if state.steps % 40 == 0:
            table.check()
            seen = np.concatenate([part.ravel() for part in table.observe(state.player).values()])
            assert np.allclose(seen, state.observe(state.player))
            assert table.scripted() == state.action_name(internals(state).scripted_action())
        table.do(state.action_name(action))
    assert table.events, "the rules tell nothing of what happens"


CHECKS: list[Callable[[Game], None]] = [
    check_invariants_and_outcomes,
    check_actions,
    check_bounds,
    check_facts,
    check_facts_in_batches,
    check_score_reward,
    check_advice,
    check_nothing_leaks,
    check_narration_keeps_secrets,
    check_explanations,
    check_endings,
    check_terms,
    check_seeds_fix_games,
    check_copies,
    check_step_limit,
    check_shaping,
    check_uncompiled_agrees,
]


def check_game(name: str, **options: Any) -> None:
    """Run the contract suite with these options, or else with each of the game's `variants`."""
    variants = [options] if options else internals(Game(name)).spec.variants
    for variant in variants:
        # The checks ask for each observation themselves.
        game = Game(name, **{**variant, "observation": "flat"})
        for check in CHECKS:
            check(game)
