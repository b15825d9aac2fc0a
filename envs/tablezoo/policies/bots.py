"""The built-in players. Each is a block of numbers, a *bot*, that any kernel can run."""

import math
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ..engine.compiler.machine_code import Bytes, Flags, Floats, Ints, kernel
from ..engine.compiler.primitives import as_record, enter, local_floats, mix, scratch
from ..engine.compiler.records import Int32, Record, size_of
from ..engine.compiler.rules import rule
from ..engine.rules.chance import below, reseed, seed_from, uniform
from ..engine.rules.core import Core, Random
from ..engine.runtime.game import Game
from ..engine.runtime.internals import internals, known_state
from ..engine.runtime.program import Entry
from ..engine.runtime.sealing import Sealed
from ..engine.runtime.state import View
from ..engine.runtime.threads import interruptibly
from ..engine.support.arguments import whole_number
from .base import same_game
from .network import NetworkShape, Weights, flatten, score_actions
from .search import DEFAULTS, SearchSettings, search
from .shortlist import MAX_SHORTLIST, Shortlist


class Kind(IntEnum):
    RANDOM = 0
    SCRIPTED = 1
    SEARCH = 2
    NETWORK = 3


class Bot(Record):
    """A network's weights follow this header."""

    kind: Int32
    style: Int32
    temperature: float
    search: SearchSettings
    network: NetworkShape


HEADER_FLOATS = size_of(Bot) // 4
# So many rollouts or moves take seconds at most, and far longer than handing them to a thread.
_SLOW_ROLLOUTS = 2000
_SLOW_MOVES = 1_000_000
_LONG_GAME = 100_000


def _blank_bot(kind: Kind) -> tuple[Floats, Bot]:
    numbers = np.zeros(HEADER_FLOATS, np.float32)
    bot = Bot.over(numbers)
    bot.kind = kind
    return numbers, bot


def random_bot() -> Floats:
    return _blank_bot(Kind.RANDOM)[0]


def scripted_bot(style: int = 0) -> Floats:
    numbers, bot = _blank_bot(Kind.SCRIPTED)
    bot.style = style
    return numbers


def search_bot(game: Game, **settings: float) -> Floats:
    numbers, bot = _blank_bot(Kind.SEARCH)
    for name, value in {**DEFAULTS, **internals(game).spec.search, **settings}.items():
        setattr(bot.search, name, value)
    if not 1 <= bot.search.candidates <= MAX_SHORTLIST:
        raise ValueError(f"search takes 1 to {MAX_SHORTLIST} candidates")
    return numbers


def network_bot(weights: Weights, shortlist: int, temperature: float = 0.0) -> Floats:
    """At temperature 0 the network takes its best action; above, it samples."""
    numbers, bot = _blank_bot(Kind.NETWORK)
    bot.temperature = temperature
    bot.network.shortlist = shortlist
    bot.network.hidden, bot.network.context = weights["context_2.weight"].shape
    bot.network.last = len(weights["action_2.weight"])
    return np.concatenate([numbers, flatten(weights)])


def slow_from(numbers: Floats, game: Game) -> float:
    """From how many games at once a bot's moves may take long enough to need `interruptibly`."""
    bot, options = Bot.over(numbers), internals(game).options
    if bot.kind == Kind.SEARCH:
        return 0 if options.max_steps > _LONG_GAME else _SLOW_ROLLOUTS / bot.search.simulations
    # A partner that outlives the learner may walk in circles, which a game's own limit soon ends.
    raised = options.max_steps > type(options).model_fields["max_steps"].default
    return _SLOW_MOVES / options.max_steps if raised and game.cooperative else math.inf


