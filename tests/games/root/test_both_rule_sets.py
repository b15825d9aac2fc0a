"""The shared contract tests play each mix under one rule set. This plays it under the other."""

import pytest

from tablezoo.games.root import SPEC
from tablezoo.testing import check_game


@pytest.mark.parametrize("options", SPEC.variants, ids=lambda options: str(list(options.values())))
def test_the_contract_holds_under_the_other_rule_set(options):
    other = "booklet" if options.get("rules") == "law" else "law"
    check_game("root", **{**options, "rules": other})
