"""The table as a picture: the kingdom's cards where they lie, the heroes' sheets and the deck."""

from tablezoo.engine import kit
from tablezoo.engine.drawing import Box, Canvas, palette, text_width
from tablezoo.engine.kit import has

from ..card_set import Scene
from ..observations.objectives import team_objective
from ..rules.actions import (
    CHOOSE,
    CLIMB,
    EXPLORE,
    GIVE_HEARTS,
    GIVE_ITEM,
    LEAVE_PLAY,
    MOVE_DOWN,
    MOVE_RIGHT,
    PLACE_BELOW,
    PLACE_RIGHT,
    REWARD,
    TUNNEL,
    WAIT,
)
from ..rules.movement import destination
from ..rules.state import ACE, MAX_HEARTS, NINE, ONE, RANK_NAMES, RANKS, XP_BOXES, Suit
from ..rules.steps import Step
from . import text
from .names import NAMES, entry_of, hero_name, ranked

_SUIT_COLOURS = (palette.RED, palette.GREEN, palette.YELLOW, palette.BLUE)
_SUIT_ICONS = (
    "heart",
    "M-2 2C-11 8-12-5-4-3C-9-12 9-12 4-3C12-5 11 8 2 2L4 10H-4Z",
    "diamond",
    "M0-10C4-4 10-2 9 3C8 7 3 6 1 4L4 10H-4L-1 4C-3 6-8 7-9 3C-10-2-4-4 0-10Z",
)
_LADDER = "M-7-10H-4V-7H4V-10H7V10H4V7H-4V10H-7ZM-4-4V-1H4V-4ZM-4 1.5V4.5H4V1.5Z"
_TUNNEL = "M-10 9V0C-10-12 10-12 10 0V9H5V1C5-6-5-6-5 1V9Z"
_SNOWFLAKE = (
    "M1.7 -1.0L9.5 -1.6L9.5 1.6L1.7 1.0L6.1 7.4L3.4 9.0L0.0 2.0L-3.4 9.0L-6.1 7.4L-1.7 1.0"
    "L-9.5 1.6L-9.5 -1.6L-1.7 -1.0L-6.1 -7.4L-3.4 -9.0L-0.0 -2.0L3.4 -9.0L6.1 -7.4Z"
)
_ICONS = {"Ladder": _LADDER, "Tunnel": _TUNNEL, "Snowflake": _SNOWFLAKE}
_SHORT_RANKS = (*RANK_NAMES[:13], "J", "Q", "K", "Jk", "A")

_LARGEST_CELL = (200, 140)
_GAP = 14
_ROOMY_ROWS = 10
_FREE_SPACE = "A free space: exploring lays a card here"


def draw(scene: Scene, seat: int | None) -> Canvas:
    canvas = Canvas(1280, 820)
    side, main = canvas.box.inset(10).cut_right(410, 10)
    journey, table = main.cut_top(44, 10)
    _draw_journey(scene, canvas, journey)
    _draw_kingdom(scene, canvas.panel(table))
    for player in range(scene.state.core.players):
        sheet, side = side.cut_top(178, 8)
        _draw_sheet(scene, canvas, sheet, player)
    _draw_deck(scene, canvas, side, seat)
    return canvas


def _draw_journey(scene: Scene, canvas: Canvas, box: Box) -> None:
    state = scene.state
    notes, road = box.cut_right(250, 6)
    for suit, place in zip(range(state.kingdoms), road.columns(len(Suit), 6), strict=False):
        panel = canvas.panel(place, active=suit == state.kingdom and not state.core.done)
        panel.icon(_SUIT_ICONS[suit], 22, 22, 22, _SUIT_COLOURS[suit])
        panel.label(Suit(suit).name.title(), 40, 22, 14, align="left", face="bold")
        if suit < state.fragments:
            found = f"Fragment of {Suit(suit).name.title()}: recovered"
            panel.token("", place.width - 20, 22, 24, palette.GOLD, icon="check", tip=found)
    panel = canvas.panel(notes)
    nine = ("9 cleared", "check") if state.nine_cleared else ("9 not cleared", "key")
    colour, ace = (palette.GREEN, "open") if state.nine_cleared else (palette.EDGE, "closed")
    panel.badge(nine[0], 8, 22, colour, icon=nine[1], tip=f"{nine[0]}: the Ace is {ace}")
    retries = f"Retries left: {state.retries}"
    panel.label(retries, notes.width - 10, 22, 14, align="right", tip=retries)


