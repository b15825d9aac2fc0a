"""Stable-Baselines3 models as policies. Each is shown a game as it was in training."""

from __future__ import annotations

import inspect
import warnings
from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..engine.compiler.machine_code import Flags, FlagTable, Ints
from ..engine.runtime.game import Game
from ..engine.runtime.internals import internals
from ..engine.runtime.state import View
from .base import as_batch
from .processes import one_torch_thread_if_forked
from .sb3_zips import normaliser_of, travelling

Shapes = dict[str, tuple[int, ...]]

_OWN_POLICY = "For other wrappers, give an object whose act(view) does what they do."


def is_sb3_model(candidate: Any) -> bool:
    return hasattr(candidate, "predict") and hasattr(candidate, "observation_space")


def _parts(observations: Any) -> dict[str, Any]:
    """A flat observation counts as one nameless part."""
    return observations if isinstance(observations, dict) else {"": observations}


def _each_part(change: Callable[..., Any], *observations: Any) -> Any:
    if not isinstance(observations[0], dict):
        return change(*observations)
    return {key: change(*(each[key] for each in observations)) for key in observations[0]}


def _shapes(space: Any) -> Shapes:
    return {key: part.shape for key, part in _parts(getattr(space, "spaces", space)).items()}


def _frames(shapes: Shapes, single: Shapes) -> int:
    """How many observations VecFrameStack would join to give `shapes`, or 0 if none would."""
    key = next(iter(single))
    count = (shapes.get(key) or (0,))[-1] // single[key][-1]
    stacked = {key: (*shape[:-1], shape[-1] * count) for key, shape in single.items()}
    return count if shapes == stacked else 0


def _observation_for(model: Any, game: Game) -> tuple[str, int]:
    """The name of the game's observation that the model reads, and how many of them at once."""
    shapes, actions = _shapes(model.observation_space), getattr(model.action_space, "n", None)
    if actions == game.num_actions:
        for name, encoding in internals(game).spec.encodings.items():
            single = {key: part.shape for key, part in encoding.parts.items()}
            if frames := _frames(shapes, single or {"": (encoding.size,)}):
                return name, frames
    raise ValueError(
        f"this model has observations of shape {shapes.get('', shapes)} and {actions} actions, but "
        f"{game.name} has ({game.observation_size},) and {game.num_actions}, or one of its dict "
        f"observations. Train it on make_vec_env({game.name!r}), with VecNormalize and "
        f"VecFrameStack if you like. {_OWN_POLICY}"
    )


def _check_scaling(model: Any, frames: int) -> None:
    """A zip leaves VecNormalize out, but keeps the last observation of training, which shows it."""
    if (wrapper := normaliser_of(model)) is not None:
        shapes = _shapes(model.observation_space), _shapes(wrapper.observation_space)
        if _frames(*shapes) not in (1, frames):
            raise ValueError("this VecNormalize is for other observations. Give the model's own.")
        return
    fix = (
        "Keep VecNormalize's statistics with env.save('stats.pkl'), and give "
        "sb3:model.zip+stats.pkl, or load the model with env=VecNormalize.load('stats.pkl', envs)."
    )
    if (last := getattr(model, "_last_obs", None)) is not None:
        if any(a.dtype.kind == "f" and np.abs(a).max() > 1.001 for a in _parts(last).values()):
            raise ValueError(
                f"this model was trained on rescaled observations. {fix} {_OWN_POLICY}"
            )
    # Only under VecNormalize does a model without a replay buffer keep original observations.
    elif getattr(model, "_last_original_obs", None) is not None and not (
        hasattr(model, "replay_buffer") or getattr(model, "_vec_normalize_env", None)
    ):
        message = "this model was trained under VecNormalize, and now gets raw observations."
        warnings.warn(f"{message} If norm_obs was on, it will play badly. {fix}", stacklevel=1)


def _check_weights(model: Any) -> None:
    """A DQN would go on taking the argmax of its NaNs."""
    one_torch_thread_if_forked()
    weights: Any = getattr(getattr(model, "policy", model), "parameters", tuple)()
    if not all(each.isfinite().all() for each in weights):
        raise ValueError(
            "this model's weights are not finite, so its training has diverged. Lower the "
            "learning rate, or load earlier weights."
        )


def model_policy(model: Any, game: Game) -> ModelPolicy:
    observation, frames = _observation_for(model, game)
    _check_weights(model)
    _check_scaling(model, frames)
    if frames == 1 and not hasattr(getattr(model, "policy", model), "lstm_actor"):
        return ModelPolicy(model, observation)
    if game.cooperative and game.players > 1:
        warnings.warn(
            "Each seat of a model with a memory remembers only its own observations. If it learnt "
            "to decide for the whole team, it may play less well: train it with others=.",
            stacklevel=1,
        )
    return RememberingModelPolicy(model, observation, frames)


