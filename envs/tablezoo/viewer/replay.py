"""Record a game, read it back, and check that today's rules still play it the same way."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any, SupportsIndex

import numpy as np
from pydantic import ValidationError

from ..engine.declare.card_sets import CardFile
from ..engine.rules.chance import seed_from
from ..engine.rules.core import forfeit as give_up
from ..engine.runtime.endings import ending_of, pause_of, paused_state
from ..engine.runtime.game import Game
from ..engine.runtime.internals import internals
from ..engine.runtime.narration import Event
from ..engine.runtime.state import State
from ..engine.runtime.terms import terms_of
from ..play.seat import Odds, odds_of
from ..policies.base import remembers
from ..policies.names import Entrant, resolve
from .pictures import table_picture
from .printing import printable
from .replay_file import FORMAT, KIND, Replay, first_problem, load
from .storage import Packer, unpack_text

__all__ = ["Replay", "first_difference", "load", "record"]

_MOST_ODDS = 12


def _positions(
    game: Game, seed: int, actions: Sequence[int], forfeit: bool
) -> Iterator[tuple[State, list[Event]]]:
    """Each position with the events that led to it. The state is reused."""
    data, events = internals(game).narrated_deal(seed)
    state = State(game, data)
    for number, action in enumerate(actions):
        yield state, events
        if action not in state.legal_actions():
            raise ValueError(f"step {number} of this game: {internals(state).refusal(action)}")
        events = internals(state).narrate(action)
        state.apply(action)
    if forfeit and not state.done:
        give_up(internals(state).core)
    yield state, events


def _pauses(
    game: Game, story: list[Event], events: list[Event], packer: Packer
) -> Iterator[dict[str, Any]]:
    for index, event in enumerate(events):
        if event.pause:
            table, views = paused_state(game, event), [*range(game.players), None]
            yield {
                "after": index,
                "recap": pause_of(game, [*story, *events[: index + 1]]),
                "drawings": [packer.drawing(table_picture(table, seat).root) for seat in views],
            }


def _table_text(state: State, seat: int | None) -> str:
    return internals(state.game).spec.text(internals(state).scene, seat).rstrip()


def _likeliest(state: State, odds: Odds, taken: int) -> list[tuple[int, str, float]]:
    if odds is None:
        return []
    legal, chances = state.legal_actions(), np.asarray(odds, float)
    if chances.shape != (len(legal),) or not ((chances >= 0) & (chances <= 1.001)).all():
        raise ValueError(
            f"probabilities(view) must give a number from 0 to 1 for each of the {len(legal)} "
            f"legal actions, not {odds!r:.200}"
        )
    ranked = sorted(zip(legal, chances.tolist(), strict=True), key=lambda pair: -pair[1])
    return [
        (action, state.action_name(action), min(round(chance, 4), 1))
        for rank, (action, chance) in enumerate(ranked)
        if rank < _MOST_ODDS or action == taken
    ]


def _adviser(policy: Any, game: Game) -> tuple[str, Any]:
    """A policy's name, and the policy itself if it can be asked for probabilities afterwards."""
    if isinstance(policy, str):
        return policy, None
    entrant = resolve(policy, game)
    player = entrant.instance(0)
    return entrant.name, None if entrant.bot is None and remembers(player) else player


def label_of(entrant: Entrant) -> Entrant | str:
    """For `record`. A bot can give its probabilities afterwards; a user's policy is only named."""
    return entrant.name if entrant.bot is None else entrant