def _open_spaces(scene: Scene) -> dict[tuple[int, int], list[int]]:
    """The free spaces beside the hero who is exploring, with the actions that fill each."""
    state, ask = scene.state, kit.current(scene.state.core)
    if state.core.done or ask.step not in (Step.EXPLORE, Step.PLACE):
        return {}
    spot = state.tableau.spots[state.heroes[ask.seat].card]
    drawn = text.face_up(scene) if ask.step == Step.PLACE else []
    return {
        place: [EXPLORE, *(side + rank for rank in drawn)]
        for neighbour, place, side in (
            (spot.right, (spot.row, spot.column + 1), PLACE_RIGHT),
            (spot.below, (spot.row + 1, spot.column), PLACE_BELOW),
        )
        if neighbour == kit.NO_CARD
    }


def _draw_kingdom(scene: Scene, panel: Canvas) -> None:
    tableau, spaces = scene.state.tableau, _open_spaces(scene)
    places = {
        rank: (tableau.spots[rank].row, tableau.spots[rank].column)
        for rank in range(RANKS)
        if has(tableau.placed, rank)
    }
    rows, columns = (max(p[axis] for p in [*places.values(), *spaces]) + 1 for axis in (0, 1))
    area = panel.body
    width = min(_LARGEST_CELL[0], (area.width + _GAP) / columns)
    height = min(_LARGEST_CELL[1], (area.height + _GAP) / rows)

    def cell(row: int, column: int) -> Box:
        return Box(area.x + column * width, area.y + row * height, width - _GAP, height - _GAP)

    for place, actions in spaces.items():
        panel.slot(cell(*place), "free", tip=_FREE_SPACE, actions=actions)
    for rank, place in places.items():
        box, spot = cell(*place), tableau.spots[rank]
        across, down = box.centre
        if spot.right != kit.NO_CARD:
            panel.icon("arrow", box.right + _GAP / 2, down, 11, palette.FAINT)
        if spot.below != kit.NO_CARD:
            panel.icon("arrow", across, box.bottom + _GAP / 2, 11, palette.FAINT, rotate=90)
        if spot.above != kit.NO_CARD and entry_of(scene, rank).ladder:
            panel.icon(_LADDER, across + 18, box.y - _GAP / 2, _GAP, palette.GOLD)
        _draw_card(scene, panel, box, rank, _moves_to(scene, rank))


def _moves_to(scene: Scene, rank: int) -> list[int]:
    """Every action that could take the deciding hero to a card; only the legal ones are live."""
    state = scene.state
    if state.core.done:
        return []
    steps = (MOVE_RIGHT, MOVE_DOWN, CLIMB, WAIT)
    moves = [move for move in steps if destination(state, state.core.player, move) == rank]
    return [*moves, TUNNEL + rank, *([LEAVE_PLAY + rank] if rank <= ONE else [])]


def _card_tip(scene: Scene, rank: int) -> str:
    state, seats = scene.state, range(scene.state.core.players)
    lines = [f"{ranked(scene, rank)}: {text.effects(scene, rank, units=True)}."]
    if rank == team_objective(state, scene.cards):
        lines.append("It has the flag.")
    lines += [f"{hero_name(scene, s)} is here." for s in seats if state.heroes[s].card == rank]
    return "\n".join(lines)


def _draw_card(scene: Scene, canvas: Canvas, box: Box, rank: int, actions: list[int]) -> None:
    """A card too small for its words shows its rank and icons, and the rest as a tooltip."""
    state, entry, effects = (
        scene.state,
        entry_of(scene, rank),
        text.effects(scene, rank, units=True),
    )
    roomy = box.width >= 60 and box.height >= 48 and box.width * (box.height - 28) >= 4200
    narrow = box.width < 88
    card = canvas.card(
        box,
        entry.name if roomy and not narrow else "",
        colour=_SUIT_COLOURS[state.kingdom],
        corner=_SHORT_RANKS[rank],
        pattern="stripes" if rank in (NINE, ACE) else "",
        icon="flag" if rank == team_objective(state, scene.cards) else None,
        band=min(26, box.height * 0.4),
        tip=_card_tip(scene, rank),
        actions=actions,
    )
    standing = [seat for seat in range(state.core.players) if state.heroes[seat].card == rank]
    icons = [_ICONS[icon] for icon in text.icons(entry)]
    count, marks, body = len(standing) + len(icons), card.body, card.body
    if roomy:
        if count and narrow:
            marks, body = body.cut_bottom(20, 1)
        elif count:
            marks, body = body.cut_right(26 if body.height >= 16 * count else 18 * count, 2)
        card.text(f"{entry.name}: " * narrow + effects, body, 16, valign="top", smallest=7)
    places = marks.pack(count, 26, 26, 1)
    for seat, place in zip(standing, places, strict=False):
        _draw_hero(scene, card, place, seat)
    for icon, place in zip(icons, places[len(standing) :], strict=True):
        card.icon(icon, *place.centre, place.width * 0.75, palette.PENCIL)


