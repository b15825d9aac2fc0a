"""The numbers that cite Root's rules lead somewhere, and the rules tests run all of the rules.

To learn what those tests run, this file starts itself as a script that runs them again and listens.
"""

import importlib
import json
import pkgutil
import re
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest

from tablezoo.engine.compiler.rules import Rule
from tablezoo.games.root import rules
from tablezoo.games.root.rules.actions import ACTIONS
from tablezoo.games.root.rules.steps import FLOW, Step
from tablezoo.testing import Table

HERE = Path(__file__).parent
REPOSITORY = HERE.parents[2]
PAGE = REPOSITORY / "docs" / "games" / "root-rules.md"
# These are no rules of the game. The contract tests run them.
NOT_RULES = ("invariants", "resample")


def numbers_on_the_page():
    text = PAGE.read_text(encoding="utf-8")
    return [(int(a), int(b)) for a, b in re.findall(r"^- \*\*R(\d+)\.(\d+)\*\*", text, re.M)]


def test_the_page_numbers_its_rules_without_a_gap_or_a_repeat():
    numbers = numbers_on_the_page()
    assert numbers[0] == (1, 1)
    for (section, number), following in pairwise(numbers):
        assert following in ((section, number + 1), (section + 1, 1))


def test_every_cited_rule_is_on_the_page():
    """Comments cite a rule as R4.6 or a section as R4, and the names of tests as r4_6."""
    known = {f"{section}.{number}" for section, number in numbers_on_the_page()}
    known |= {number.split(".")[0] for number in known}
    cited = {
        (number.replace("_", "."), path.name)
        for path in [*Path(rules.__file__).parents[1].rglob("*.py"), *HERE.glob("*.py"), PAGE]
        for number in re.findall(
            r"(?:\bR|_r(?=\d+_\d))(\d+(?:[._]\d+)?)", path.read_text(encoding="utf-8")
        )
    }
    assert {(number, name) for number, name in cited if number not in known} == set()
    assert {name for _, name in cited} >= {"battle.py", "test_rules_battle.py"}


def test_the_rules_tests_reach_every_step_action_block_and_rule(tmp_path):
    report = tmp_path / "missed.json"
    command = [sys.executable, __file__, report]
    run = subprocess.run(command, cwd=REPOSITORY, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert json.loads(report.read_text()) == {"steps": [], "action blocks": [], "rules": []}


def every_rule():
    for module in pkgutil.walk_packages(rules.__path__, f"{rules.__name__}."):
        if module.name.rpartition(".")[2] not in NOT_RULES:
            for value in vars(importlib.import_module(module.name)).values():
                if isinstance(value, Rule) and value.__module__ == module.name:
                    yield value


def run_the_rules_tests(report):
    called, steps, actions = set(), set(), set()
    takes, runs = set(FLOW.takes.values()), set(FLOW.runs.values())

    def listen(rule, *args, **keywords):
        called.add(rule)
        if rule in takes or rule in runs:
            steps.add(args[2].step)
            actions.update(args[3:])
        return rule.function(*args, **keywords)

    Rule.__call__ = listen
    # The invariants take much of the time, and the tests' ordinary run checks them.
    Table.check = lambda table: None
    files = [str(path) for path in HERE.glob("test_rules_*.py") if path != Path(__file__)]
    # Section 17's tests play at random, and so reach steps that they assert nothing about.
    status = pytest.main(["-qx", "-p", "no:cacheprovider", "-k", "not r17", *files])
    ends = [block.start for block in ACTIONS.blocks[1:]] + [ACTIONS.count]
    missed = {
        "steps": [step.name for step in Step if step not in steps],
        "action blocks": [
            block.wording
            for block, end in zip(ACTIONS.blocks, ends, strict=True)
            if actions.isdisjoint(range(block.start, end))
        ],
        "rules": [f"{r.__module__}.{r.__name__}" for r in every_rule() if r not in called],
    }
    report.write_text(json.dumps(missed))
    return status


if __name__ == "__main__":
    sys.exit(run_the_rules_tests(Path(sys.argv[1])))
