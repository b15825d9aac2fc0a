"""A person at a table. The browser and the terminal both play through this."""

from __future__ import annotations

import secrets
import time
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from ...engine.declare.guide import Event
from ...engine.rules.chance import seed_from
from ...engine.runtime.endings import Recap, ending_of, pause_of, paused_state
from ...engine.runtime.explanations import Trials
from ...engine.runtime.game import Game
from ...engine.runtime.internals import internals, known_state
from ...engine.runtime.narration import agent_name
from ...engine.runtime.state import State, View
from ...engine.support.spelling import index_of
from ...play.history import History
from ...play.match import Match
from ...play.seat import Seat
from ...play.seating import OUTSIDE
from ...play.seeds import policy_seed
from ...policies.names import Entrant, built_in_names, resolve
from ..printing import find_seat
from ..replay import Replay, label_of, record
from .choices import Choice, choices_in

PERSON = "person"
_DEALS_TO_TRY = 500


@dataclass(frozen=True)
class Entry:
    """A line of the log, and the seat whose decision led to it (None: the deal)."""

    text: str
    seat: int | None


@dataclass(frozen=True)
class Halt:
    """A pause that the person has yet to go on from."""

    recap: Recap
    table: State
    log_length: int


@dataclass(frozen=True)
class _Held:
    """A move that can still be taken back, so that the other seats know nothing of it yet."""

    action: int
    after: State
    chosen: bool
    """Whether there was another move."""
    lengths: tuple[int, int, int]
    """Of the story and the log, and `fresh`, before it."""


def _seed_with(role: str, game: Game) -> int:
    """Any seed, but if possible one that deals the role that the person wants."""
    role = game.role_names[index_of(role, game.role_names, "role")]
    for _ in range(_DEALS_TO_TRY):
        if role in game.new(seed := seed_from(None)).roles():
            break
    return seed


