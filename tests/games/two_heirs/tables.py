"""Positions in the game's words. Cells are named as in the game: "start", "N1", "S2E1"."""

import re
from functools import cache

import tablezoo
from tablezoo.engine import kit
from tablezoo.games.two_heirs.display import names
from tablezoo.games.two_heirs.rules import advisers as support
from tablezoo.games.two_heirs.rules import building, landscape, reserve, resources, scoring
from tablezoo.games.two_heirs.rules.state import CENTRE, LAST_TURN, TROOPS, Adviser
from tablezoo.games.two_heirs.rules.turn import begin_turn
from tablezoo.testing import Table

# Within full reach these give one wood, one grain and one stone, before a take or after three.
RING = ("Lodge", "Market", "Abbey", "Chapel", "Manor", "Castle")
GREEN, YELLOW, GREY = "Trail", "Inn", "Beacon"
_STEPS = {"N": -landscape.ROW, "E": 1, "S": landscape.ROW, "W": -1}


@cache
def heirs_game(**options):
    return tablezoo.load("two_heirs", **options)


def cell(name):
    steps = re.findall(r"([NESW])(\d+)", name)
    return landscape.START_CELL + sum(_STEPS[side] * int(count) for side, count in steps)


class HeirsTable(Table):
    def kind(self, name):
        return [kind.name for kind in self.scene.card_set.buildings].index(name)

    def named(self, kinds):
        return [names.kind_name(self.scene, kind) for kind in kinds]

    def offered(self, verb):
        return [name for name in self.legal() if name.startswith(verb)]

    def hand(self, seat):
        return self.named(kit.cards_in(self.state.hands[seat]))

    def ring(self):
        return self.named(reserve.ring_tile(self.state, distance) for distance in range(1, 7))

    def troops(self, seat):
        places = list(self.state.land.troops)[seat * TROOPS : (seat + 1) * TROOPS]
        return [names.place_name(self.scene, place) for place in places]

    def tile(self, name):
        return self.state.land.tiles[landscape.tile_at(self.state.land, cell(name))]

    def spendable(self):
        funds = building.spendable(self.state, self.cards, self.state.land, self.player)
        return tuple(resources.amount(funds, resource) for resource in range(3))

    def scores(self):
        return [scoring.score(self.state, self.cards, seat) for seat in range(2)]

    def supporter(self, adviser):
        seats = [s for s in range(2) if support.supports(self.state, Adviser[adviser.upper()], s)]
        return seats[0] if seats else None

    def finish_turn(self):
        """Take the nearest tile if none is taken, and end the turn."""
        number = self.state.turn.number
        self.do(*self.offered("take 1"))
        if self.state.turn.number == number and not self.position.done:
            self.do("end turn")


def heirs_table(
    *,
    mine=None,
    rivals=None,
    troops=("start",),
    rival_troops=("start",),
    hand=(),
    rival_hand=(),
    ring=RING,
    top=GREEN,
    start=GREEN,
    advisers=(),
    turn=0,
    game=None,
):
    """`mine` and `rivals` map cells to the buildings of player_0 and player_1.

    Troops that are not listed wait in the centre. player_0 has the even turns.
    """
    table = HeirsTable(game or heirs_game())
    state, cards, land = table.state, table.cards, table.state.land
    table.clear_pending()
    for part in (land, state.copies, state.face_down, state.start, state.top, state.supply):
        kit.clear(part)

    def bring(name, hidden=False):
        state.copies[table.kind(name)] += 1
        state.face_down[table.kind(name)] += hidden
        return table.kind(name)

    kit.put_on_top(state.start, bring(start, hidden=True), known=0)
    landscape.lay_terrain(land, cell("start"), cards.kinds[table.kind(start)].colour)
    for name in [*[GREY] * LAST_TURN, top][turn + 1 :]:
        kit.put_on_top(state.supply, bring(name, hidden=True), known=0)
    reserve.uncover_top(state)
    for place, name in enumerate(ring, 1):
        state.ring[place] = bring(name)
    for seat, buildings in enumerate((mine or {}, rivals or {})):
        for place, name in buildings.items():
            landscape.lay_building(land, cards, seat, bring(name), cell(place))
    kit.fill(land.troops, CENTRE)
    for seat, (places, tiles) in enumerate([(troops, hand), (rival_troops, rival_hand)]):
        for troop, place in enumerate(places):
            land.troops[seat * TROOPS + troop] = landscape.tile_at(land, cell(place))
        for name in tiles:
            kit.put_on_top(state.hands[seat], bring(name), known=kit.EVERYONE)
    kit.fill(state.advisers, -1)
    for adviser in (Adviser[name.upper()] for name in advisers):
        state.advisers[adviser // 3] = adviser
        support.shift_support(state, adviser // 3)
    scoring.rescore(land, cards)
    begin_turn(state, turn)
    table.carry_on()
    table.check()
    table.events.clear()
    return table
