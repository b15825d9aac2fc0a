"""A Vagabond's character, items, quests and relationships."""

from functools import lru_cache
from typing import NamedTuple

from tablezoo.engine.drawing import Box, Canvas, palette
from tablezoo.engine.kit import counted, each_copy

from ....rules import actions
from ....rules.components import (
    CLEARING_SUITS,
    CONDITIONS,
    DAMAGED,
    EXHAUSTED,
    NONE,
    READY,
    VAGABOND,
    Character,
    Item,
    Relationship,
    is_vagabond,
)
from ....rules.factions.characters import STARTING_ITEMS
from ....rules.factions.items import room_left
from ....rules.steps import Step
from ...names import FACTION_NAMES, SPECIAL_EFFECTS, SPECIALS, item_name, spoken
from ..pieces import TILE, item_tile, marker, suit_disc
from ..view import View
from .parts import Size, blank, inlay, portrait

_ABOUT_OWN_ITEMS = (
    Step.REFRESH,
    Step.EXHAUST,
    Step.REPAIR,
    Step.DAMAGE,
    Step.DROP_ITEM,
    Step.VAGABOND_HIT,
)
_BOXES = {"Ready": (READY,), "Exhausted": (EXHAUSTED,), "Damaged": (DAMAGED, DAMAGED + EXHAUSTED)}
_CHARACTER_ICONS = ("key", "hammer", "tree", "bolt", "shield", "flame")
_STANDING_COLOURS = {"allied": palette.GREEN, "partner": palette.GREEN, "hostile": "#a5352b"}


class _Relation(NamedTuple):
    faction: int
    standing: str
    aids: int


def board(view: View, faction: int, size: Size) -> Canvas:
    vagabond, turn = view.state.vagabonds[faction - VAGABOND], view.state.turn
    relations = tuple(
        _Relation(
            other,
            "partner"
            if other == vagabond.partner
            else spoken(Relationship(vagabond.relationships[other])),
            turn.aids[other] if turn.faction == faction else 0,
        )
        for other in view.factions
        if not is_vagabond(other) or other == vagabond.partner
    )
    return _board(
        size,
        faction,
        vagabond.character,
        tuple(map(tuple, vagabond.items)),
        room_left(vagabond),
        tuple(vagabond.quests_done),
        relations,
        view.step if faction == view.mover else None,
    )


@lru_cache(maxsize=32)
def character_card(character: int, width: float, height: float, choosing: bool = True) -> Canvas:
    words = f"{SPECIALS[character]}: {SPECIAL_EFFECTS[character]}."
    name, icon = spoken(Character(character)).title(), _CHARACTER_ICONS[character]
    if not choosing:
        return portrait((width, height), VAGABOND, name, words, icon)
    canvas = Canvas(width, height)
    kit, card = canvas.box.cut_bottom(22, 2)
    canvas.stamp(portrait((card.width, card.height), VAGABOND, name, words, icon), card)
    items = each_copy(STARTING_ITEMS[character])
    for item, place in zip(items, kit.pack(len(items), 22, 22, 1, centred=True), strict=True):
        canvas.stamp(item_tile(item), place, tip=item_name(item, READY))
    return canvas


def _draw_items(
    canvas: Canvas, box: Box, items: tuple[tuple[int, ...], ...], step: Step | None
) -> None:
    for (title, conditions), row in zip(_BOXES.items(), box.rows(len(_BOXES), 2), strict=True):
        repairs = step is not None and DAMAGED in conditions
        area = inlay(canvas, row, actions=[actions.REPAIR] if repairs else [])
        area.label(title, 5, row.height / 2, 11, palette.FAINT, align="left")
        held = [(item, c) for c in conditions for item in Item for _ in range(items[item][c])]
        room = area.box.inset(2, 1.5).cut_left(58)[1]
        places = room.pack(len(held), TILE, TILE, 2)
        down = (room.bottom - places[-1].bottom) / 2 if places else 0
        for (item, condition), place in zip(held, places, strict=True):
            pick = actions.ITEM + item * CONDITIONS + condition
            area.stamp(
                item_tile(item, condition),
                place._replace(y=place.y + down),
                tip=item_name(item, condition),
                actions=pick if step in _ABOUT_OWN_ITEMS else None,
            )


def _draw_relation(canvas: Canvas, box: Box, relation: _Relation, deciding: bool) -> None:
    faction, standing, aids = relation
    tip = f"{FACTION_NAMES[faction]}: {standing}, {counted(aids, 'Aid')} this turn"
    aid = actions.AID + faction if deciding else None
    chip = canvas.fit(box, box.width, box.height, tip=tip, actions=aid)
    chip.ground = _STANDING_COLOURS.get(standing, palette.EDGE)
    chip.rect(chip.box, chip.ground, box.height / 2)
    mark, words = chip.box.inset(1).cut_left(box.height - 2, 1)
    chip.stamp(marker(faction), mark)
    chip.text(standing, words.inset(1, 0), 11, align="centre", smallest=7)
    for index in range(min(aids, 5)):
        chip.icon("heart", box.width - 8 - 9 * index, 1, 9, palette.PINK, stroke=palette.INK)


@lru_cache(maxsize=512)
def _board(
    size: Size,
    faction: int,
    character: int,
    items: tuple[tuple[int, ...], ...],
    room: int,
    quests: tuple[int, ...],
    relations: tuple[_Relation, ...],
    step: Step | None,
) -> Canvas:
    canvas = blank(faction, size)
    standings, rest = canvas.box.cut_bottom(20, 3)
    tally, rest = rest.cut_bottom(17, 3)
    card, satchel = rest.cut_left(112, 4)
    if character == NONE:
        canvas.slot(card, "no character")
    else:
        special = None if step is None else actions.SPECIAL
        canvas.stamp(character_card(character, *card[2:], False), card, actions=special)
    _draw_items(canvas, satchel, items, step)

    y = tally.centre[1]
    canvas.label("Quests done", 0, y, 11, palette.FAINT, align="left")
    for suit in range(CLEARING_SUITS):
        canvas.stamp(suit_disc(suit), Box.around(78 + 36 * suit, y, 16))
        canvas.label(quests[suit], 89 + 36 * suit, y, 12, align="left", face="bold")
    space = f"room for {counted(room, 'more item')}"
    if room < 0:
        space = f"{counted(-room, 'item')} over the limit"
    canvas.label(space, tally.right, y, 11, palette.FAINT, align="right")

    places = standings.columns(max(len(relations), 4), 3)
    for relation, place in zip(relations, places, strict=False):
        _draw_relation(canvas, place, relation, step is not None)
    return canvas
