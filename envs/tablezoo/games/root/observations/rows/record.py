"""The row of one legal action. It describes the action up to the next real choice or roll."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Record, constant

from ...rules import actions as act
from ...rules.components import EFFECTS, ITEMS, SUITS, Effect
from ..battles import Casualties
from ..decree import DecreeFacts
from ..sites import Site
from ..subjects import BLOCK

_Floats = Array[float]

# The blocks of actions that make up each kind. The last kind takes all the others.
_KINDS = {
    "pass": [act.PASS],
    "move": [act.MOVE, act.GO],
    "battle or strike": [act.BATTLE, act.STRIKE],
    "gain warriors": [act.RECRUIT, act.RECRUIT_ALL, act.CONVERT, act.TRAIN, act.SACRIFICE],
    "place a building": [act.BUILD, act.REVOLT, act.SANCTIFY],
    "place a token": [act.OVERWORK, act.SPREAD, act.ORGANIZE, act.ESTABLISH],
    "craft": [act.CRAFT],
    "use a card or character": [act.USE, act.ACTIVATE, act.SPECIAL],
    "add to the Decree": [act.DECREE],
    "trade": [act.EXTRA_ACTION, act.TAKE_AVAILABLE, act.BUY, act.EXPORT, act.AID],
    "explore, quest or score": [act.EXPLORE, act.QUEST, act.SCORE, act.TAKE_POINTS],
    "other": [],
}
_KIND_AT = {block: kind for kind, blocks in enumerate(_KINDS.values()) for block in blocks}
KIND: Array[int] = constant([_KIND_AT.get(block, len(_KINDS) - 1) for block in BLOCK])
# In `which`, an item's condition follows the items.
IS_EXHAUSTED, IS_DAMAGED = ITEMS, ITEMS + 1


class CardFacts(Record):
    symbols: Annotated[float, "in its crafting cost, out of 8"]
    points: Annotated[float, "what crafting it would score for this seat, out of 9"]
    craftable: Annotated[float, "1 if its item is in the supply, or its effect not yet in play"]
    missing: Annotated[float, "crafting pieces that this seat lacks for it, out of 8"]


class Change(Record):
    margin: Annotated[float, "own warriors beyond those needed to rule afterwards, out of 8"]
    rule: Annotated[float, "change in the chance that this seat rules"]
    rival_rule: Annotated[float, "the same for a rival"]
    exposure: Annotated[
        float,
        "change in the own buildings and tokens that one attack can expect to remove, by the "
        "rivals here and their largest army next door, out of 3",
    ]


class Origin(Record):
    warriors: Annotated[float, "own that stay, out of 12"]
    pieces: Annotated[float, "own buildings and tokens, out of 12"]
    foes: Annotated[float, "as in `site`"]
    foes_near: Annotated[float, "as in `site`"]
    room: Annotated[float, "as in `site`"]
    distance: Annotated[float, "as in `site`"]


class ActionFacts(Record):
    kind: Annotated[_Floats, len(_KINDS), f"one-hot: {'; '.join(_KINDS)}"]
    suit: Annotated[
        _Floats, SUITS, "of the card, or else of the clearing: fox, rabbit, mouse, bird"
    ]
    which: Annotated[
        _Floats,
        EFFECTS,
        "one-hot: the piece, item, faction, Decree column, leader, character or service; or the "
        f"card's effect, of {', '.join(map(kit.word, Effect))}. An item card flags its item too, "
        "and the two columns after the items flag an exhausted and a damaged one",
    ]
    card: Annotated[CardFacts, "the card picked, crafted or used"]
    points: Annotated[float, "that this seat can expect to score or lose, out of 10"]
    wins: Annotated[float, "the chance that those take it to 30"]
    rival_points: Annotated[float, "that another faction can expect to score, out of 10"]
    cards: Annotated[float, "change in the cards in hand, out of 2"]
    plain_cards: Annotated[
        float, "cards that could pay for it and are neither ambushes nor items to craft, out of 5"
    ]
    amount: Annotated[
        float,
        "warriors moved or gained, cards in the Decree's column, a price, Aids still needed, an "
        "order's place, or like pieces held, out of 12; a route moves the fewest that take rule, "
        "or else all that the origin can spare",
    ]
    paid: Annotated[float, "wood, supporters, acolytes, funds, warriors or items, out of 4"]
    left: Annotated[
        float, "what there is of those afterwards, or of the card's suit in hand, out of 12"
    ]
    actions: Annotated[float, "change in the Marquise's actions or the Alliance's officers"]
    items: Annotated[float, "items that a Vagabond gains or repairs, or could there, out of 6"]
    casualties: Annotated[
        Casualties, "expected; for a move, in a battle that could follow, by all on a route"
    ]
    clears: Annotated[float, "the chance that the enemy has no piece left there"]
    ambush: Annotated[float, "the chance that the enemy holds an ambush that it could play"]
    income: Annotated[float, "change in this seat's points a turn, out of 2"]
    rival_income: Annotated[float, "expected change in the enemy's, out of 2"]
    draws: Annotated[float, "change in the cards drawn each turn"]
    craft_points: Annotated[float, "of the best item in hand that it makes craftable, out of 9"]
    next_points: Annotated[
        float,
        "the most that one building, token or Vagabond's action then scores, out of 5; "
        "for a dominance card, the share of its condition that is met",
    ]
    sites: Annotated[
        float,
        "clearings where this seat could then build or spread; or the uses of the Decree card, "
        "item, place, fund or service, out of 12",
    ]
    sawmills: Annotated[float, "the most then joined to one of the Marquise's sites, out of 6"]
    can_build: Annotated[
        float, "the chance that this seat then rules `site` and has room, or could revolt"
    ]
    site: Annotated[
        Site,
        "the place acted in or moved to, before the action; for a card added to the Decree, the "
        "warriors and roosts of its suit",
    ]
    at_site: Annotated[Change, "what the action changes there"]
    origin: Annotated[Origin, "the clearing moved from"]
    at_origin: Annotated[Change, "what the action changes there"]
    decree: Annotated[DecreeFacts, "the Eyrie's afterwards: this Daylight's cards, or else all"]
    faction_lead: Annotated[float, "how much nearer to winning the faction concerned is"]
    faction_cards: Annotated[float, "its hand, out of 10"]
    relationship: Annotated[float, "with it: -1 hostile, up to 1 for an ally or a teammate"]
