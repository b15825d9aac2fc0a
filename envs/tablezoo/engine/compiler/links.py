"""The table of addresses through which kernels call a game. It is filled as entries are needed."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

import numpy as np

from .machine_code import entry_addresses, jit_is_off, shared_address
from .primitives import ENTRY_SLOTS, uncompiled_tables
from .rules import Rule


class Links:
    """Every program of a game holds `table`, so what is linked later reaches all of their copies.

    It is never freed, since those copies hold only its address.
    """

    _all: ClassVar[list[Links]] = []

    def __init__(self, entries: Mapping[int, Rule], title: str, compiled: bool) -> None:
        self._entries, self._title = dict(entries), title
        self._compiled = compiled and not jit_is_off()
        self._addresses = np.zeros(ENTRY_SLOTS, np.int64)
        self._linked: set[int] = set()
        uncompiled_tables.append(self._entries)
        self.table = self._addresses.ctypes.data if self._compiled else len(uncompiled_tables) - 1
        self._all.append(self)

    def need(self, *slots: int) -> None:
        """Compile these entries, or load them from the cache, unless that is done."""
        if self._compiled and not self._linked.issuperset(slots):
            missing = [slot for slot in slots if slot not in self._linked]
            found = entry_addresses([self._entries[slot] for slot in missing], self._title)
            self._addresses[missing] = found
            self._linked.update(missing)

    def share(self, slot: int, rule: Rule) -> None:
        """Put a rule that serves every game in a spare slot, for `enter_shared`."""
        if slot not in self._linked:
            self._entries[slot] = rule
            if self._compiled:
                self._addresses[slot] = shared_address(rule)
            self._linked.add(slot)
