"""What cards, items, pieces, leaders and services do, in full, for tips, terms and explanations."""

from collections.abc import Iterable

from tablezoo.engine import kit

from ..rules.components import DOMINANCE_POINTS, Column, Effect, Item, Leader, Piece, Service
from ..rules.factions.eyrie import VIZIERS
from .names import spoken

CARD_RULES = {
    Effect.ARMORERS: "After the roll in a battle, you may discard it to cancel the hits rolled "
    "against you. Extra hits and an ambush still land.",
    Effect.SAPPERS: "After the roll in a battle that you defend, you may discard it to deal an "
    "extra hit.",
    Effect.BRUTAL_TACTICS: "In each battle that you start, you may deal an extra hit. The defender "
    "then scores 1 VP.",
    Effect.SCOUTING_PARTY: "Your attacks cannot be ambushed.",
    Effect.ROYAL_CLAIM: "In your Birdsong, you may discard it to score 1 VP for each clearing that "
    "you rule.",
    Effect.STAND_AND_DELIVER: "Once in your Birdsong, you may take a random card from another "
    "player, who scores 1 VP.",
    Effect.BETTER_BURROW_BANK: "As your Birdsong starts, you draw a card, and name another player "
    "who draws one too.",
    Effect.COMMAND_WARREN: "As your Daylight starts, you may fight one battle for free.",
    Effect.TAX_COLLECTOR: "Once in your Daylight, you may take one of your warriors off the map to "
    "draw a card.",
    Effect.CODEBREAKERS: "Once in your Daylight, you may look at another player's hand.",
    Effect.COBBLER: "As your Evening starts, you may make one move for free.",
    Effect.SPY: f"With {DOMINANCE_POINTS} VP you may activate it in Daylight. Once a turn it then "
    "reveals an order and may swap two, but an order of its own suit discards it.",
    Effect.DOMINANCE: f"With {DOMINANCE_POINTS} VP you may activate it in Daylight, and give up "
    "your score. You then win by starting a turn with the rule of three clearings of its suit, "
    "or for the bird, of two opposite corners.",
    Effect.AMBUSH: "Play it when you are attacked in a clearing that it matches, to deal 2 hits "
    "before the roll. As the attacker, play it to cancel an ambush.",
    Effect.FAVOR: "Crafting it removes every enemy piece from the clearings of its suit.",
}
ITEM_USES = {
    Item.BOOT: "A boot pays for a move.",
    Item.BAG: "A ready bag makes room for 2 more items.",
    Item.CROSSBOW: "A crossbow pays for a strike.",
    Item.HAMMER: "A hammer pays for a crafting symbol or a repair.",
    Item.SWORD: "A sword pays for a battle, and each undamaged one allows 1 rolled hit.",
    Item.TEA: "Ready tea refreshes 2 more items in Birdsong.",
    Item.COINS: "Ready coins draw 1 more card in Evening.",
    Item.TORCH: "A torch pays for exploring a ruin, or for the special action.",
}
PIECE_USES = {
    Piece.SAWMILL: "A building of the Marquise. It makes 1 wood in each of her Birdsongs.",
    Piece.WORKSHOP: "A building of the Marquise. Once a turn it pays one crafting symbol of its "
    "clearing's suit.",
    Piece.RECRUITER: "A building of the Marquise. It gains a warrior whenever she recruits.",
    Piece.ROOST: "The Eyrie's building. Roosts score in every Evening, and the Eyrie recruits and "
    "crafts at them.",
    Piece.GARDEN: "The Cult's building. It rules its clearing against any force. Losing one costs "
    "the Cult a random card, which is called Fear of the Faithful.",
    Piece.BASE: "The Alliance's building. It recruits warriors, and draws 1 more card in Evening. "
    "Losing it costs every supporter that matches it, and half the officers.",
    Piece.WOOD: "The Marquise's token. It pays for a building in its own clearing, or in one that "
    "is joined to it by clearings that she rules.",
    Piece.KEEP: "The token of a Marquise's home. Nobody else may place pieces in its clearing, and "
    "it is never rebuilt.",
    Piece.SYMPATHY: "The Alliance's token. It scores when it is placed, crafts, allows a revolt, "
    "and causes Outrage.",
    Piece.TRADE_POST: "The Riverfolk's token. It scores 2 VP when it is placed, and lets whoever "
    "has a piece with it buy one more service. Losing it costs the Riverfolk half their Funds.",
}
SERVICE_RULES = {
    Service.HAND_CARD: "The buyer takes any one card from the Riverfolk's hand.",
    Service.RIVERBOATS: "The buyer treats rivers as paths for the rest of the turn.",
    Service.MERCENARIES: "In this turn's Daylight and Evening, Riverfolk warriors count as the "
    "buyer's for rule and in battle. The buyer cannot move them.",
}
SPECIAL_RULES = (
    "He exhausts his torch to take a random card from a player with a piece in his clearing.",
    "He exhausts his torch to take a card that matches his clearing from the discard pile.",
    "He exhausts his torch to repair 3 items, and his Daylight ends.",
    "He exhausts his torch to start a battle between any two sides in his clearing, and scores "
    "the buildings and tokens that fall.",
    "When two others fight in his clearing, the defender may enlist him to add his undamaged "
    "swords to its warriors. That scores him 1 VP.",
    "He gives up his torch to remove every enemy piece from his clearing. No piece can ever "
    "enter it again.",
)
COLUMN_RULES = {
    Column.RECRUIT: "place a warrior at a roost in",
    Column.MOVE: "move warriors out of",
    Column.BATTLE: "start a battle in",
    Column.BUILD: "build a roost in",
}
_LEADER_RULES = {
    Leader.BUILDER: "Crafted items score what their cards say, and not just 1 VP.",
    Leader.CHARISMATIC: "Each Recruit card places 2 warriors.",
    Leader.COMMANDER: "Each of the Eyrie's attacks deals an extra hit.",
    Leader.DESPOT: "A battle that removes an enemy building or token scores 1 VP more.",
}


def leader_rules(leader: int) -> str:
    columns = kit.listed([spoken(Column(column)).title() for column in VIZIERS[leader]])
    return f"{_LEADER_RULES[Leader(leader)]} The Viziers go to {columns}."


def an_item(item: int) -> str:
    return "a " * (item not in (Item.TEA, Item.COINS)) + spoken(Item(item))


def items_listed(items: Iterable[int]) -> str:
    """Such as "2 boots and a torch"."""
    counts = list(items)
    return kit.listed(
        [
            an_item(item) if counts.count(item) == 1 else _several(item, counts.count(item))
            for item in dict.fromkeys(counts)
        ]
    )


def _several(item: int, count: int) -> str:
    plural = {Item.COINS: "", Item.TORCH: "es"}.get(Item(item), "s")
    return f"{count} {spoken(Item(item))}{plural}"


def symbols_listed(cost: Iterable[int]) -> str:
    """A crafting cost, such as "1 fox + 1 mouse"."""
    suits = zip(cost, ("fox", "rabbit", "mouse", "of any suit"), strict=True)
    return " + ".join(f"{count} {suit}" for count, suit in suits if count)
