"""The table as a picture: the landscape, the ring, the advisers and both hands."""

import math
from collections import defaultdict
from collections.abc import Iterable

from tablezoo.engine import kit
from tablezoo.engine.drawing import Box, Canvas, palette
from tablezoo.engine.kit import NO_CARD, NOBODY

from ..card_set import Scene
from ..rules import building, landscape, parts, reserve, resources, scoring, troops
from ..rules.actions import (
    BUILD,
    DEPLOY,
    DESTROY,
    DISCARD,
    END_TURN,
    JUMP,
    LOOK,
    MOVE,
    PLACE,
    RECALL,
    SPARE,
    SWAP,
    TAKE,
    TAKE_TOP,
)
from ..rules.landscape import OFFSETS
from ..rules.state import (
    ALL_TROOPS,
    CENTRE,
    HAND,
    NO_ADVISER,
    RETINUE,
    RING_PLACES,
    SEATS,
    TROOPS,
    TURNS,
    Adviser,
    Part,
    Resource,
    Tile,
)
from ..rules.steps import Step
from . import names

_TERRAIN = (palette.GREEN, palette.YELLOW, palette.GREY)
_TERRAIN_ICONS = ("tree", "sun", "mountain")
_TERRAIN_NAMES = ("forest", "field", "quarry")
_CARD = (130, 108)
_CELL = 100
# Below this scale square cells are too small for their words, and they stretch to fill the room.
_SQUARE = 0.6
_LARGEST = 1.15
_LONGEST_CELL = 120
_NARROW_CELL = 50
_CENTRE_TIP = "The ring's centre: each troop here adds 1 to its player's reach"


class _Clicks:
    """The legal actions, sorted by the thing that a person clicks to take them."""

    def __init__(self, scene: Scene, seat: int | None) -> None:
        core = scene.state.core
        self.legal = kit.actions_in(core.legal)
        if seat not in (None, core.player):
            self.legal = []
        self.cells: dict[int, list[int]] = defaultdict(list)
        self.troops: dict[int, list[int]] = defaultdict(list)
        self.centre = [action for action in self.legal if RECALL <= action < SWAP]
        land, ask = scene.state.land, kit.current(core)
        for action in self.legal:
            if MOVE <= action < END_TURN:
                troop = ask.seat * TROOPS + troops.troop_of(action)
                self.troops[troop].append(action)
                if action < DEPLOY:
                    offset = OFFSETS[(action - MOVE) % len(OFFSETS)] * (1 if action < JUMP else 2)
                    self.cells[land.tiles[land.troops[troop]].cell + offset].append(action)
                elif action >= SWAP:
                    self.troops[(1 - ask.seat) * TROOPS + (action - SWAP) % TROOPS].append(action)
            elif PLACE <= action < DESTROY:
                self.cells[building.cell_of_spot(land, ask.seat, action - PLACE)].append(action)
            elif DESTROY <= action < SPARE:
                self.cells[land.tiles[ask.subject].cell + OFFSETS[action - DESTROY]].append(action)


def draw(scene: Scene, seat: int | None) -> Canvas:
    canvas, clicks = Canvas(1240, 820), _Clicks(scene, seat)
    table, hands = canvas.box.inset(10).cut_top(612, 8)
    land, side = table.cut_left(672, 8)
    ring, court = side.cut_top(472, 8)
    _draw_landscape(canvas, land, scene, clicks)
    _draw_ring(canvas, ring, scene, clicks)
    supply, advisers = court.cut_left(112, 8)
    _draw_supply(canvas, supply, scene, seat)
    _draw_advisers(canvas, advisers, scene)
    for player, box in enumerate(hands.columns(SEATS, 8)):
        _draw_player(canvas, box, scene, player, seat, clicks)
    return canvas


def _worth_words(scene: Scene, kind: int) -> str:
    card = scene.card_set.buildings[kind]
    return "; ".join(filter(None, (f"Scores {names.points_words(card)}", names.effect_words(card))))


