"""A game's author may add editions and named card sets, and leave the script for later."""

import dataclasses
from contextlib import ExitStack
from unittest.mock import patch

import gymnasium
import pettingzoo
import pytest

import lowball
import tablezoo
from tablezoo.engine import registry
from tablezoo.testing import check_game
from tablezoo_training import evaluate
from tests.policies.networks import write_checkpoint

try:
    from pettingzoo.env_registry.registration import aec_registry, parallel_registry
except ImportError:
    # Older versions of PettingZoo have no registry.
    aec_registry = parallel_registry = {}

CARDS = lowball.SPEC.card_file.read_text(encoding="utf-8")
AGENT_SIDE = ["scripted", "potential", "features", "describe_actions", "summary", "summarise"]
LEFT_OUT = {
    field.name: field.default
    for field in dataclasses.fields(lowball.SPEC)
    if field.name in (*AGENT_SIDE, "facts", "progress")
}

BARE = dataclasses.replace(lowball.SPEC, name="lowball-v2", **LEFT_OUT)
SECOND = dataclasses.replace(
    lowball.SPEC,
    name="lowball-v1",
    card_sets={"gilded": lambda seed: CARDS.replace("value = 6", f"value = {7 + seed % 3}")},
)


@pytest.fixture(autouse=True)
def registered():
    registries = registry._listings, gymnasium.registry, aec_registry, parallel_registry
    with ExitStack() as stack:
        for each in registries:
            stack.enter_context(patch.dict(each))
        tablezoo.register("lowball-v1", f"{__name__}:SECOND")
        tablezoo.register("lowball-v2", f"{__name__}:BARE")
        yield


def test_a_game_without_a_script_passes_the_contract_and_can_be_searched():
    check_game("lowball-v2")
    result = evaluate("lowball-v2", "search:32", games=100, workers=1)
    assert result.against == ["random"] and result.win_rate > 0.5


def test_what_a_game_lacks_is_refused_by_name():
    with pytest.raises(ValueError, match="unknown policy 'scripted'"):
        tablezoo.policy("scripted", tablezoo.load("lowball-v2"))
    with pytest.raises(ValueError, match="declares no facts"):
        tablezoo.load("lowball-v2", observation="actions")
    with pytest.raises(ValueError, match="declares no progress"):
        tablezoo.load("lowball-v2", reward="score")


def test_an_edition_has_its_own_name_and_id_and_a_bare_name_is_version_0():
    assert "lowball-v1" in set(tablezoo.list_editions()) - set(tablezoo.list_games())
    assert gymnasium.make("tablezoo/Lowball-v1").game.name == "lowball-v1"
    if hasattr(pettingzoo, "make"):
        assert pettingzoo.make("aec", "tablezoo/Lowball-v1").game.name == "lowball-v1"
    assert tablezoo.load("lowball-v0").describe() == tablezoo.load("lowball").describe()
    with pytest.raises(ValueError, match="lowball-v1"):
        tablezoo.load("lowball-v3")


def test_a_checkpoint_plays_another_edition_with_a_warning(tmp_path):
    path = write_checkpoint(tmp_path / "net.safetensors", tablezoo.load("lowball"))
    with pytest.warns(UserWarning, match="was trained on lowball"):
        tablezoo.policy(path, tablezoo.load("lowball-v1"))


def test_a_card_set_is_made_from_its_name_and_seed():
    def digest(cards):
        return tablezoo.load("lowball-v1", cards=cards).describe()["cards_hash"]

    assert digest("gilded-1") == digest("gilded-4") != digest("gilded-2")
    with pytest.raises(ValueError, match=r"no card set 'gilded'.*gilded-"):
        digest("gilded")
