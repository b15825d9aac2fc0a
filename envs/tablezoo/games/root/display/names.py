"""The words for actions, prompts and events, and for what cards, leaders and characters do."""

from collections.abc import Callable
from enum import IntEnum

from tablezoo.engine import kit
from tablezoo.engine.kit import counted

from ..card_set import Scene
from ..rules.components import (
    CONDITIONS,
    DAMAGED,
    EXHAUSTED,
    MECHANICAL,
    NONE,
    VAGABOND,
    Character,
    Column,
    Effect,
    Item,
    Leader,
    Piece,
    Relationship,
    Service,
    Suit,
    is_vagabond,
)
from ..rules.factions.eyrie import current_column
from ..rules.steps import Step
from ..rules.woodland import CLEARINGS, DESTINATION, FORESTS, ORIGIN

FACTION_NAMES = (
    *("Marquise", "Eyrie", "Alliance", "Vagabond", "Second Vagabond", "Cult", "Riverfolk"),
    "Mechanical Marquise",
)
SPECIALS = ("Steal", "Day Labor", "Hideout", "Instigate", "Protector", "Scorched Earth")
CARD_EFFECTS = {
    Effect.ARMORERS: "discard in battle to ignore rolled hits",
    Effect.SAPPERS: "discard as defender for an extra hit",
    Effect.BRUTAL_TACTICS: "as attacker, may deal an extra hit, and the defender scores 1 VP",
    Effect.SCOUTING_PARTY: "cannot be ambushed",
    Effect.ROYAL_CLAIM: "discard in Birdsong for 1 VP per clearing ruled",
    Effect.STAND_AND_DELIVER: "in Birdsong, may take a random card, and its owner scores 1 VP",
    Effect.BETTER_BURROW_BANK: "each Birdsong, draw a card, and so does another player",
    Effect.COMMAND_WARREN: "a free battle as Daylight starts",
    Effect.TAX_COLLECTOR: "once in Daylight, may remove an own warrior to draw a card",
    Effect.CODEBREAKERS: "once in Daylight, may see a hand",
    Effect.COBBLER: "a free move as Evening starts",
    Effect.SPY: "with 10 VP, activate to reveal and swap orders",
    Effect.DOMINANCE: "with 10 VP, activate to win by rule instead of points",
    Effect.AMBUSH: "the defender deals two hits first, or the attacker cancels that",
    Effect.FAVOR: "removes all enemy pieces from clearings of its suit",
}
LEADER_EFFECTS = (
    "items score in full",
    "recruits two warriors a card",
    "an extra hit as attacker",
    "1 VP more for removing buildings or tokens in a battle",
)
SPECIAL_EFFECTS = (
    "take a random card from a player in his clearing",
    "take a matching card from the discard pile",
    "repair three items and end Daylight",
    "start a battle in his clearing, and score what it removes",
    "a defender may enlist his swords, which scores him 1 VP",
    "remove all enemy pieces here, and close the clearing for good",
)
_CONDITIONS = ("", "exhausted ", "damaged ", "damaged exhausted ")
_CHANGES = {EXHAUSTED: "exhausts", -EXHAUSTED: "refreshes", DAMAGED: "damages", -DAMAGED: "repairs"}

# What picking a card, clearing, faction, piece, item, suit, number or order does in each step.
_VERBS = {
    Step.DISCARD: "discard",
    Step.CARRY_CARD: "keep",
    Step.CORNER: "start in",
    Step.SPEND: "spend",
    Step.STAND_AND_DELIVER: "take from",
    Step.BURROW_BANK: "share with",
    Step.TAX_COLLECTOR: "remove from",
    Step.CODEBREAKERS: "look at",
    Step.COALITION: "join",
    Step.SPY_ON_ORDER: "reveal",
    Step.SWAP_ORDER: "swap",
    Step.SWAP_WITH: "with",
    Step.HOW_MANY: "move",
    Step.DEFENDER: "attack",
    Step.BATTLE_ALLY: "fight alongside",
    Step.AMBUSH: "play",
    Step.FOIL_AMBUSH: "play",
    Step.ENLIST_ARBITER: "enlist",
    Step.LOSE_PIECE: "lose",
    Step.VAGABOND_HIT: "damage",
    Step.PLACE_WOOD: "place in",
    Step.PLACE_RECRUIT: "place in",
    Step.PAY_WOOD: "pay wood from",
    Step.FIELD_HOSPITALS: "spend",
    Step.DECREE_CARD: "add",
    Step.NEW_ROOST: "place in",
    Step.WHICH_DECREE_CARD: "resolve",
    Step.SPEND_SUPPORTER: "spend",
    Step.ALLIANCE_DAYLIGHT: "mobilize",
    Step.GIVE_SUPPORTER: "give",
    Step.DISCARD_SUPPORTER: "discard",
    Step.FIRST_FOREST: "start in",
    Step.REFRESH: "refresh",
    Step.EXHAUST: "exhaust",
    Step.REPAIR: "repair",
    Step.DAMAGE: "damage",
    Step.DROP_ITEM: "remove",
    Step.ESCORT: "bring",
    Step.LOOT_RUIN: "take",
    Step.GIVE_AID: "give",
    Step.TAKE_ITEM: "take",
    Step.STRIKE: "strike",
    Step.STEAL: "steal from",
    Step.DAY_LABOR: "take",
    Step.INSTIGATE: "incite",
    Step.FIRST_OUTCAST: "outcast",
    Step.CONVERT: "convert",
    Step.SANCTIFY: "sanctify",
    Step.REVEAL: "reveal",
    Step.SACRIFICE: "sacrifice from",
    Step.FIRST_WARRIOR: "place in",
    Step.SET_PRICE: "price",
    Step.BUY_CARD: "take",
    Step.COMMIT_FUND: "commit",
    Step.SPEND_FUND: "give back",
    Step.EXPORT: "export",
}