def _draw_building_card(
    canvas: Canvas, box: Box, scene: Scene, kind: int, actions: Iterable[int], active: bool = False
) -> Canvas:
    packed, name, words = (
        scene.cards.kinds[kind],
        names.kind_name(scene, kind),
        _worth_words(scene, kind),
    )
    price_words = names.bundle_name(packed.cost)
    card = canvas.card(
        box,
        name,
        colour=_TERRAIN[packed.colour],
        icon=_TERRAIN_ICONS[packed.colour],
        active=active,
        size=_CARD,
        band=22,
        tip=f"{name}: a {_TERRAIN_NAMES[packed.colour]} tile that costs {price_words}.\n{words}",
        actions=actions,
    )
    price, rest = card.body.cut_top(18, 3)
    cost = [r for r in Resource for _ in range(resources.amount(packed.cost, r))]
    for place, resource in enumerate(cost):
        colour, icon = _TERRAIN[resource], _TERRAIN_ICONS[resource]
        card.token("", price.x + 10 + 20 * place, price.centre[1], 19, colour, icon=icon)
    card.text(words, rest, 13, valign="top")
    return card


def _draw_back(canvas: Canvas, box: Box, colour: int, words: str, actions: Iterable[int]) -> None:
    tip = f"A face-down tile: its back shows that it is a {_TERRAIN_NAMES[colour]}"
    back = canvas.fit(box, box.width, box.height, tip=tip, actions=actions)
    back.ground = _TERRAIN[colour]
    back.rect(back.box, back.ground, 7, stroke=palette.BLACK)
    picture, caption = back.box.inset(4).cut_top(box.height * 0.55)
    back.icon(_TERRAIN_ICONS[colour], *picture.centre, 34)
    back.text(words, caption, 12, align="centre", face="bold")


def _draw_troop(
    canvas: Canvas, x: float, y: float, size: float, troop: int, clicks: _Clicks, lettered: bool
) -> None:
    player, number = divmod(troop, TROOPS)
    colour, shape = palette.SEATS[player], palette.SEAT_ICONS[player]
    tip = f"player_{player}'s {names.TROOP_NAMES[number]}"
    piece = canvas.group(x, y, ground=colour, tip=tip, actions=clicks.troops[troop])
    piece.token(number if lettered and number != RETINUE else "", 0, 0, size, colour, shape=shape)
    if number == RETINUE and shape == "triangle":
        piece.icon("crown", 0, size * 0.16, size * 0.36)
    elif number == RETINUE:
        piece.icon("crown", 0, 0, size * 0.55)


def _draw_terrain(canvas: Canvas, scene: Scene, tile: Tile, face: Box, edge: float) -> str:
    """Returns the tile's name."""
    terrain = _TERRAIN[tile.colour]
    if tile.owner == NOBODY:
        canvas.ground = terrain
        canvas.rect(face, terrain, 6, pattern="" if tile.kind == NO_CARD else "stripes")
        return "start" if tile.kind == NO_CARD else "ruin"
    canvas.ground, owner = palette.mix(terrain, palette.PAPER, 0.45), palette.SEATS[tile.owner]
    canvas.rect(face.inset(edge * 0.4), canvas.ground, 6, stroke=owner, stroke_width=edge)
    return names.kind_name(scene, tile.kind)


def _draw_points(canvas: Canvas, tile: Tile, x: float, y: float, size: float) -> float:
    """Returns the badge's width."""
    if tile.owner == NOBODY:
        return 0
    colour, icon = palette.SEATS[tile.owner], palette.SEAT_ICONS[tile.owner]
    return canvas.badge(tile.points, x, y, colour, icon=icon, size=size, align="right")


