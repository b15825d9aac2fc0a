"""Checks that nothing hidden reaches a seat."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..engine.compiler.primitives import copy
from ..engine.compiler.records import Array, Record, Scalar
from ..engine.rules.core import Core
from ..engine.rules.piles import Pile, cards_in
from ..engine.runtime.internals import internals
from ..engine.runtime.program import Entry
from ..engine.runtime.running import observing
from ..engine.runtime.state import State
from .facts import observed

_TRIES_TO_VARY = 400
_FEW_CARDS = 8


def what_a_seat_gets(state: State, seat: int) -> dict[str, Any]:
    """Everything that reaches a seat or a shipped policy, computed from the state as it is."""
    game = state.game
    summary = np.zeros(internals(game).summary_layout.size, np.float32)
    inside, spec = internals(state), internals(game).spec
    inside.call(Entry.SUMMARISE, seat, summary)
    potential, progress = np.zeros((2, 1), np.float32)
    inside.call(Entry.POTENTIAL, seat, potential)
    inside.call(Entry.PROGRESS, seat, progress)
    gets: dict[str, Any] = {
        **{f"observation {name}": part for name, part in _parts(game.layout, state.observe(seat))},
        **{
            f"summary {name}": part
            for name, part in _parts(internals(game).summary_layout, summary)
        },
        "potential": potential[0],
        "progress": progress[0],
        "score": state.scores()[seat],
        "text": state.text(seat),
        "turn": (state.player, state.done, state.returns(), internals(state).core.legal.secret),
    }
    if spec.facts:
        layouts = observing(game, "entities").observation_layouts
        for part, rows in observed(state, seat, "entities").items():
            columns = _parts(layouts[part], rows) if part in layouts else [("", rows.tobytes())]
            gets |= {f"{part} {name}": column for name, column in columns}
    if state.player == seat:
        legal = state.legal_actions()
        features = np.zeros((len(legal), game.feature_layout.size), np.float32)
        internals(state).call(Entry.DESCRIBE, 0, features.reshape(-1))
        styles = range(len(internals(game).spec.styles) + 1)
        gets["mask"] = [(action, state.action_name(action)) for action in legal]
        gets["scripted move"] = [internals(state).scripted_action(style) for style in styles]
        gets |= {f"feature {name}": part for name, part in _parts(game.feature_layout, features)}
    return gets


def _parts(layout: Any, vector: Any) -> Iterator[tuple[str, bytes]]:
    return ((name, vector[..., layout[name]].tobytes()) for name in layout)


def piles_of(node: Any, path: str = "state") -> Iterator[tuple[str, Pile]]:
    if isinstance(node, Pile):
        yield path, node
    elif isinstance(node, Array) and not isinstance(node._kind.item, Scalar):
        for index, item in enumerate(node):
            yield from piles_of(item, f"{path}[{index}]")
    elif isinstance(node, Record) and not isinstance(node, Core):
        for name in node._kind.fields:
            yield from piles_of(getattr(node, name), f"{path}.{name}")


def check_secrecy(state: State, seat: int, seed: int = 0) -> None:
    """Redraw what a seat does not know, and see that it could not tell."""
    before, twin = state.to_bytes(), state.resample(seat, seed)
    truth, redrawn = what_a_seat_gets(state, seat), what_a_seat_gets(twin, seat)
    assert state.to_bytes() == before, "looking at a state changed it"
    leaks = [name for name in truth if truth[name] != redrawn.get(name)]
    assert not leaks, f"hidden facts change seat {seat}'s {', '.join(leaks)} in\n{state}"
    if state.legal_actions() != twin.legal_actions():
        assert internals(state).core.legal.secret, f"this offer needs ask_anyway:\n{state}"
    again, twin_again = state.resample(seat, seed + 1), twin.resample(seat, seed + 1)
    assert again.to_bytes() == twin_again.to_bytes(), f"a resample keeps a hidden fact:\n{state}"
    assert internals(again).core.random.key != internals(twin).core.random.key, (
        "a resample keeps the future rolls"
    )
    internals(twin).call(Entry.CHECK)
    _check_piles(state, twin, seat)


def check_narration(state: State, action: int, seat: int) -> None:
    """Make one move with other hidden cards. If the seat sees the same, it must hear the same."""
    twin = state.resample(seat, state.steps)
    copy(internals(twin).core.random, internals(state).core.random)
    if action not in twin.legal_actions():
        return
    heard, seen = [], []
    for position in (state.clone(), twin):
        # Sorted, because the order in which cards were turned up leaves no trace on the table.
        heard.append(sorted(e.text for e in internals(position).narrate(action) if e.seen_by(seat)))
        position.apply(action)
        seen.append(position.resample(seat, 0).to_bytes())
    assert seen[0] != seen[1] or heard[0] == heard[1], f"seat {seat} is told a secret: {heard}"


def _check_piles(state: State, twin: State, seat: int) -> None:
    game = state.game
    piles, redrawn = (dict(piles_of(internals(s).scene.state)) for s in (state, twin))
    unknown = {}
    for path, pile in piles.items():
        seen = cards_in(pile, seat)
        assert seen == cards_in(redrawn[path], seat), f"a resample moved seen cards in {path}"
        unknown[path] = Counter(cards_in(pile)) - Counter(seen)
    pools = defaultdict(list)
    for path in filter(unknown.get, piles):
        pools[next((p for p in internals(game).spec.separate_piles if f".{p}" in path), "")].append(
            path
        )
    stuck = set()
    for paths in pools.values():
        # The last few hidden cards, a lone hidden hand, or copies of a single card may follow from
        # what is in the open.
        first = cards_in(piles[paths[0]])
        lone_hand = len(paths) == 1 and first == sorted(first)
        if sum(unknown[path].total() for path in paths) > _FEW_CARDS and not lone_hand:
            stuck |= {path for path in paths if len(unknown[path]) > 1}
    for seed in range(_TRIES_TO_VARY):
        if not stuck:
            return
        others = dict(piles_of(internals(state.resample(seat, seed)).scene.state))
        stuck = {path for path in stuck if cards_in(others[path]) == cards_in(piles[path])}
    assert not stuck, f"a resample never redraws {', '.join(sorted(stuck))} in\n{state}"
