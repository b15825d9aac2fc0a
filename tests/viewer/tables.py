"""Games and policies that the viewer's tests share."""

import numpy as np

import lowball
import tablezoo
from tablezoo.policies.names import resolve
from tablezoo.viewer.match import Match

MARKUP = "</script><img src=x onerror=alert(1)>&"


def played(game, seed=3, policy="scripted"):
    match = Match(game, seed, [resolve(policy, game)] * game.players)
    match.play_out()
    return match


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
