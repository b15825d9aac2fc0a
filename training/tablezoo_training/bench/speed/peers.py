"""Hanabi in two other libraries, as yardsticks that move with the machine."""

from __future__ import annotations

import importlib
import random

from .timing import Loop, aec_loop

NAMES = {"pettingzoo": "PettingZoo hanabi_v5", "open_spiel": "OpenSpiel hanabi"}


def _pettingzoo_loop() -> Loop:
    return aec_loop(importlib.import_module("pettingzoo.classic.hanabi.hanabi").env())


def _open_spiel_loop() -> Loop:
    """Its quickest way from Python: one reused observation buffer, and a list for the mask."""
    game = importlib.import_module("pyspiel").load_game("hanabi")
    buffer = importlib.import_module("open_spiel.python.observation").make_observation(game)
    draw = random.Random(0).random

    def games() -> Loop:
        while True:
            state, steps = game.new_initial_state(), 0
            while not state.is_terminal():
                # Chance deals uniformly over kinds of card here, which only favours the peer.
                legal, player = state.legal_actions(), state.current_player()
                if player >= 0:
                    buffer.set_from(state, player)
                    steps += 1
                state.apply_action(legal[int(draw() * len(legal))])
            yield steps

    return games()


def peer_loops() -> dict[str, Loop | None]:
    """None stands for a library that is not installed."""
    loops: dict[str, Loop | None] = {}
    for name, make in {"pettingzoo": _pettingzoo_loop, "open_spiel": _open_spiel_loop}.items():
        try:
            loops[name] = make()
        except ImportError:
            loops[name] = None
    return loops
