"""A whole game as text. A committed one shows any change of rules or encoding as a diff."""

import hashlib
from typing import Any

import numpy as np

from ..engine.runtime.game import Game
from ..engine.runtime.internals import internals
from ..engine.runtime.narration import Event
from ..engine.runtime.program import Entry
from ..engine.runtime.state import State
from .positions import walk
from .table import Table

_TABLE_EVERY = 50


def _lines(events: list[Event]) -> list[str]:
    return [f"    {e.text}" + (f" (seen by {list(e.seats)})" if e.seats else "") for e in events]


def _digest(*arrays: Any, extra: str = "") -> str:
    rounded = b"".join(np.round(array * 1000).astype("<i2").tobytes() for array in arrays)
    return hashlib.sha256(rounded + extra.encode()).hexdigest()[:6]


def _network_inputs(state: State) -> tuple[Any, Any]:
    summary = np.zeros(internals(state.game).summary_layout.size, np.float32)
    internals(state).call(Entry.SUMMARISE, state.player, summary)
    return summary, state.view(state.player).action_features


def _facts_digest(game: Game, seed: int, randomness: float) -> str:
    """Users' own models read these, so they must not change by accident either."""
    digests = []
    for state, action in walk(game.with_options(observation="entities"), seed, randomness):
        if action is not None:
            seen: Any = state.observe(state.player)
            ids = seen.pop("action_ids").tolist(), seen.pop("action_targets").tolist()
            digests.append(_digest(*seen.values(), extra=repr(ids)))
    return _digest(extra="".join(digests))


def playthrough(game: Game, seed: int = 1, randomness: float = 0.1) -> str:
    """Every decision and event, and now and then the table.

    A decision has two hashes: of its flat observation, and of what a checkpoint reads there. One
    more hash, at the end, covers the facts of all decisions.
    """
    revision = f"inputs revision {internals(game).spec.inputs_revision}"
    lines = [f"{game!r}, seed {seed}, {revision}", *_lines(Table(game, seed).events)]
    for state, action in walk(game, seed, randomness):
        if action is None or state.steps % _TABLE_EVERY == 0:
            lines += ["", state.text(), ""]
        if action is None:
            lines.append(f"returns {np.round(state.returns(), 3)}, scores {state.scores()}")
            break
        seen = _digest(state.observe(state.player), extra=repr(state.legal_actions()))
        digest = f"{seen} {_digest(*_network_inputs(state))}"
        choice = f"{state.action_name(action)} ({action}, one of {len(state.legal_actions())})"
        lines.append(f"{state.steps} [{digest}] player_{state.player}: {choice}")
        lines += _lines(internals(state).narrate(action))
    if internals(game).spec.facts:
        lines.append(f"facts {_facts_digest(game, seed, randomness)}")
    return "\n".join(line.rstrip() for line in lines) + "\n"
