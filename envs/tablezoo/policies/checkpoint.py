"""Checkpoints: one safetensors file, with a JSON description in its header. No code is stored."""

from __future__ import annotations

import hashlib
import json
import os
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from pydantic import BaseModel, Field
from safetensors import SafetensorError

import tablezoo_checkpoints

from ..engine.runtime.game import Game
from ..engine.runtime.internals import internals
from ..engine.support.files import read_limited, write_atomically
from .architectures import ARCHITECTURES, GUIDED
from .network import Weights
from .shortlist import MAX_SHORTLIST

FORMAT = 1
SUFFIX = ".safetensors"
RUN_CHECKPOINT = f"best{SUFFIX}"
_MAX_BYTES = 50_000_000
_HEADER_KEY = "tablezoo"


class Description(BaseModel):
    format: int = FORMAT
    architecture: str = GUIDED
    game: str
    release: str
    rules_revision: int
    cards: str
    cards_hash: str
    card_sets: int = 1
    """How many it was trained on. `cards` names the first."""
    layout_hash: str
    inputs_revision: int = 1
    trained_for: list[dict[str, Any]]
    shortlist: int | None = Field(default=None, ge=1, le=MAX_SHORTLIST)
    progress_weight: float = Field(default=0, ge=0, le=100)
    """How much of the game's progress its critic counts, beside the outcome."""
    weights_hash: str
    training: dict[str, Any]


@dataclass(frozen=True)
class Checkpoint:
    description: Description
    weights: Weights


def _rule_options(game: Game) -> dict[str, Any]:
    """Options that were left to follow from others count with the value that they took."""
    taken = {"players": game.players, "cooperative": game.cooperative}
    return {k: taken.get(k, v) for k, v in game.describe()["options"].items() if k != "max_steps"}


def _hash(weights: Weights) -> str:
    content = b"".join(weights[name].tobytes() for name in sorted(weights))
    return hashlib.sha256(content).hexdigest()[:16]


def save_checkpoint(
    path: Path,
    games: list[Game],
    weights: Weights,
    shortlist: int | None,
    training: dict[str, Any],
    architecture: str = GUIDED,
    progress_weight: float = 0.0,
) -> None:
    """`games` are the variants trained on, and `training` says how the weights were made."""
    arrays = {name: np.ascontiguousarray(array, np.float32) for name, array in weights.items()}
    layout_hash, inputs_revision = ARCHITECTURES[architecture].inputs(games[0])
    variants = {repr(game.options): game for game in games}.values()
    described: dict[str, Any] = games[0].describe() | {"layout_hash": layout_hash}
    description = Description(
        **described,
        architecture=architecture,
        inputs_revision=inputs_revision,
        card_sets=len({internals(game).card_file.text for game in games}),
        trained_for=[_rule_options(game) for game in variants],
        shortlist=shortlist,
        progress_weight=progress_weight,
        weights_hash=_hash(arrays),
        training=training,
    )
    header = {_HEADER_KEY: description.model_dump_json()}
    write_atomically(path, safetensors.numpy.save(arrays, header))


def metadata(content: bytes) -> dict[str, str]:
    """The texts in a safetensors header. The library gives them only for a mapped file."""
    header = json.loads(content[8 : 8 + int.from_bytes(content[:8], "little")])
    return dict(header["__metadata__"])


def read_checkpoint(path: Path) -> Checkpoint:
    content = read_limited(path, _MAX_BYTES, "checkpoint")
    damaged = ValueError(
        f"{path} is damaged, or is not a tablezoo checkpoint. Copy it again or train a new one; "
        "for a Stable-Baselines3 zip, write sb3:PATH."
    )
    try:
        weights = safetensors.numpy.load(content)
        fields = json.loads(metadata(content)[_HEADER_KEY])
        version = fields["format"]
        architecture = fields.get("architecture", GUIDED)
        known = version == FORMAT and architecture in ARCHITECTURES
        description = Description(**fields) if known else None
    except (SafetensorError, ValueError, KeyError, TypeError, RecursionError):
        raise damaged from None
    if version == FORMAT and description is None:
        raise ValueError(
            f"{path} holds a network of the architecture {architecture!r:.60}, and this release "
            f"plays only {', '.join(ARCHITECTURES)}. Upgrade tablezoo."
        )
    if description is None:
        raise ValueError(
            f"{path} has checkpoint format {version!r}, and this release reads {FORMAT}. "
            "Upgrade tablezoo."
        )
    sound = all(a.dtype == np.float32 and np.isfinite(a).all() for a in weights.values())
    sound &= (description.shortlist is not None) == (architecture == GUIDED)
    if not sound or _hash(weights) != description.weights_hash:
        raise damaged
    return Checkpoint(description, weights)


