"""The table of addresses through which kernels call a game. It is filled as entries are needed."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

import numpy as np

from .machine_code import entry_address, jit_is_off, shared_address
from .primitives import ENTRY_SLOTS, uncompiled_tables
from .rules import Rule


class Links:
    """Every program of a game holds `table`, so what is linked later reaches all of their copies.

    It is never freed, since those copies hold only its address.
    """

    _all: ClassVar[list[Links]] = []

    def __init__(self, entries: Mapping[int, Rule], title: str, compiled: bool, quick: int) -> None:
        """The entry in the slot `quick` is large and mostly branches, so it is optimised less."""
        self._entries, self._title, self._quick = dict(entries), title, quick
        self._compiled = compiled and not jit_is_off()
        self._addresses = np.zeros(ENTRY_SLOTS, np.int64)
        self._linked: set[int] = set()
        uncompiled_tables.append(self._entries)
        self.table = self._addresses.ctypes.data if self._compiled else len(uncompiled_tables) - 1
        self._all.append(self)

    def need(self, *slots: int) -> None:
        """Compile these entries, or load them from the cache, unless that is done."""
        if self._compiled and not self._linked.issuperset(slots):
            for slot in slots:
                if slot not in self._linked:
                    entry, quickly = self._entries[slot], slot == self._quick
                    self._addresses[slot] = entry_address(entry, self._title, quickly)
                    self._linked.add(slot)

    def share(self, slot: int, rule: Rule) -> None:
        """Put a rule that serves every game in a spare slot, for `enter_shared`."""
        if slot not in self._linked:
            self._entries[slot] = rule
            if self._compiled:
                self._addresses[slot] = shared_address(rule)
            self._linked.add(slot)
