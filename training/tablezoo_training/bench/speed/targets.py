"""What the bundled games are held to. Rates are ratios to a peer, since machines differ."""

from typing import NamedTuple


class Targets(NamedTuple):
    aec_ratio: float | None = None
    batch_ratio: float | None = None
    first_compile_seconds: float | None = None
    later_start_seconds: float = 2
    two_threads_ratio: float = 1.5
    state_bytes: int = 4096
    memory_growth_bytes: int = 1_000_000
    environment_share: float = 0.15


_BUNDLED = {
    "holy_roller": Targets(15, 10, 30),
    "quest_for_colors": Targets(15, 10, 30),
    "roil": Targets(12, 5, 30),
    "two_heirs": Targets(12, 5, 30),
    "root": Targets(8, 3, 120),
}


def targets_for(name: str) -> Targets:
    return _BUNDLED.get(name, Targets())
