"""The dice, cards and seals of the picture. Each is drawn once and then stamped."""

from functools import cache, lru_cache
from typing import NamedTuple

from tablezoo.engine import kit
from tablezoo.engine.drawing import Box, Canvas, palette

from ...card_set import Artifact, Evil, Saint
from ...rules.actions import CHOOSE_DIE, PLACE
from ...rules.state import ATTACK, FACES, MAX_COST, UNROLLED
from ...rules.vocabulary import Face, Target, Verb
from ..names import ability_words, effect_words, face_word

# A stack is its top card, and the edges of those below.
STACK = (174, 120)
_EVIL = Box(0, 0, 168, 114)

TYPE_COLOURS = ("#a8382f", "#2d62a8", "#6a3f9c", "#8a6a1c")
TYPE_ICONS = ("flame", "eye", "moon", "bolt")
ARTIFACT_COLOUR = "#8a6a1c"
_DIE_COLOURS = ("#fffdf4", "#55616c", "#eab93f", "#8fd3c7")
_WAX = "#b5302a"
FACE_ICONS: dict[int, str] = {
    Face.SONG: "M-5-7 9-10V4.5A3.4 3 0 1 1 7 1.8V-5.2L-3-3V7A3.4 3 0 1 1-5 4.3Z",
    Face.PRAYER: "M-.7-10Q-4-8-4.4 1L-9.5 5.5-6 10-.7 5.5ZM.7-10Q4-8 4.4 1L9.5 5.5 6 10 .7 5.5Z",
    Face.SYMBOL: "M-2-10H2V-5H7V-1H2V10H-2V-1H-7V-5H-2Z",
    Face.SWORD: "sword",
    Face.GARMENT: "M-3-9Q0-5 3-9L10-5 8-.5 4.5-2.5 6.5 10H-6.5L-4.5-2.5-8-.5-10-5Z",
    Face.RELIC: "M-8-9H8Q8 0 1.5 1.5V6L6 8V10H-6V8L-1.5 6V1.5Q-8 0-8-9Z",
    Face.POTION: "M-4-10H4V-8H2.5V-4.3A7.3 7.3 0 1 1-2.5-4.3V-8H-4ZM-5 2A5 4 0 0 1 5 2Z",
}


class StackView(NamedTuple):
    """One stack of evil as it lies. Dice are given by their codes."""

    cards: int
    dice: tuple[int, ...]
    in_question: bool
    lifting: bool
    final_battle: bool


@cache
def die(code: int) -> Canvas:
    """Kinds of dice differ in their trim as well as in their colour."""
    kind, face = divmod(code, FACES)
    piece, colour = Canvas(32, 32, _DIE_COLOURS[kind]), _DIE_COLOURS[kind]
    ink, top = palette.ink_on(colour), Box(0.5, 0.5, 31, 29)
    piece.rect(piece.box.inset(0.5), palette.mix(colour, palette.BLACK, 0.4), 6)
    piece.rect(top, colour, 6)
    piece.rect(piece.box.inset(0.5), None, 6, stroke=palette.BLACK, stroke_width=1.2)
    if kind in (1, 3):
        for x, y in ((5, 5), (27, 5), (5, 25), (27, 25)):
            piece.circle(x, y, 1.5, ink)
    if kind in (2, 3):
        piece.rect(top.inset(2.5), None, 4, stroke=palette.mix(colour, ink, 0.6))
    if face == UNROLLED:
        piece.icon("hourglass", *top.centre, 12, palette.mix(colour, ink, 0.45))
    elif face >= ATTACK:
        piece.circle(*top.centre, 11, TYPE_COLOURS[face - ATTACK], stroke=palette.CHALK)
        piece.icon(TYPE_ICONS[face - ATTACK], *top.centre, 15, palette.CHALK)
    elif face != Face.BLANK:
        piece.icon(FACE_ICONS[face], *top.centre, 20)
    return piece


