"""The table in words."""

from tablezoo.engine import kit

from ..card_set import RANK_WORDS, Armageddon, CourtCard, Fate, Scene
from ..rules.courts import fill_grid
from ..rules.grid import LEFT, Grid, colour_of
from ..rules.scoring import is_blocked, missing_in
from ..rules.state import ACCORD, ROW_OF, ROYAL_ROW, Colour, Pick, points_of
from ..rules.steps import Step
from .names import card_name, colour_name, current_step

RULES = """\
Each player builds a court, a grid of cards. Every row holds one rank: Royals (Tower, Prince, Queen,
King, Duke) share the top row, and the minor ranks 5 to 1 lie below in order. A new row goes above
or below the whole court, so a rank that you skip is lost.

On your turn draw 3 cards, play as many as you like, end the turn and discard down to 5. A court
starts with three connected cards in one turn. Every later card must touch the court, and touching
edges must have one colour. A card laid yellow/green is yellow on its top and left edges and green
on its bottom and right; you choose the way up. Grey is wild, but touching grey fields all take the
first colour that reaches them. An Accord lies between two Royals, touches nothing else, and joins
two of its three colours. Lay it in a gap, or at an end together with the Royal that it brings in.
To lay a card, play it and then choose a column; column 0 is to the left of the court.

A Shadow (all grey) card is laid as a wild card, or steals a card of lower rank from another court
into your hand. A Fate card discards one card of a named rank from any court. A court that loses a
card keeps one connected group of three or more, and the rest returns to its owner's hand.

A court is complete with four Royals and at least three minor rows, the lowest being the 1s. The
hand ends after a turn that leaves any court complete, or when the draw pile runs out after four
reshuffles. Every court scores its cards: minor cards their rank, Tower 6, Prince 7, Queen 8, King
9, Duke 10, Accords nothing. A complete court earns 10 more, and another 10 if it has every rank
from 1 to King. The highest total wins, so complete your court only when that puts you ahead.

With the expansion, Shadow cards score nothing and take the place of the card that they steal.
Armageddon cards hit every court, your own too. When a Fate or Armageddon card is played, anybody
may answer with an Aegis, which shields one court. With the house rule, grey and half-grey cards may
be laid in another player's court, to make it skip ranks.
"""


def describe(scene: Scene, kind: int) -> str:
    """A card's name, with all that the name may not say."""
    return f"{card_name(scene, kind)} ({effect_of(scene, kind)})"


def effect_of(scene: Scene, kind: int) -> str:
    card = scene.card_set.cards[kind]
    if isinstance(card, CourtCard):
        colours = "/".join(map(colour_name, card.colours))
        points = points_of(scene.state, scene.cards, kind)
        effect = f"{colours} {RANK_WORDS[card.rank]}, scores {points}"
        if card.is_shadow and card.rank > 1:
            effect += ", or steals a lower rank"
    elif isinstance(card, Armageddon):
        effect = _armageddon(card)
    elif isinstance(card, Fate):
        effect = f"Fate: discards one {_targets(card)} from any court"
    else:
        effect = "answers a Fate or Armageddon card and shields one court"
    return effect


def _targets(fate: Fate) -> str:
    return "card" if "any" in fate.targets else f"{' or '.join(fate.targets)} card"


def _armageddon(card: Armageddon) -> str:
    count = {"all": "every", 1: "one"}.get(card.count, str(card.count))
    pick = "" if card.pick == Pick.ANY else f" {kit.word(card.pick)}"
    lost = f"{count}{pick} {_targets(card)}{'s' if count.isdigit() else ''}"
    fate = f"passes {lost} to the next player" if card.passes_left else f"loses {lost}"
    return f"Armageddon: every court {fate}{', then may draw' if card.draws else ''}"


def _field(printed: int, tint: int) -> str:
    """A colour's initial: small for grey that has taken it, and a star for grey that is free."""
    if colour_of(tint) == Colour.GREY:
        return "*"
    return colour_name(tint)[0] if printed == Colour.GREY else colour_name(tint)[0].upper()


