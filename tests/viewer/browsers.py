"""Stock Chromium and Firefox, headless, driven as a person would drive them."""

import io
import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from PIL import Image
from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput

PROGRAMS = {
    "chromium": (("chromium", "chromium-browser", "google-chrome"), "chromedriver"),
    "firefox": (("firefox-esr", "firefox"), "geckodriver"),
}
_CHROMIUM_FLAGS = (
    *("--headless=new", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
_FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.update.enabled": False,
    "dom.w3c_touch_events.enabled": 1,
}

# Where a person would press for an action: its button, or a spot where its target is on top.
# The smallest target comes first, since a browser draws a tap to any small one nearby.
# A mouse avoids its last spot, because two quick clicks there make a double click.
_SPOT = """
const [action, last] = arguments;
const find = (selector) => [...document.querySelectorAll(selector)];
const area = (node) => node.getBoundingClientRect().width * node.getBoundingClientRect().height;
const inMenu = find(`#menu [data-action="${action}"]`);
const drawn = find(`#table .live[data-actions~="${action}"]`).sort((a, b) => area(a) - area(b));
const shares = [0.5, 0.3, 0.7, 0.15, 0.85, 0.05, 0.95];
const beside = find(`#buttons [data-action="${action}"]`);
for (const node of inMenu.length ? inMenu : [...drawn, ...beside]) {
  if (node.matches("button")) node.scrollIntoView({ block: "nearest" });
  const box = node.getBoundingClientRect();
  const spots = shares.flatMap((across) => shares.map((down) => ({
    x: Math.round(box.x + across * box.width), y: Math.round(box.y + down * box.height), node,
    drawn: !node.matches("button"),
  })));
  const reaches = ({ x, y }) =>
    document.elementsFromPoint(x, y).map((n) => n.closest(".live, button")).find(Boolean) === node;
  const others = find("#table .live").filter((other) => !other.contains(node));
  const boxes = others.map((other) => other.getBoundingClientRect());
  const gap = ({ x, y }, b) => Math.max(b.left - x, x - b.right, b.top - y, y - b.bottom);
  const suits = (spot) => last
    ? Math.hypot(spot.x - last[0], spot.y - last[1]) > 6
    : !spot.drawn || boxes.every((other) => gap(spot, other) > 12);
  const spot = spots.find((spot) => suits(spot) && reaches(spot)) ?? spots.find(reaches);
  if (spot) return spot;
}"""
# Ends once the page has left a moment behind, or opened something, and wants the person again.
_SETTLED = """
const [before, done] = arguments;
const look = () => {
  const { moment, turn } = document.body.dataset;
  const idle = document.body.getAttribute("aria-busy") === "false";
  const open = document.querySelector("#ask-dialog[open], #menu:not([hidden])");
  if (idle && moment !== before && turn !== "theirs") return done(turn);
  if (idle && open) return done(open.id);
  const { className, textContent } = document.querySelector("#message");
  if (idle && (className || /Click again/.test(textContent))) return done(textContent);
  setTimeout(look, 4);
};
look();"""
_WATCH_FOR_ERRORS = """
const note = (event) => (document.body.dataset.trouble = event.message ?? event.reason);
for (const kind of ["error", "unhandledrejection"]) addEventListener(kind, note);"""


@contextmanager
def launched(name):
    """With both paths given, Selenium looks nothing up and downloads nothing."""
    browsers, driver = PROGRAMS[name]
    program, driver = next(filter(None, map(shutil.which, browsers)), None), shutil.which(driver)
    if not (program and driver):
        missing = pytest.fail if os.environ.get("TABLEZOO_NEEDS_BROWSERS") else pytest.skip
        missing(f"put {browsers[0]} and {PROGRAMS[name][1]} on PATH")
    if name == "chromium":
        options, service, start = (
            webdriver.ChromeOptions(),
            webdriver.ChromeService,
            webdriver.Chrome,
        )
        for flag in _CHROMIUM_FLAGS:
            options.add_argument(flag)
    else:
        options, service = webdriver.FirefoxOptions(), webdriver.FirefoxService
        start = webdriver.Firefox
        options.add_argument("-headless")
        for preference in _FIREFOX_PREFERENCES.items():
            options.set_preference(*preference)
    options.binary_location = program
    with start(options=options, service=service(executable_path=driver)) as browser:
        browser.set_script_timeout(60)
        yield Page(browser, name)


class Page:
    def __init__(self, browser, name):
        self.browser, self.name, self.run = browser, name, browser.execute_script
        self._last = (-99, -99)

    def resize(self, width, height):
        """The size of the page itself, without the browser's bars."""
        now, outer = self.run("return [innerWidth, innerHeight]"), self.browser.get_window_size()
        if now != [width, height]:
            grown = outer["width"] + width - now[0], outer["height"] + height - now[1]
            self.browser.set_window_size(*grown)
            self.until(f"innerWidth === {width} && innerHeight === {height}")
            self.paint()

    def until(self, condition):
        look = f"const look = () => ({condition}) ? arguments[0]() : setTimeout(look, 10); look()"
        self.browser.execute_async_script(look)

    def paint(self):
        frames = "requestAnimationFrame(() => requestAnimationFrame(() => arguments[0]()))"
        self.browser.execute_async_script(frames)

    def open(self, url):
        self.browser.get(url)
        self.run(_WATCH_FOR_ERRORS)

    def reload(self):
        self.browser.refresh()
        self.run(_WATCH_FOR_ERRORS)

    def leave(self):
        """Fails if the page's script did."""
        trouble = self.run("return document.body?.dataset.trouble")
        ActionBuilder(self.browser).clear_actions()
        self.browser.get("about:blank")
        assert trouble is None

    def sit(self, server, forced=False):
        self.browser.get(f"{server.url}style.css")
        self.run("localStorage.pace = 0; localStorage.forced = arguments[0]", forced)
        self.open(server.url)
        return self.settle()

    def settle(self, before=None):
        """Returns "mine", "paused" or "over", or else what stopped the page."""
        return self.browser.execute_async_script(_SETTLED, before)

    def words(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((n) => n.textContent)"
        return self.run(script, selector)

    def text(self, selector):
        return "\n".join(self.words(selector))

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def has_focus(self, selector):
        return self.run("return document.activeElement.matches(arguments[0])", selector)

    def centre(self, selector):
        script = """const box = document.querySelector(arguments[0]).getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round)"""
        return tuple(self.run(script, selector))

    def _pointer(self, kind):
        return ActionBuilder(self.browser, mouse=PointerInput(kind, kind), duration=0)

    def point(self, x, y):
        actions = self._pointer("mouse")
        actions.pointer_action.move_to_location(x, y)
        actions.perform()

    def press(self, x, y, kind="mouse", times=1, to=None):
        """A click or a tap, or with `to` a drag."""
        actions, self._last = self._pointer(kind), (x, y)
        actions.pointer_action.move_to_location(x, y)
        for _ in range(times):
            actions.pointer_action.pointer_down()
            for share in (0.5, 1) if to else ():
                actions.pointer_action.move_to_location(
                    round(x + share * (to[0] - x)), round(y + share * (to[1] - y))
                )
            actions.pointer_action.pointer_up()
        actions.perform()

    def pinch(self, x, y, gaps):
        actions = self._pointer("touch")
        fingers = actions.pointer_inputs[0], actions.add_pointer_input("touch", "second")
        for finger, side in zip(fingers, (-1, 1), strict=True):
            for number, gap in enumerate(gaps):
                finger.create_pointer_move(duration=20, x=x + side * gap // 2, y=y)
                if number == 0:
                    finger.create_pointer_down(button=0)
            finger.create_pointer_up(0)
        actions.perform()

    def wheel(self, x, y, down):
        actions = ActionBuilder(self.browser)
        actions.wheel_action.scroll(x, y, 0, down)
        actions.perform()

    def keys(self, *keys):
        webdriver.ActionChains(self.browser, duration=0).send_keys(*keys).perform()

    def use(self, selector, how="mouse"):
        if how == "keyboard":
            self.run("document.querySelector(arguments[0]).focus()", selector)
            self.keys(Keys.ENTER)
        else:
            self.press(*self.centre(selector), how)

    def spot(self, action, how="mouse"):
        return self.run(_SPOT, action, None if how == "touch" else self._last)

    def _activate(self, action, how):
        spot = self.spot(action, how)
        assert spot, f"nowhere to press for action {action}"
        if how == "keyboard":
            self.run("arguments[0].focus()", spot["node"])
            self.keys(Keys.ENTER)
            return spot["drawn"]
        if how == "touch" and spot["drawn"]:
            self.press(spot["x"], spot["y"], how)
            self.until("document.querySelector('#detail .move')")
            assert self.words(f'#detail [data-action="{action}"]'), "the tap showed another move"
        self.press(spot["x"], spot["y"], how)
        return spot["drawn"]

    def move(self, human, action, how="mouse"):
        """Make a move, through any menu and question. Returns whether it was on the table."""
        before = human.moment
        drawn = self._activate(action, how)
        if (reached := self.settle(before)) == "menu":
            self._activate(action, how)
            self.until("document.querySelector('#menu').hidden")
            reached = self.settle(before)
        if reached == "ask-dialog":
            self.use("#ask-yes", how)
            self.until("!document.querySelector('dialog[open]')")
            reached = self.settle(before)
        assert reached in ("mine", "paused", "over"), reached
        return drawn

    def image(self):
        return Image.open(io.BytesIO(self.browser.get_screenshot_as_png())).convert("RGB")

    def screenshot(self, name):
        if folder := os.environ.get("TABLEZOO_SCREENSHOTS"):
            self.image().save(Path(folder) / f"{name}-{self.name}.png")
