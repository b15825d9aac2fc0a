import re
from pathlib import Path

import pytest

import tablezoo
from tablezoo.testing.contract import CHECKS
from tablezoo.testing.documentation import generated_tables
from tablezoo.testing.playthrough import playthrough
from tests.variants import BUNDLED, GAMES, VARIANTS

HERE = Path(__file__).parent


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_contract(name, options, check):
    check(tablezoo.load(name, **options))


@pytest.mark.parametrize("name", GAMES)
def test_options_never_change_the_spaces(name):
    game = tablezoo.load(name)
    for options in game._spec.variants:
        other = tablezoo.load(name, **options)
        assert (other.num_actions, other.layout) == (game.num_actions, game.layout)


@pytest.mark.parametrize("name", GAMES)
def test_playthrough_is_unchanged(name, expect_file):
    expect_file(HERE / "playthroughs" / f"{name}.txt", playthrough(tablezoo.load(name)))


@pytest.mark.parametrize("name", BUNDLED)
def test_page_has_the_current_tables(name, expect_file):
    page = HERE.parents[1] / "docs" / "games" / f"{name.replace('_', '-')}.md"
    text = page.read_text(encoding="utf-8")
    for block, table in generated_tables(tablezoo.load(name)).items():
        found = re.search(f"<!-- {block} -->(.*?)<!-- /{block} -->", text, re.DOTALL)
        assert found, f"{page.name} lacks <!-- {block} --> and <!-- /{block} -->"
        text = f"{text[: found.start(1)]}\n{table}\n{text[found.end(1) :]}"
    expect_file(page, text)