@cache
def seal(number: int, broken: bool) -> Canvas:
    piece = Canvas(40, 40)
    if broken:
        dull = palette.mix(_WAX, palette.PANEL, 0.6)
        piece.path("M17 3A17 17 0 0 0 17 37L14 29 19 22 13 14 18 8Z", dull, stroke=palette.FAINT)
        piece.path("M23 3A17 17 0 0 1 23 37L20 29 25 22 19 14 24 8Z", dull, stroke=palette.FAINT)
    else:
        piece.icon("sun", 20, 20, 41, palette.mix(_WAX, palette.BLACK, 0.2))
        piece.circle(20, 20, 16.5, _WAX)
        piece.circle(20, 20, 12.5, None, stroke=palette.GOLD)
        piece.label(number, 20, 20, 16, palette.CHALK, face="bold")
    return piece


def lay_dice(evil: Evil, dice: tuple[int, ...]) -> tuple[list[int | None], list[int]]:
    """The die on each symbol of the cost, and the dice that pay for nothing."""
    spare = list(dice)

    def take(*faces: int) -> int | None:
        code = next((code for code in spare if code % FACES in faces), None)
        if code is not None:
            spare.remove(code)
        return code

    matched = [take(face) for face in evil.cost]
    attacks = (ATTACK + evil.type, ATTACK + Target.ANY)
    return [take(*attacks) if code is None else code for code in matched], spare


def _draw_cost(card: Canvas, kind: int, evil: Evil, stack: StackView) -> bool:
    """Returns whether the cost is paid."""
    paying, strays = lay_dice(evil, stack.dice)
    paid = None not in paying
    # A paid card keeps room for its tick.
    row = Box(4, 23, 144 if paid else 160, 31)
    pitch = min(40, (row.width - 36 * bool(strays)) / len(evil.cost))

    def lay(code: int, box: Box) -> None:
        card.stamp(die(code), box, actions=CHOOSE_DIE + code if stack.lifting else None)

    for slot, (face, code) in enumerate(zip(evil.cost, paying, strict=True)):
        box = Box.around(row.x + pitch * (slot + 0.5), row.centre[1], min(30, pitch))
        if code is None:
            hollow = card.group(actions=PLACE + kind * MAX_COST + evil.cost.index(face))
            hollow.rect(box.inset(1), None, 6, stroke=palette.PENCIL, dash=2.5)
            hollow.icon(FACE_ICONS[face], *box.centre, 19, TYPE_COLOURS[evil.type])
        else:
            lay(code, box)
        caption = Box.around(box.centre[0], 59, pitch - 1, 10)
        card.text(face_word(face), caption, 9.5, palette.PENCIL, align="centre", smallest=6.5)
    _, tray = row.cut_left(pitch * len(evil.cost), 2)
    if strays:
        for code, box in zip(strays, tray.pack(len(strays), 26, 26, 2, True), strict=True):
            lay(code, box)
        card.label("no use", tray.centre[0], 59, 9.5, palette.RED, face="bold")
    return paid


def _draw_wasteland(card: Canvas, box: Box, target: int) -> None:
    """The picture on a card that has no words."""
    sky, hills = (palette.mix(TYPE_COLOURS[target], palette.PAPER, pale) for pale in (0.84, 0.62))
    view = card.group(box.x, box.y)
    view.rect((0, 0, box.width, box.height), sky, 4)
    view.icon(TYPE_ICONS[target], box.width / 2, 19, 28, hills)
    view.path("M0 43V30L14 17 27 31 38 24 58 40H100L119 26 129 32 146 14 162 31V43Z", hills)
    view.rect((0, 39, box.width, 8), hills, 4)


def _draw_effects(card: Canvas, evil: Evil, final_battle: bool) -> None:
    triggers = {"Entry": evil.entry, "Ongoing": evil.ongoing, "Resolve": evil.resolve}
    harms = [f"{when}: {effect_words(e, True)}" for when, e in triggers.items() if e]
    rows = [(". ".join(harms), palette.RED)] if harms and not final_battle else []
    if evil.benefit:
        rows.append((f"Benefit: {effect_words(evil.benefit, True)}", palette.GREEN))
    room = Box(3, 65, 162, 47)
    if not rows:
        _draw_wasteland(card, room, evil.type)
    for (words, tint), box in zip(rows, room.rows(len(rows), 1), strict=True):
        card.rect(box, palette.mix(tint, palette.PAPER, 0.85), 4)
        card.text(words, box.inset(3, 0.3), 11.5, smallest=6.5)


