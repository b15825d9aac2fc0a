"""The checks that PettingZoo, Gymnasium and Stable-Baselines3 supply for environments.

Each takes a game's name and options, and fails on the libraries' warnings too.
"""

import contextlib
import importlib
import io
import warnings
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from typing import Any

import gymnasium
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test

from ..adapters.aec import TableAECEnv
from ..adapters.parallel import TableParallelEnv
from ..engine import registry
from ..engine.support.extras import require

_CYCLES = 60


@contextlib.contextmanager
def _strictly() -> Iterator[None]:
    with warnings.catch_warnings(), contextlib.redirect_stdout(io.StringIO()):
        warnings.simplefilter("error", UserWarning)
        # Some checks ignore masks.
        warnings.filterwarnings("ignore", "An illegal action forfeited")
        # PettingZoo's pass a made-up option to reset.
        warnings.filterwarnings("ignore", "reset ignores 'options'")
        # Older ones warn of a mask beside the observation, in any game but their own.
        warnings.filterwarnings("ignore", "Observation (is not a NumPy|space for each agent prob)")
        yield


def _make(name: str, options: dict[str, Any]) -> gymnasium.Env[Any, Any]:
    return gymnasium.make(registry.find(name).env_id, **options)


def check_aec(name: str, /, **options: Any) -> None:
    """PettingZoo's `api_test` and `seed_test`."""
    env = TableAECEnv(name, **options)
    for seat, agent in enumerate(env.possible_agents):
        env.action_space(agent).seed(seat)
    with _strictly():
        api_test(env, _CYCLES)
        seed_test(lambda: TableAECEnv(name, **options), _CYCLES // 4)


def check_parallel(name: str, /, **options: Any) -> None:
    """PettingZoo's `parallel_api_test` and `parallel_seed_test`."""
    env = TableParallelEnv(name, **options)
    for seat, agent in enumerate(env.possible_agents):
        env.action_space(agent).seed(seat)
    with _strictly():
        parallel_api_test(env, _CYCLES)
        parallel_seed_test(lambda: TableParallelEnv(name, **options), _CYCLES)


def check_gymnasium(name: str, /, **options: Any) -> None:
    """Gymnasium's `check_env`, apart from its render check, which would open a window."""
    with _strictly():
        check_env(_make(name, options), skip_render_check=True)


def check_sb3(name: str, /, **options: Any) -> None:
    """Stable-Baselines3's `check_env`. It needs the train extra."""
    require("train", "stable_baselines3")
    checker = importlib.import_module("stable_baselines3.common.env_checker")
    env = _make(name, options)
    env.reset(seed=0)
    env.action_space.seed(0)
    with _strictly():
        # It advises a custom policy for tables, which `ActionPolicy` is.
        warnings.filterwarnings("ignore", "Your observation .* has an unconventional shape")
        checker.check_env(env)


CHECKS: list[Callable[..., None]] = [check_aec, check_parallel, check_gymnasium, check_sb3]


def check_libraries(name: str, /, **options: Any) -> None:
    """Run the checks of every library that is installed."""
    for check in CHECKS:
        if check is not check_sb3 or find_spec("stable_baselines3"):
            check(name, **options)