def _court_lines(scene: Scene, seat: int) -> list[str]:
    state, grid = scene.state, kit.scratch(Grid)
    court = state.courts[seat]
    fill_grid(state, scene.cards, seat, grid)
    cells: dict[int, dict[int, str]] = {}
    for index in range(court.first, court.first + court.size):
        number = state.laid[index]
        piece, card = state.pieces[number], scene.cards.card[scene.cards.card_of[number]]
        row, (upper, lower) = ROW_OF[piece.rank], divmod(card.face[piece.way], 8)
        fields = _field(upper, grid.upper[row][piece.column])
        if card.ways > 1:
            fields += "/" + _field(lower, grid.lower[row][piece.column])
        rank = "Acc" if piece.rank == ACCORD else RANK_WORDS[piece.rank].title()
        printed = f"({RANK_WORDS[card.rank][0].upper()})" if card.rank != piece.rank else ""
        mark = "!" if piece.doomed else ""
        cells.setdefault(row, {})[piece.column] = f"{fields} {rank}{printed}{mark}"
    columns = range(LEFT, max(max(row) for row in cells.values()) + 1)
    lines = ["column " + "".join(f"{column - LEFT + 1:<12}" for column in columns)]
    for row in sorted(cells, reverse=True):
        label = "Royal" if row == ROYAL_ROW else str(row)
        lines.append(f"{label:<7}" + "".join(f"{cells[row].get(c, '.'):<12}" for c in columns))
    return [f"  {line}".rstrip() for line in lines]


def completion_status(scene: Scene, seat: int) -> str:
    """How far a court is from complete."""
    court = scene.state.courts[seat]
    if is_blocked(scene.cards, court.rows):
        return "too many rows skipped to complete"
    missing = missing_in(scene.cards, court)
    return f"{kit.counted(missing, 'card')} short of complete" if missing else "complete"


def _standing(scene: Scene, seat: int) -> str:
    state, court = scene.state, scene.state.courts[seat]
    banked = f" and {state.banked[seat]} banked" if state.banked[seat] else ""
    if court.size == 0:
        return f"no court{banked}"
    return f"{court.points} points in court{banked}, {completion_status(scene, seat)}"


def _hand_lines(scene: Scene, owner: int, viewer: int | None) -> list[str]:
    hand = scene.state.hands[owner]
    seen = kit.cards_in(hand, viewer)
    title = f"  Hand: {kit.counted(hand.size, 'card')}"
    if viewer == owner:
        return [title, *(f"    {describe(scene, kind)}" for kind in seen)]
    names = ", ".join(card_name(scene, kind) for kind in seen)
    lead_in = ": " if len(seen) == hand.size else ", among them "
    return [title + lead_in + names if seen else title]


def text(scene: Scene, seat: int | None) -> str:
    state = scene.state
    lines = [
        f"Hand {state.hands_played + 1} of {state.hands_to_play}, turn of player_{state.turn}. "
        f"Draw pile {state.deck.size}, reshuffles left {scene.cards.reshuffles - state.reshuffles}."
    ]
    for owner in range(state.core.players):
        lines.append(
            f"player_{owner}{' (you)' if owner == seat else ''}: {_standing(scene, owner)}"
        )
        if state.courts[owner].size:
            lines += _court_lines(scene, owner)
        lines += _hand_lines(scene, owner, seat)
    discards = [card_name(scene, kind) for kind in kit.each_copy(state.discards)]
    lines.append(f"Discards: {', '.join(discards) or 'none'}")
    if state.laid_count:
        lines.append(
            "Key: Y/G is yellow on top and left, green below and right. A small letter is grey "
            "that has taken a colour, * is free grey."
        )
    if not state.core.done and current_step(scene) in (Step.ANSWER, Step.SACRIFICE):
        courts = [f"player_{s}" for s in range(state.core.players) if state.threatened >> s & 1]
        fate = describe(scene, kit.current(state.core).subject)
        lines.append(f"{fate} threatens {', '.join(courts)}; ! marks a card that it will hit.")
    elif state.held != kit.NO_CARD:
        lines.append(f"Being played: {describe(scene, state.held)}")
    return "\n".join(lines)