class HumanGame:
    def __init__(
        self,
        game: Game,
        *,
        seat: int | str = 0,
        others: Sequence[str] = ("scripted",),
        hint: str = "search",
        seed: int | None = None,
        folder: Path = Path("replays"),
    ) -> None:
        if not others or len(others) not in (1, game.players - 1):
            raise ValueError(
                f"{len(others)} policies cannot fill the {game.players - 1} other seats. "
                "Name one for them all, or one for each."
            )
        self.game = game
        self._folder = folder
        self._hint = resolve(hint, game)
        # Every policy is loaded here, so that a page can only choose among them.
        offered = {name: resolve(name, game) for name in others}
        # A warning about a policy that nobody has asked for waits until it gets a seat.
        self._warnings: dict[int, list[warnings.WarningMessage]] = {}
        for name in (name for name in built_in_names(game) if name not in offered):
            try:
                with warnings.catch_warnings(record=True, action="always") as caught:
                    offered[name] = resolve(name, game)
            except ValueError:
                continue  # No shipped checkpoint fits this game or its options.
            self._warnings[len(offered) - 1] = caught
        self.offered: list[Entrant] = list(offered.values())

        # What to call each seat before a deal, which may change who plays what.
        deals = [game.new(sample) for sample in range(_DEALS_TO_TRY)]
        casts = {tuple(deal.roles()) for deal in deals}
        name_of = internals(deals[0]).seat_name if len(casts) == 1 else agent_name
        self.chairs = [name_of(chair) for chair in range(game.players)]
        self.roles = [r for r in game.role_names if len(casts) > 1 and any(r in c for c in casts)]
        """Those that a new game can be asked to deal to the person."""

        places = [(other - 1) % game.players for other in range(game.players)]
        round_the_table = [list(offered).index(others[n % len(others)]) for n in places]
        self._deal_round(seat, round_the_table, seed)

    def deal(self, seat: int, choices: Sequence[int], role: int | None = None) -> None:
        """Start a game. `choices` has an index into `offered` for each seat, the person's too.

        With an index into `roles`, the person sits wherever that role is dealt, and the policies
        keep their order round the table.
        """
        seat = find_seat(seat, self.game.players, ())
        if len(choices) != self.game.players or not set(choices) <= set(range(len(self.offered))):
            raise ValueError("choose one of the policies on offer for each seat")
        if role is not None and not 0 <= role < len(self.roles):
            raise ValueError("choose one of the roles on offer")
        wanted = seat if role is None else self.roles[role]
        self._deal_round(wanted, [*choices[seat:], *choices[:seat]], None)

    def _deal_round(self, wanted: int | str, choices: Sequence[int], seed: int | None) -> None:
        """`choices` goes round the table from the person."""
        game = self.game
        if seed is None and isinstance(wanted, str) and game.role_names:
            seed = _seed_with(wanted, game)
        seed = seed_from(seed)
        roles = game.new(seed).roles()
        self.seat = seat = find_seat(wanted, game.players, roles)
        asked = isinstance(wanted, str) and roles[seat] in self.roles
        self.role = self.roles.index(roles[seat]) if asked else None
        self.choices = [choices[(other - seat) % game.players] for other in range(game.players)]
        seating = [OUTSIDE if other == seat else at for other, at in enumerate(self.choices)]
        for caught in (each for at in seating for each in self._warnings.pop(at, ())):
            warnings.warn(caught.message, stacklevel=1)
        self._seed = seed
        self._match = Match(
            game, self.offered, [seed], [seating], keep_actions=True, keep_odds=True
        )
        self._labels = [PERSON if at == OUTSIDE else label_of(self.offered[at]) for at in seating]
        self._advice: tuple[str, int] | None = None
        self._saved: Path | None = None
        self._held: list[_Held] = []
        self._story: list[Event] = []
        self._changes = 0
        self.deal_id = secrets.token_hex(4)
        self.log: list[Entry] = []
        self.halts: list[Halt] = []
        self.fresh = 0
        """Where the log stood at the person's last real choice."""
        self._tell(internals(game).narrated_deal(seed)[1], None)

    @property
    def actions(self) -> list[int]:
        return [*self._match.actions[0], *(held.action for held in self._held)]

    @property
    def _state(self) -> State:
        return self._held[-1].after.clone() if self._held else self._match.state()

    @property
    def moment(self) -> str:
        """Changes with the table, so that a late click can be told."""
        return f"{self.deal_id}.{self._changes}"

    @property
    def done(self) -> bool:
        return self._state.done

    @property
    def waiting(self) -> bool:
        """Whether another seat is to move."""
        return not self.done and self._state.player != self.seat

    def view(self) -> View:
        """All that may be shown comes from here, from `log` and `halts`, and from the ending."""
        return self._state.view(self.seat)

    def moves(self) -> list[Choice]:
        return choices_in(self.view(), self.last_choice is not None)

    def ending(self) -> Recap | None:
        return ending_of(known_state(self.view()), self._story) if self.done else None

    def _tell(self, events: Sequence[Event], mover: int | None) -> None:
        self._changes += 1
        for event in events:
            self._story.append(event)
            if event.seen_by(self.seat):
                self.log.append(Entry(event.text, mover))
            if event.pause:
                table = paused_state(self.game, event, self.seat)
                self.halts.append(Halt(pause_of(self.game, self._story), table, len(self.log)))

    def resume(self) -> None:
        """Go on from a pause. A move does so too."""
        del self.halts[:1]
        self._changes += 1

    def _own_turn(self) -> None:
        if self.done or self.waiting:
            raise ValueError("The game is over." if self.done else "It is not your turn.")

    def move(self, action: int) -> None:
        self._own_turn()
        before, after = self._state, self._state
        if action not in (legal := before.legal_actions()):
            raise ValueError("That move is not legal now.")
        after.apply(action)
        lengths = len(self._story), len(self.log), self.fresh
        self._held.append(_Held(action, after, len(legal) > 1, lengths))
        if len(legal) > 1:
            self.fresh = len(self.log)
        self.halts.clear()
        self._tell(internals(before).narrate(action), self.seat)
        still_mine = after.player == self.seat and not self.halts
        if not (still_mine and Trials(before).taught_nothing(action, after)):
            for held in self._held:
                self._match.move(held.action)
            self._held.clear()

    def _last_chosen(self) -> int | None:
        return max((n for n, held in enumerate(self._held) if held.chosen), default=None)

    @property
    def last_choice(self) -> str | None:
        """The name of the move that `take_back` would undo, if there is one."""
        if (index := self._last_chosen()) is None:
            return None
        before = self._held[index - 1].after if index else self._match.state()
        return before.action_name(self._held[index].action)

    def take_back(self) -> None:
        """Undo the last choice, with the forced moves that followed it."""
        if (index := self._last_chosen()) is None:
            raise ValueError(
                "There is nothing to take back. A move stands once it has revealed something, "
                "or another seat is to move."
            )
        told, logged, self.fresh = self._held[index].lengths
        del self._held[index:], self._story[told:], self.log[logged:]
        self._changes += 1

    def let_others_move(self, at_once: bool = True) -> None:
        """Play on to the person's turn or a pause, or only until there is something new to see."""
        seen = len(self.log)
        while self.halts:
            self.resume()
        while self.waiting and not self.halts and (at_once or len(self.log) == seen):
            before = self._state
            self._match.step()
            self._tell(internals(before).narrate(self.actions[-1]), before.player)

    def _history(self) -> History:
        state = self.game.new(self._seed)
        history = History(state, self._seed)
        for action in self.actions:
            history.note(state, action)
            state.apply(action)
        return history

    def hint(self) -> tuple[str, int]:
        """Which policy advises, and its action. It knows no more than the person."""
        self._own_turn()
        if self._advice is None or self._advice[0] != self.moment:
            # A new adviser each time, since an old one may have heard of moves taken back.
            policy = self._hint.instance(policy_seed(self._seed, self.seat), first=False)
            history = self._history() if hasattr(policy, "hear") else None
            adviser = Seat(self._hint.name, policy, self.seat, self._seed, history)
            self._advice = self.moment, adviser.choose(self._state)
        return self._hint.name, self._advice[1]

    def replay(self) -> Replay:
        odds = [*self._match.odds[0], *[None] * len(self._held)]
        return record(self.game, self._seed, self.actions, self._labels, odds)

    def save(self) -> Path:
        """Write the game so far to a new file, or to the one that it was last saved in."""
        replay, stem = self.replay(), f"{self.game.name}-{time.strftime('%Y%m%d-%H%M%S')}"
        paths = (self._folder / f"{stem}{f'-{n}' if n > 1 else ''}.json" for n in count(1))
        path = self._saved or next(path for path in paths if not path.exists())
        try:
            replay.save(path)
        except OSError as error:
            raise ValueError(f"Cannot write {path}: {error.strerror}.") from None
        self._saved = path
        return path
