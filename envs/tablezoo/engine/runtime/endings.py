"""How a game ended, or why it pauses, for a person to read."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..declare.guide import Event
from ..rules.chance import reseed
from ..support.phrases import listed, sentence
from .game import Game
from .internals import internals
from .program import Entry
from .state import State


@dataclass(frozen=True)
class Recap:
    """It holds only public facts."""

    titles: tuple[str, ...]
    """One for each seat, which it calls "you", and last for an onlooker."""
    reason: str
    scores: tuple[int, ...]
    parts: tuple[tuple[str, tuple[int, ...]], ...]
    """Each part of the score, with its value for each seat."""

    def title(self, seat: int | None) -> str:
        return self.titles[-1 if seat is None else seat]

    def fits(self, seats: int) -> bool:
        lengths = {len(self.titles) - 1, len(self.scores), *(len(each) for _, each in self.parts)}
        return lengths == {seats}


def result_titles(
    names: Sequence[str], winners: Sequence[int], cooperative: bool
) -> tuple[str, ...]:
    def title(you: int | None) -> str:
        if len(names) == 1 or cooperative:
            who = "The team" if len(names) > 1 else names[0]
            if you is not None and len(names) == 1:
                return "You win" if winners else "You lose"
            return f"{who if you is None else 'Your team'} {'wins' if winners else 'loses'}"
        others = [names[seat] for seat in winners if seat != you]
        if you in winners:
            return f"You share the win with {listed(others)}" if others else "You win"
        won = f"{listed(others)} {'share the win' if others[1:] else 'wins'}"
        won = won if others else "no seat wins"
        return f"You lose: {won}" if you is not None else won if others else "No seat wins"

    return tuple(map(title, (*range(len(names)), None)))


def _recap(state: State, story: Sequence[Event], titles: tuple[str, ...], reason: str) -> Recap:
    split, seats = internals(state.game).spec.guide.score_parts, range(state.game.players)
    parts = [split(internals(state).scene, seat, story) for seat in seats] if split else []
    names = dict.fromkeys(name for each in parts for name in each)
    rows = tuple((name, tuple(int(each.get(name, 0)) for each in parts)) for name in names)
    return Recap(titles, sentence(reason), tuple(state.scores()), rows)


def _public(story: Sequence[Event]) -> list[Event]:
    return [event for event in story if event.seats is None]


def ending_of(state: State, story: Sequence[Event]) -> Recap:
    """Who won a finished game, and why. `story` has its events from the deal on."""
    game, inside, story = state.game, internals(state), _public(story)
    core, why = inside.core, internals(game).spec.guide.why
    names = [inside.seat_name(seat) for seat in range(game.players)]
    winners = [seat for seat in range(game.players) if core.winners >> seat & 1]
    titles = result_titles(names, winners, game.cooperative)
    if core.truncated:
        titles = ("Nobody wins",) * len(titles)
        reason = f"The game stopped at its limit of {core.max_steps} steps"
    elif core.forfeited:
        reason = f"{names[core.forfeited.bit_length() - 1]} forfeited the game"
    elif why:
        reason = why(inside.scene, story)
    else:
        reason = " ".join(sentence(event.text) for event in story[-2:])
    return _recap(state, story, titles, reason)


def paused_state(game: Game, event: Event, seat: int | None = None) -> State:
    """The position at a pause, to be drawn and not played. A seat's has its unknowns redrawn."""
    assert event.pause is not None
    state = State(game, np.frombuffer(event.pause[1], np.uint8).copy())
    if seat is not None:
        # `State.resample` would also offer a decision, and in the middle of a rule there is none.
        reseed(internals(state).core.random, 0)
        internals(state).call(Entry.RESAMPLE, seat)
    return state


def pause_of(game: Game, story: Sequence[Event]) -> Recap:
    """The pause at the last of these events."""
    assert story[-1].pause is not None
    pause = story[-1].pause[0]
    titles = (pause.title,) * (game.players + 1)
    return _recap(paused_state(game, story[-1]), _public(story), titles, pause.reason)
