"""A finished balance run, and its reports."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tablezoo.engine.support.phrases import counted

from ..run.outcomes import Forfeit, forfeit_lines, summarise_forfeits
from ..stats.card_statistics import CardUse, Figures
from ..stats.intervals import Estimate
from . import comparison_report
from .comparison_report import Comparison
from .formats import Plot, Report, Table, as_csv, game_facts, save_results, spread

FORMAT = 1
FILES = ("results.json", "report.html", "figures.csv", "cards.csv")


@dataclass(frozen=True, kw_only=True)
class PlayerCount:
    """`other` is the second card set's figures, and `difference` is `figures` less those."""

    players: int
    cooperative: bool
    truncations: int
    figures: Figures
    turn_percentiles: dict[int, int]
    cards: list[CardUse]
    other: Figures | None
    difference: Figures | None

    def to_dict(self) -> dict[str, Any]:
        return {
            "players": self.players,
            "cooperative": self.cooperative,
            **self.figures.to_dict(),
            "truncations": self.truncations,
            "turn_percentiles": {str(k): v for k, v in self.turn_percentiles.items()},
            "cards": [card.to_dict() for card in self.cards],
            "other": self.other and self.other.to_dict(),
            "difference": self.difference and self.difference.to_dict(),
        }


@dataclass(frozen=True, kw_only=True)
class Balance:
    """What `balance` found. `versus` describes the game with the second card set."""

    game: dict[str, Any]
    versus: dict[str, Any] | None
    policy: str
    seed: int
    games: int
    """For each player count and card set."""
    by_players: dict[int, PlayerCount]
    forfeited_games: list[Forfeit]
    comparison: Comparison | None = None

    def to_dict(self) -> dict[str, Any]:
        """What `tablezoo balance --json` prints."""
        return {
            "format": FORMAT,
            **{name: getattr(self, name) for name in ("game", "versus", "policy", "seed", "games")},
            "by_players": [count.to_dict() for count in self.by_players.values()],
            "forfeits_by_policy": summarise_forfeits(self.forfeited_games),
            **({"comparison": self.comparison.to_dict()} if self.comparison else {}),
        }

    def __str__(self) -> str:
        return report(self).text()


def _players(count: int) -> str:
    return counted(count, "player")


def _win_rates(figures: Figures) -> Iterator[tuple[str, str, Estimate]]:
    """Each win rate with its kind and its name."""
    if not figures.by_seat:
        yield "team", "", figures.win_rate
    yield from (("seat", f"seat {seat}", won) for seat, won in figures.by_seat.items())
    yield from (("role", role, won) for role, won in figures.by_role.items())


def _label(count: PlayerCount, name: str) -> str:
    return f"{_players(count.players)}, {name}" if name else _players(count.players)


def report(result: Balance) -> Report:
    counts = list(result.by_players.values())
    described = {k: v for k, v in result.game["options"].items() if k != "players"}
    facts = [
        f"{result.games:,} games at each player count from seed {result.seed}, with "
        f"{result.policy} in every seat. Brackets hold 95% intervals.",
        game_facts({**result.game, "options": described}),
    ]
    tables = []
    for kind, title in (("team", "player count"), ("seat", "seat"), ("role", "role")):
        found = [
            (_label(count, name), won)
            for count in counts
            for its_kind, name, won in _win_rates(count.figures)
            if its_kind == kind
        ]
        rows = [[label, won.percent(), f"{won.games:,}"] for label, won in found]
        plot = Plot([won for _, won in found])
        tables.append(Table(f"Wins by {title}", ["", "Wins", "Games"], rows, plot=plot))
    shown = result.by_players.get(result.game["options"]["players"], counts[0])
    tables += [_lengths(counts), *(_cards(count, count is shown) for count in counts)]
    title = f"Balance: {result.game['cards']} ({result.game['game']})"
    summary, warnings = [], forfeit_lines(result.forfeited_games)
    if comparison := result.comparison:
        cooperative = not counts[0].figures.by_seat
        summary = comparison_report.summary(comparison, cooperative)
        warnings = comparison_report.warnings(comparison) + warnings
        if comparison.changes:
            # The figures of this set alone would bury the answer, so only the page has them.
            rest = [replace(table, in_terminal=False) for table in tables]
            tables = [*comparison_report.tables(comparison, cooperative), _longer(counts), *rest]
    return Report(title, facts, [table for table in tables if table.rows], warnings, summary)


