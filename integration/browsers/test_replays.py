"""The replay page."""

import lzma
import re
from pathlib import Path

import pytest
from selenium.webdriver import Keys

import tablezoo
from tablezoo.testing.positions import walk
from tablezoo.viewer import export
from tablezoo.viewer.replay import first_difference, load, record
from tests.viewer.tables import Frugal, lowball_with_markup, played

RELEASE_1 = sorted(Path(__file__).with_name("samples").glob("*.json.xz"))
DOMINANCE_DEAL = 0


@pytest.fixture
def watch(page, tmp_path):
    def show(replay, place=""):
        (tmp_path / "game.html").write_text(export.html(replay), encoding="utf-8")
        page.open((tmp_path / "game.html").as_uri() + place)
        return replay

    return show


def test_stepping_through_a_replay(page, watch, tmp_path):
    replay = watch(played(lowball_with_markup(tmp_path), seed=1, policy=Frugal()))
    assert page.text("#move") == f"{Frugal.name} chooses: {replay.steps[0].move}"
    assert page.text("#explanation") == replay.steps[0].explanation != ""
    assert page.words("#odds span")[::2] == [name for _, name, _ in replay.steps[0].odds]
    assert page.find("#odds-heading").is_displayed() and page.words("#table .ring")
    page.screenshot("replay")
    for number, step in enumerate(replay.steps):
        assert page.words("#count, #status") == [f"{number} / 12", step.status]
        assert page.words("#log .new") == step.seen_by(None)
        page.keys(Keys.ARROW_RIGHT)
    for key, number in ((Keys.PAGE_UP, 2), (Keys.ARROW_LEFT, 1), (Keys.END, 12), (Keys.HOME, 0)):
        page.keys(key)
        assert page.text("#count") == f"{number} / 12"

    page.use("#next", "touch")
    page.until("document.getElementById('count').textContent === '1 / 12'")
    page.keys("s")
    assert page.words("#move, #odds, #explanation") == ["", "", ""]
    assert not any("player_1 draws" in line for line in page.words("#log li"))

    page.run("document.getElementById('next').focus()")
    page.keys(Keys.SPACE)
    assert page.words("#play, #count") == ["Play", "2 / 12"]
    page.keys(Keys.END, Keys.ARROW_LEFT)
    page.run("document.activeElement.blur()")
    page.keys(Keys.SPACE)
    page.until("!document.getElementById('recap').hidden")
    assert page.text("#recap h3") == replay.ending.title(0) and page.words("img") == []


def test_reload_and_back_keep_the_step_and_the_seat(page, watch, tmp_path):
    def shown():
        seat = page.run("return document.getElementById('seat').selectedOptions[0].text")
        return seat, page.words("#count, #table text, #log li")

    watch(played(tablezoo.load("lowball")))
    page.keys(Keys.ARROW_RIGHT * 3, "s", "s")
    before = shown()
    assert before[0] == "what player_1 sees" and "3 / 12" in before[1]
    page.reload()
    assert shown() == before
    (tmp_path / "other.html").write_text("<title>Elsewhere</title>")
    page.open((tmp_path / "other.html").as_uri())
    page.browser.back()
    assert shown() == before


def test_a_pause_a_forfeit_and_the_whole_log(page, watch):
    game = tablezoo.load("roil", hands=2)
    replay = record(game, 3, played(game).actions[:160], ["a", "b"], forfeit=True)
    paused = next(number for number, step in enumerate(replay.steps) if step.pauses)
    watch(replay, f"#step={paused - 1}")
    page.keys(Keys.ARROW_RIGHT)
    assert page.text("#recap h3") == "Hand 1 of 2 is over" and "scores" in page.words("#log li")[-1]
    page.screenshot("replay-pause")
    page.keys(Keys.ARROW_RIGHT)
    assert page.text("#recap") == "" and "hand 2 of 2" in page.words("#table text")
    page.keys(Keys.END)
    assert page.text("#recap p").endswith("forfeited the game.")
    assert page.words("#log li") == [line for step in replay.steps for line in step.seen_by(None)]


def test_roots_next_move_is_outlined_and_a_win_by_dominance_has_its_reason(page, watch):
    game = tablezoo.load("root", factions="marquise,eyrie,alliance")
    actions = [action for _, action in walk(game, DOMINANCE_DEAL, 0.2)][:-1]
    replay = record(game, DOMINANCE_DEAL, actions, ["a", "b", "c"])
    march = next(n for n, step in enumerate(replay.steps) if re.match(r"move \d+ to", step.move))
    watch(replay, f"#step={march}")
    assert page.text("#seat option:checked") == "everything" and page.words("#table .ring")
    assert "resolve the Decree's Move cards" in page.text("#status")
    assert "craft" not in page.text("#status")
    page.screenshot("replay-root")
    page.keys(Keys.END)
    assert "dominance card, and started a turn with the rule of" in page.text("#recap p")
    assert page.run("return document.documentElement.scrollHeight <= innerHeight")
    page.screenshot("replay-root-end")


@pytest.fixture(params=RELEASE_1, ids=lambda path: path.name.partition(".")[0])
def released(request, tmp_path):
    (tmp_path / "old.json").write_bytes(lzma.decompress(request.param.read_bytes()))
    return load(tmp_path / "old.json")


def test_a_replay_of_release_1_opens(page, watch, released):
    watch(released, "#step=5&seat=0")
    assert released.format == 1 and page.text("#status") == released.steps[5].status
    page.point(*page.centre("#table [data-tip]"))
    page.until("document.querySelector('#detail .subject')")
    page.keys(Keys.END)
    won = released.returns[0] > 0
    assert page.text("#recap h3").endswith(("You win", "team wins")) == won
    page.screenshot(f"release-1-{released.game}")


def test_a_replay_of_release_1_plays_again_as_recorded(released):
    assert first_difference(released) is None
