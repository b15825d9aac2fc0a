"""OpenSpiel's information-set tree search as a policy: `tablezoo.adapters.ismcts:Search`."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..engine.compiler.machine_code import Bytes, Flags, Floats, Ints, kernel
from ..engine.compiler.primitives import as_record
from ..engine.rules.chance import seed_from
from ..engine.rules.core import Core, Random
from ..engine.runtime.game import Game
from ..engine.runtime.internals import internals
from ..engine.runtime.moves import play
from ..engine.runtime.state import View
from ..engine.support.arguments import whole_number
from ..engine.support.spelling import choices
from ..play.seeds import RANDOM_WORDS
from ..policies import bots
from .open_spiel import OpenSpielGame, OpenSpielState

# isort: split
# The import above says which extra to install, if OpenSpiel is missing.
from open_spiel.python.algorithms import ismcts, mcts

__all__ = ["Search"]

_ROLLOUTS = {"random": bots.random_bot, "scripted": bots.scripted_bot}


@kernel
def _roll_out(program: Bytes, state: Bytes, bot: Floats, randoms: Ints, halt: Flags) -> None:
    core = as_record(Core, state)
    while not core.done:
        random = as_record(Random, randoms[2 * core.player :])
        play(program, state, bots.choose(program, state, bot, random, halt))


class _Rollouts(mcts.Evaluator):  # type: ignore[misc]
    """Like OpenSpiel's `RandomRolloutEvaluator`, but the game is played out in compiled code."""

    def __init__(self, policy: str, random: np.random.RandomState) -> None:
        self._bot = _ROLLOUTS[policy]()
        self._random = random
        self._halt = np.zeros(1, np.bool_)

    def evaluate(self, state: OpenSpielState) -> list[float]:
        assert state.position is not None
        end = state.position.clone()
        randoms = self._random.randint(2**62, size=RANDOM_WORDS, dtype=np.int64)
        _roll_out(
            bots.program_for(self._bot, end.game),
            internals(end).data,
            self._bot,
            randoms,
            self._halt,
        )
        return end.returns()

    def prior(self, state: OpenSpielState) -> list[tuple[int, float]]:
        legal = state.legal_actions()
        return [(action, 1 / len(legal)) for action in legal]


class _Bot(ismcts.ISMCTSBot):  # type: ignore[misc]
    def get_state_key(self, state: OpenSpielState) -> Any:
        """Far quicker than the seat's text, and it never joins nodes whose actions differ."""
        position = state.position
        assert position is not None
        seen = position.observe(position.player).tobytes()
        return position.player, position.steps, seen, *position.legal_actions()


class Search:
    """OpenSpiel's `ISMCTSBot`, fed with samples of the seat's view.

    `rollouts` names the policy that plays each simulation to its end: "random" or "scripted".
    """

    def __init__(
        self,
        game: Game,
        seed: int | None = 0,
        simulations: int = 200,
        rollouts: str = "scripted",
        exploration: float = 1.0,
    ) -> None:
        if rollouts not in _ROLLOUTS:
            raise ValueError(f"unknown rollouts {rollouts!r}. {choices(str(rollouts), _ROLLOUTS)}")
        self.name = "ismcts"
        # The first simulation only values the root.
        self.simulations = whole_number(simulations, "simulations", 2)
        self._rollouts, self._exploration = rollouts, exploration
        self._game = OpenSpielGame(game.with_options(observation="flat"))
        self.reset(0, seed)

    def reset(self, seat: int, seed: int | None) -> None:
        self._random = np.random.RandomState(np.random.MT19937([seed_from(seed), seat]))

    def act(self, view: View) -> int:
        random = self._random
        rollouts = _Rollouts(self._rollouts, random)
        bot = _Bot(self._game, rollouts, self._exploration, self.simulations, random_state=random)
        # Left alone, the bot would resample from the clock.
        bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, random.uniform))
        return int(bot.step(self._game.state_at(view.sample(0))))
