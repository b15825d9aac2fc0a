"""What a legal action will do, found by trying it in worlds that are drawn from a seat's view."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from ..declare.guide import Meaning, Trial
from ..support.phrases import capitalised, sentence
from .internals import internals

if TYPE_CHECKING:
    from .state import State

_WORLDS = 16
# "You lose" is worth being surer of.
_WORLDS_AT_THE_END = 500
# Narration runs the rules as Python, so it gets fewer.
_NARRATED_WORLDS = 5
_MOST_EVENTS = 6


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """What a legal action does, as far as its seat can know. `str()` gives it all in sentences."""

    cost: str
    """What it uses up, such as "1 Heart". Empty if the game names no cost."""
    effect: str
    warning: str
    """Why it harms only its player. Empty if it does not."""
    ends_turn: bool
    ends_game: bool
    """Whether it ends the game in every world tried. `may_end_game` is for any of them."""
    may_end_game: bool
    result: str
    """If it ends the game one way in every world tried: "win", "shared win" or "loss"."""
    reveals: bool
    """Whether it rolls, shuffles, or shows the seat something that was hidden."""

    def __str__(self) -> str:
        results = {"win": "you win", "shared win": "you share the win", "loss": "you lose"}
        if self.ends_game:
            end = "It ends the game" + (f", and {results[self.result]}" if self.result else "")
        elif self.may_end_game:
            end = f"It {'ends the turn, and ' * self.ends_turn}may end the game"
        else:
            end = "It ends the turn" * self.ends_turn
        parts = (self.cost and f"Costs {self.cost}", self.effect, self.warning, end)
        return " ".join(sentence(part) for part in parts if part)


def _result(state: State, seat: int) -> str:
    if not state.done or state.truncated:
        return ""
    share = state.win_shares()[seat]
    return "win" if share == 1 else "shared win" if share else "loss"


def _after(world: State, action: int) -> State:
    after = world.clone()
    after.apply(action)
    return after


def _used_chance(before: State, after: State) -> bool:
    was, now = internals(before).core, internals(after).core
    return now.random.draws != (was.random.draws if now.turns == was.turns else 0)


class Trials:
    """Tries the actions of the seat to move. It reads nothing but resamples of `state`."""

    def __init__(self, state: State) -> None:
        self._state, self._seat = state, state.player

    @cached_property
    def _worlds(self) -> list[State]:
        return [self._state.resample(self._seat, seed) for seed in range(_WORLDS)]

    def _seen(self, state: State) -> bytes:
        return internals(state.resample(self._seat, 0)).data.tobytes()

    def trial(self, action: int, world: int = 0) -> Trial[object]:
        before = self._worlds[world].clone()
        scenes = internals(before).scene, internals(_after(before, action)).scene
        return Trial(self._seat, action, *scenes)

    def taught_nothing(self, action: int, after: State) -> bool:
        """Whether the seat, now at `after`, could have foreseen all that its action led to."""
        seen = self._seen(after)
        return not _used_chance(self._state, after) and all(
            self._seen(_after(world, action)) == seen for world in self._worlds
        )

    def explain(self, action: int) -> Explanation:
        worlds, seat = self._worlds, self._seat
        afters = [_after(world, action) for world in worlds]
        # One world for each outcome that the seat could tell from the others.
        distinct = list(dict(zip(map(self._seen, afters), worlds, strict=True)).values())
        reveals = len(distinct) > 1 or any(map(_used_chance, worlds, afters))
        meaning = internals(self._state.game).spec.guide.explain(self.trial(action))
        meaning = meaning or Meaning(warning=self._lost_points(afters))
        turn = internals(worlds[0]).core.turns
        ends_turn = all(each.done or internals(each).core.turns > turn > 0 for each in afters)
        if reveals and any(after.done for after in afters):
            more = (self._state.resample(seat, seed) for seed in range(_WORLDS_AT_THE_END))
            afters = [_after(world, action) for world in more]
        results = {_result(after, seat) for after in afters}
        return Explanation(
            cost=meaning.cost,
            effect=sentence(meaning.effect or self._narrated(action, distinct, afters[0])),
            warning=sentence(meaning.warning),
            ends_turn=ends_turn if meaning.ends_turn is None else meaning.ends_turn,
            ends_game=all(after.done for after in afters),
            may_end_game=any(after.done for after in afters),
            result=results.pop() if len(results) == 1 else "",
            reveals=reveals,
        )

    def _lost_points(self, afters: list[State]) -> str:
        """For a game that does not say which moves are harmful."""
        if self._state.game.cooperative:
            return ""
        for world, after in zip(self._worlds, afters, strict=True):
            fallen = [now < was for was, now in zip(world.scores(), after.scores(), strict=True)]
            if not fallen[self._seat] or sum(fallen) > 1:
                return ""
        return "It lowers your score and nobody else's."

    def _sure_events(self, action: int, worlds: list[State]) -> tuple[list[str], bool]:
        """What the seat will hear in this turn whatever is hidden, and whether more may follow."""
        heard, cut = [], False
        for world in worlds[:_NARRATED_WORLDS]:
            core, told = internals(world).core, internals(world).narrate(action)
            events = [e for e in told if e.seen_by(self._seat) and e.turn == core.turns]
            heard.append([e.text for e in events if e.draws == core.random.draws])
            cut |= len(heard[-1]) < len(events)
        sure = []
        for versions in zip(*heard, strict=False):
            if len(set(versions)) > 1:
                break
            sure.append(versions[0])
        return sure, cut or any(len(lines) > len(sure) for lines in heard)

    def _narrated(self, action: int, worlds: list[State], after: State) -> str:
        lines, more = self._sure_events(action, worlds)
        if len(lines) > _MOST_EVENTS:
            lines[_MOST_EVENTS - 1 :] = [f"{len(lines) - _MOST_EVENTS + 1} more things follow"]
        if more:
            lines.append("What follows depends on chance or on hidden cards")
        elif len(worlds) == 1 and not lines and after.player == self._seat:
            lines.append(f"Next: {internals(after).question()}")
        return " ".join(map(sentence, lines or [capitalised(self._state.action_name(action))]))