@rule
def _network_choice(program: Bytes, state: Bytes, numbers: Floats, random: Random) -> int:
    bot, shortlist = as_record(Bot, numbers), scratch(Shortlist)
    scores = local_floats(MAX_SHORTLIST)
    score_actions(program, state, bot.network, numbers[HEADER_FLOATS:], shortlist, scores)
    best = 0
    for rank in range(shortlist.count):
        if bot.temperature > 0:
            # Gumbel noise turns the maximum into a draw from the softmax.
            scores[rank] -= bot.temperature * math.log(-math.log(uniform(random) + 1e-300))
        if scores[rank] > scores[best]:
            best = rank
    return shortlist.indices[best]


@rule
def choose(program: Bytes, state: Bytes, numbers: Floats, random: Random, halt: Flags) -> int:
    """The action that a bot takes for the seat to move. Setting `halt[0]` cuts a search short."""
    bot, legal = as_record(Bot, numbers), as_record(Core, state).legal
    if legal.count == 1:
        return legal.actions[0]
    if bot.kind == Kind.RANDOM:
        return legal.actions[below(random, legal.count)]
    if bot.kind == Kind.SCRIPTED:
        return enter(program, Entry.SCRIPTED, state, state, bot.style)
    if bot.kind == Kind.SEARCH:
        return search(program, state, bot.search, random, halt)
    return legal.actions[_network_choice(program, state, numbers, random)]


@kernel
def _choose_one(program: Bytes, state: Bytes, numbers: Floats, random: Ints, halt: Flags) -> int:
    return choose(program, state, numbers, as_record(Random, random), halt)


@kernel
def _score_legal(program: Bytes, state: Bytes, numbers: Floats, out: Floats) -> None:
    shortlist, scores = scratch(Shortlist), local_floats(MAX_SHORTLIST)
    shape = as_record(Bot, numbers).network
    score_actions(program, state, shape, numbers[HEADER_FLOATS:], shortlist, scores)
    for rank in range(shortlist.count):
        out[shortlist.indices[rank]] = scores[rank]


class BotPolicy(Sealed):
    """A built-in player for one seat."""

    def __init__(self, name: str, game: Game, bot: Floats, seed: int | None) -> None:
        self.name = name
        self._game = game
        self.bot = bot
        self._random = np.zeros(2, np.int64)
        self._halt = np.zeros(1, np.bool_)
        self._searches = Bot.over(bot).kind == Kind.SEARCH
        self.reset(0, seed)

    @property
    def game(self) -> Game:
        return self._game

    def plays(self, game: Game) -> bool:
        return game is self._game or same_game(game, self._game)

    def reset(self, seat: int, seed: int | None) -> None:
        reseed(Random.over(self._random), mix(seed_from(seed), whole_number(seat, "a seat", 0)))

    def _position(self, view: View) -> tuple[Bytes, Bytes]:
        if not isinstance(view, View):
            raise ValueError("a policy acts on a view: pass state.view(state.player)")
        if not self.plays(view.game):
            raise ValueError(f"this policy plays {self.game.name}, not {view.game.name}")
        if not view.legal_actions:
            raise ValueError(f"seat {view.seat} is not to move: use state.view(state.player)")
        return internals(view.game).program, internals(known_state(view)).data

    def act(self, view: View) -> int:
        arguments = (*self._position(view), self.bot, self._random, self._halt)
        if self._searches and slow_from(self.bot, view.game) <= 1:
            return interruptibly(self._halt, _choose_one.compiled, *arguments)
        return _choose_one(*arguments)

    def __repr__(self) -> str:
        return self.name


class NetworkPolicy(BotPolicy):
    def plays(self, game: Game) -> bool:
        """Its weights fit one layout, which another edition might not share."""
        alike = internals(game).layout_digest == internals(self._game).layout_digest
        return alike and super().plays(game)

    def probabilities(self, view: View) -> NDArray[np.float32]:
        """The softmax over `view.legal_actions`. `act` takes the likeliest."""
        program, state = self._position(view)
        scores = np.full(len(view.legal_actions), -np.inf, np.float32)
        _score_legal(program, state, self.bot, scores)
        odds: NDArray[np.float32] = np.exp(scores - scores.max())
        odds /= odds.sum()
        return odds