def _draw_square_tile(canvas: Canvas, scene: Scene, tile: Tile) -> Box:
    """Returns the room for troops."""
    name = _draw_terrain(canvas, scene, tile, Box(2, 2, _CELL - 4, _CELL - 4), edge=5)
    _draw_points(canvas, tile, 92, 20, 15)
    canvas.icon(_TERRAIN_ICONS[tile.colour], 21, 21, 23)
    canvas.text(name, (8, 35, 84, 28), 17, align="centre", face="bold", smallest=13)
    return Box(6, 63, 88, 29)


def _draw_flat_tile(canvas: Canvas, scene: Scene, tile: Tile, cell: Box) -> Box:
    """The name, and below it the terrain, the troops and the points. Returns the troops' room."""
    name = _draw_terrain(canvas, scene, tile, cell.inset(1), edge=2)
    inside = cell.inset(3, 2)
    line = min(14, inside.height / 2)
    below, above = inside.cut_bottom(line)
    canvas.icon(_TERRAIN_ICONS[tile.colour], below.x + line / 2, below.centre[1], line - 2)
    taken = _draw_points(canvas, tile, below.right, below.centre[1], max(6.5, line * 0.65))
    room = Box(below.x + line, below.y, below.width - line - taken, line)
    if above.height >= 1.6 * line:
        room, above = above.cut_bottom(min(line + 5, above.height / 2))
    canvas.text(name, above, 12, align="centre", face="bold", smallest=7)
    return room


def _tile_tip(scene: Scene, tile: Tile) -> str:
    place = f"{names.cell_name(tile.cell)} ({_TERRAIN_NAMES[tile.colour]})"
    if tile.owner == NOBODY:
        what = "the start tile" if tile.kind == NO_CARD else "a ruin"
        return f"{place}: {what}, which belongs to nobody."
    name, worth = names.kind_name(scene, tile.kind), kit.counted(tile.points, "point")
    rule = _worth_words(scene, tile.kind)
    return f"{place}: player_{tile.owner}'s {name}, worth {worth} now.\n{rule}"


def _draw_landscape(canvas: Canvas, box: Box, scene: Scene, clicks: _Clicks) -> None:
    state, land, ask = scene.state, scene.state.land, kit.current(scene.state.core)
    panel = canvas.panel(box, "Landscape", note=f"turn {state.turn.number + 1} of {TURNS}")
    tiles = [land.tiles[index] for index in range(land.size)]
    cells = {tile.cell for tile in tiles}
    beside_troops = {
        tiles[at].cell + step for at in land.troops if at != CENTRE for step in OFFSETS
    }
    rows = [landscape.row_of(cell) for cell in cells | beside_troops]
    columns = [landscape.column_of(cell) for cell in cells | beside_troops]
    top, left = min(rows), min(columns)
    across, down, room = max(columns) - left + 1, max(rows) - top + 1, panel.body
    scale = min(room.width / across / _CELL, room.height / down / _CELL, _LARGEST)
    width = height = float(_CELL)
    if not (square := scale >= _SQUARE):
        width, height = (min(n, _LONGEST_CELL) for n in (room.width / across, room.height / down))
        scale = 1
    grid = panel.fit(room, width * across, height * down, most=scale)
    # A narrow cell is drawn on its side, so that a name fits along it.
    turned = width < min(height, _NARROW_CELL)
    face = Box(0, 0, height, width) if turned else Box(0, 0, width, height)

    def place_for(cell: int, tip: str) -> Canvas:
        x, y = landscape.column_of(cell) - left, landscape.row_of(cell) - top + turned
        clickable = clicks.cells[cell]
        return grid.group(width * x, height * y, rotate=-90 * turned, tip=tip, actions=clickable)

    for cell in sorted(beside_troops - cells):
        name, is_open = names.cell_name(cell), bool(clicks.cells[cell])
        empty = place_for(cell, f"{name}: an empty cell next to a troop")
        edge, ink = (palette.GOLD, palette.GOLD) if is_open else (palette.EDGE, palette.FAINT)
        empty.rect(face.inset(6 if square else 2), None, 6, stroke=edge, stroke_width=2, dash=6)
        empty.label(name, *face.centre, 15 if square else 10, ink)
    for index, tile in enumerate(tiles):
        drawn = place_for(tile.cell, _tile_tip(scene, tile))
        if square:
            floor = _draw_square_tile(drawn, scene, tile)
        else:
            floor = _draw_flat_tile(drawn, scene, tile, face)
        if ask.step == Step.DESTROY and ask.subject == index:
            drawn.rect(face.inset(1), None, 8, stroke=palette.GOLD, stroke_width=4 if square else 2)
        standing = [troop for troop in range(ALL_TROOPS) if land.troops[troop] == index]
        size = min(floor.height, floor.width / max(len(standing), 1))
        for place, troop in enumerate(standing):
            x = floor.centre[0] + size * (place - (len(standing) - 1) / 2)
            _draw_troop(drawn, x, floor.centre[1], size - 1, troop, clicks, size * scale >= 14)


