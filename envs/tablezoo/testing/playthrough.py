"""A whole game as text. A committed one shows any change of rules or encoding as a diff."""

import hashlib

import numpy as np

from ..engine.runtime.game import Game
from ..engine.runtime.narration import Event
from .positions import walk
from .table import Table

_TABLE_EVERY = 50


def _lines(events: list[Event]) -> list[str]:
    return [f"    {e.text}" + (f" (seen by {list(e.seats)})" if e.seats else "") for e in events]


def playthrough(game: Game, seed: int = 1, randomness: float = 0.1) -> str:
    """Every decision and event, with a hash of the observation and, now and then, the table."""
    lines = [f"{game!r}, seed {seed}", *_lines(Table(game, seed).events)]
    for state, action in walk(game, seed, randomness):
        if action is None or state.steps % _TABLE_EVERY == 0:
            lines += ["", state.text(), ""]
        if action is None:
            lines.append(f"returns {np.round(state.returns(), 3)}, scores {state.scores()}")
            break
        seen = np.round(state.observe(state.player) * 1000).astype("<i2").tobytes()
        digest = hashlib.sha256(seen + repr(state.legal_actions()).encode()).hexdigest()[:6]
        choice = f"{state.action_name(action)} ({action}, one of {len(state.legal_actions())})"
        lines.append(f"{state.steps} [{digest}] player_{state.player}: {choice}")
        lines += _lines(state._narrate(action))
    return "\n".join(line.rstrip() for line in lines) + "\n"