def record(
    game: Game,
    seed: int,
    actions: Sequence[SupportsIndex],
    policies: Sequence[Any],
    probabilities: Sequence[Odds] | None = None,
    *,
    forfeit: bool = False,
) -> Replay:
    """The replay of `actions`, played from `game.new(seed)`. The game need not be over.

    `policies` has a label for each seat, or the policy itself, which is then asked for its
    probabilities. Or give `probabilities`: for each step None, or one for each legal action.
    With `forfeit`, the seat that is to move after the last action forfeits.
    """
    if seed is None:
        raise ValueError("a replay needs the seed that game.new() was given, not None")
    if isinstance(policies, str) or len(policies) != game.players:
        raise ValueError(f"give a list of {game.players} policies or names, one for each seat")
    if probabilities is not None and len(probabilities) != len(actions):
        raise ValueError(f"give probabilities, or None, for each of the {len(actions)} actions")
    seed, taken = seed_from(seed), [operator.index(action) for action in actions]
    names, advisers = zip(*(_adviser(policy, game) for policy in policies), strict=True)
    views, packer, steps = [*range(game.players), None], Packer(), []
    story: list[Event] = []
    for number, (state, events) in enumerate(_positions(game, seed, taken, forfeit)):
        pictures = [table_picture(state, seat) for seat in views]
        step: dict[str, Any] = {
            "events": [(event.text, event.seats) for event in events],
            "status": internals(state).status(),
            "player": None if state.done else state.player,
            "legal": state.legal_actions(),
            "drawings": [packer.drawing(picture.root) for picture in pictures],
            "texts": [packer.text(_table_text(state, seat)) for seat in views],
            "pauses": list(_pauses(game, story, events, packer)),
        }
        story += events
        if number < len(taken) and taken[number] in step["legal"]:
            odds = None if probabilities is None else probabilities[number]
            if odds is None and (adviser := advisers[state.player]) is not None:
                odds = odds_of(adviser, state)
            step["question"] = internals(state).question()
            step["move"] = state.action_name(taken[number])
            step["explanation"] = str(state.view(state.player).explain(taken[number]))
            step["odds"] = _likeliest(state, odds, taken[number])
        steps.append(step)
    content = {
        "kind": KIND,
        "format": FORMAT,
        **game.describe(),
        "seed": seed,
        "seats": [internals(state).seat_name(seat) for seat in range(game.players)],
        "roles": state.roles(),
        "policies": names,
        "returns": state.returns(),
        "scores": state.scores(),
        "ending": ending_of(state, story) if state.done else None,
        "forfeit": bool(internals(state).core.forfeited),
        "actions": taken,
        "rules": internals(game).spec.rules_summary,
        "terms": terms_of(game),
        "card_set": internals(game).card_file.text,
        "size": pictures[0][:2],
        "steps": steps,
        "parts": packer.parts,
    }
    try:
        return Replay.model_validate(content)
    except ValidationError as error:
        raise ValueError(
            f"{game.name} drew or said something that a replay cannot hold "
            f"({first_problem(error)}). Check it with tablezoo.viewer.proofs."
        ) from None


def _told(events: Sequence[tuple[str, tuple[int, ...] | None]]) -> list[str]:
    return [text if seats is None else f"{text} (seen by {list(seats)})" for text, seats in events]


def _comparisons(replay: Replay, game: Game) -> Iterator[tuple[str, list[Any], list[Any]]]:
    """What is compared, as it was and as it is now. Stop at a difference: play cannot go on."""
    positions = _positions(game, replay.seed, replay.actions, replay.forfeit)
    for number, (step, (state, events)) in enumerate(zip(replay.steps, positions, strict=True)):
        after = f"after {replay.steps[number - 1].move!r}" if number else "the deal"
        place = f"step {number} ({after})"
        yield f"{place}, an event", _told(step.events), _told([(e.text, e.seats) for e in events])
        yield f"{place}, the decision", [step.status], [internals(state).status()]
        yield f"{place}, the seat", [step.player], [None if state.done else state.player]
        yield f"{place}, the legal actions", [list(step.legal)], [state.legal_actions()]
        for seat in (None, *range(game.players)):
            was = unpack_text(replay.parts, step.texts[replay._view(seat)]).split("\n")
            whose = "the table" if seat is None else f"the table as seat {seat} sees it"
            yield f"{place}, {whose}", was, _table_text(state, seat).split("\n")
        if number < len(replay.actions):
            action = replay.actions[number]
            now = state.action_name(action) if action in state.legal_actions() else "illegal"
            yield f"step {number}, action {action}", [step.move], [now]
    yield "the returns", [list(replay.returns)], [state.returns()]
    yield "the scores", [list(replay.scores)], [state.scores()]


def first_difference(replay: Replay) -> str | None:
    """Play the replay again and say where it first differs. Drawings are not compared."""
    cards = CardFile(replay.card_set, "the replay's card set")
    try:
        game = Game(replay.game, cards=cards, **replay.options)
    except ValueError as error:
        raise ValueError(printable(f"this replay cannot be played again here: {error}")) from None
    if game.players != len(replay.seats):
        return f"the number of seats, which was {len(replay.seats)} and is now {game.players}"
    for what, before, after in _comparisons(replay, game):
        for was, now in zip_longest(before, after, fillvalue="nothing"):
            if was != now:
                return printable(f"{what}:\n  recorded: {was}\n  now:      {now}")
    return None
