"""The alignment rules once more, as plainly as possible. It shares no code with the game.

A court is a dict from (row, column) to a Laid. Rows are ranks, with 6 for Royals and Accords.
"""

from itertools import permutations
from typing import NamedTuple

ROYAL, WIDEST = 6, 24


class Card(NamedTuple):
    rank: int
    colours: tuple[str, ...]

    @property
    def row(self):
        return ROYAL if self.rank == 0 else min(self.rank, ROYAL)

    @property
    def ways(self):
        return list(permutations(self.colours, 2)) or [self.colours * 2]


class Laid(NamedTuple):
    upper: str
    lower: str
    accord: bool = False


def edges(court):
    """Pairs of touching places: the left or higher one first."""
    rows = sorted({row for row, _ in court})
    for row, column in court:
        if (row, column + 1) in court:
            yield (row, column), (row, column + 1)
        if row != rows[0] and (below := (rows[rows.index(row) - 1], column)) in court:
            yield (row, column), below


def components(nodes, links):
    parts = [{node} for node in nodes]
    for first, second in links:
        joined = [part for part in parts if first in part or second in part]
        parts = [part for part in parts if part not in joined] + [set().union(*joined)]
    return parts


def colours_agree(court):
    """Fields that touch, directly or through grey, show one colour at most."""
    fields = {(place, half): laid[half] for place, laid in court.items() for half in (0, 1)}
    links = [((first, 1), (second, 0)) for first, second in edges(court)]
    links += [((place, 0), (place, 1)) for place, laid in court.items() if laid.upper == laid.lower]
    return all(
        len({fields[field] for field in part} - {"grey"}) <= 1 for part in components(fields, links)
    )


def accords_agree(court):
    """No Accord touches a minor card or another Accord."""
    return not any(
        court[first].accord and (second[0] != ROYAL or court[second].accord)
        for first, second in edges(court)
    )


def has_loose_accord(court):
    touched = [place for edge in edges(court) for place in edge]
    return any(laid.accord and touched.count(place) != 2 for place, laid in court.items())


def additions(court, card):
    """Each (column, way) at which the card may join the court, and the court that it makes."""
    rows, columns = {row for row, _ in court}, [column for _, column in court]
    if not court:
        candidates = [1] if card.rank else []
    elif card.row not in rows and min(rows) < card.row < max(rows):
        candidates = []
    else:
        candidates = range(min(columns) - 1, max(columns) + 2)
    for column in candidates:
        place = (card.row, column)
        for way in card.ways if place not in court else []:
            after = {**court, place: Laid(*way, accord=card.rank == 0)}
            if (
                (not court or any(place in edge for edge in edges(after)))
                and len({*columns, column}) <= WIDEST
                and accords_agree(after)
                and not (has_loose_accord(court) and has_loose_accord(after))
                and colours_agree(after)
            ):
                yield (column, way), after


def can_finish(court, hand):
    if len(court) >= 3 and not has_loose_accord(court):
        return True
    return any(
        placements(court, card, hand[:index] + hand[index + 1 :], first_only=True)
        for index, card in enumerate(hand)
    )


def placements(court, card, rest_of_hand, first_only=False):
    found = set()
    for placement, after in additions(court, card):
        if can_finish(after, rest_of_hand):
            found.add(placement)
            if first_only:
                break
    return found
