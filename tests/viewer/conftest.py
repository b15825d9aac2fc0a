import dataclasses
import threading
from contextlib import ExitStack

import pytest

import tablezoo
from tablezoo.engine.runtime.internals import internals
from tablezoo.viewer.table.human_game import HumanGame


@pytest.fixture
def redrawn():
    """Lowball with another drawing, or with none."""

    def load(draw, **options):
        game = tablezoo.load("lowball", **options)
        game.new(0)
        internals(game).spec = dataclasses.replace(internals(game).spec, draw=draw)
        return game

    return load


@pytest.fixture
def serve(tmp_path):
    """Start a table on a free loopback port. Gives the human and the server."""
    pytest.importorskip("uvicorn", reason="the browser table needs the web extra")
    from tablezoo.viewer.table.server import TableServer

    def start(game, **settings):
        human = HumanGame(game, **{"seed": 3, "folder": tmp_path / "replays", **settings})
        server = TableServer(human, port=0)
        thread = threading.Thread(target=server.run)
        thread.start()
        stack.callback(thread.join)
        stack.callback(server.stop)
        return human, server

    with ExitStack() as stack:
        yield start
