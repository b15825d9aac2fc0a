"""The one rule for rewards: a seat is paid what its account has gained since it was last paid.

An account holds the seat's return so far. `reward="score"` adds the game's progress, and
`reward="shaped"` its potential.
"""

from typing import Annotated

from ..compiler.machine_code import Bytes, Floats
from ..compiler.primitives import as_record, enter, local_floats
from ..compiler.records import Array, Record
from ..compiler.rules import rule
from ..rules.core import MAX_PLAYERS, Core
from .program import Entry, Program, Reward


class Account(Record):
    balance: float


class Accounts(Record):
    seats: Annotated[Array[Account], MAX_PLAYERS]


@rule
def settle(
    program: Bytes,
    state: Bytes,
    seat: int,
    account: Account,
    bootstraps: bool = True,
    progress_weight: float = 1.0,
) -> float:
    """A seat's reward since the account was last settled. Settle once to open it.

    The potential is zero once a game is over. At the step limit it stays if the learner
    `bootstraps`, because the value that it adds there has the potential taken off already.
    """
    header, core, values = as_record(Program, program), as_record(Core, state), local_floats(2)
    extra, discount = 0.0, 1.0
    if header.reward == Reward.SCORE:
        enter(program, Entry.PROGRESS, state, values, seat)
        extra = progress_weight * values[0]
    elif header.reward == Reward.SHAPED and (not core.done or (core.truncated and bootstraps)):
        enter(program, Entry.POTENTIAL, state, values, seat)
        extra, discount = values[0], header.shaping_gamma
    # Stored first, so that it is rounded like the balance and no change pays exactly nothing.
    values[1] = core.returns[seat] + discount * float(extra)
    reward = float(values[1]) - account.balance
    account.balance = core.returns[seat] + float(extra)
    return reward


@rule
def settle_all(program: Bytes, state: Bytes, accounts: Accounts, rewards: Floats) -> None:
    for seat in range(as_record(Core, state).players):
        rewards[seat] = settle(program, state, seat, accounts.seats[seat])


@rule
def open_accounts(program: Bytes, state: Bytes, accounts: Accounts) -> None:
    settle_all(program, state, accounts, local_floats(MAX_PLAYERS))
