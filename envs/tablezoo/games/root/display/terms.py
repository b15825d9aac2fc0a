"""Root's words, for the factions and options in play."""

from tablezoo.engine.kit import has

from ..card_set import Scene
from ..rules.components import (
    ALLIANCE,
    CULT,
    DOMINANCE_POINTS,
    EYRIE,
    HAND_LIMIT,
    MARQUISE,
    MECHANICAL,
    NONE,
    RIVERFOLK,
    SECOND_VAGABOND,
    VAGABOND,
    WINNING_POINTS,
    Character,
    Effect,
    Item,
    Leader,
    Piece,
    Service,
)
from ..rules.dominance import COALITION_PLAYERS
from ..rules.scoring import CAMPAIGN_GAMES, CAMPAIGN_HEAD_START
from .descriptions import (
    CARD_RULES,
    ITEM_USES,
    PIECE_USES,
    SERVICE_RULES,
    SPECIAL_RULES,
    leader_rules,
)
from .names import SPECIALS, spoken

_SHARED = {
    "VP, victory point": f"Victory points. Reaching {WINNING_POINTS} wins at once.",
    "setup": "Before the first turn, each faction places its starting pieces.",
    "Birdsong": "The first of a turn's three phases.",
    "Daylight": "The second of a turn's three phases, in which most actions are taken.",
    "Evening": f"The last phase of a turn. Most factions draw, and keep up to {HAND_LIMIT} cards.",
    "clearing": "One of the twelve numbered places. Each has a suit, and slots for buildings.",
    "suit": "Fox, rabbit or mouse, on a clearing or a card. Only cards can be birds.",
    "match, bird card": "A card matches the clearings of its suit, and a bird card matches all. "
    "No other suit can stand for a bird.",
    "adjacent, path": "A path joins two adjacent clearings. To move along it, you must rule one.",
    "river": "It is no path, except for the Riverfolk and those who buy their boats.",
    "forest": "The north, northwest, west, southwest, south, east and centre forests lie between "
    "the clearings. Only a Vagabond enters them.",
    "corner": "Clearings 1 to 4. Clearing 1 is opposite 3, and 2 is opposite 4.",
    "rule, ruler": "You rule a clearing where you have more warriors plus buildings than each "
    "other faction. A crown marks the ruler. Tokens do not count.",
    "warrior": "A fighting piece. The number on a figure says how many stand there.",
    "supply": "A faction's pieces that are off the map. With none left, it cannot place any.",
    "building, slot": "A square piece, which fills one of a clearing's slots and counts for rule. "
    "Removing an enemy's scores 1 VP.",
    "token": "A round piece. It needs no slot and does not count for rule. Removing an enemy's "
    "scores 1 VP.",
    "ruin": "It blocks a slot, until a Vagabond has explored it and taken what it hides.",
    "recruit": "To place warriors from your supply on the map.",
    "battle, attack, defend": "Two dice show 0 to 3. The attacker deals the higher in hits and the "
    "defender the lower, but neither more than their warriors there.",
    "hit": "Each removes one piece: warriors first, then buildings or tokens that the owner "
    "chooses.",
    "extra hit": "A hit that is added to the roll, however few warriors deal it.",
    "defenseless": "A defender with no warriors in the clearing takes an extra hit.",
    "craft, symbol": "To play a card for its effect. Each symbol at its foot needs one of your "
    "crafting pieces in a clearing of that suit, and each piece pays once a turn.",
    "item": "A boot, bag, crossbow, hammer, sword, tea or coins. Crafting one scores VP while the "
    "item supply lasts. Only a Vagabond can use it.",
    "ambush": CARD_RULES[Effect.AMBUSH],
}
_MARQUISE = {
    **{spoken(p): PIECE_USES[p] for p in (Piece.SAWMILL, Piece.WORKSHOP, Piece.RECRUITER)},
    "wood": PIECE_USES[Piece.WOOD],
    "the keep, your keep, her keep, places keep, loses keep, lose keep": PIECE_USES[Piece.KEEP],
    "march": "One action of the Marquise, in which she makes up to two moves.",
    "overwork": "One action of the Marquise. She spends a card that matches a sawmill's clearing, "
    "to place 1 wood there.",
    "Field Hospitals": "When the Marquise loses warriors in a clearing, she may spend a card that "
    "matches it to save them: they all go to her keep.",
}
_EYRIE = {
    "roost": PIECE_USES[Piece.ROOST],
    "Decree, column, resolve": "The Eyrie's four columns of cards: Recruit, Move, Battle and "
    "Build. In every Daylight, each card must be resolved by that action in a clearing that it "
    "matches, from the left column to the right.",
    "turmoil": "When a Decree card cannot be resolved, the Eyrie loses 1 VP for each bird in the "
    "Decree, discards it all, changes its leader and ends Daylight.",
    "leader, deposed": "The Eyrie's leader gives a power and places the Viziers. One who is "
    "deposed in turmoil cannot return until all four have been.",
    "Vizier": "Two Loyal Viziers count as bird cards in the Decree. They are never discarded.",
    **{spoken(leader).title(): f"An Eyrie leader. {leader_rules(leader)}" for leader in Leader},
}
_ALLIANCE = {
    "sympathy, spread": PIECE_USES[Piece.SYMPATHY] + " It spreads to adjacent clearings.",
    "base": PIECE_USES[Piece.BASE],
    "supporter": "The Alliance's second, secret pile of cards. It pays for sympathy and revolts in "
    "clearings that they match. With no base there can be only 5.",
    "Outrage": "Whoever moves warriors to sympathy, or removes it, gives the supporters a card "
    "that matches the clearing. With none, they show the Alliance their hand, and it draws one.",
    "Martial Law": "Sympathy costs 1 more supporter where an enemy has 3 or more warriors.",
    "revolt": "For 2 matching supporters, the Alliance removes every enemy piece from a clearing "
    "with sympathy, and gains a base, warriors and an officer. It has one base of each suit.",
    "mobilize": "To turn a card in the Alliance's hand into a supporter.",
    "train": "To spend a card that matches a base on the map, and gain an officer.",
    "officer, operation": "Each officer gives the Alliance one military operation in Evening: to "
    "move, battle, recruit at a base, or organize.",
    "organize": "To trade a warrior for sympathy in its clearing, with no supporters spent.",
}
_VAGABOND = {
    **{spoken(item): f"One of a Vagabond's items. {ITEM_USES[item]}" for item in Item},
    "character, special action": "It gives a Vagabond his starting items and one special action.",
    "pawn": "A Vagabond's only piece. It is no warrior, never rules and cannot be removed.",
    "exhaust, ready, refresh": "A Vagabond pays by exhausting a ready item. In Birdsong he "
    "refreshes 3, and 2 more for each ready tea.",
    "damage, repair": "Each hit on a Vagabond damages an item, which he cannot use until a hammer "
    "or an Evening in a forest repairs it.",
    "item limit, room for, over the limit": "In Evening a Vagabond keeps 6 items, and 2 more for "
    "each ready bag. Up to 3 each of ready tea, coins and bags are not counted.",
    "slip": "A Vagabond's free move in Birdsong. It is his only way into a forest.",
    "explore": "For a torch, a Vagabond takes an item from the ruin in his clearing, and 1 VP.",
    "strike": "For a crossbow, a Vagabond removes an enemy warrior from his clearing, or a piece "
    "that is unguarded by its owner's warriors.",
    "Aid": "A Vagabond exhausts any item, and gives a card that matches his clearing to a player "
    "there. He may take one of their crafted items.",
    "relationship, indifferent, level": "Aid raises a faction from indifferent to level 1, level 2 "
    "and allied. The steps take 1, 2 and 3 Aids in one turn, and score 1, 2 and 2 VP.",
    "allied, ally": "Each Aid to an ally scores 2 VP. The Vagabond can bring its warriors along "
    "when he moves, and they can join him and fight alongside him when he attacks.",
    "hostile, Infamy": "A faction turns hostile when a Vagabond removes one of its warriors. Its "
    "warriors then cost a boot more to join, and each of its pieces that he removes in a battle "
    "of his own turn scores 1 VP of Infamy.",
}
_CULT = {
    "garden, fear": PIECE_USES[Piece.GARDEN],
    "Lost Souls": "Every card that is spent or discarded waits here until the Cult's Birdsong, "
    "when the commonest suit, birds aside, becomes the Outcast.",
    "Outcast": "The suit of the clearings in which the Cult conspires and crafts.",
    "acolyte": "A Cult warrior that fell while defending, or was sacrificed. Acolytes pay for "
    "conspiracies.",
    "conspiracy, conspiracies": "A crusade, convert or sanctify. The Cult pays acolytes for them "
    "in Birdsong, in Outcast clearings.",
    "crusade": "For 2 acolytes, a battle in an Outcast clearing, or a move from one that may end "
    "in a battle.",
    "convert": "For 2 acolytes, a Cult warrior replaces an enemy warrior in an Outcast clearing.",
    "sanctify": "For 3 acolytes, a garden replaces an enemy building in an Outcast clearing.",
    "ritual, reveal": "In Daylight the Cult reveals a card to recruit or build in a clearing of "
    "its suit, or spends one to score that suit's gardens. Here a bird matches no other suit, and "
    "can only sacrifice. Revealed cards come back in Evening.",
}
_RIVERFOLK = {
    "trade post, establish, disrupted": PIECE_USES[Piece.TRADE_POST],
    "service, price, buy": "As Birdsong starts, another player may buy one service, and one more "
    "for each trade post where they have a piece. The price, 1 to 4, is paid in warriors from "
    "their supply. A Vagabond exhausts items instead.",
    **{spoken(service).title(): f"A service. {SERVICE_RULES[service]}" for service in Service},
    "Payments": "What the Riverfolk have been paid. It joins Funds in their Birdsong. If it is "
    "empty then, they first add 2 of their own warriors.",
    "fund": "A warrior of any colour in the Riverfolk's Funds box. They commit one to move, battle "
    "or draw, and spend one to recruit on the river. A spent fund goes back to its owner.",
    "commit, committed": "A committed fund is set aside, and comes back in the next Birdsong.",
    "dividend": "With a trade post on the map, the Riverfolk score 1 VP in Birdsong for every 2 "
    "funds that they left unused.",
    "export": "The Riverfolk pay for a card as if to craft it, but discard it without its effect "
    "or VP, and put 1 of their warriors in Payments.",
}
_MECHANICAL = {
    "the keep, places keep, loses keep": PIECE_USES[Piece.KEEP],
    "Mechanical Marquise": "It plays by itself. In Birdsong it scores 2 VP for each clearing that "
    "it rules with 3 or more warriors. A card that it would be given scores it 1 VP.",
    "order, Schedule": "The Schedule is the Mechanical Marquise's row of five cards. In Daylight "
    "it is carrying out the first: it battles in the clearings that the order matches, moves all "
    "but 3 warriors out of those that it rules, and recruits by the card's crafting symbols.",
    "for sale": "The Mechanical Marquise's items, which only a Vagabond can take, by Aid.",
    "spy, spies, swap, activate": CARD_RULES[Effect.SPY],
}
_BY_FACTION = {
    MARQUISE: _MARQUISE,
    EYRIE: _EYRIE,
    ALLIANCE: _ALLIANCE,
    VAGABOND: _VAGABOND,
    CULT: _CULT,
    RIVERFOLK: _RIVERFOLK,
    MECHANICAL: _MECHANICAL,
}
# What a character's steps call his special action.
_OTHER_FORMS = {Character.VAGRANT: ", incite", Character.ARBITER: ", enlist"}


