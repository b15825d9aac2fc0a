"""The table as text, and the rules in brief."""

from tablezoo.engine import kit
from tablezoo.engine.kit import NO_CARD, NOBODY, Slot

from ..card_set import Scene
from ..rules import building, landscape, resample, reserve, scoring, troops
from ..rules.state import KINDS, NO_ADVISER, NO_TILE, RING_TILES, SEATS, TROOPS, TURNS, Adviser
from . import names
from .names import TROOP_NAMES, bundle_name, colour_name, kind_name, place_name

RULES_SUMMARY = """\
Two players lay buildings into one shared landscape, and the most points wins. A tie goes to the
player with more buildings. Cells are named by their steps from the start tile, such as N1E2.
Adjacent means sharing an edge. Green tiles give wood, yellow tiles grain and grey tiles stone.

A turn has three parts, in any order. Each part is over as soon as you begin another.

Take a tile (compulsory). Six tiles lie in a ring, counted clockwise from the shield. Your reach is
1 plus your troops in the ring's centre. Take a tile within reach: the shield moves into its place,
and the shield's old place is refilled from the supply. You keep at most three tiles at the end of
your turn. The game ends at once when the ring cannot be refilled, which is on the take of turn 21:
in that turn, build and move first.

Build (optional). Pay for any number of tiles from your hand, and place each in an empty cell
adjacent to one of your troops. Each ring tile within your reach gives its resource once, and so
does each tile under your troops. Nothing is stored. Taking a tile changes which ring tiles are
within reach, so it matters whether you build before or after.

Move (optional). You have a retinue and two ordinary troops. Each may step once to an adjacent tile
that has no rival troop. An ordinary troop may instead be deployed from the centre to your retinue's
tile, or be recalled to the centre from anywhere. Troops never fight.

Buildings score at the end of the game by what then lies around them, so later tiles change their
points, for both players. The table lists each kind's cost, points and effect. A destroyed building
becomes a ruin, which still gives its resource and belongs to nobody.

There may be three advisers, one for each colour. Each supports the player who owns more buildings
of its colour, or nobody on a tie, and this changes at once. The Monk, Scribe and Bishop give 3
points at the end. The Soldier gives your retinue a second step. The Knight swaps one of your troops
with an adjacent rival troop, once a turn. The Crossbowman lets one move a turn jump straight over a
rival troop. The Archer lets you build next to rival troops too. The Peasant adds the resource of
the supply's top tile. The Shepherd lets you take that tile instead of one from the ring, after a
secret look if you wish.
"""

_CELL_WIDTH = 14


def _tile_in_hand(scene: Scene, slot: Slot, seat: int | None) -> str:
    if seat is not None and not kit.knows(slot, seat):
        return f"a secret {colour_name(scene.cards.kinds[slot.card].colour)} tile"
    return kind_name(scene, slot.card) + ("" if slot.known == kit.EVERYONE else " (secret)")


def _reserve(scene: Scene, seat: int | None) -> list[str]:
    state, ring = scene.state, []
    for distance in range(1, RING_TILES + 1):
        if (kind := reserve.ring_tile(state, distance)) != NO_CARD:
            colour = colour_name(scene.cards.kinds[kind].colour)
            ring.append(f"{distance}: {kind_name(scene, kind)} ({colour})")
    supply = "empty"
    if state.top.size:
        top = state.top.slots[0]
        known = f" ({kind_name(scene, top.card)})" if seat is None or kit.knows(top, seat) else ""
        colour = colour_name(reserve.top_colour(state, scene.cards))
        supply = f"{state.supply.size + 1}, the top one {colour}{known}"
    return [f"Ring from the shield: {', '.join(ring)}", f"Tiles in the supply: {supply}"]


def _advisers(scene: Scene) -> list[str]:
    state, lines = scene.state, []
    for colour, adviser in enumerate(state.advisers):
        if adviser != NO_ADVISER:
            tiles, seat = state.land.coloured[colour], state.support[colour]
            tally = ":".join(str(kit.bit_count(owned & tiles)) for owned in state.land.owned)
            stance = "is neutral" if seat == NOBODY else f"supports player_{seat}"
            used = ", used this turn" if state.turn.used >> adviser & 1 else ""
            lines.append(
                f"{names.adviser_name(adviser)} ({colour_name(colour)} {tally}) {stance}{used}: "
                f"{names.ADVISER_EFFECTS[Adviser(adviser)]}"
            )
    return lines