class ModelPolicy:
    """Takes the model's likeliest action, which is sure to be legal only if it takes masks."""

    def __init__(self, model: Any, observation: str) -> None:
        self.observation = observation
        self.model = model
        self._takes_masks = "action_masks" in inspect.signature(model.predict).parameters

    def _scaled(self, observations: Any) -> Any:
        """VecNormalize may stand inside VecFrameStack or outside it. Its shapes tell which."""
        wrapper = normaliser_of(self.model)
        shapes = {key: part.shape[1:] for key, part in _parts(observations).items()}
        fits = wrapper is not None and _shapes(wrapper.observation_space) == shapes
        return wrapper.normalize_obs(observations) if fits else observations

    def _predict(self, observations: Any, masks: FlagTable, **more: Any) -> Any:
        more |= {"action_masks": masks} if self._takes_masks else {}
        return self.model.predict(observations, deterministic=True, **more)

    def act_batch(self, observations: Any, masks: FlagTable) -> Any:
        actions = self._predict(self._scaled(observations), masks)[0]
        # A learner never meets a forced move, so one without masks would not know it.
        return np.where(masks.sum(axis=1) == 1, masks.argmax(axis=1), actions)

    def act(self, view: View) -> int:
        return int(self.act_batch(*as_batch(self, view))[0])

    def probabilities(self, view: View) -> NDArray[np.float32] | None:
        if not self._takes_masks:
            return None
        network = getattr(self.model, "policy", self.model)
        network.set_training_mode(False)
        observation = network.obs_to_tensor(self._scaled(as_batch(self, view)[0]))[0]
        softmax = network.get_distribution(observation, view.mask[None]).distribution.probs
        return np.asarray(softmax.detach().cpu().numpy()[0, view.legal_actions], np.float32)

    def numbers(self) -> bytes:
        """All that decides its moves: the weights, and VecNormalize's statistics."""
        arrays = [getattr(self.model, "policy", self.model).parameters_to_vector()]
        if (wrapper := normaliser_of(self.model)) is not None:
            arrays += [a for rms in _parts(wrapper.obs_rms).values() for a in (rms.mean, rms.var)]
        return b"".join(array.tobytes() for array in arrays)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "model": travelling(self.model)}

    def __deepcopy__(self, memo: Any) -> Self:
        """Copies share the model, which playing does not change."""
        twin = object.__new__(type(self))
        vars(twin).update({k: v.copy() if type(v) is dict else v for k, v in vars(self).items()})
        return twin


class RememberingModelPolicy(ModelPolicy):
    """For stacked frames or an LSTM. Each seat of each game has a memory of its own."""

    def __init__(self, model: Any, observation: str, frames: int) -> None:
        super().__init__(model, observation)
        self._frames = frames
        self._stacks: dict[tuple[int, int], Any] = {}
        self._states: dict[tuple[int, int], Any] = {}

    def reset(self, seat: int, seed: int | None) -> None:
        self._stacks, self._states = {}, {}

    def act(self, view: View) -> int:
        seat, starts = np.array([view.seat]), np.array([False])
        return int(self.act_batch(*as_batch(self, view), np.array([-1]), seat, starts)[0])

    def act_batch(  # type: ignore[override]
        self, observations: Any, masks: FlagTable, games: Ints, seats: Ints, starts: Flags
    ) -> Any:
        places = list(zip(games.tolist(), seats.tolist(), strict=True))
        for row in np.flatnonzero(starts).tolist():
            self._stacks.pop(places[row], None)
            self._states.pop(places[row], None)
        actions = masks.argmax(axis=1)
        # Forced moves stay out of the memory, as they did in training.
        choosing = masks.sum(axis=1) > 1
        begun = np.array([place in self._states for place in places])
        for rows in (np.flatnonzero(choosing & begun), np.flatnonzero(choosing & ~begun)):
            if len(rows):
                seen = _each_part(lambda part, rows=rows: part[rows], observations)
                actions[rows] = self._choose([places[row] for row in rows], seen, masks[rows])
        return actions

    def _choose(self, places: list[tuple[int, int]], observations: Any, masks: FlagTable) -> Any:
        """Either all of these seats have an LSTM's state, or none has."""
        seen = self._scaled(observations)
        if self._frames > 1:
            seen = self._scaled(self._stacked(places, seen))
        state = None
        if places[0] in self._states:
            kept = zip(*(self._states[place] for place in places), strict=True)
            state = tuple(np.stack(layers, axis=1) for layers in kept)
        actions, state = self._predict(seen, masks, state=state)
        for row, place in enumerate(places if state else ()):
            self._states[place] = tuple(layers[:, row].copy() for layers in state)
        return actions

    def _stacked(self, places: list[tuple[int, int]], observations: Any) -> Any:
        """As VecFrameStack joins them: the latest last, and zeros before a game's first."""
        for row, place in enumerate(places):
            frame = _each_part(lambda part, row=row: part[row].copy(), observations)
            earlier = self._stacks.get(place) or [_each_part(np.zeros_like, frame)] * self._frames
            self._stacks[place] = [*earlier[1:], frame]
        joined = [_each_part(lambda *p: np.concatenate(p, -1), *self._stacks[at]) for at in places]
        return _each_part(lambda *rows: np.stack(rows), *joined)

    def probabilities(self, view: View) -> None:
        return None