@lru_cache(maxsize=2048)
def evil_stack(kind: int, evil: Evil, stack: StackView) -> Canvas:
    """A stack with no cards is one that was just vanquished, and still gives its benefit."""
    piece = Canvas(*STACK)
    colour = TYPE_COLOURS[evil.type] if stack.cards else palette.GREEN
    for depth in range(min(stack.cards - 1, 3), 0, -1):
        below = _EVIL._replace(x=2 * depth, y=2 * depth)
        piece.rect(below, palette.mix(palette.PAPER, colour, 0.3), 7, stroke=palette.BLACK)
    card = piece.card(
        _EVIL,
        evil.name,
        colour=colour,
        icon=TYPE_ICONS[evil.type],
        corner=f"\u00d7{stack.cards}" if stack.cards > 1 else None,
        active=stack.in_question,
        band=20,
        tip="",
    )
    if not stack.cards:
        card.badge("vanquished", 84, 42, palette.GREEN, icon="check", align="centre")
    elif _draw_cost(card, kind, evil, stack):
        card.rect(card.box, None, 7, stroke="#58c46e", stroke_width=3.5)
        card.token("", 158, 29, 19, palette.GREEN, icon="check")
    _draw_effects(card, evil, stack.final_battle)
    return piece


@lru_cache(maxsize=512)
def artifact_card(artifact: Artifact, copies: int, size: tuple[int, int]) -> Canvas:
    """The smallest size has room for the name alone."""
    piece, effect = Canvas(*size), artifact.effect
    aimed = effect.verb in (Verb.DEFEAT, Verb.DEFEAT_STACK, Verb.ATTACK, Verb.BLESS)
    card = piece.card(
        piece.box,
        artifact.name,
        colour=TYPE_COLOURS[effect.target] if aimed else ARTIFACT_COLOUR,
        icon=TYPE_ICONS[effect.target] if aimed else "spark",
        corner=f"\u00d7{copies}" if copies > 1 else None,
        fill="#fbeec4",
        band=18 if 30 < size[1] < 60 else 21,
        tip="",
    )
    if size[1] > 30:
        _, room = card.box.cut_top(18 if size[1] < 60 else 23)
        words = effect_words(effect)
        card.text(kit.capitalised(words), room.inset(4, 2), 12, smallest=7)
    return piece


@lru_cache(maxsize=256)
def saint_card(saint: Saint, colour: str, status: str, size: tuple[float, float]) -> Canvas:
    """A haloed figure and the ability. A status says why the ability cannot be used."""
    ground = palette.mix(palette.PAPER, palette.PANEL, 0.3) if status else palette.PAPER
    piece = Canvas(*size, ground)
    piece.rect(piece.box, ground, 7)
    niche, room = piece.box.inset(3).cut_left((size[1] - 6) * 0.75, 5)
    figure = piece.fit(niche, 30, 40, most=3)
    figure.path("M0 40V15A15 15 0 0 1 30 15V40Z", palette.mix(colour, palette.BLACK, 0.45))
    figure.circle(15, 15, 9.5, palette.GOLD)
    figure.path("M4 40Q4 23 15 21Q26 23 26 40Z", colour, stroke=palette.CHALK, stroke_width=0.7)
    figure.circle(15, 16, 5.2, palette.PAPER, stroke=palette.BROWN, stroke_width=0.7)
    notes = [ability_words(saint), *["cannot gain dice"] * (not saint.gains_dice)]
    words = "; ".join(notes)
    words = f"[{status}] {words}" if status else kit.capitalised(words)
    piece.text(words, room, 14 if size[1] > 60 else 12, smallest=7)
    return piece
