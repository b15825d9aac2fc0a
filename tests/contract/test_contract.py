import re
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.vector.utils import batch_space

import tablezoo
from tablezoo.engine import registry
from tablezoo.testing.contract import CHECKS
from tablezoo.testing.documentation import generated_tables
from tablezoo.testing.playthrough import playthrough
from tests.variants import BUNDLED, GAMES, VARIANTS

HERE = Path(__file__).parent
INPUT_HASH = re.compile(r"(?<=\[\w{6} )(\w{6})(?=\])")


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_contract(name, options, check):
    check(tablezoo.load(name, **options))


@pytest.mark.parametrize("observation", ["flat", "actions", "entities"])
@pytest.mark.parametrize("name", GAMES)
def test_one_space_holds_what_every_variant_shows(name, observation):
    """A network made for the default options is given the others' games, in one batch."""
    listing = registry.find(name)
    default, mix = gymnasium.make(listing.env_id, observation=observation), listing.spec().variants
    envs = gymnasium.make_vec(listing.env_id, 4 * len(mix), mix=list(mix), observation=observation)
    seen, _ = envs.reset(seed=1)
    space, random = batch_space(default.observation_space, envs.num_envs), np.random.default_rng(1)
    for _ in range(30):
        masks = envs.action_masks()
        assert seen in space and masks.shape[1] == default.action_space.n
        seen = envs.step((masks * random.random(masks.shape)).argmax(axis=1))[0]


@pytest.mark.parametrize("name", GAMES)
def test_playthrough_is_unchanged(name, expect_file):
    path, text = HERE / "playthroughs" / f"{name}.txt", playthrough(tablezoo.load(name))
    if path.exists():
        before, after = (INPUT_HASH.split(each) for each in (path.read_text("utf-8"), text))
        only_inputs_differ = before != after and before[::2] == after[::2]
        assert not only_inputs_differ, "checkpoints would read other values: raise inputs_revision"
    expect_file(path, text)


@pytest.mark.parametrize("name", BUNDLED)
def test_page_has_the_current_tables(name, expect_file):
    page = HERE.parents[1] / "docs" / "games" / f"{name.replace('_', '-')}.md"
    text = page.read_text(encoding="utf-8")
    for block, table in generated_tables(tablezoo.load(name)).items():
        found = re.search(f"<!-- {block} -->(.*?)<!-- /{block} -->", text, re.DOTALL)
        assert found, f"{page.name} lacks <!-- {block} --> and <!-- /{block} -->"
        text = f"{text[: found.start(1)]}\n{table}\n{text[found.end(1) :]}"
    expect_file(page, text)