def load_checkpoint(path: str | os.PathLike[str], game: Game) -> Checkpoint:
    """Read a checkpoint, or a run folder's best one, and see that it can play `game`."""
    file = Path(path) / RUN_CHECKPOINT if Path(path).is_dir() else Path(path)
    checkpoint, ours = read_checkpoint(file), game.describe()
    theirs = checkpoint.description
    spec = internals(game).spec
    if theirs.game.partition("-")[0] != spec.base_name:
        raise ValueError(f"{file} plays {theirs.game}, not {game.name}. Choose another checkpoint.")
    architecture = ARCHITECTURES[theirs.architecture]
    layout_hash, inputs_revision = architecture.inputs(game)
    if theirs.layout_hash != layout_hash or not architecture.fits(game, checkpoint.weights):
        raise ValueError(
            f"{file} was made for another layout of {game.name}, by tablezoo {theirs.release}. "
            "Use that release, or train again."
        )
    if theirs.inputs_revision != inputs_revision:
        raise ValueError(
            f"{file} reads revision {theirs.inputs_revision} of {game.name}'s features, and this "
            f"release has {inputs_revision}. Use tablezoo {theirs.release}, or train again."
        )
    differences = [f"on {theirs.game}"] if theirs.game != game.name else []
    if _has_other_cards(theirs, game):
        differences.append(f"with other cards ({theirs.cards!r})")
    if theirs.rules_revision != ours["rules_revision"]:
        differences.append(f"on revision {theirs.rules_revision} of the rules")
    if unseen := _unseen_options(theirs, game):
        differences.append(f"without these options: {', '.join(unseen)}")
    if differences:
        message = f"{file.name} was trained {' and '.join(differences)}. It may play less well."
        warnings.warn(message, stacklevel=2)
    return checkpoint


def _has_other_cards(description: Description, game: Game) -> bool:
    """No set is foreign to a network that was trained on many."""
    return description.cards_hash != internals(game).cards_digest and description.card_sets == 1


def _unseen_options(description: Description, game: Game) -> list[str]:
    """How the game differs from the nearest variant that was trained on."""
    options = _rule_options(game).items()
    gaps = [
        [f"{name}={value}" for name, value in options if trained.get(name, value) != value]
        for trained in description.trained_for
    ]
    return sorted(gaps, key=len)[0] if gaps else []


def shipped_checkpoints(game: Game, architecture: str = GUIDED) -> list[Path]:
    """NAME.safetensors and NAME-*.safetensors. Those of `zero` have a folder of their own."""
    folder = Path(tablezoo_checkpoints.__file__).parent / (
        "" if architecture == GUIDED else architecture
    )
    name = internals(game).spec.base_name
    return [*folder.glob(name + SUFFIX), *sorted(folder.glob(f"{name}-*{SUFFIX}"))]


def shipped_checkpoint(game: Game, architecture: str = GUIDED) -> Path:
    """The one that was trained for the nearest cards, edition and options."""

    def distance(file: Path) -> tuple[bool, bool, int]:
        theirs = read_checkpoint(file).description
        # `trained` is a yardstick, and has always been chosen by the options alone.
        other_cards = architecture != GUIDED and _has_other_cards(theirs, game)
        return other_cards, theirs.game != game.name, len(_unseen_options(theirs, game))

    if not (files := shipped_checkpoints(game, architecture)):
        flag, name = ("", "trained") if architecture == GUIDED else (" --recipe zero", "zero")
        raise ValueError(
            f"no checkpoint ships for {game.name}. Run `tablezoo train {game.name}{flag}`, "
            f"and name its run folder instead of {name!r}."
        )
    return min(files, key=distance)
