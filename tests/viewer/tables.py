"""Games and policies that the viewer's tests share."""

import numpy as np

import lowball
import tablezoo
from tablezoo.play.match import Match
from tablezoo.policies.names import resolve
from tablezoo.viewer.replay import label_of, record

MARKUP = "</script><img src=x onerror=alert(1)>&"


def played(game, seed=3, policy="scripted"):
    """The replay of a game with one policy, or with a list of one for each seat."""
    policies = policy if isinstance(policy, list) else [policy] * game.players
    entrants, seating = [resolve(each, game) for each in policies], [range(game.players)]
    match = Match(game, entrants, [seed], seating, keep_actions=True, keep_odds=True).play()
    return record(game, seed, match.actions[0], [*map(label_of, entrants)], match.odds[0])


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
