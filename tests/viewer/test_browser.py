"""The table and the replay page, in headless Chromium."""

import os
import shutil
from pathlib import Path

import pytest

import lowball
import tablezoo
from tablezoo.engine import registry
from tablezoo.engine.drawing import Canvas, palette
from tablezoo.engine.runtime.internals import internals
from tablezoo.viewer import export
from tablezoo.viewer.replay import load
from tests.variants import GAMES
from tests.viewer.tables import MARKUP, Frugal, lowball_with_markup, played

playwright = pytest.importorskip("playwright.sync_api", reason="browser tests need Playwright")

# Where a person would click for an action: its button, or a spot where its target is on top.
SPOT = """(action) => {
  const buttons = `:is(#menu:not([hidden]), #buttons) [data-action="${action}"]`;
  const button = document.querySelector(buttons);
  button?.scrollIntoView({ block: "nearest" });
  const shares = [0.5, 0.3, 0.7, 0.15, 0.85, 0.05, 0.95];
  for (const node of button ? [button] : targetsOf(action)) {
    const box = node.getBoundingClientRect();
    for (const across of shares) for (const down of shares) {
      const x = Math.round(box.x + across * box.width), y = Math.round(box.y + down * box.height);
      const under = document.elementsFromPoint(x, y).map((n) => n.closest(".live, button"));
      if (under.find(Boolean) !== node) continue;
      return { x, y, menu: !button && movesOf(node).length > 1, drawn: !button };
    }
  }
}"""
# Resolves once the page has left a moment behind and wants the person again.
SETTLED = """(before) => new Promise((resolve, reject) => {
  const look = () => {
    const { moment, turn } = document.body.dataset;
    const idle = document.body.getAttribute("aria-busy") === "false";
    if (idle && moment !== before && turn !== "theirs") return resolve(turn);
    const error = document.querySelector("#message.error");
    if (idle && error) return reject(Error(error.textContent));
    if (Date.now() > deadline) return reject(Error("the page did not move on"));
    setTimeout(look, 5);
  };
  const deadline = Date.now() + 120000;
  look();
})"""


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        names = ("chromium", "chromium-browser", "google-chrome", driver.chromium.executable_path)
        executable = next(filter(None, map(shutil.which, names)), None)
        if executable is None:
            pytest.skip("no browser: put chromium on PATH, or run `playwright install chromium`")
        browser = driver.chromium.launch(executable_path=executable, args=["--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    """A page that fails the test if its script fails, or if a name manages to run as one."""
    context = browser.new_context(viewport={"width": 1440, "height": 900})
    context.set_default_timeout(120_000)
    page, troubles = context.new_page(), []
    page.on("pageerror", troubles.append)
    page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
    yield page
    context.close()
    assert troubles == []


def sit(page, server, forced=False):
    page.add_init_script(f"localStorage.pace = 0; localStorage.forced = {str(forced).lower()}")
    page.goto(server.url)
    return page.evaluate(SETTLED, None)


def click(page, human, action):
    """Take an action with the mouse. Returns whether it was on the table itself."""
    before, spot = human.moment, page.evaluate(SPOT, action)
    assert spot, f"nowhere to click for {human.view().action_name(action)!r}"
    page.mouse.click(spot["x"], spot["y"])
    if spot["menu"]:
        item = page.evaluate(SPOT, action)
        page.mouse.click(item["x"], item["y"])
    page.evaluate(SETTLED, before)
    return spot["drawn"]


def screenshot(page, name):
    if folder := os.environ.get("TABLEZOO_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", style="body { opacity: 1 !important }")


def words(page, selector):
    return page.locator(selector).all_text_contents()


@pytest.mark.parametrize("name", GAMES)
def test_a_whole_game_by_clicking(page, serve, name):
    variants = registry.find(name).spec().variants
    game = max((tablezoo.load(name, **options) for options in variants), key=lambda g: g.players)
    human, server = serve(game)
    script, on_table = tablezoo.policy("scripted", game), []
    sit(page, server, forced=True)
    # Painting is most of the cost. Layout and the mouse work the same without it.
    page.evaluate("document.body.style.opacity = 0")
    while not human.done:
        if len(on_table) in (2, 20):
            screenshot(page, f"{name}-click-{len(on_table)}")
        action, step = script.act(human.view()), len(human.actions)
        on_table.append(click(page, human, action))
        assert human.actions[step] == action
    screenshot(page, f"{name}-end")
    assert not human._match.state().truncated
    assert words(page, "#status") == [internals(human._match.state()).status()]
    assert words(page, "#log li") == [entry.text for entry in human.log]
    assert 0 < page.locator("#log .new").count() < len(human.log)
    assert any(on_table) == (internals(game).spec.draw is not None)


def test_targets_menus_and_buttons(page, serve, redrawn):
    def draw(scene, seat):
        canvas = Canvas(600, 300)
        outer = canvas.panel((10, 10, 400, 280), actions=legal[:2])
        outer.card((20, 20, 100, 140), "Inner", actions=[legal[2], illegal])
        canvas.card((450, 10, 100, 140), "Dead", actions=illegal)
        canvas.rect((0, 0, 600, 100), palette.RED, opacity=0.2)
        return canvas

    legal = tablezoo.load("lowball").new(1).legal_actions()
    illegal = min(set(range(lowball.KINDS)) - set(legal))
    human, server = serve(redrawn(draw), seed=1)
    sit(page, server)
    names = [human.view().action_name(action) for action in legal]
    assert page.locator("#table .live").count() == page.locator("#table .ring").count() == 2
    assert words(page, "#buttons button") == names[3:]
    spot = page.evaluate(SPOT, legal[2])
    page.mouse.move(spot["x"], spot["y"])
    assert words(page, "#guide") == [f"Click: {names[2]}"]
    page.locator("#table .live").first.focus()
    page.keyboard.press("Enter")
    assert words(page, "#menu button") == names[:2]
    page.keyboard.press("Escape")
    assert page.locator("#menu").is_hidden()
    click(page, human, legal[1])
    human.deal(0, [0, 0], seed=1)
    sit(page, server)
    assert human.actions == [] and click(page, human, legal[2])
    assert human.actions[0] == legal[2]


def test_hint_reload_save_and_new_game(page, serve, tmp_path):
    human, server = serve(lowball_with_markup(tmp_path), seed=1, hint="scripted")
    sit(page, server)
    advised = tablezoo.policy("scripted", human.game).act(human.view())
    page.click("#hint")
    assert page.locator("#table .hinted").first.get_attribute("data-actions") == str(advised)
    assert words(page, "#message") == [f"scripted suggests: {human.view().action_name(advised)}"]
    screenshot(page, "hint")
    assert f"bid {MARKUP}" in words(page, "#every button")
    click(page, human, advised)

    shown = words(page, "#table text, #log li")
    page.reload()
    page.evaluate(SETTLED, None)
    assert words(page, "#table text, #log li") == shown
    assert f"player_0 draws {MARKUP}" in shown and page.locator("img").count() == 0

    page.click("#save")
    page.get_by_text("Saved.").wait_for()
    (saved,) = map(load, (tmp_path / "replays").iterdir())
    assert list(saved.actions) == human.actions

    before = human.moment
    page.click("#new")
    page.get_by_label("I play player_1").check()
    page.get_by_label("The policy for player_0").select_option(label="random")
    screenshot(page, "new-game")
    page.click("#deal")
    page.evaluate(SETTLED, before)
    assert words(page, "#players") == ["player_0: random \u00b7 player_1: you"]
    assert words(page, "#log li") == [entry.text for entry in human.log]


def test_a_page_left_behind_is_told_and_catches_up(page, serve):
    human, server = serve(tablezoo.load("lowball"))
    sit(page, server)
    human.move(human.view().legal_actions[0])
    human.let_others_move()
    moment = human.moment
    page.locator("#table .live").first.click()
    assert "moved on" in page.locator("#message.error").text_content()
    assert human.moment == moment == page.get_attribute("body", "data-moment")


def test_a_double_click_makes_one_move(page, serve):
    human, server = serve(tablezoo.load("lowball"))
    sit(page, server)
    click(page, human, human.view().legal_actions[0])
    moment, spot = human.moment, page.evaluate(SPOT, human.view().legal_actions[0])
    page.mouse.move(spot["x"], spot["y"])
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.evaluate(SETTLED, None)
    assert human.moment == moment


def test_stepping_through_a_replay(page, tmp_path):
    replay = played(lowball_with_markup(tmp_path), seed=1, policy=Frugal())
    (tmp_path / "game.html").write_text(export.html(replay), encoding="utf-8")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "game.html").as_uri())
    assert words(page, "#move") == [f"{Frugal.name} chooses: {replay.steps[0].move}"]
    assert words(page, "#odds span")[::2] == [name for _, name, _ in replay.steps[0].odds]
    screenshot(page, "replay")

    for number, step in enumerate(replay.steps):
        assert words(page, "#count, #status") == [f"{number} / 12", step.status]
        assert words(page, "#log .new") == step.seen_by(None)
        page.keyboard.press("ArrowRight")
    for key, number in (("PageUp", 2), ("ArrowLeft", 1), ("End", 12), ("Home", 0)):
        page.keyboard.press(key)
        assert page.input_value("#scrub") == str(number)
    page.locator("#scrub").fill("1")
    everything = page.locator("#table [data-actions]").count()
    page.select_option("#seat", label="what player_0 sees")
    assert everything == 5 and page.locator("#table [data-actions]").count() == 0
    assert words(page, "#move, #odds") == ["", ""]
    assert not any("player_1 draws" in line for line in words(page, "#log li"))

    page.select_option("#pace", label="Fast")
    page.locator("#scrub").fill("10")
    page.keyboard.press("Space")
    page.get_by_text("12 / 12").wait_for()
    assert len(requests) == 1 and page.locator("img").count() == 0
