"""The words for the placeholders in action names, prompts and narration."""

from collections.abc import Callable

from tablezoo.engine import kit

from ..card_set import CardEntry, Scene
from ..rules.actions import CLIMB, LEAVE_PLAY, MOVE_DOWN, MOVE_RIGHT, TUNNEL
from ..rules.state import RANK_NAMES, HeroName, Suit


def hero_name(scene: Scene, seat: int) -> str:
    return HeroName(scene.state.core.roles[seat]).name.title()


def entry_of(scene: Scene, rank: int) -> CardEntry:
    return scene.card_set.kingdom(scene.state.kingdom)[rank]


def ranked(scene: Scene, rank: int) -> str:
    return f"{entry_of(scene, rank).name} ({RANK_NAMES[rank]})"


def goes(scene: Scene, move: int) -> str:
    if move >= LEAVE_PLAY:
        return "takes the Tunnel to" if move >= TUNNEL else "leaves play for"
    return {MOVE_RIGHT: "moves right to", MOVE_DOWN: "moves down to", CLIMB: "climbs up to"}[move]


NAMES: dict[str, Callable[[Scene, int], str]] = {
    "seat": lambda scene, seat: f"player_{seat} ({hero_name(scene, seat)})",
    "card": lambda scene, rank: entry_of(scene, rank).name,
    "ranked": ranked,
    "and_other": lambda scene, rank: "" if rank == kit.NO_CARD else f" and {ranked(scene, rank)}",
    "item": lambda scene, item: scene.card_set.items[item].name,
    "bonus": lambda scene, bonus: scene.card_set.bonuses[bonus].name,
    "hearts": lambda scene, count: kit.counted(count, "Heart"),
    "suit": lambda scene, suit: Suit(suit).name.title(),
    "goes": goes,
    "hero": lambda scene, place: hero_name(scene, max(scene.state.core.player, 0) ^ place),
}
