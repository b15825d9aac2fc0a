import json
from pathlib import Path

import pytest

import tablezoo
from tablezoo.engine.compiler.primitives import mix
from tablezoo.games import BUNDLED as ALL_GAMES
from tablezoo.games import EDITIONS
from tablezoo.policies.names import resolve
from tablezoo_training import evaluate
from tablezoo_training.bench.suite import page
from tablezoo_training.bench.suite.scores import read_scores
from tablezoo_training.bench.suite.tasks import load_suite
from tests.cli.runner import invoke
from tests.variants import BUNDLED

SUITE = load_suite()
DOCS = Path(__file__).parents[2] / "docs"


def run(*arguments):
    return invoke("evaluate", "--suite", *arguments)


def test_the_tasks_cover_every_game_and_can_be_loaded():
    assert {task.game for task in SUITE.tasks} == {*ALL_GAMES, *EDITIONS}
    assert (
        len({t.name for t in SUITE.tasks}) == len({t.seed for t in SUITE.tasks}) == len(SUITE.tasks)
    )
    for task in SUITE.select(BUNDLED):
        game = tablezoo.load(task.game, **task.options)
        assert game.cooperative == (task.against is None)
        assert resolve(task.against or task.partners or "scripted", game).bot is not None


def test_a_policy_is_scored_on_the_tasks_that_it_supports():
    policy = "tests.arena.bots:only_solo"
    result = json.loads(run(policy, "--task", "holy_roller-[12]", "--games", 2, "--json").stdout)
    assert [(cell["task"], cell["games"]) for cell in result["cells"]] == [("holy_roller-1", 2)]
    (skipped,) = result["skipped"]
    assert skipped["task"] == "holy_roller-2" and "one player only" in skipped["reason"]


def test_cells_are_kept_until_forced_or_out_of_date(tmp_path):
    notes, results = tmp_path / "notes.md", tmp_path / "notes.json"
    notes.write_text(f"Before\n{page.START}\nold\n{page.END}\nAfter\n")

    def played(*arguments):
        lines = run("--task", "holy_roller-2", "--page", notes, *arguments).stderr.splitlines()
        return [line.split()[1] for line in lines if "%" in line and "kept from" not in line]

    assert played("scripted", "--games", 20) == ["scripted:"]
    assert played("scripted", "random", "--games", 10) == ["random:"]
    assert played("scripted", "random", "--games", 20) == ["random:"]
    results.write_text(results.read_text().replace('"cards_hash": "', '"cards_hash": "old', 1))
    assert played("scripted", "random", "--games", 20) == ["random:"]
    stored = json.loads(results.read_text())
    stored["cells"][1]["win_rate"] = 0.999
    results.write_text(json.dumps(stored))
    assert played("scripted", "--games", 20, "--force") == ["scripted:"]

    expected = evaluate("holy_roller", "scripted", games=20, seed=SUITE.tasks[1].seed)
    text = notes.read_text()
    assert text.startswith("Before\n") and text.endswith("\nAfter\n") and "\nold\n" not in text
    row = next(line for line in text.splitlines() if line.startswith("| `holy_roller-2` |"))
    assert row.split(" | ")[2].startswith(f"{expected.win_rate:.1%} (")
    assert row.endswith("20 games | - | - | - | - |")


def test_a_task_may_hold_the_policy_to_a_faction_or_share_its_games_over_card_sets():
    def cell(task):
        return json.loads(run("scripted", "--task", task, "--games", 30, "--json").stdout)["cells"][
            0
        ]

    (task,) = SUITE.select(["root-alliance"])
    alone = evaluate("root", "scripted", seat="alliance", games=30, seed=task.seed, **task.options)
    assert cell(task.name)["win_rate"] == alone.win_rate
    (task,) = SUITE.select(["holy_roller-v1-2-unseen"])
    wins = [
        evaluate(task.game, "scripted", games=1, seed=mix(task.seed, number), cards=cards).win_rate
        for number, cards in enumerate(tablezoo.list_card_sets(task.game, "test")[:30])
    ]
    found = cell(task.name)
    assert (found["games"], found["win_rate"]) == (30, pytest.approx(sum(wins) / 30)) and 0 < sum(
        wins
    ) < 30


def test_the_published_tables_are_those_of_the_published_results():
    tables = page.markdown(SUITE, read_scores(DOCS / "benchmark.json", SUITE))
    assert f"{page.START}\n\n{tables}\n\n{page.END}" in (DOCS / "benchmark.md").read_text()


def test_stored_results_still_load():
    scores = read_scores(Path(__file__).with_name("suite-format-1.json"), SUITE)
    assert scores.find("holy_roller-1", "random").games == 4


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["random", "--task", "roil-3"], "no task matches 'roil-3'"),
        (["scriptd", "--task", "holy_roller"], "none of the tasks: unknown policy"),
        (["random", "--seed", 1], "--seed works only without --suite"),
        (["random", "--page", __file__], "no place for the tables"),
        (["random", "--results", __file__], "does not hold benchmark results"),
    ],
)
def test_mistakes_are_explained(arguments, message):
    result = run(*arguments)
    assert result.exit_code != 0 and message in result.stderr
