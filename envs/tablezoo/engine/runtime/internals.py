"""The inside of a `Game` and of a `State`, for tablezoo's own layers: `internals(game).program`.

Users see only the public classes, so nothing here is bound by a release.
"""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

import numpy as np
from numpy.typing import NDArray

from .. import registry
from ..compiler.links import Links
from ..compiler.machine_code import Bytes
from ..compiler.records import RecordKind, describe, size_of
from ..declare.card_sets import find_card_file, parse_card_set
from ..declare.layout import Layout
from ..declare.options import parse_options
from ..declare.spec import GameSpec, Scene
from ..rules.core import Core, current
from ..support.arguments import NO_NUMBER, action_number
from ..support.spelling import fold
from . import moves
from .narration import Event, agent_name, listening, phrase
from .program import (
    BLANK_OFFSET,
    CARDS_OFFSET,
    Entry,
    Program,
    Reward,
    blank_program,
    linked,
    links_of,
)

if TYPE_CHECKING:
    from .game import Game
    from .state import State, View

SEAL_BYTES = 8
_NO_RESULT = np.zeros(0, np.float32)

# Vector environments and worker processes load the same cards many times over.
_parse_cards = lru_cache(maxsize=32)(parse_card_set)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _refuse_options_of_other_editions(spec: GameSpec, options: dict[str, Any]) -> None:
    for name in sorted(options.keys() - spec.options.model_fields.keys()):
        for other in registry.listings():
            related = other.name.partition("-")[0] == spec.base_name
            if related and name in other.spec().options.model_fields:
                raise ValueError(f"{spec.name} has no option {name!r}. Load {other.name} for it.")


class GameInternals:
    def __init__(self, name: str, options: dict[str, Any]) -> None:
        self.listing = registry.find(name)
        self.spec = spec = self.listing.spec()
        cards = options.pop("cards", None)
        self.given = options
        """The options as the user gave them, without `cards`."""
        _refuse_options_of_other_editions(spec, options)
        self.options = parse_options(spec.name, spec.options, options)
        self.encoding = spec.encoding(self.options.observation)
        if self.options.reward == "score" and spec.progress is None:
            raise ValueError(f'{spec.name} declares no progress, so it has no reward="score"')
        self.own_cards = cards is not None
        self.card_file = find_card_file(spec.card_file if cards is None else cards, spec.card_sets)
        self.card_set = _parse_cards(self.card_file, spec.base_name, spec.card_set)
        self.state_size = size_of(spec.state)
        self.summary_layout = Layout(spec.summary)
        self.twins: dict[str, Game] = {}
        """This game under other observations, for policies that read those."""
        self._blank = self._configured()

    def _configured(self) -> Bytes:
        program, options = blank_program(self.spec), self.options
        header, state = Program.over(program), program[BLANK_OFFSET:CARDS_OFFSET]
        header.reward = Reward[options.reward.upper()]
        header.shaping_gamma = options.shaping_gamma
        header.substitutes = options.on_illegal == "random"
        core = Core.over(state)
        core.players = options.seat_count()
        core.cooperative = options.is_cooperative()
        core.max_steps = options.max_steps
        cards = self.spec.cards.over(program[CARDS_OFFSET:])
        self.spec.configure(Scene(self.spec.state.over(state), cards, self.card_set, options))
        return program

    @cached_property
    def links(self) -> Links:
        return links_of(self.spec, self.encoding, True)

    @cached_property
    def program(self) -> Bytes:
        """It can play, observe, score and pay. Get any other entry through `program_with`."""
        return linked(self._blank, self.spec, self.links)

    def program_with(self, *entries: Entry) -> Bytes:
        self.links.need(*entries)
        return self.program

    @cached_property
    def uncompiled_program(self) -> Bytes:
        return linked(self._blank, self.spec, links_of(self.spec, self.encoding, False))

    @cached_property
    def cards(self) -> Any:
        """The card set as the rules read it."""
        return self.spec.cards.over(self._blank[CARDS_OFFSET:])

    def scene(self, state: Bytes) -> Scene[Any, Any, Any, Any]:
        return Scene(self.spec.state.over(state), self.cards, self.card_set, self.options)

    @property
    def blank_scene(self) -> Scene[Any, Any, Any, Any]:
        """The cards and options, with a state that is configured but not dealt."""
        return self.scene(self._blank[BLANK_OFFSET:CARDS_OFFSET].copy())

    @property
    def arguments(self) -> dict[str, Any]:
        """The keywords that load this game again, without reading its cards."""
        return {"cards": self.card_file if self.own_cards else None, **self.given}

    @cached_property
    def cards_digest(self) -> str:
        spec, card_set = self.spec, self.card_set
        names = [*map(fold, (*spec.card_names(card_set), *spec.role_names(card_set)))]
        names += [f"{key}={value}" for key, value in sorted(spec.rulings(card_set).items())]
        return _digest(self._blank[CARDS_OFFSET:].tobytes() + "\n".join(names).encode())

    @cached_property
    def layout_digest(self) -> str:
        spec = self.spec
        parts = [Layout(each).digest for each in (spec.observation, spec.features, spec.summary)]
        parts += [f"{block.start}{block.shape}" for block in spec.actions.blocks]
        return _digest(" ".join(parts).encode())

    @cached_property
    def rules_key(self) -> bytes:
        """Games with one key play alike up to the step limit, so they can share positions."""
        setting = self._blank[BLANK_OFFSET:].copy()
        Core.over(setting).max_steps = 0
        layout = f"{self.spec.revision}{describe(RecordKind(self.spec.state))}"
        return hashlib.sha256(layout.encode() + setting.tobytes()).digest()

    def seal(self, state: bytes) -> bytes:
        key = self.rules_key + self.options.max_steps.to_bytes(4)
        return hashlib.blake2b(state, digest_size=SEAL_BYTES, key=key).digest()

    def narrated_deal(self, seed: int) -> tuple[Bytes, list[Event]]:
        """The deal of `Game.new`, and what happened in it. It is slow, and needs no compilation."""
        state = np.zeros(self.state_size, np.uint8)
        with listening(self.spec, self.scene(state)) as events:
            moves.start(self.uncompiled_program, state, seed)
        return state, events


