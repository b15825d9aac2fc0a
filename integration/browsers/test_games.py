"""Every game is played to its end."""

from itertools import cycle

import pytest

import tablezoo
from tests.variants import BUNDLED

# Deals with few decisions. The Quest's has a retry, and Holy Roller's a final battle.
SEEDS = {"holy_roller": 1, "quest_for_colors": 9, "roil": 0, "root": 11, "two_heirs": 6}


@pytest.mark.parametrize("name", BUNDLED)
def test_a_whole_game_by_mouse_keyboard_and_touch(page, serve, name):
    human, server = serve(tablezoo.load(name), seed=SEEDS[name])
    script, on_table = tablezoo.policy("scripted", human.game), set()
    page.sit(server, forced=True)
    # Painting is most of the cost. Layout and input work the same without it.
    page.run("document.body.style.opacity = 0")
    pauses = 0
    for how in cycle(["mouse", "keyboard", "mouse", "keyboard", "touch"]):
        before = human.moment
        if human.halts:
            assert page.text("#recap h3") == human.halts[0].recap.title(0)
            page.use("#resume", how)
            page.settle(before)
            pauses += 1
        elif human.done:
            break
        else:
            action, step = script.act(human.view()), len(human.actions)
            if page.move(human, action, how):
                on_table.add(how)
            assert human.actions[step] == action
    page.run("document.body.style.opacity = 1")
    page.screenshot(f"{name}-end")
    ending = human.ending()
    assert bool(pauses) == (name in ("holy_roller", "quest_for_colors"))
    assert not human.view().sample().truncated and on_table == {"mouse", "keyboard", "touch"}
    assert page.words("#recap h3, #recap p") == [ending.title(0), ending.reason]
    assert ending.title(0).startswith("You") and "(you)" in page.text("#recap .yours")
    assert page.words("#recap .yours b")[1] == str(ending.scores[0])
    assert page.run("return document.documentElement.scrollHeight <= innerHeight")
    assert page.words("#log li") == [entry.text for entry in human.log]
