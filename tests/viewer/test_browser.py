"""Both pages work in Chromium. integration/browsers/ has the long tests, in Firefox too."""

import pytest

import tablezoo
from tablezoo.viewer import export
from tests.viewer.tables import MARKUP, lowball_with_markup

pytest.importorskip("selenium", reason="browser tests need Selenium")


def test_a_short_game_and_its_replay_in_which_names_stay_text(serve, tmp_path):
    from tests.viewer.browsers import Keys, launched

    human, server = serve(lowball_with_markup(tmp_path), seed=1)
    script = tablezoo.policy("scripted", human.game)
    with launched("chromium") as page:
        page.resize(1280, 720)
        page.sit(server)
        page.point(*page.centre('#table .live[data-tip*="script"]'))
        page.until("document.querySelector('#detail .move')")
        assert f"Costs your {MARKUP}." in page.text("#detail .move")
        while not human.done:
            page.move(human, script.act(human.view()))
        assert page.words("#log li") == [entry.text for entry in human.log]
        assert page.text("#recap h3") == human.ending().title(0) and page.words("img") == []
        page.leave()

        (tmp_path / "game.html").write_text(export.html(human.replay()), encoding="utf-8")
        page.open((tmp_path / "game.html").as_uri())
        page.keys(Keys.END)
        assert page.text("#recap h3") == human.ending().title(None)
        assert f"player_0 draws {MARKUP}" in page.words("#log li") and page.words("img") == []
        page.leave()
