"""One game, played a decision at a time by policies and perhaps a person."""

from __future__ import annotations

from collections.abc import Sequence

from ..engine.rules.chance import seed_from
from ..engine.runtime.game import Game
from ..play.history import Story
from ..play.lineup import policy_seed
from ..policies.base import Policy
from ..policies.names import Entrant
from .replay import Odds, Replay, record

PERSON = "person"


def seated(entrant: Entrant, game_seed: int, seat: int, first: bool = True) -> Policy:
    """A policy that is ready to play this seat."""
    seed = policy_seed(game_seed, seat)
    policy = entrant.instance(seed, first)
    if hasattr(policy, "reset"):
        policy.reset(seat, seed)
    return policy


class Match:
    def __init__(self, game: Game, seed: int | None, entrants: Sequence[Entrant | None]) -> None:
        """There is an entrant for each seat, and None for a person's."""
        self.seed = seed_from(seed)
        self.state = game.new(self.seed)
        self.names = [entrant.name if entrant else PERSON for entrant in entrants]
        self._policies = {
            seat: seated(entrant, self.seed, seat, first=entrant not in entrants[:seat])
            for seat, entrant in enumerate(entrants)
            if entrant
        }
        self.actions: list[int] = []
        self._odds: list[Odds] = []
        self._story = Story(game, self.seed)
        self._heard: dict[int, int] = {}

    def news(self, seat: int) -> list[str]:
        """What a seat has seen happen since it last asked."""
        lines = self._story.lines(self.state, seat, since=self._heard.get(seat, 0))
        self._heard[seat] = self._story.length_at(self.state)
        return lines

    def choice(self) -> tuple[int, Odds]:
        """What the policy that is to move would do, and its probabilities if it has them."""
        seat = self.state.player
        policy, view = self._policies[seat], self.state.view(seat)
        if hasattr(policy, "hear"):
            policy.hear(self.news(seat))
        odds = policy.probabilities(view) if hasattr(policy, "probabilities") else None
        action = policy.act(view)
        if action not in self.state.legal_actions():
            raise ValueError(f"{self.names[seat]}: {self.state._refusal(action)}")
        return int(action), odds

    def apply(self, action: int, odds: Odds = None) -> None:
        self._story.note(self.state, action)
        self.state.apply(action)
        self.actions.append(action)
        self._odds.append(odds)

    def play_out(self) -> None:
        while not self.state.done:
            self.apply(*self.choice())

    def replay(self) -> Replay:
        return record(self.state.game, self.seed, self.actions, self.names, self._odds)
