"""tablezoo's search against OpenSpiel's information-set search, at equal CPU time per move.

python examples/open_spiel_search.py --game roil --games 100
"""

import argparse
import time

import tablezoo
from tablezoo.adapters.ismcts import Search
from tablezoo_training import evaluate


class Timed:
    """Counts the CPU time of a policy's real choices."""

    def __init__(self, policy, name):
        self.policy, self.name = policy, name
        self.seconds, self.moves = 0.0, 0

    def act(self, view):
        start = time.process_time()
        action = self.policy.act(view)
        if len(view.legal_actions) > 1:
            self.seconds += time.process_time() - start
            self.moves += 1
        return action

    @property
    def milliseconds(self):
        return 1000 * self.seconds / self.moves


def duel(game, ours, simulations, rollouts, games, seed):
    theirs = Search(game, seed, simulations, rollouts)
    players = Timed(tablezoo.policy(ours, game, seed), ours), Timed(theirs, theirs.name)
    return evaluate(game, *players, games=games, seed=seed, workers=1), *players


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="roil", help="a competitive game")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--search", default="search", help="search or search:N")
    parser.add_argument("--rollouts", default="scripted", choices=["scripted", "random"])
    flags = parser.parse_args(arguments)
    game = tablezoo.load(flags.game)

    # On other deals, find how many simulations OpenSpiel's search fits in the time that ours takes.
    simulations = 10
    for seed in (1, 2, 3):
        _, ours, theirs = duel(game, flags.search, simulations, flags.rollouts, 2, seed)
        simulations = max(2, round(simulations * ours.milliseconds / theirs.milliseconds))

    result, *players = duel(game, flags.search, simulations, flags.rollouts, flags.games, 0)
    print(result)
    for player in players:
        print(f"{player.name}: {player.milliseconds:.1f} ms a move")


if __name__ == "__main__":
    main()
