import re

import pytest

from tests.games.quest_for_colors.tables import CARD_TEXT


@pytest.fixture(scope="session")
def ladders_everywhere(tmp_path_factory):
    """No card does harm, and each has a Ladder."""
    cards = re.sub(r", (damage|penalty) = \d|, (ladder|snowflake) = true", "", CARD_TEXT)
    path = tmp_path_factory.mktemp("cards") / "ladders.toml"
    path.write_text(re.sub(r"\{ rank", "{ ladder = true, rank", cards), encoding="utf-8")
    return path
