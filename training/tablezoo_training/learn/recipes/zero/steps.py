"""The rollout buffer: a record for each decision, and its facts without padding."""

from typing import Annotated, NamedTuple

from tablezoo.engine.compiler.machine_code import Bytes, ByteTable, FloatTable, Ints
from tablezoo.engine.compiler.records import Int16, Int32, Int64, Record

# In place of a follower: the game ended, or the seat has yet to decide again.
LAST, OPEN = -1, -2


class Step(Record):
    start: Annotated[Int64, "where its facts are, in its shard"]
    shard: Int16
    count: Annotated[Int16, "legal actions"]
    choice: Annotated[Int16, "the one taken, as an index among them"]
    follower: Annotated[Int32, "the step of the same seat's, or team's, next decision"]
    log_chance: float
    value: float
    reward: float
    advantage: float


class Numbers(Record):
    """The settings that kernels read."""

    n_steps: Int64
    self_share: float
    progress_weight: float
    gamma: float
    gae_lambda: float
    clip_range: float
    ent_coef: float
    barrier_coef: float
    advantage_mean: float
    advantage_scale: float


class Buffer(NamedTuple):
    """Each game has an equal run of `steps`. Each thread has a shard: some games, and a row of
    `facts`, of which it has filled `used[shard]`."""

    numbers: Bytes
    steps: ByteTable
    facts: FloatTable
    used: Ints