def _longer(counts: list[PlayerCount]) -> Table:
    rows, gaps = [], []
    for count in counts:
        assert count.other and count.difference
        both = (f"{side.turns.value:.1f}" for side in (count.other, count.figures))
        rows.append([_players(count.players), *both, count.difference.turns.plain()])
        gaps.append(count.difference.turns)
    header, plot = ["", "Other set", "This set", "Difference"], Plot(gaps, 0, scale=1, unit="")
    return Table("What it did to the number of turns", header, rows, plot=plot)


def _lengths(counts: list[PlayerCount]) -> Table:
    rows, spans = [], []
    for count in counts:
        figures, (short, middle, long) = count.figures, map(count.turn_percentiles.get, (5, 50, 95))
        typical, decisions = f"{short} to {long}", f"{figures.steps.value:.0f}"
        unfinished = f"{count.truncations:,}"
        rows.append(
            [_players(count.players), figures.turns.plain(), typical, decisions, unfinished]
        )
        spans.append(Estimate(middle or 0, short or 0, long or 0, figures.turns.games))
    header = ["", "Mean turns", "Middle 90%", "Mean steps", "Truncated"]
    note = "The report's plot shows the median number of turns, and the middle 90%."
    return Table("Game length", header, rows, note, Plot(spans, scale=1, unit=""))


def _cards(count: PlayerCount, in_terminal: bool) -> Table:
    cards = sorted(count.cards, key=lambda use: -use.lift.value if use.lift else 2)
    rows = [
        [
            use.card,
            f"{use.plays_per_game:.2f}",
            f"{use.share_of_games:.0%}",
            f"{use.win_rate.value:.1%}" if use.win_rate else "",
            use.lift.points() if use.lift else "always played" if use.win_rate else "never played",
        ]
        for use in cards
    ]
    who = "teams that saw a card played" if count.cooperative else "seats that played a card"
    note = (
        f"Lift is the win rate of {who} less that of the rest, in points. It shows association "
        "only: compare two card sets to learn what a card causes. A card that was always or never "
        "played has no lift, since there is nothing to compare."
    )
    header = ["Card", "Plays a game", "In games", "Wins", "Lift"]
    plot = Plot([use.lift for use in cards], 0, unit="")
    return Table(f"Cards, {_players(count.players)}", header, rows, note, plot, (), in_terminal)


def save(result: Balance, folder: Path) -> None:
    figures, cards = [], []
    for players, count in result.by_players.items():
        sides = {"this": count.figures, "other": count.other, "difference": count.difference}
        for side, found in sides.items():
            if found:
                named = [(f"{k} wins", name, won) for k, name, won in _win_rates(found)]
                named += [("turns", "", found.turns), ("steps", "", found.steps)]
                figures += [[players, side, k, name, e.games, *spread(e)] for k, name, e in named]
        for use in count.cards:
            usage = [use.plays_per_game, use.share_of_games]
            cards.append([players, use.card, *usage, *spread(use.win_rate), *spread(use.lift)])
    rates = [name + end for name in ("win_rate", "lift") for end in ("", "_low", "_high")]
    columns = ["players", "card_set", "figure", "of", "games", "value", "low", "high"]
    sheets = {
        "figures.csv": as_csv(columns, figures),
        "cards.csv": as_csv(["players", "card", "plays_per_game", "share_of_games", *rates], cards),
    }
    save_results(folder, result.to_dict(), report(result), sheets)
