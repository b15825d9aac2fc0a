"""What the observations `actions` and `entities`, and `reward="score"`, guarantee."""

import numpy as np

from ..engine.declare.layout import Layout
from ..engine.declare.observations import Observation
from ..engine.runtime.game import Game
from ..engine.runtime.internals import internals
from ..engine.runtime.running import observing
from ..engine.runtime.state import State
from .positions import walk

_FIXED_PARTS = ("position", "actions", "action_ids", "action_targets")


def observed(state: State, seat: int, observation: str) -> Observation:
    """What a seat would see of this position under another observation."""
    return State(observing(state.game, observation), internals(state).data).observe(seat)


def _undescribed(layout: Layout) -> list[str]:
    groups = [group for name in layout if (group := layout.group(name))]
    own = [name for name in layout if not layout.meaning(name) and name != "present"]
    return own + [name for group in groups for name in _undescribed(group)]


def _check_position(state: State, seat: int) -> None:
    seen, layouts = observed(state, seat, "entities"), observing(state.game, "entities")
    for part, layout in layouts.observation_layouts.items():
        if not np.abs(seen[part]).max() <= 1:
            wild = [name for name in layout if not np.abs(seen[part][..., layout[name]]).max() <= 1]
            raise AssertionError(f"{part}: {wild} outside -1 to 1 in\n{state}")
    legal = state.legal_actions() if state.player == seat else []
    padding = len(seen["action_ids"]) - len(legal)
    assert seen["action_ids"].tolist() == legal + [-1] * padding, f"wrong rows in\n{state}"
    assert not seen["actions"][len(legal) :].any(), f"a row beyond the legal actions in\n{state}"
    tables = {name: table for name, table in seen.items() if name not in _FIXED_PARTS}
    for name, table in tables.items():
        assert np.isin(table[:, 0], (0, 1)).all(), f"{name}.present is neither 0 nor 1"
        assert not table[table[:, 0] == 0].any(), f"an absent row of {name} is filled in\n{state}"
    present = np.concatenate([table[:, 0] for table in tables.values()])
    targets = seen["action_targets"][seen["action_targets"] != -1]
    assert ((targets >= 0) & (targets < len(present))).all(), f"no such target in\n{state}"
    assert present[targets].all(), f"an action's target is absent in\n{state}"


def check_facts(game: Game) -> None:
    """Facts are bounded and described, each legal action has its row, and targets are present."""
    if not internals(game).spec.facts:
        return
    for part, layout in observing(game, "entities").observation_layouts.items():
        assert not _undescribed(layout), f"say what these mean in {part}: {_undescribed(layout)}"
    for seed, randomness in enumerate((0.0, 0.3, 1.0)):
        moves = list(walk(game, seed, randomness))
        for state, _ in [*moves[:: len(moves) // 120 + 1], moves[-1]]:
            for seat in {max(state.player, 0), state.steps % game.players}:
                _check_position(state, seat)


def check_facts_in_batches(game: Game) -> None:
    """A batch reuses its rows, and must still show just what a single state does."""
    if not internals(game).spec.facts:
        return
    batches = [observing(game, name).batch(4, seed=11) for name in ("actions", "entities")]
    for step in range(300):
        actions = batches[0].actions("random")
        for batch in batches:
            batch.step(actions)
        if step % 25 == 0:
            state = batches[0].state(step % 4)
            alone = observed(state, state.player, "entities")
            for batch in batches:
                for part, rows in batch.observations.items():
                    assert np.array_equal(rows[step % 4], alone[part]), f"{part} differs in a batch"
            seats = [state.observe(seat)["position"] for seat in range(game.players)]
            assert np.array_equal(batches[0].central_states[step % 4], np.concatenate(seats))


def check_score_reward(game: Game) -> None:
    """With `reward="score"`, every win totals more than every loss."""
    if not internals(game).spec.progress:
        return
    size = 24
    batch = game.with_options(reward="score").batch(size, seed=12, autoreset=False)
    totals, random = np.zeros((size, game.players)), np.random.default_rng(12)
    randomness = np.resize([0, 0, 0.1, 1], (size, game.players)) * random.random((size, 1))
    script = "scripted" if internals(game).spec.scripted else "random"
    while (batch.players >= 0).any():
        at_random = random.random(size) < randomness[np.arange(size), batch.players]
        totals += batch.step(np.where(at_random, batch.actions("random"), batch.actions(script)))[0]
    finals = [batch.state(slot) for slot in range(size)]
    returns = np.array([final.returns() for final in finals])
    won = np.array([final.win_shares() for final in finals]) > 0
    # A win that every rival shares is a draw.
    won &= returns > 0
    lost = ~won if game.cooperative else returns < 0
    assert np.isfinite(totals).all(), "the progress is not a number"
    if won.any() and lost.any():
        least, most = totals[won].min(), totals[lost].max()
        assert least > most, f"a win totals {least:.3f}, and a loss {most:.3f}"
