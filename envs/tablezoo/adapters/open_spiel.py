"""OpenSpiel: importing this module lets `pyspiel.load_game("tablezoo_roil")` find every game.

A game starts with a few chance nodes, which spell the seed that fixes its deal and later rolls.
"""

from __future__ import annotations

from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np

from ..engine import registry
from ..engine.declare.options import LEARNER_OPTIONS
from ..engine.runtime.game import Game
from ..engine.runtime.internals import internals
from ..engine.runtime.state import State
from ..engine.support.extras import require

require("openspiel", "pyspiel")

import pyspiel  # noqa: E402

__all__ = ["OpenSpielGame", "OpenSpielState", "register_games"]

_SEED_BYTES = 4
_OUTCOMES = [(byte, 1 / 256) for byte in range(256)]


def _parameters(game: Game) -> dict[str, Any]:
    """The options as OpenSpiel takes them: flat, and each of a fixed type."""
    parameters = {}
    for name, value in game.options.items():
        if name not in LEARNER_OPTIONS:
            plain = internals(game).spec.options.model_fields[name].annotation in (bool, int, float)
            parameters[name] = value if plain else _as_text(value)
    # OpenSpiel fills in defaults, so a count that follows from other options must not have one.
    players = game.options["players"] or 0
    return {**parameters, "players": players, "cards": "", "observation": game.observation}


def _as_text(value: Any) -> str:
    """In a game string a comma would end the parameter, and "true" would change its type."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list):
        return "+".join(map(str, value))
    return "" if value is None else str(value)


def _from_text(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return {"on": True, "off": False}.get(value, value.replace("+", ","))


def _short_name(name: str) -> str:
    return f"tablezoo_{name.replace('-', '_')}"


def _game_type(game: Game, parameters: dict[str, Any]) -> Any:
    kind = pyspiel.GameType
    spec = internals(game).spec
    counts = [game.players, *(spec.options.model_validate(v).seat_count() for v in spec.variants)]
    return kind(
        short_name=_short_name(game.name),
        long_name=f"tablezoo {game.name}",
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kind.Information.IMPERFECT_INFORMATION,
        # Rivals' returns sum to zero unless an automatic player beats them all.
        utility=kind.Utility.IDENTICAL if game.cooperative else kind.Utility.GENERAL_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=max(counts),
        min_num_players=min(counts),
        provides_information_state_string=False,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=parameters,
    )


class OpenSpielGame(pyspiel.Game):  # type: ignore[misc]
    """A loaded tablezoo game, as OpenSpiel's algorithms take it."""

    def __init__(self, game: Game, given: dict[str, Any] | None = None) -> None:
        self.game = game = game.with_options(on_illegal="raise")
        defaults = _parameters(Game(game.name))
        if given is None:
            given = {k: v for k, v in _parameters(game).items() if v != defaults[k]}
            given |= (
                {"cards": internals(game).card_file.origin} if internals(game).own_cards else {}
            )
        info = pyspiel.GameInfo(
            num_distinct_actions=game.num_actions,
            max_chance_outcomes=len(_OUTCOMES),
            num_players=game.players,
            min_utility=0.0 if game.cooperative else -1.0,
            max_utility=1.0,
            max_game_length=internals(game).options.max_steps,
        )
        super().__init__(_game_type(game, defaults), info, given)

    def new_initial_state(self) -> OpenSpielState:
        return OpenSpielState(self)

    def state_at(self, position: State) -> OpenSpielState:
        """A state that starts from a copy of a tablezoo position, with no history."""
        return OpenSpielState(self, self.game.from_bytes(position.to_bytes()))

    def max_chance_nodes_in_history(self) -> int:
        return _SEED_BYTES

    def make_py_observer(self, kind: Any = None, params: Any = None) -> _Observer:
        if params:
            raise ValueError(f"observations take no parameters, not {params}")
        own = pyspiel.PrivateInfoType.SINGLE_PLAYER
        if kind and (kind.perfect_recall or not kind.public_info or kind.private_info != own):
            raise ValueError(
                "tablezoo games give a seat's observation, and no information state or public "
                "view. Use observation_tensor or observation_string."
            )
        return _Observer(self.game)

    def __reduce__(self) -> tuple[Any, ...]:
        return OpenSpielGame, (self.game,)


class OpenSpielState(pyspiel.State):  # type: ignore[misc]
    """`position` is the tablezoo state, or None until the chance nodes have dealt it."""

    def __init__(self, game: OpenSpielGame, position: State | None = None) -> None:
        super().__init__(game)
        self.position = position
        self._seed = b""

    def current_player(self) -> int:
        if self.position is None:
            return int(pyspiel.PlayerId.CHANCE)
        player = self.position.player
        return player if player >= 0 else int(pyspiel.PlayerId.TERMINAL)

    def is_terminal(self) -> bool:
        return self.position is not None and self.position.done

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return list(_OUTCOMES)

    def _legal_actions(self, player: int) -> list[int]:
        return self.position.legal_actions() if self.position else []

    def _apply_action(self, action: int) -> None:
        if self.position is not None:
            self.position.apply(action)
            return
        self._seed += bytes([action])
        if len(self._seed) == _SEED_BYTES:
            self.position = self.get_game().game.new(int.from_bytes(self._seed))

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"seed byte {action}"
        return (self.position or self.get_game().game.new(0)).action_name(action)

    def returns(self) -> list[float]:
        if self.position is None or not self.position.done:
            return [0.0] * self.num_players()
        # Some options of a team game pay for progress too, which would exceed `max_utility`.
        cooperative = self.position.game.cooperative
        return self.position.win_shares() if cooperative else self.position.returns()

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> OpenSpielState:
        """It has no history, whose chance nodes would give the true deal away."""
        position = self.position and self.position.resample(player, int(sampler() * 2**53))
        return OpenSpielState(self.get_game(), position)

    def __str__(self) -> str:
        return self.position.text() if self.position else f"dealing: {list(self._seed)}"


class _Observer:
    def __init__(self, game: Game) -> None:
        shapes = game.observation_parts or {"observation": (game.observation_size,)}
        sizes = [prod(shape) for shape in shapes.values()]
        self.tensor = np.zeros(sum(sizes), np.float32)
        pieces = np.split(self.tensor, np.cumsum(sizes)[:-1])
        self.dict = {k: piece.reshape(shapes[k]) for k, piece in zip(shapes, pieces, strict=True)}

    def set_from(self, state: OpenSpielState, player: int) -> None:
        seen = state.position.observe(player) if state.position else 0
        for name, part in self.dict.items():
            part[:] = seen[name] if isinstance(seen, dict) else seen

    def string_from(self, state: OpenSpielState, player: int) -> str:
        return state.position.text(player) if state.position else "dealing"


def _loader(name: str, defaults: dict[str, Any]) -> type[OpenSpielGame]:
    class Loaded(OpenSpielGame):
        def __init__(self, given: dict[str, Any] | None = None) -> None:
            changed = {k: v for k, v in (given or {}).items() if v != defaults[k]}
            options = {k: v if k == "cards" else _from_text(v) for k, v in changed.items()}
            super().__init__(Game(name, **options), changed)

    return Loaded


def register_games() -> None:
    """Runs on import. Call it again after `tablezoo.register`."""
    known = set(pyspiel.registered_names())
    for listing in registry.listings():
        if _short_name(listing.name) not in known:
            game = Game(listing.name)
            defaults = _parameters(game)
            pyspiel.register_game(_game_type(game, defaults), _loader(game.name, defaults))


register_games()
