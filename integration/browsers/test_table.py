"""Mouse, keyboard and touch at the table, and what happens to the page and its server."""

import threading

import pytest
from selenium.webdriver import Keys

import lowball
import tablezoo
from tablezoo.engine.drawing import Canvas, palette
from tablezoo.viewer.replay import load
from tests.viewer.tables import play_until, redrawn_lowball

THOUGHT_ENOUGH = threading.Event()


class Slow:
    def act(self, view):
        assert THOUGHT_ENOUGH.wait(60)
        return view.legal_actions[-1]


def slow(game, seed):
    return Slow()


def place_of(page, action):
    spot = page.spot(action)
    return spot["x"], spot["y"]


def view_box(page):
    box = page.run("return document.querySelector('#table svg').getAttribute('viewBox')")
    return [float(number) for number in box.split()]


@pytest.fixture
def roil(page, serve):
    """Seat 0 can end its turn, or start a court with one of several cards."""
    human, server = serve(tablezoo.load("roil"), hint="scripted")
    page.sit(server)
    return human


def test_pointing_explains_a_card_and_its_move_can_be_taken_back(page, roil):
    play, table = roil.moves()[1], page.words("#table text, #log li")
    assert page.words("#buttons b")[0] == "end turn" and not page.find("#undo").is_enabled()
    page.point(*place_of(page, play.action))
    page.until("document.querySelector('#detail .move')")
    assert page.words("#detail .move > *") == [play.name, str(play.explanation)]
    assert "court: " in page.words("#detail .term b")
    page.move(roil, play.action)
    assert page.words("#table text, #log li") != table
    before = roil.moment
    page.use("#undo")
    page.settle(before)
    assert roil.actions == [] and page.words("#table text, #log li") == table
    page.use("#rules")
    assert "banked: " in page.words("#rules-text .term b")
    page.screenshot("rules")


def test_the_keyboard_keeps_its_place(page, roil):
    for _ in range(12):
        page.keys(Keys.TAB)
        if page.has_focus(f'.live[data-actions~="{roil.moves()[1].action}"]'):
            break
    assert page.words("#detail .move b") == [roil.moves()[1].name]
    before = roil.moment
    page.keys(Keys.ENTER)
    page.settle(before)
    assert len(roil.actions) == 1 and page.has_focus(".live, .move")
    before = roil.moment
    page.keys("u")
    page.settle(before)
    assert roil.actions == [] and page.has_focus(".live, .move")

    page.run("""window.reached = new Set(); const table = document.getElementById("table");
        table.focus(); table.addEventListener("focusin", (event) => reached.add(event.target))""")
    things = len(page.words("#table .thing"))
    page.keys(Keys.ARROW_RIGHT * things)
    assert page.run("return window.reached.size") == things > 10


def test_a_first_tap_only_shows_and_the_panel_or_a_second_tap_moves(page, roil):
    play = roil.moves()[1]
    page.press(*place_of(page, play.action), "touch")
    page.until("document.querySelector('#detail .move')")
    assert roil.actions == [] and page.words("#detail .move b") == [play.name]
    before = roil.moment
    page.use("#detail .move", "touch")
    page.settle(before)
    assert roil.actions == [play.action]


def test_zoom_and_pan_make_no_move_and_last_through_one(page, roil):
    whole, action = view_box(page), roil.moves()[1].action
    x, y = place_of(page, action)
    page.wheel(x, y, -120)
    page.until("document.querySelector('#table.zoomed')")
    near = view_box(page)
    assert near[2] < whole[2]
    x, y = place_of(page, action)
    page.press(x, y, to=(x, y + 30))
    assert view_box(page)[1] < near[1] and roil.actions == []
    page.keys("0")
    assert view_box(page) == whole
    page.pinch(*page.centre("#table"), gaps=(60, 100, 160))
    page.until("document.querySelector('#table.zoomed')")
    pinched = view_box(page)
    page.press(500, 300, "touch", to=(400, 300))
    assert view_box(page)[0] > pinched[0] and roil.actions == []
    page.use("#fit")
    page.keys("+", "+")
    zoomed = view_box(page)[2]
    assert page.spot(action) is None
    page.run(f"""document.querySelector('.live[data-actions~="{action}"]').focus()""")
    page.move(roil, action, "keyboard")
    assert view_box(page)[2] == zoomed < whole[2]
    page.screenshot("zoomed")


def test_a_harmful_move_asks_first(page, serve):
    human, server = serve(tablezoo.load("roil"))
    play_until(human, lambda: any(move.explanation.warning for move in human.moves()))
    harmful, made = next(move for move in human.moves() if move.asks), human.actions
    page.sit(server)
    page.run("document.getElementById('all').open = true")
    page.use(f'#decision [data-action="{harmful.action}"]', "keyboard")
    assert page.settle(human.moment) == "ask-dialog" and page.has_focus("#ask-no")
    assert harmful.explanation.warning in page.text("#ask-text")
    page.screenshot("asking")
    page.keys(Keys.ESCAPE)
    page.until("!document.querySelector('dialog[open]')")
    assert human.actions == made and page.has_focus(".move")
    page.move(human, harmful.action)
    assert human.actions[len(made)] == harmful.action


