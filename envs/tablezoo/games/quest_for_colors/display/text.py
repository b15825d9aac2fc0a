"""The table and the rules in words."""

from tablezoo.engine import kit
from tablezoo.engine.kit import has

from ..card_set import BonusEntry, CardEntry, Scene
from ..rules.actions import UNDECIDED, WAIT
from ..rules.movement import destination
from ..rules.state import ACE, ITEMS, RANK_NAMES, RANKS, Suit
from ..rules.steps import Step
from .names import NAMES, entry_of, goes, hero_name, ranked

_RULES = """\
Cross the kingdoms of Hearts, Clovers, Diamonds and Spades, in that order, and take the Fragment \
on each Ace. A kingdom has 18 cards. You start on its 0; the rest form a shuffled deck with the \
Ace at the bottom. The Ace needs the 9 cleared, and the 9 needs an item that another card of the \
kingdom gives. So: find the item, land on the 9, then land on the Ace.

A turn has three parts.
1. Explore, if you wish: draw two cards, and place one to the right of your card and the other \
below it. With one free space, place one; the other goes back on the deck face up.
2. Move, which you must: to the card on the right or below. From a card with a Ladder you may \
climb to the card above. From a card with a Tunnel you may go to any card in play, for 1 Heart. \
You may always leave play: lose 1 Heart and go to the 0, or to the 1 if it is in play.
3. Resolve the card that you land on. A Snowflake costs 1 Heart. If the card needs an item that \
you lack, you pay its penalty or backtrack to the card you came from, and get nothing else. \
Otherwise take its damage, less 1 for each piece of armour, and then its Hearts, item and XP. \
Losses apply on every landing, but each card gives its rewards only once.

Items are never used up, and you keep them and your Hearts from one kingdom to the next. Each XP \
checks a box, which earns a bonus; a Fragment gives 1 XP. At 0 Hearts you are defeated. If a \
retry is left, the kingdom is reshuffled and you start it again with {retry_hearts} and \
your items; rewards already taken stay taken.

Two players win or lose together. Both explore, both choose a move, and then both land. A hero \
may wait on a 0, 1, 9 or Ace instead of moving. A card that both stand on applies once: it counts \
the items of both, and they choose how to split its damage and who takes its rewards. Heroes on \
one card may give each other items before moving. A hero at 0 Hearts stays put until the ally \
comes and gives Hearts. Both must be on the Ace to take the Fragment, and only both at 0 Hearts \
is a defeat.
"""

RULES_SUMMARY = _RULES.format(retry_hearts="your starting Hearts")
RULES_SUMMARY_V1 = (
    _RULES.format(retry_hearts="the Hearts that you began it with")
    + """
Do not go in circles. If a turn ends with every hero where they stood at the start of this or an \
earlier turn, and nothing has changed since, each hero loses 1 Heart. Placing a card, losing or \
giving a Heart, taking a reward and clearing the 9 are changes.
"""
)


def item_name(scene: Scene, typed: str) -> str:
    item = scene.card_set.items[scene.card_set.item_index(typed)]
    return item.name + (" (armour)" if item.armour else "")


def inventory(scene: Scene, seat: int) -> list[str]:
    held = [item for item in range(ITEMS) if has(scene.state.heroes[seat].items, item)]
    return [item_name(scene, scene.card_set.items[item].name) for item in held]


def condition(scene: Scene, card: CardEntry, units: bool) -> str:
    """Empty if the card has none."""
    if card.rank != ACE and not card.needs:
        return ""
    needs = item_name(scene, card.needs) if card.needs else "the 9"
    penalty = kit.counted(card.penalty, "Heart") if units else card.penalty
    otherwise = [f"lose {penalty}"] * (card.penalty > 0) + ["backtrack"] * card.backtrack
    return f"needs {needs}" + (f", else {' and '.join(otherwise)}" if otherwise else "")


def rewards(scene: Scene, entry: CardEntry | BonusEntry) -> list[str]:
    gains = [kit.counted(entry.hearts, "Heart")] * (entry.hearts > 0)
    gains += [item_name(scene, entry.item)] if entry.item else []
    if isinstance(entry, CardEntry):
        gains += [f"{entry.xp} XP"] * (entry.xp > 0) + ["the Fragment"] * (entry.rank == ACE)
    return gains


def icons(card: CardEntry) -> list[str]:
    return ["Ladder"] * card.ladder + ["Tunnel"] * card.tunnel + ["Snowflake"] * card.snowflake


def effects(scene: Scene, rank: int, units: bool = False) -> str:
    """Stored replays are checked against the table's text, so only drawings get the `units`."""
    card = entry_of(scene, rank)
    damage = f"{card.damage} damage" if card.damage else ""
    parts = [*icons(card), condition(scene, card, units), damage]
    if gains := rewards(scene, card):
        taken = has(scene.state.rewards_taken, rank)
        parts.append("rewards taken" if taken else f"gives {', '.join(gains)}")
    return "; ".join(filter(None, parts)) or "no effect"


def _card_line(scene: Scene, rank: int) -> str:
    return f"  {RANK_NAMES[rank]:>5} {entry_of(scene, rank).name}: {effects(scene, rank)}"


