"""The learner's opponents in a competitive game: the script and its own earlier selves."""

from collections import deque

import torch
from torch import Tensor

from tablezoo import Game
from tablezoo.engine.compiler.machine_code import Floats
from tablezoo.policies.bots import HEADER_FLOATS, network_bot
from tablezoo.policies.names import Entrant
from tablezoo.policies.network import Weights

from ..settings import GuidedSettings

# Below 1 a snapshot plays closer to its best, and above 0 it still varies.
_TEMPERATURE = 0.5


class Pool:
    """The latest snapshots. They are compiled bots, so their moves stay inside the batch."""

    def __init__(self, game: Game, settings: GuidedSettings) -> None:
        self._game, self._settings = game, settings
        self._bots: deque[Floats] = deque(maxlen=settings.pool_size)

    def add(self, weights: Weights) -> None:
        self._bots.append(network_bot(weights, self._settings.shortlist, _TEMPERATURE))

    def others(self) -> dict[Entrant | str, float]:
        if not self._bots:
            return {"scripted": 1}
        script = self._settings.script_share
        share = (1 - script) / len(self._bots)
        return {"scripted": script} | {Entrant("self", self._game, b): share for b in self._bots}

    def tensors(self) -> dict[str, Tensor]:
        """The weights alone: a stored header would be sizes that compiled code takes on trust."""
        rows = enumerate(self._bots)
        return {str(age): torch.as_tensor(bot[HEADER_FLOATS:].copy()) for age, bot in rows}

    def restore(self, tensors: dict[str, Tensor], like: Weights) -> None:
        for age in range(len(tensors)):
            self.add(like)
            self._bots[-1][HEADER_FLOATS:] = tensors[str(age)].numpy()