class StateInternals:
    def __init__(self, game: GameInternals, data: Bytes) -> None:
        self._game = game
        self.data = data

    @cached_property
    def core(self) -> Core:
        return Core.over(self.data)

    @property
    def scene(self) -> Scene[Any, Any, Any, Any]:
        return self._game.scene(self.data)

    def call(self, entry: Entry, number: int = 0, out: NDArray[np.float32] = _NO_RESULT) -> int:
        return moves.call_entry(self._game.program_with(entry), int(entry), self.data, out, number)

    def scripted_action(self, style: int = 0) -> int:
        return self.call(Entry.SCRIPTED, style)

    def checked_seat(self, seat: SupportsIndex) -> int:
        players = self.core.players
        if not 0 <= (number := action_number(seat)) < players:
            raise ValueError(f"a seat is a number from 0 to {players - 1}, not {seat!r}")
        return number

    def legal_actions(self) -> list[int]:
        legal = self.core.legal
        actions: list[int] = legal.actions._bytes.cast("h")[: legal.count].tolist()
        return actions

    def narrate(self, action: int) -> list[Event]:
        """What a legal action would lead to. It is slow, and leaves this state as it is."""
        game, data = self._game, self.data.copy()
        with listening(game.spec, game.scene(data)) as events:
            moves.try_action.uncompiled(game.uncompiled_program, data, int(action))
        return events

    def _phrase(self, template: str, values: Sequence[int]) -> str:
        return phrase(self._game.spec, self.scene, template, values)

    def action_name(self, action: int) -> str:
        try:
            return self._phrase(*self._game.spec.actions.parts(action))
        except IndexError:
            # The action space has room for more cards than this set has.
            return f"unused action {action}"

    def seat_name(self, seat: int) -> str:
        return self._phrase("{seat}", [seat])

    def prompt(self) -> str:
        """What the seat to move is being asked."""
        ask = current(self.core)
        values = (ask.subject, ask.target, ask.amount, ask.extra)
        return self._phrase(self._game.spec.flow.prompts[ask.step], values)

    def question(self) -> str:
        """The prompt, or the game's fuller words for a person."""
        return self._game.spec.guide.question(self.scene) or self.prompt()

    def status(self) -> str:
        """Whose decision it is, or how the game ended."""
        core, seats = self.core, range(self.core.players)
        if not core.done:
            return f"{self.seat_name(core.player)} to decide: {self.prompt()}"
        if core.truncated:
            return "The game stopped at the step limit."
        quitters = [self.seat_name(seat) for seat in seats if core.forfeited >> seat & 1]
        opening = f"{quitters[0]} forfeits. " if quitters else "Game over. "
        if core.cooperative:
            return opening + ("The team wins." if core.winners else "The team loses.")
        winners = [self.seat_name(seat) for seat in seats if core.winners >> seat & 1]
        if len(winners) == 1:
            return f"{opening}{winners[0]} wins."
        return opening + (f"{' and '.join(winners)} share the win." if winners else "No seat wins.")

    def refusal(self, action: object) -> ValueError:
        """The error for an illegal action."""
        if self.core.done:
            return ValueError("the game is over, so no action is legal. Start a new one.")
        legal = ", ".join(f"{a} ({self.action_name(a)})" for a in self.legal_actions())
        mover = agent_name(self.core.player)
        problem = f"action {action} is illegal for {mover}"
        if action_number(action) == NO_NUMBER:
            problem = f"an action is one integer, and this is a {type(action).__name__}: {problem}"
        return ValueError(f"{problem}. Legal actions: {legal}.")


@overload
def internals(of: Game) -> GameInternals: ...
@overload
def internals(of: State) -> StateInternals: ...
def internals(of: Any) -> Any:
    return of._internals


def known_state(view: View) -> State:
    """The resampled state inside a view. Showing it to the view's seat gives nothing away."""
    return view._known