def _characters(scene: Scene) -> dict[str, str]:
    setting = scene.state.setting
    fixed = list(setting.characters)[: 1 + has(setting.factions, SECOND_VAGABOND)]
    return {
        f"{spoken(character).title()}, {SPECIALS[character]}{_OTHER_FORMS.get(character, '')}": (
            f"A character, whose special action is {SPECIALS[character]}. "
            + SPECIAL_RULES[character]
        )
        for character in Character
        if NONE in fixed or character in fixed
    }


def _quests(scene: Scene) -> dict[str, str]:
    names = dict.fromkeys(quest.name.replace(",", "") for quest in scene.card_set.quests)
    return {
        ", ".join(["quest", *names]): "In a clearing of its suit, a Vagabond exhausts its two "
        "items. He draws 2 cards, or scores 1 VP for each quest of that suit that he has done."
    }


def _cult_options(law: bool) -> dict[str, str]:
    leads = "leads Lost Souls again, or no suit leads" if law else "leads Lost Souls again"
    source = "from its supply" if law else "on the map"
    return {
        "Hated": f"The Outcast is Hated when it {leads}. Conspiracies then cost 1 acolyte less.",
        "sacrifice": f"A ritual. The Cult reveals a bird to make a warrior {source} an acolyte.",
    }