def _draw_ring(canvas: Canvas, box: Box, scene: Scene, clicks: _Clicks) -> None:
    state, turn = scene.state, scene.state.turn
    panel = canvas.panel(box, "Royal reserve", note="reach counts clockwise from the shield")
    middle_x, middle_y = panel.body.centre[0], panel.body.centre[1] + 7
    reach = 0 if state.core.done else reserve.reach(state.land, turn.seat)

    def point(place: float) -> tuple[float, float]:
        angle = 2 * math.pi * place / RING_PLACES
        return middle_x + 200 * math.sin(angle), middle_y - 169 * math.cos(angle)

    panel.line([point(step / 8) for step in range(57)], stroke=palette.EDGE, stroke_width=3)
    for distance in range(RING_PLACES):
        place = reserve.ring_place(state, distance)
        spot, kind = Box.around(*point(place), *_CARD), state.ring[place]
        if distance == 0:
            # The shield flips with the take, to show who takes next.
            side = turn.seat ^ parts.has_begun(turn, Part.TAKE)
            shield = panel.group(*spot.centre, tip=f"The royal shield: player_{side} takes next")
            shield.icon("shield", 0, 0, 96, palette.SEATS[side], stroke=palette.CHALK)
            shield.icon(palette.SEAT_ICONS[side], 0, -6, 32, palette.CHALK)
        elif kind == NO_CARD:
            panel.slot(spot, "no tile left")
        else:
            in_reach = distance <= reach
            actions = [TAKE + distance - 1] if in_reach else []
            card = _draw_building_card(panel, spot, scene, kind, actions, active=in_reach)
            colour = palette.GOLD if in_reach else palette.EDGE
            card.token(distance, _CARD[0] - 12, 11, 19, colour)

    centre = panel.group(middle_x, middle_y, tip=_CENTRE_TIP, actions=clicks.centre)
    centre.circle(0, 0, 72, palette.TABLE, stroke=palette.EDGE)
    for troop in range(ALL_TROOPS):
        if state.land.troops[troop] == CENTRE:
            player, number = divmod(troop, TROOPS)
            _draw_troop(centre, 46 * number - 69, 46 * player - 24, 36, troop, clicks, True)


def _draw_supply(canvas: Canvas, box: Box, scene: Scene, seat: int | None) -> None:
    state = scene.state
    panel = canvas.panel(box, "Supply", note=str(state.top.size + state.supply.size))
    if state.top.size == 0:
        panel.slot(panel.body, "empty")
        return
    top, colour = state.top.slots[0], reserve.top_colour(state, scene.cards)
    words = _TERRAIN_NAMES[colour]
    if seat is None or kit.knows(top, seat):
        words = f"({names.kind_name(scene, top.card)})"
    if top.known and (seat is None or kit.knows(top, seat)):
        card = _draw_building_card(panel, panel.body, scene, top.card, [TAKE_TOP], active=True)
        card.icon("eye", _CARD[0] - 14, 11, 16, tip="secret", stroke=palette.PAPER)
    else:
        _draw_back(panel, panel.body, colour, words, [TAKE_TOP, LOOK])


