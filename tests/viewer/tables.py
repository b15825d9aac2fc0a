"""Games and policies that the viewer's tests share."""

import dataclasses
import threading
from contextlib import ExitStack, contextmanager

import numpy as np

import lowball
import tablezoo
from tablezoo.engine.runtime.internals import internals
from tablezoo.play.match import Match
from tablezoo.policies.names import resolve
from tablezoo.viewer.replay import label_of, record
from tablezoo.viewer.table.human_game import HumanGame

MARKUP = "</script><img src=x onerror=alert(1)>&"


def played(game, seed=3, policy="scripted"):
    """The replay of a game with one policy, or with a list of one for each seat."""
    policies = policy if isinstance(policy, list) else [policy] * game.players
    entrants, seating = [resolve(each, game) for each in policies], [range(game.players)]
    match = Match(game, entrants, [seed], seating, keep_actions=True, keep_odds=True).play()
    return record(game, seed, match.actions[0], [*map(label_of, entrants)], match.odds[0])


@contextmanager
def tables(folder):
    """A function that starts a table on a loopback port, and gives the human and the server."""
    from tablezoo.viewer.table.server import TableServer

    def start(game, port=0, **settings):
        human = HumanGame(game, **{"seed": 3, "folder": folder, **settings})
        server = TableServer(human, port=port)
        server.thread = threading.Thread(target=server.run)
        server.thread.start()
        stack.callback(server.thread.join)
        stack.callback(server.stop)
        return human, server

    with ExitStack() as stack:
        yield start


def play_until(human, reached):
    """Let the script play for the person until `reached()`, at a decision, pause or ending."""
    script = tablezoo.policy("scripted", human.game)
    while (human.waiting and not human.halts) or not reached():
        assert not human.done, "the game ended first"
        if human.waiting:
            human.let_others_move()
        else:
            human.move(script.act(human.view()))


def redrawn_lowball(draw, **options):
    game = tablezoo.load("lowball", **options)
    game.new(0)
    internals(game).spec = dataclasses.replace(internals(game).spec, draw=draw)
    return game


def lowball_with_markup(folder):
    """Lowball, in which the commonest card has a name that looks like HTML."""
    path = folder / "cards.toml"
    path.write_text(lowball.SPEC.card_file.read_text().replace("Penny", MARKUP))
    return tablezoo.load("lowball", cards=path)


class Frugal:
    """Bids low, and says how sure it is."""

    name = f"frugal {MARKUP}"

    def probabilities(self, view):
        weights = 0.5 ** np.arange(len(view.legal_actions))
        return weights / weights.sum()

    def act(self, view):
        return view.legal_actions[0]


class Cheat:
    def act(self, view):
        return view.game.num_actions


def cheat(game, seed):
    return Cheat()
