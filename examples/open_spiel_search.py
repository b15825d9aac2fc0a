"""tablezoo's search against OpenSpiel's information-set search, at equal CPU time per move.

python examples/open_spiel_search.py --game roil --games 50
"""

import argparse
import time

import tablezoo
from tablezoo.adapters.ismcts import Search
from tablezoo_training import evaluate


class Timed:
    """Counts the CPU time of a policy's real choices."""

    def __init__(self, policy):
        self.policy, self.name = policy, policy.name
        self.seconds, self.moves = 0.0, 0

    def act(self, view):
        if len(view.legal_actions) == 1:
            return view.legal_actions[0]
        start = time.process_time()
        action = self.think(view)
        self.seconds += time.process_time() - start
        self.moves += 1
        return action

    def think(self, view):
        return self.policy.act(view)


class Matched(Timed):
    """Gives OpenSpiel's search as many simulations as fit in its rival's mean time per move."""

    def __init__(self, search, rival):
        super().__init__(search)
        self.rival, self.simulations = rival, 0

    def think(self, view):
        if self.seconds and self.rival.moves:
            allowance = self.rival.seconds / self.rival.moves
            self.policy.simulations = max(2, round(allowance * self.simulations / self.seconds))
        self.simulations += self.policy.simulations
        return self.policy.act(view)


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="roil", help="a competitive game")
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--search", default="search:1000", help="search or search:N")
    parser.add_argument("--rollouts", default="scripted", choices=["scripted", "random"])
    flags = parser.parse_args(arguments)

    game = tablezoo.load(flags.game)
    search = tablezoo.policy(flags.search, game)
    ismcts = Search(game, simulations=10, rollouts=flags.rollouts)
    # Loading compiled code is no part of a move's time.
    opening = game.new(seed=0)
    for policy in (search, ismcts):
        policy.act(opening.view(opening.player))

    ours = Timed(search)
    theirs = Matched(ismcts, ours)
    print(evaluate(game, ours, theirs, games=flags.games, workers=1))
    for player in (ours, theirs):
        print(f"{player.name}: {1000 * player.seconds / player.moves:.1f} ms a move")
    print(f"{theirs.name}: {theirs.simulations / theirs.moves:.0f} simulations a move")


if __name__ == "__main__":
    main()