def _draw_advisers(canvas: Canvas, box: Box, scene: Scene) -> None:
    state = scene.state
    for colour, place in enumerate(box.columns(len(state.advisers), 6)):
        adviser, seat = state.advisers[colour], state.support[colour]
        if adviser == NO_ADVISER:
            canvas.slot(place, "no adviser")
            continue
        effect = names.ADVISER_EFFECTS[Adviser(adviser)]
        counts = [kit.bit_count(owned & state.land.coloured[colour]) for owned in state.land.owned]
        owned = f"Of its colour, player_0 has {kit.counted(counts[0], 'building')} and player_1 has"
        card = canvas.card(
            place,
            names.adviser_name(adviser),
            colour=_TERRAIN[colour],
            icon=_TERRAIN_ICONS[colour],
            tip=f"{names.adviser_name(adviser)}: {effect}.\n{owned} {counts[1]}.",
        )
        stance, rest = card.body.cut_bottom(22, 2)
        tally, rest = rest.cut_bottom(16, 2)
        card.text(effect, rest, 12, valign="top")
        used = ", used" if state.turn.used >> adviser & 1 else ""
        words = f"buildings {' : '.join(map(str, counts))}{used}"
        card.text(words, tally, 11, palette.PENCIL, align="centre")
        if seat == NOBODY:
            card.badge("neutral", *stance.centre, palette.EDGE, align="centre")
        else:
            icon = palette.SEAT_ICONS[seat]
            card.badge(
                f"player_{seat}", *stance.centre, palette.SEATS[seat], icon=icon, align="centre"
            )


def _draw_player(
    canvas: Canvas, box: Box, scene: Scene, player: int, seat: int | None, clicks: _Clicks
) -> None:
    state, hand, ask = scene.state, scene.state.hands[player], kit.current(scene.state.core)
    deciding = player == state.core.player
    panel = canvas.panel(
        box,
        f"player_{player}",
        note=f"{scoring.score(state, scene.cards, player)} points",
        icon=palette.SEAT_ICONS[player],
        colour=palette.SEATS[player],
        active=deciding,
    )
    status, tiles = panel.body.cut_top(22, 4)
    x, y = status.x, status.centre[1]
    reach = reserve.reach(state.land, player)
    tip = f"Reach: player_{player} may take any of the first {reach} in the ring"
    x += 5 + panel.badge(f"reach {reach}", x, y, size=14, tip=tip)
    funds = building.spendable(state, scene.cards, state.land, player)
    for resource in Resource:
        words = f"{resources.amount(funds, resource)} {kit.word(resource)}"
        tip = f"Resources: player_{player} has {words} to spend"
        x += 5 + panel.badge(
            words, x, y, _TERRAIN[resource], icon=_TERRAIN_ICONS[resource], size=14, tip=tip
        )
    if deciding:
        still_open = ", ".join(names.open_parts(scene)) or "nothing"
        panel.label(f"open: {still_open}", x + 4, y, 14, palette.FAINT, align="left")

    placing = deciding and ask.step == Step.PLACE
    chosen = reserve.find_in_hand(hand, ask.subject) if placing else None
    for index, place in enumerate(tiles.pack(HAND, *_CARD)):
        slot = hand.slots[index]
        if index >= hand.size:
            if index < HAND - 1:
                panel.slot(place)
        elif seat is not None and not kit.knows(slot, seat):
            _draw_back(panel, place, scene.cards.kinds[slot.card].colour, "secret", [])
        else:
            actions = [BUILD + slot.card, DISCARD + slot.card] if deciding else []
            card = _draw_building_card(panel, place, scene, slot.card, actions, index == chosen)
            if slot.known != kit.EVERYONE:
                card.icon("eye", _CARD[0] - 14, 11, 16, tip="secret", stroke=palette.PAPER)
