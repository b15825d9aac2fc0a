"""The built-in players. Each is a block of numbers, a *bot*, that any kernel can run."""

import math
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..engine.compiler.machine_code import Bytes, Flags, Floats, Ints, kernel
from ..engine.compiler.primitives import as_record, enter, enter_shared, local_floats, mix, scratch
from ..engine.compiler.records import Int32, Record, size_of
from ..engine.compiler.rules import Rule, rule
from ..engine.rules.chance import below, reseed, seed_from, uniform
from ..engine.rules.core import MAX_LEGAL, Core, Random
from ..engine.runtime.game import Game
from ..engine.runtime.internals import internals, known_state
from ..engine.runtime.program import Entry
from ..engine.runtime.sealing import Sealed
from ..engine.runtime.state import View
from ..engine.runtime.threads import interruptibly
from ..engine.support.arguments import whole_number
from . import action_network
from .base import same_game
from .expert import DEFAULTS as EXPERT_DEFAULTS
from .expert import expert
from .network import NetworkShape, Weights, flatten, score_actions
from .search import DEFAULTS, SearchSettings, search
from .shortlist import MAX_SHORTLIST, Shortlist


class Kind(IntEnum):
    RANDOM = 0
    SCRIPTED = 1
    SEARCH = 2
    NETWORK = 3
    ZERO = 4
    EXPERT = 5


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


def _searching_bot(kind: Kind, settings: dict[str, float]) -> Floats:
    numbers, bot = _blank_bot(kind)
    for name, value in settings.items():
        setattr(bot.search, name, value)
    if not 1 <= bot.search.candidates <= MAX_SHORTLIST:
        raise ValueError(f"search takes 1 to {MAX_SHORTLIST} candidates")
    return numbers


def search_bot(game: Game, **settings: float) -> Floats:
    return _searching_bot(Kind.SEARCH, {**DEFAULTS, **internals(game).spec.search, **settings})


def expert_bot(game: Game, weights: Weights, progress_weight: float, **settings: float) -> Floats:
    header = _searching_bot(
        Kind.EXPERT, {**EXPERT_DEFAULTS, **internals(game).spec.expert, **settings}
    )
    return np.concatenate([header, action_network.flatten(weights, progress_weight)])


def zero_bot(weights: Weights, temperature: float = 0.0) -> Floats:
    numbers, bot = _blank_bot(Kind.ZERO)
    bot.temperature = temperature
    return np.concatenate([numbers, action_network.flatten(weights)])


def network_bot(weights: Weights, shortlist: int, temperature: float = 0.0) -> Floats:
    """At temperature 0 the network takes its best action; above, it samples."""
    numbers, bot = _blank_bot(Kind.NETWORK)
    bot.temperature = temperature
    bot.network.shortlist = shortlist
    bot.network.hidden, bot.network.context = weights["context_2.weight"].shape
    bot.network.last = len(weights["action_2.weight"])
    return np.concatenate([numbers, flatten(weights)])


def searches(numbers: Floats) -> bool:
    return Bot.over(numbers).kind in (Kind.SEARCH, Kind.EXPERT)


def slow_from(numbers: Floats, game: Game) -> float:
    """From how many games at once a bot's moves may take long enough to need `interruptibly`."""
    bot, options = Bot.over(numbers), internals(game).options
    if searches(numbers):
        return 0 if options.max_steps > _LONG_GAME else _SLOW_ROLLOUTS / bot.search.simulations
    # A partner that outlives the learner may walk in circles, which a game's own limit soon ends.
    raised = options.max_steps > type(options).model_fields["max_steps"].default
    return _SLOW_MOVES / options.max_steps if raised and game.cooperative else math.inf


@rule
def _best_of(scores: Floats, temperature: float, random: Random) -> int:
    best = 0
    for index in range(len(scores)):
        if temperature > 0:
            # Gumbel noise turns the maximum into a draw from the softmax.
            scores[index] -= temperature * math.log(-math.log(uniform(random) + 1e-300))
        if scores[index] > scores[best]:
            best = index
    return best


