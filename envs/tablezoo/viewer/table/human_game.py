"""A person at a table. The browser and the terminal both play through this."""

from __future__ import annotations

import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from ...engine.rules.chance import seed_from
from ...engine.runtime.game import Game
from ...engine.runtime.internals import internals
from ...engine.runtime.narration import agent_name
from ...engine.runtime.state import State, View
from ...engine.support.spelling import index_of
from ...play.match import Match
from ...play.seat import Seat
from ...play.seating import OUTSIDE
from ...play.seeds import policy_seed
from ...policies.names import Entrant, built_in_names, resolve
from ..printing import find_seat
from ..replay import Replay, label_of, record

PERSON = "person"
_DEALS_TO_TRY = 500


@dataclass(frozen=True)
class Entry:
    """A line of the log, and the seat whose decision led to it (None: the deal)."""

    text: str
    seat: int | None


def _seed_with(seat: int | str, game: Game) -> int:
    """Any seed, but if possible one that deals the role that the person wants."""
    if isinstance(seat, str) and game.role_names:
        role = game.role_names[index_of(seat, game.role_names, "role")]
        for _ in range(_DEALS_TO_TRY):
            if role in game.new(seed := seed_from(None)).roles():
                return seed
    return seed_from(None)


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
        for name in built_in_names(game):
            try:
                offered.setdefault(name, resolve(name, game))
            except ValueError:
                continue  # No shipped checkpoint fits this game or its options.
        self.offered: list[Entrant] = list(offered.values())

        # What to call each seat before a deal, which may change who plays what.
        deals = [game.new(sample) for sample in range(8)]
        fixed_roles = len({tuple(deal.roles()) for deal in deals}) == 1
        name_of = internals(deals[0]).seat_name if fixed_roles else agent_name
        self.chairs = [name_of(chair) for chair in range(game.players)]

        seed = _seed_with(seat, game) if seed is None else seed_from(seed)
        mine = find_seat(seat, game.players, game.new(seed).roles())
        places = [(other - mine - 1) % game.players for other in range(game.players)]
        self.deal(mine, [list(offered).index(others[n % len(others)]) for n in places], seed)

    def deal(self, seat: int, choices: Sequence[int], seed: int | None = None) -> None:
        """Start a game. `choices` has an index into `offered` for each seat, the person's too."""
        seat = find_seat(seat, self.game.players, ())
        if len(choices) != self.game.players or not set(choices) <= set(range(len(self.offered))):
            raise ValueError("choose one of the policies on offer for each seat")
        self._seed = seed_from(seed)
        seating = [OUTSIDE if other == seat else choice for other, choice in enumerate(choices)]
        self._match = Match(
            self.game, self.offered, [self._seed], [seating],
            keep_actions=True, keep_odds=True, narrating=True,
        )  # fmt: skip
        self._history = self._match.lineup.history(0)
        adviser = self._hint.instance(policy_seed(self._seed, seat), first=False)
        self._adviser = Seat(self._hint.name, adviser, seat, self._seed, self._history)
        self._advice: tuple[str, int] | None = None
        self._saved: Path | None = None
        self.seat, self.choices = seat, list(choices)
        self._labels = [PERSON if at == OUTSIDE else label_of(self.offered[at]) for at in seating]
        self.deal_id = secrets.token_hex(4)
        self.log: list[Entry] = []
        self._logged = 0
        self._catch_up(None)
        self.fresh = 0
        """Where the log stood at the person's last real choice."""

    @property
    def actions(self) -> list[int]:
        return self._match.actions[0]

    @property
    def _state(self) -> State:
        return self._match.state()

    @property
    def moment(self) -> str:
        """Changes with every move and every deal, so that a late click can be told."""
        return f"{self.deal_id}.{len(self.actions)}"

    @property
    def done(self) -> bool:
        return self._state.done

    @property
    def waiting(self) -> bool:
        """Whether another seat is to move."""
        return not self.done and self._state.player != self.seat

    def view(self) -> View:
        """All that may be shown comes from here and from `log`."""
        return self._state.view(self.seat)

    def _catch_up(self, mover: int | None) -> None:
        state = self._state
        lines = self._history.lines(state, self.seat, since=self._logged)
        self.log += [Entry(line, mover) for line in lines]
        self._logged = self._history.length_at(state)

    def _own_turn(self) -> None:
        if self.done or self.waiting:
            raise ValueError("The game is over." if self.done else "It is not your turn.")

    def move(self, action: int) -> None:
        self._own_turn()
        if action not in (legal := self._state.legal_actions()):
            raise ValueError("That move is not legal now.")
        if len(legal) > 1:
            self.fresh = len(self.log)
        self._match.move(action)
        self._catch_up(self.seat)

    def let_others_move(self, at_once: bool = True) -> None:
        """Play on to the person's turn, or only until there is something new to see."""
        seen = len(self.log)
        while self.waiting and (at_once or len(self.log) == seen):
            mover = self._state.player
            self._match.step()
            self._catch_up(mover)

    def hint(self) -> tuple[str, int]:
        """Which policy advises, and its action. It knows no more than the person."""
        self._own_turn()
        if self._advice is None or self._advice[0] != self.moment:
            self._advice = self.moment, self._adviser.choose(self._state)
        return self._hint.name, self._advice[1]

    def replay(self) -> Replay:
        return record(self.game, self._seed, self.actions, self._labels, self._match.odds[0])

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