def next_box(scene: Scene, seat: int) -> int:
    """The XP box whose bonus a hero is choosing, or else the next that has one; 0 if none does."""
    ask, checked = kit.current(scene.state.core), scene.state.heroes[seat].xp
    if ask.step == Step.CHOOSE_BONUS and ask.seat == seat:
        return ask.subject
    return min((bonus.box for bonus in scene.card_set.bonuses if bonus.box > checked), default=0)


def chosen_move(scene: Scene, seat: int) -> str:
    """Empty until the hero has chosen this turn's move."""
    move = scene.state.heroes[seat].move
    if move in (UNDECIDED, WAIT):
        return "stays" if move == WAIT else ""
    return f"{goes(scene, move)} {ranked(scene, destination(scene.state, seat, move))}"


def retry_note(scene: Scene, seat: int) -> str:
    """Empty with no retry left, and in version 0, where the card set says what one restores."""
    state = scene.state
    if not (state.retries_keep_chapter_hearts and state.retries > 0):
        return ""
    return f"a retry restores {kit.counted(state.heroes[seat].retry_hearts, 'Heart')}"


def _hero_lines(scene: Scene, seat: int) -> list[str]:
    hero, bonuses = scene.state.heroes[seat], scene.card_set.bonuses
    line = (
        f"{NAMES['seat'](scene, seat)} on {ranked(scene, hero.card)}: "
        f"{hero.hearts} of {scene.card_set.max_hearts} Hearts, {hero.xp} XP"
    )
    if move := chosen_move(scene, seat):
        line += f"; {move}"
    lines = [line, f"  Items: {', '.join(inventory(scene, seat)) or 'none'}"]
    if note := retry_note(scene, seat):
        lines.append(f"  {kit.capitalised(note)}.")
    box = next_box(scene, seat)
    if offers := [f"{b.name} ({', '.join(rewards(scene, b))})" for b in bonuses if b.box == box]:
        lines.append(f"  XP box {box}: {' or '.join(offers)}")
    return lines


def _stood(scene: Scene) -> str:
    """Where the heroes have stood since the last change, in the order of the seats."""
    players = scene.state.core.players
    return ", ".join(
        " with ".join(RANK_NAMES[rank] for rank in (first, second)[:players])
        for first in range(RANKS)
        for second in kit.members_of(scene.state.stood[first])
    )


def _map_lines(scene: Scene) -> list[str]:
    """Ranks where they lie, with the initial of each hero who stands there."""
    state = scene.state
    cells = {}
    for rank in range(RANKS):
        if has(state.tableau.placed, rank):
            seats = [seat for seat in range(state.core.players) if state.heroes[seat].card == rank]
            initials = "".join(hero_name(scene, seat)[0] for seat in seats)
            spot = state.tableau.spots[rank]
            cells[spot.row, spot.column] = RANK_NAMES[rank] + (f"[{initials}]" if seats else "")
    rows, columns = (range(max(place[axis] for place in cells) + 1) for axis in (0, 1))
    widths = [max(len(cells.get((row, column), "")) for row in rows) for column in columns]
    return [
        "  " + "  ".join(cells.get((row, c), ".").ljust(widths[c]) for c in columns).rstrip()
        for row in rows
    ]


def face_up(scene: Scene) -> list[int]:
    """The drawn cards, or the one that lies face up on the deck; the top card first."""
    deck, ask = scene.state.deck, kit.current(scene.state.core)
    if ask.step == Step.PLACE:
        return [rank for rank in (ask.subject, ask.target) if rank != kit.NO_CARD]
    return [kit.top_of(deck).card] if deck.size and kit.top_of(deck).known == kit.EVERYONE else []


def face_down(scene: Scene, seat: int | None) -> list[int]:
    """The rest of the deck: by rank for a seat, and from the top for one who sees everything."""
    deck = kit.cards_in(scene.state.deck)
    shown = face_up(scene)
    return [rank for rank in (deck[::-1] if seat is None else sorted(deck)) if rank not in shown]


def text(scene: Scene, seat: int | None) -> str:
    state = scene.state
    lines = [
        f"Kingdom of {Suit(state.kingdom).name.title()}. Fragments: {state.fragments} of "
        f"{state.kingdoms}. Retries left: {state.retries}. "
        f"The 9 is {'cleared' if state.nine_cleared else 'not cleared'}."
    ]
    for player in range(state.core.players):
        lines += _hero_lines(scene, player)
    if state.repeats_cost_hearts and not state.core.done:
        lines.append(f"Positions that cost a Heart to repeat: {_stood(scene) or 'none'}.")
    in_play = [rank for rank in range(RANKS) if has(state.tableau.placed, rank)]
    lines += ["Map:", *_map_lines(scene)]
    for title, ranks in (
        ("In play", in_play),
        ("Face up", face_up(scene)),
        (
            "Deck, from the top" if seat is None else "Deck, by rank; the Ace comes last",
            face_down(scene, seat),
        ),
    ):
        if ranks:
            lines += [f"{title}:", *(_card_line(scene, rank) for rank in ranks)]
    return "\n".join(lines)