def _guided_move(program: Bytes, state: Bytes, numbers: Floats, random: Random, halt: Flags) -> int:
    bot, shortlist = as_record(Bot, numbers), scratch(Shortlist)
    scores = local_floats(MAX_SHORTLIST)
    score_actions(program, state, bot.network, numbers[HEADER_FLOATS:], shortlist, scores)
    best = _best_of(scores[: shortlist.count], bot.temperature, random)
    return as_record(Core, state).legal.actions[shortlist.indices[best]]


def _zero_move(program: Bytes, state: Bytes, numbers: Floats, random: Random, halt: Flags) -> int:
    legal, logits = as_record(Core, state).legal, local_floats(MAX_LEGAL)
    action_network.score_legal(program, state, numbers[HEADER_FLOATS:], logits)
    return legal.actions[
        _best_of(logits[: legal.count], as_record(Bot, numbers).temperature, random)
    ]


def _moving_by(search: Any) -> Rule:
    def move(program: Bytes, state: Bytes, numbers: Floats, random: Random, halt: Flags) -> int:
        settings, network = as_record(Bot, numbers).search, numbers[HEADER_FLOATS:]
        action: int = search(program, state, settings, network, random, halt)
        return action

    return Rule(move)


# These are large, so `choose` calls them by address, and each is compiled only if it plays.
MOVES = {
    Kind.SEARCH: _moving_by(search),
    Kind.NETWORK: Rule(_guided_move),
    Kind.ZERO: Rule(_zero_move),
    Kind.EXPERT: _moving_by(expert),
}
_FIRST_SLOT = len(Entry)
_ENTRIES = {
    Kind.RANDOM: (),
    Kind.SCRIPTED: (Entry.SCRIPTED,),
    Kind.SEARCH: (Entry.SCRIPTED, Entry.DESCRIBE, Entry.RESAMPLE, Entry.POTENTIAL),
    Kind.NETWORK: (Entry.DESCRIBE, Entry.SUMMARISE),
    Kind.ZERO: (Entry.FACTS,),
    Kind.EXPERT: (Entry.FACTS, Entry.PROGRESS, Entry.RESAMPLE),
}


def program_for(numbers: Floats, game: Game) -> Bytes:
    """The game's program. From now on, any kernel in this process can let the bot play it."""
    kind = Kind(Bot.over(numbers).kind)
    if kind in MOVES:
        internals(game).links.share(_FIRST_SLOT + kind, MOVES[kind])
    return internals(game).program_with(*_ENTRIES[kind])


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
    return enter_shared(program, _FIRST_SLOT + bot.kind, state, numbers, random, halt)


@kernel
def _choose_one(program: Bytes, state: Bytes, numbers: Floats, random: Ints, halt: Flags) -> int:
    return choose(program, state, numbers, as_record(Random, random), halt)


@kernel
def _score_shortlist(program: Bytes, state: Bytes, numbers: Floats, out: Floats) -> None:
    shortlist, scores = scratch(Shortlist), local_floats(MAX_SHORTLIST)
    shape = as_record(Bot, numbers).network
    score_actions(program, state, shape, numbers[HEADER_FLOATS:], shortlist, scores)
    for rank in range(shortlist.count):
        out[shortlist.indices[rank]] = scores[rank]


@kernel
def _score_all(program: Bytes, state: Bytes, numbers: Floats, out: Floats) -> None:
    action_network.score_legal(program, state, numbers[HEADER_FLOATS:], out)


class BotPolicy(Sealed):
    """A built-in player for one seat."""

    def __init__(self, name: str, game: Game, bot: Floats, seed: int | None) -> None:
        self.name = name
        self._game = game
        self.bot = bot
        self._random = np.zeros(2, np.int64)
        self._halt = np.zeros(1, np.bool_)
        self._searches = searches(bot)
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
        return program_for(self.bot, view.game), internals(known_state(view)).data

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
        score = _score_all if Bot.over(self.bot).kind == Kind.ZERO else _score_shortlist
        score(program, state, self.bot, scores)
        odds: NDArray[np.float32] = np.exp(scores - scores.max())
        odds /= odds.sum()
        return odds
