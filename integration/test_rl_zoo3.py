"""The docs' command for RL Baselines3 Zoo, in the environment of requirements-benchmarl.txt."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

from tablezoo_training import evaluate

ROOT = Path(__file__).parents[1]


def test_the_documented_command_learns(tmp_path):
    page = (ROOT / "docs/without-masks.md").read_text(encoding="utf-8").replace("\\\n", "")
    (command,) = re.findall("^python (-m rl_zoo3.train .*)", page, re.MULTILINE)
    folder = ["--log-folder", tmp_path]
    subprocess.run([sys.executable, *shlex.split(command), *folder], cwd=ROOT, check=True)
    (model,) = tmp_path.glob("ppo/*/*.zip")
    trained, random = (
        evaluate("holy_roller", policy, games=100, workers=1, players=1, on_illegal="random")
        for policy in (f"sb3:{model}", "random")
    )
    print(trained.mean_score, random.mean_score)
    assert trained.mean_score > random.mean_score + 8
