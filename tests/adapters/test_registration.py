import subprocess
import sys

import gymnasium
import pettingzoo
import pytest

import tablezoo
from tablezoo.engine import registry
from tests.variants import GAMES


@pytest.mark.parametrize("name", GAMES)
def test_one_id_serves_every_interface(name):
    env_id = registry.find(name).env_id
    made = [
        gymnasium.make(f"tablezoo:{env_id}", max_steps=77),
        gymnasium.make_vec(f"tablezoo:{env_id}", num_envs=2, max_steps=77),
        pettingzoo.make("aec", env_id, max_steps=77),
        pettingzoo.make("parallel", env_id, max_steps=77),
    ]
    assert [(env.game.name, env.game.options["max_steps"]) for env in made] == [(name, 77)] * 4


def test_importing_registers_the_games_and_loads_nothing_heavy():
    code = """
import sys, gymnasium, pettingzoo, tablezoo
assert "tablezoo/HolyRoller-v0" in gymnasium.registry
assert "tablezoo/QuestForColors-v0" in pettingzoo.aec_registry
heavy = ("torch", "numba", "pydantic", "tablezoo.games.")
print([module for module in sys.modules if module.startswith(heavy)])
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.filterwarnings("error")
def test_registering_again_is_harmless_and_a_clash_is_refused():
    tablezoo.register("lowball", "lowball:SPEC")
    with pytest.raises(ValueError, match="already called"):
        tablezoo.register("lowball", "other:SPEC")
    with pytest.raises(ValueError, match="already has the id"):
        tablezoo.register("lowball_", "other:SPEC")
