"""tablezoo record, replay and play --terminal."""

import dataclasses
import json
import re
import signal
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import lowball
import tablezoo
from tablezoo.engine import kit
from tablezoo.engine.runtime.internals import internals
from tablezoo.engine.support import extras
from tablezoo.viewer.replay import first_difference, load
from tablezoo.viewer.table import terminal, watching
from tablezoo.viewer.table.human_game import HumanGame
from tablezoo_training import evaluate
from tablezoo_training.cli import main
from tests.variants import GAMES
from tests.viewer.tables import play_until


@pytest.fixture(autouse=True)
def in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line, typed=None, code=0):
    result = CliRunner().invoke(main, line, input=typed, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.stdout if code == 0 else result.output


def test_record_plays_the_deals_of_evaluate():
    line = "record lowball scripted --seat 1 --games 4 --seed 7 -o players=3 --json"
    saved = json.loads(run(line))["replays"]
    assert [entry["path"] for entry in saved] == sorted(map(str, Path("replays").iterdir()))
    measured = evaluate("lowball", "scripted", seat=1, games=4, seed=7, players=3, workers=1)
    assert sum(load(entry["path"]).scores[1] for entry in saved) / 4 == measured.mean_score


def test_record_seats_the_others_round_the_table_and_repeats_itself():
    line = "record lowball search:8 --seat 1 --against random --against scripted -o players=3"
    run(f"{line} --out one.json")
    run(f"{line} --out two.json")
    assert load("one.json").policies == ("scripted", "search:8", "random")
    assert Path("one.json").read_bytes() == Path("two.json").read_bytes()


def test_replay_prints_exports_and_verifies():
    run("record lowball --out game.json")
    assert "wins. All 6 prizes are taken" in run("replay game.json")
    assert load("game.json").text(3, 1) in run("replay game.json --step 3 --seat 1")
    assert "all 12 steps play again" in run("replay game.json --verify")
    run("replay game.json --html game.html --gif game.gif --frames 2 --width 200")
    assert Path("game.gif").read_bytes().startswith(b"GIF89a")
    assert "already exists" in run("replay game.json --html game.html", code=1)
    run("replay game.json --html game.html --force")

    load("game.json").model_copy(update={"seed": 5}).save("game.json")
    assert "differs at step 0" in run("replay game.json --verify", code=1)
    assert json.loads(run("replay game.json --verify --json", code=1))["verified"] is False


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("record lowball --out game.json", "already exists"),
        ("record lowball --out more.json --games 2", "can hold one game"),
        ("record lowball --seat 2", "seat must be"),
        ("record lowball --against random --against random", "1 other seats"),
        ("record lowball tests.viewer.tables:cheat", "(illegal move)"),
        ("replay missing.json", "cannot read this replay"),
        ("replay game.json --step 99", "steps 0 to 12"),
        ("replay game.json --seat 2", "a seat is a number from 0 to 1"),
        ("play lowball --terminal --seat 2", "a seat is a number from 0 to 1"),
        ("play lowball --terminal --against nobody", "unknown policy"),
    ],
)
def test_mistakes_get_a_message(line, message):
    run("record lowball --out game.json")
    assert message in run(line, code=1)


def test_an_export_never_replaces_the_replay():
    run("record lowball --out game.json")
    assert "a path of its own" in run("replay game.json --html ./game.json --force", code=2)


def test_keys_step_through_a_replay(monkeypatch, capsys):
    run("record lowball --out game.json")
    keys = iter(["\x1b[D", "\x1b[C", "\x1b[B", "s", "G", "q"])
    monkeypatch.setattr(click, "getchar", lambda: next(keys))
    watching.browse(load("game.json"), None)
    shown = [line for line in capsys.readouterr().out.splitlines() if line.startswith("Step")]
    assert [line.split()[1] for line in shown] == ["0", "0", "1", "11", "11", "12"]
    assert shown[3].endswith("everything shown") and shown[4].endswith("as player_0 sees it")