def _draw_hero(scene: Scene, card: Canvas, place: Box, seat: int) -> None:
    name, fallen = hero_name(scene, seat), scene.state.heroes[seat].hearts == 0
    initial, icon = ("", "skull") if fallen else (name[0], None)
    card.token(initial, *place.centre, max(place.width, 14), palette.SEATS[seat], icon=icon)


def _draw_sheet(scene: Scene, canvas: Canvas, box: Box, seat: int) -> None:
    state, card_set = scene.state, scene.card_set
    hero, deciding = state.heroes[seat], seat == state.core.player
    gifts = [] if deciding else range(GIVE_HEARTS, GIVE_HEARTS + MAX_HEARTS)
    panel = canvas.panel(
        box,
        NAMES["seat"](scene, seat),
        note=text.chosen_move(scene, seat) or text.retry_note(scene, seat),
        icon="pawn",
        colour=palette.SEATS[seat],
        active=deciding,
        actions=[REWARD + (not deciding), *gifts],
    )
    body = panel.body
    for icon, value, most, colour, name in (
        ("heart", hero.hearts, card_set.max_hearts, palette.RED, "Hearts"),
        ("star", hero.xp, XP_BOXES, palette.PURPLE, "XP"),
    ):
        row, body = body.cut_top(20, 2)
        track = panel.group(0, 0, tip=f"{name}: {hero_name(scene, seat)} has {value} of {most}")
        track.badge(f"{name} {value}", row.x, row.centre[1], colour, icon=icon, size=13)
        track.meter(row.cut_left(104)[1].inset(0, 4), value, most, colour)

    bonuses, inventory = body.cut_bottom(34, 3)
    held = [index for index in range(len(card_set.items)) if has(hero.items, index)]
    _draw_chips(
        panel,
        inventory,
        [
            (text.item_name(scene, card_set.items[item].name), [GIVE_ITEM + item] * deciding)
            for item in held
        ],
    )
    if xp_box := text.next_box(scene, seat):
        label, bonuses = bonuses.cut_left(44, 4)
        panel.text(f"XP box {xp_box}", label, 11, palette.FAINT)
        offers = [(i, bonus) for i, bonus in enumerate(card_set.bonuses) if bonus.box == xp_box]
        for (index, bonus), place in zip(offers, bonuses.columns(len(offers), 4), strict=True):
            words = f"{bonus.name}: {', '.join(text.rewards(scene, bonus))}"
            chip = panel.group(place.x, place.y, actions=[CHOOSE + index] * deciding, tip=words)
            chip.rect((0, 0, place.width, place.height), palette.EDGE, 6)
            chip.text(words, (3, 1, place.width - 6, place.height - 2), 12, align="centre")


def _draw_chips(panel: Canvas, box: Box, chips: list[tuple[str, list[int]]]) -> None:
    """Pills in rows, at the largest size at which they all fit."""
    for size in (14, 13, 12, 11, 10, 9, 8, 7, 6):
        x, y, places = 0.0, size * 0.8, []
        for words, _ in chips:
            width = text_width(words, size, bold=True) + size
            if x + width > box.width:
                x, y = 0, y + size * 1.6 + 2
            places.append((box.x + x, box.y + y))
            x += width + 3
        if y + size * 0.8 <= box.height:
            break
    for (words, actions), place in zip(chips, places, strict=True):
        panel.badge(words, *place, palette.BROWN, size=size, tip=words, actions=actions)


def _draw_deck(scene: Scene, canvas: Canvas, box: Box, seat: int | None) -> None:
    hidden = text.face_down(scene, seat)
    order = "listed from the top" if seat is None else "listed by rank; the Ace comes last"
    panel = canvas.panel(box, "Deck", note=order if hidden else "", icon="card")
    top, listing = panel.body.cut_top(96, 6)
    back, drawn = top.cut_left(66, 8)
    if hidden:
        panel.card_back(
            back,
            len(hidden),
            actions=EXPLORE,
            tip=f"Deck: {kit.counted(len(hidden), 'card')} face down, to explore",
        )
    else:
        panel.slot(back, "empty", actions=EXPLORE)
    for rank, place in zip(text.face_up(scene), drawn.columns(2, 8), strict=False):
        _draw_card(scene, panel, place, rank, [EXPLORE, PLACE_RIGHT + rank, PLACE_BELOW + rank])
    objective = team_objective(scene.state, scene.cards)
    for rank, row in zip(hidden, listing.rows(max(len(hidden), _ROOMY_ROWS)), strict=False):
        mark, row = row.cut_left(18, 4)
        colour = palette.GOLD if rank == objective else None
        panel.label(_SHORT_RANKS[rank], mark.right, mark.centre[1], 11, colour, align="right")
        words = f"{entry_of(scene, rank).name}: {text.effects(scene, rank, units=True)}"
        tip = _card_tip(scene, rank)
        panel.text(
            words, row, 14, colour, face="bold" if colour else "regular", smallest=7, tip=tip
        )