def test_targets_menus_and_buttons(page, serve):
    def draw(scene, seat):
        canvas = Canvas(600, 300)
        outer = canvas.panel((10, 10, 400, 280), actions=legal[:2])
        outer.card((20, 20, 100, 140), "Inner", actions=[legal[2], illegal])
        canvas.card((450, 10, 100, 140), "Dead", actions=illegal)
        canvas.rect((0, 0, 600, 100), palette.RED, opacity=0.2)
        return canvas

    legal = tablezoo.load("lowball").new(1).legal_actions()
    illegal = min(set(range(lowball.KINDS)) - set(legal))
    human, server = serve(redrawn_lowball(draw), seed=1)
    page.sit(server)
    names = [human.view().action_name(action) for action in legal]
    assert len(page.words("#table .live")) == len(page.words("#table .ring")) == 2
    assert page.words("#buttons b") == names[3:]
    page.use("#table .live", "keyboard")
    assert page.words("#menu b") == names[:2]
    page.keys(Keys.ARROW_DOWN)
    assert page.has_focus(f'#menu [data-action="{legal[1]}"]')
    page.screenshot("menu")
    page.keys(Keys.ESCAPE)
    assert page.words("#menu b") == [] and page.has_focus("#table .live")
    assert page.move(human, legal[2]) and human.actions[0] == legal[2]


def test_a_game_without_a_drawing_is_played_by_buttons(page, serve):
    human, server = serve(redrawn_lowball(None))
    page.sit(server)
    assert not page.move(human, human.view().legal_actions[0]) and human.actions


def test_a_click_waits_for_a_pending_hint(page, serve):
    THOUGHT_ENOUGH.clear()
    human, server = serve(tablezoo.load("lowball"), hint=f"{__name__}:slow")
    page.sit(server)
    move, before = human.moves()[0], human.moment
    page.use("#hint")
    assert page.text("#message") == "Thinking…"
    page.press(*place_of(page, move.action))
    assert move.name in page.text("#message") and human.actions == []
    THOUGHT_ENOUGH.set()
    page.settle(before)
    assert human.actions[0] == move.action


def test_a_double_click_makes_one_move_that_stands_and_says_so(page, serve):
    human, server = serve(tablezoo.load("lowball"))
    page.sit(server)
    page.press(*place_of(page, human.view().legal_actions[0]), times=2)
    page.until("/Click again/.test(document.getElementById('message').textContent)")
    page.settle()
    assert sum("player_0 bids" in entry.text for entry in human.log) == 1


def test_hint_save_reload_and_back(page, serve, tmp_path):
    human, server = serve(tablezoo.load("roil"), hint="scripted", folder=tmp_path / "my games")
    page.sit(server)
    page.keys("h")
    page.until("document.querySelector('.hinted')")
    advised = next(move for move in human.moves() if move.action == human.hint()[1])
    assert page.text("#message") == f"scripted suggests: {advised.name}"
    page.move(human, advised.action)
    shown = page.words("#table text, #log li")
    page.reload()
    page.settle()
    assert page.words("#table text, #log li") == shown and page.find("#undo").is_enabled()

    page.use("#save")
    page.until("/Saved/.test(document.getElementById('message').textContent)")
    (path,) = (tmp_path / "my games").iterdir()
    assert page.text("#message").endswith(f"tablezoo replay '{path}'")
    assert list(load(path).actions) == human.actions

    page.open(f"{server.url}style.css")
    before = human.moment
    human.take_back()
    page.browser.back()
    page.settle(before)
    assert page.words("#log li") == [entry.text for entry in human.log]


def test_a_stopped_server_is_noticed_and_so_is_its_successor(page, serve):
    _, server = serve(tablezoo.load("lowball"))
    page.sit(server)
    server.stop()
    server.thread.join()
    page.until("document.querySelector('body.gone #message.error')")
    human, _ = serve(tablezoo.load("lowball"), port=server.port, seed=4)
    page.until(f"document.body.dataset.moment === '{human.moment}'")
    assert page.text("#message") == ""


def test_an_only_move_waits_unless_it_is_to_be_made(page, serve):
    human, server = serve(tablezoo.load("roil"))
    play_until(human, lambda: human.moves() and human.moves()[0].automatic)
    made, before = len(human.actions), human.moment
    assert page.sit(server, forced=False) == "mine" and len(human.actions) == made
    page.use("#settings")
    page.screenshot("settings")
    page.use("#forced")
    page.settle(before)
    assert len(human.actions) > made


def test_the_end_of_a_hand_lasts_through_a_reload(page, serve):
    human, server = serve(tablezoo.load("roil", hands=2))
    play_until(human, lambda: human.halts)
    assert page.sit(server) == "paused" and page.words("#table .live") == []
    page.reload()
    assert page.settle() == "paused" and page.text("#recap h3") == "Hand 1 of 2 is over"
    before = human.moment
    page.use("#resume", "keyboard")
    assert page.settle(before) == "mine" and "hand 2 of 2" in page.words("#table text")


def test_a_new_game_keeps_the_faction_or_takes_another(page, serve):
    human, server = serve(tablezoo.load("root"), seat="eyrie", seed=None)
    page.sit(server)
    for keys, faction in (("", "Eyrie"), (Keys.ARROW_UP, "Marquise")):
        before = human.moment
        page.use("#new")
        if keys:
            page.find("#wish").send_keys(keys)
        page.screenshot("new-game")
        page.use("#deal")
        page.settle(before)
        assert f"({faction}): you" in page.text("#players")
