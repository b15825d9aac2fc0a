"""Rules are numbered by section, and a test's name holds the numbers of those that it covers."""

import re
from pathlib import Path

# Section 18 has the three rules that `rules="law"` changes.
RULES_IN_SECTION = [11, 5, 8, 10, 12, 7, 9, 11, 10, 19, 8, 14, 15, 15, 3, 6, 5, 3]


def test_every_numbered_rule_has_a_test():
    rules = {
        f"r{section}_{number}"
        for section, count in enumerate(RULES_IN_SECTION, 1)
        for number in range(1, count + 1)
    }
    source = "".join(path.read_text() for path in Path(__file__).parent.glob("test_rules_*.py"))
    names = " ".join(re.findall(r"^def test(\w+)", source, re.MULTILINE))
    assert set(re.findall(r"_(r\d+_\d+)", names)) == rules
