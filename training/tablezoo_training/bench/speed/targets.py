"""What the bundled games are held to. Rates are ratios to a peer, since machines differ."""

from typing import NamedTuple


class Targets(NamedTuple):
    aec_ratio: float | None = None
    batch_ratio: float | None = None
    actions_ratio: float | None = None
    first_compile_seconds: float | None = None
    later_start_seconds: float = 2
    two_threads_ratio: float = 1.5
    state_bytes: int = 4096
    memory_growth_bytes: int = 1_000_000
    environment_share: float = 0.15
    training_ratio: float = 15
    second_core_ratio: float = 1.4
    training_bytes: int = 2_000_000_000


_FIRST_COMPILE_SECONDS = {
    "holy_roller": 15,
    "quest_for_colors": 15,
    "roil": 15,
    "two_heirs": 15,
    "root": 30,
}


def targets_for(name: str) -> Targets:
    if not (seconds := _FIRST_COMPILE_SECONDS.get(name.partition("-")[0])):
        return Targets()
    return Targets(aec_ratio=25, batch_ratio=10, actions_ratio=4, first_compile_seconds=seconds)