def _player(scene: Scene, player: int, seat: int | None) -> list[str]:
    state, land, hand = scene.state, scene.state.land, scene.state.hands[player]
    tiles = [_tile_in_hand(scene, hand.slots[index], seat) for index in range(hand.size)]
    places = [
        f"{name} at {place_name(scene, land.troops[player * TROOPS + troop])}"
        + (" (moved)" if player == state.turn.seat and troops.has_moved(state, troop) else "")
        for troop, name in enumerate(TROOP_NAMES)
    ]
    funds = bundle_name(building.spendable(state, scene.cards, land, player))
    return [
        f"player_{player}: {scoring.score(state, scene.cards, player)} points, "
        f"reach {reserve.reach(land, player)}, resources {funds}",
        f"  hand: {', '.join(tiles) or 'empty'}",
        f"  {', '.join(places)}",
    ]


def _cell(scene: Scene, cell: int) -> tuple[str, str, str]:
    land = scene.state.land
    index = landscape.tile_at(land, cell)
    if index == NO_TILE:
        return ".", "", ""
    tile, colour = land.tiles[index], colour_name(land.tiles[index].colour)
    standing = [
        f"p{player}:{marks}"
        for player in range(SEATS)
        if (
            marks := "".join(
                "R12"[t] for t in range(TROOPS) if land.troops[player * TROOPS + t] == index
            )
        )
    ]
    if tile.owner == NOBODY:
        return "ruin" if index else "start", colour, " ".join(standing)
    name = kind_name(scene, tile.kind)[: _CELL_WIDTH - 1]
    return name, f"{colour} p{tile.owner}={tile.points}", " ".join(standing)


def _landscape(scene: Scene) -> list[str]:
    cells = [scene.state.land.tiles[index].cell for index in range(scene.state.land.size)]
    rows, columns = [*map(landscape.row_of, cells)], [*map(landscape.column_of, cells)]
    across = range(min(columns), max(columns) + 1)
    table = [["", *(names.column_name(column) or "0" for column in across)]]
    for row in range(min(rows), max(rows) + 1):
        stacks = [_cell(scene, row * landscape.ROW + column) for column in across]
        table += map(list, zip((names.row_name(row) or "0", "", ""), *stacks, strict=True))
    lines = [line[0].ljust(5) + "".join(w.ljust(_CELL_WIDTH) for w in line[1:]) for line in table]
    return [
        "Landscape (p0=3: player_0's building, worth 3; p1:R2: player_1's retinue and troop 2)",
        *(line.rstrip() for line in lines if line.strip()),
    ]


def _kinds(scene: Scene, seat: int | None) -> list[str]:
    state, lines = scene.state, ["Buildings"]
    unseen = kit.scratch_ints(KINDS)
    if seat is not None:
        resample.count_unseen(state, seat, unseen)
    for kind, card in enumerate(scene.card_set.buildings):
        if state.copies[kind]:
            hidden = state.face_down[kind] if seat is None else unseen[kind]
            cost, effect = bundle_name(scene.cards.kinds[kind].cost), names.effect_words(card)
            lines.append(
                f"  {card.name} ({kit.word(card.colour)}, {hidden} unseen): costs {cost}; "
                f"scores {names.points_words(card)}{f'; {effect}' if effect else ''}"
            )
    return lines


def _turn(scene: Scene) -> str:
    turn = scene.state.turn
    if scene.state.core.done:
        return f"Turn {turn.number + 1} of {TURNS}"
    return (
        f"Turn {turn.number + 1} of {TURNS}, player_{turn.seat}; "
        f"still open: {', '.join(names.open_parts(scene)) or 'nothing'}"
    )


def text(scene: Scene, seat: int | None) -> str:
    lines = [_turn(scene), *_kinds(scene, seat), *_landscape(scene), *_reserve(scene, seat)]
    lines += _advisers(scene)
    for player in range(SEATS):
        lines += _player(scene, player, seat)
    return "\n".join(lines)