def _crafted_cards(scene: Scene) -> dict[str, str]:
    """The log and other seats' boards name these cards without their text."""
    solo = scene.options.seat_count() == 1
    return {
        card.name.replace(",", "").rstrip("!"): CARD_RULES[card.effect]
        for card in scene.card_set.cards
        if card.effect < Effect.SPY or (card.effect == Effect.FAVOR and not solo)
    }


def _victory(scene: Scene) -> dict[str, str]:
    options, factions, words = scene.options, scene.state.setting.factions, {}
    if has(factions, MECHANICAL) or factions.bit_count() > 2:
        words["available"] = (
            f"A {'spy' if has(factions, MECHANICAL) else 'dominance'} card that was discarded "
            "waits beside the map. In Daylight anyone may spend a matching card to take it."
        )
    if not has(factions, MECHANICAL) and factions.bit_count() > 2:
        words["dominance, activate"] = CARD_RULES[Effect.DOMINANCE]
        if has(factions, VAGABOND) and options.seat_count() >= COALITION_PLAYERS:
            words["coalition, partner"] = (
                f"A Vagabond with {DOMINANCE_POINTS} VP may activate a dominance card to join the "
                "player with the fewest VP. He gives up his score, and wins if that partner does."
            )
    if options.is_cooperative():
        words["VP, victory point"] = (
            f"Victory points. Every player must reach {WINNING_POINTS}, and is then done, before "
            "the Mechanical Marquise does."
        )
        words["Mechanical Marquise"] = (
            f"{_MECHANICAL['Mechanical Marquise']} In this game it also scores "
            f"{options.seat_count()} VP in every Birdsong, and recruits where it does not rule."
        )
    if options.campaign:
        words["campaign"] = (
            f"Up to {CAMPAIGN_GAMES} games, until one is lost. Each win lets every player keep a "
            f"crafted card, and adds {CAMPAIGN_HEAD_START} VP to the Mechanical Marquise's start."
        )
    return words


def terms(scene: Scene) -> dict[str, str]:
    setting, words = scene.state.setting, dict(_SHARED)
    for faction, own in _BY_FACTION.items():
        if has(setting.factions, faction):
            words |= own
    if has(setting.factions, VAGABOND):
        words |= _quests(scene) | _characters(scene)
    if has(setting.factions, CULT):
        words |= _cult_options(setting.law)
    return words | _crafted_cards(scene) | _victory(scene)