def test_a_whole_game_in_the_terminal():
    typed = ["hint", "99", "bid", "rules", "GROAT", *["1"] * 5, "y"]
    output = run("play lowball --terminal --seat 1 --seed 1", "\n".join(typed))
    for part in ("search suggests", "There are moves 1 to 5", "That could be", "five secret bids"):
        assert part in output
    assert "player_0 bids" in output and "player_0 draws" not in output
    (replay,) = map(load, Path("replays").iterdir())
    assert replay.policies == ("scripted", "person") and replay.steps[1].move == "bid Groat"
    assert "Costs your Groat." in output and "player_1 (you): " in output
    assert f"{replay.ending.title(1)}. All 6 prizes" in output and first_difference(replay) is None


@pytest.mark.parametrize("name", GAMES)
def test_every_games_terminal_says_what_its_moves_do(name):
    human = HumanGame(tablezoo.load(name), seed=1)
    play_until(human, lambda: len(human.moves()) > 1)
    output = " ".join(run(f"play {name} --terminal --seed 1", "").split())
    assert all(f"{move.name} {move.explanation}" in output for move in human.moves())


def test_a_seat_can_be_named_by_its_role():
    role = tablezoo.load("holy_roller").role_names[-1]
    assert role in run(["play", "holy_roller", "--terminal", "--seat", role], "").splitlines()[0]
    run(
        ["record", "holy_roller", "random", "--with", "scripted", "--seat", role, "--out", "a.json"]
    )
    replay = load("a.json")
    seat = replay.policies.index("random")
    assert replay.roles[seat] == role
    assert replay.text(0, seat) in run(["replay", "a.json", "--step", "0", "--seat", role.lower()])


def test_the_end_of_input_leaves_the_table():
    assert "to decide" in run("play lowball --terminal", "")
    assert not Path("replays").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C is sent as a POSIX signal")
def test_play_serves_on_loopback_until_it_is_interrupted():
    pytest.importorskip("uvicorn", reason="the browser table needs the web extra")
    line = "-m tablezoo_training.cli --import lowball play lowball --port 0 --no-browser"
    with subprocess.Popen(
        [sys.executable, *line.split()],
        cwd=Path(lowball.__file__).parent,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            port = re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())[1]
            connection = HTTPConnection("127.0.0.1", int(port), timeout=60)
            connection.request("GET", "/api/table")
            assert json.load(connection.getresponse())["table"]["moves"]
            connection.close()
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=60)[1]
            assert process.returncode == 0
        finally:
            process.kill()


def test_without_the_web_extra_play_says_what_to_do(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda module: None)
    output = run("play lowball", code=1)
    assert "[web]" in output and "--terminal" in output


@pytest.mark.parametrize("seat", ["player_1", "Player 1", "player_1 (Eyrie)"])
def test_a_seat_can_be_named_as_the_page_names_it(seat):
    assert run(["play", "lowball", "--terminal", "--seat", seat], "").startswith("You are player_1")


def test_the_terminal_takes_back_explains_words_and_quotes_its_command():
    typed = ["back", "2", "back", "what is banked?", "what now", "save", "quit"]
    line = ["play", "roil", "--terminal", "--seed", "3", "--replays", "my games"]
    output = run(line, "\n".join(typed))
    for part in ("nothing to take back", "Taken back: play", "banked: Points", "not one of this"):
        assert part in output
    (path,) = Path("my games").iterdir()
    assert load(path).actions == ()
    command = output.rpartition("To watch it: tablezoo ")[2].splitlines()[0]
    assert "all 0 steps" in run(f"{command} --verify")


def test_the_terminal_asks_before_a_harmful_move(monkeypatch):
    harmful = kit.Guide(explain=lambda trial: kit.Meaning(warning="It is a mistake"))
    game = tablezoo.load("lowball")
    game.new(0)
    internals(game).spec = dataclasses.replace(internals(game).spec, guide=harmful)
    human, typed = HumanGame(game, seed=1), iter(["1", "", "2", "yes", "quit"])
    second = human.view().legal_actions[1]
    monkeypatch.setattr("builtins.input", lambda prompt: next(typed))
    terminal.play(human)
    assert human.actions[0] == second