def spoken(member: IntEnum) -> str:
    return kit.word(member).replace("_", " ")


def effect_name(effect: int) -> str:
    return spoken(Effect(effect)).title().replace(" And ", " and ")


def place_name(place: int) -> str:
    return str(place + 1) if place < CLEARINGS else f"{list(FORESTS)[place - CLEARINGS]} forest"


def item_name(item: int, condition: int) -> str:
    return _CONDITIONS[condition] + spoken(Item(item))


def card_name(scene: Scene, card: int) -> str:
    return scene.card_set.labels[card]


def _step(scene: Scene) -> Step:
    return Step(kit.current(scene.state.core).step)


def _pass(scene: Scene, _: int) -> str:
    if _step(scene) == Step.RESOLVE_DECREE and current_column(scene.state) != NONE:
        return "fall into turmoil"
    return "show hand" if _step(scene) == Step.GIVE_SUPPORTER else "pass"


def _special(scene: Scene, _: int) -> str:
    faction = kit.current(scene.state.core).extra
    character = (
        scene.state.vagabonds[faction - VAGABOND].character if is_vagabond(faction) else NONE
    )
    return "special action" if character == NONE else SPECIALS[character].lower()


def _open_quest(scene: Scene, position: int) -> str:
    quest = scene.state.shared.open_quests[position]
    return f"#{position + 1}" if quest == NONE else scene.card_set.quests[quest].name


def _member(enum: type[IntEnum], style: Callable[[str], str] = str) -> Callable[[Scene, int], str]:
    return lambda scene, value: style(spoken(enum(value)))


NAMES: dict[str, Callable[[Scene, int], str]] = {
    "pass": _pass,
    "verb": lambda scene, _: _VERBS.get(_step(scene), "pick"),
    "special": _special,
    "special_of": lambda scene, character: SPECIALS[character],
    "dominance": lambda scene, _: (
        "spy" if scene.state.setting.factions >> MECHANICAL & 1 else "dominance"
    ),
    "seat": lambda scene, seat: (
        f"player_{seat} ({FACTION_NAMES[scene.state.setting.faction_at[seat]]})"
    ),
    "faction": lambda scene, faction: FACTION_NAMES[faction],
    "card": card_name,
    "quest": lambda scene, quest: scene.card_set.quests[quest].label,
    "open_quest": _open_quest,
    "order": lambda scene, position: str(position + 1),
    "place": lambda scene, place: place_name(place),
    "route": lambda scene, route: f"{ORIGIN[route] + 1} to {DESTINATION[route] + 1}",
    "suits": lambda scene, suits: " or ".join(spoken(suit) for suit in Suit if suits >> suit & 1),
    "item_in_condition": lambda scene, value: item_name(*divmod(value, CONDITIONS)),
    "effect": lambda scene, effect: effect_name(effect),
    "suit": _member(Suit),
    "piece": _member(Piece),
    "item": _member(Item),
    "column": _member(Column),
    "relationship": _member(Relationship),
    "leader": _member(Leader, str.title),
    "character": _member(Character, str.title),
    "service": _member(Service, str.title),
    "changes": lambda scene, change: _CHANGES[change],
    "warriors": lambda scene, count: counted(count, "warrior"),
    "hits": lambda scene, count: counted(count, "hit"),
    "scores": lambda scene, points: f"{'scores' if points > 0 else 'loses'} {abs(points)} VP",
}
