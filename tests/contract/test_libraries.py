import pytest

from tablezoo.adapters.aec import TableAECEnv
from tablezoo.testing import libraries
from tests.variants import GAMES, VARIANTS


@pytest.mark.parametrize("check", libraries.CHECKS, ids=lambda check: check.__name__)
@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_the_libraries_accept_every_variant(name, options, check):
    if check is libraries.check_sb3:
        pytest.importorskip("stable_baselines3")
    check(name, **options)


@pytest.mark.parametrize("observation", ["actions", "entities"])
@pytest.mark.parametrize("name", GAMES)
def test_the_libraries_accept_every_observation(name, observation):
    libraries.check_libraries(name, observation=observation, reward="score")


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("options", [{"reward": "shaped"}, {"max_steps": 9}], ids=str)
def test_pettingzoo_accepts_shaped_rewards_and_truncation(name, options):
    libraries.check_aec(name, **options)
    libraries.check_parallel(name, **options)


def test_the_checks_catch_an_observation_out_of_bounds(monkeypatch):
    honest = TableAECEnv.observe

    def inflated(env, agent):
        seen = honest(env, agent)
        return {**seen, "observation": seen["observation"] + 2}

    monkeypatch.setattr(TableAECEnv, "observe", inflated)
    with pytest.raises(AssertionError, match="Out of bounds"):
        libraries.check_libraries("lowball")
