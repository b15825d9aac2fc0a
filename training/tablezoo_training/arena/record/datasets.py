"""Write episodes as a Minari dataset. Only this module imports Minari."""

from __future__ import annotations

import dataclasses
import os
import secrets
import shutil
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import gymnasium
import h5py
import minari
import numpy as np
from minari.dataset.minari_dataset import parse_dataset_id
from minari.dataset.minari_storage import MinariStorage
from minari.storage import get_dataset_path

from tablezoo.adapters.spaces import observation_space
from tablezoo.engine.runtime.game import Game
from tablezoo.engine.runtime.internals import internals
from tablezoo.engine.support.files import writing

from .episodes import Episode

KIND = "tablezoo dataset"
# Format 1 did not name its observation, and its environment had only the path of its cards.
FORMAT = 2


def dataset_folder(dataset_id: str, root: Path | None) -> Path:
    """Where a dataset of this id belongs: under `root`, or else under Minari's own folder."""
    try:
        parse_dataset_id(dataset_id)
    except (ValueError, TypeError):
        raise ValueError(
            f"{dataset_id!r} is not a Minari id. Write NAME-vN or NAMESPACE/NAME-vN, as in "
            "roil/scripted-v0."
        ) from None
    if root is not None and root.exists() and not root.is_dir():
        raise ValueError(f"{root} is a file. Give --out a folder.")
    return Path(get_dataset_path() if root is None else root, dataset_id)


def _check_free(folder: Path, force: bool) -> None:
    if not folder.exists():
        return
    if not (folder / "data" / "metadata.json").is_file():
        raise ValueError(f"{folder} already exists, and is not a dataset. Choose another id.")
    if not force:
        raise ValueError(f"{folder} already exists. Choose another id, or pass --force.")


def write_dataset(
    folder: Path,
    dataset_id: str,
    game: Game,
    episodes: Iterable[Episode],
    env_arguments: dict[str, Any],
    source: dict[str, Any],
    force: bool,
) -> dict[str, Any]:
    """Store each episode as it comes, and return the totals. Nothing shows until all is written.

    `env_arguments` make the Gymnasium environment again, and `source` says who played.
    """
    _check_free(folder, force)
    if internals(game).own_cards:
        # The cards themselves, since their path would mean nothing in another folder.
        env_arguments = env_arguments | {"cards": dataclasses.asdict(internals(game).card_file)}
    # Minari's listings pass over hidden folders, and its storage fails on a relative path.
    draft = folder.absolute().with_name(f".{folder.name}.{secrets.token_hex(4)}")
    with writing(folder), ExitStack() as cleanup:
        draft.mkdir(parents=True)
        cleanup.callback(shutil.rmtree, draft, ignore_errors=True)
        spec = gymnasium.spec(internals(game).listing.env_id)
        storage = MinariStorage.new(
            draft / "data",
            observation_space(game),
            gymnasium.spaces.Discrete(game.num_actions),
            dataclasses.replace(spec, kwargs={**spec.kwargs, **env_arguments}),
            data_format="hdf5",
        )
        totals = _write_episodes(draft / "data" / "main_data.hdf5", episodes)
        size = {"dataset_size": float(storage.get_size())}
        storage.update_metadata({**_description(dataset_id, game, source), **totals, **size})
        _check_free(folder, force)
        if folder.exists():
            os.rename(folder / "data", draft / "replaced")
            os.rename(draft / "data", folder / "data")
        else:
            os.rename(draft, folder)
    for namespace in folder.parents[: len(Path(dataset_id).parts) - 1]:
        if not (marker := namespace / "namespace_metadata.json").exists():
            marker.write_text("{}")
    return totals


def _description(dataset_id: str, game: Game, source: dict[str, Any]) -> dict[str, Any]:
    described = game.describe()
    return {
        "dataset_id": dataset_id,
        "minari_version": minari.__version__,
        "algorithm_name": source["policy"],
        "description": f"Games of {game.name}, recorded by tablezoo. "
        "Each step's legal actions are in the infos, as action_mask.",
        "requirements": [f"tablezoo>={described['release']}"],
        "tablezoo": {
            "kind": KIND,
            "format": FORMAT,
            **described,
            **source,
            "observation": game.observation,
            "reward": game.options["reward"],
            "shaping_gamma": game.options["shaping_gamma"],
            "card_set": internals(game).card_file.text,
        },
    }


def _write_episodes(path: Path, episodes: Iterable[Episode]) -> dict[str, Any]:
    """Minari's documented layout. Its own writer cannot compress, and these tables are sparse."""
    count = steps = 0
    with h5py.File(path, "w") as file:
        for episode in episodes:
            _write_episode(file.create_group(f"episode_{count}"), count, episode)
            count, steps = count + 1, steps + len(episode.actions)
    if not count:
        raise ValueError("the policy never had a choice to make. Check that max_steps is not tiny.")
    with open(path, "rb+") as written:
        os.fsync(written.fileno())
    return {"total_episodes": count, "total_steps": steps}


def _write_episode(group: Any, number: int, episode: Episode) -> None:
    steps = len(episode.actions)
    last = np.arange(steps) == steps - 1
    # Minari's own `seed` is one for `env.reset`, which deals other games than the arena does.
    group.attrs.update(
        id=number, total_steps=steps, deal_seed=episode.deal_seed, win_share=episode.win_share
    )
    seen = episode.observations
    tables = {f"observations/{k}": v for k, v in seen.items()} if isinstance(seen, dict) else {}
    tables = (tables or {"observations": seen}) | {"infos/action_mask": episode.masks}
    for name, rows in tables.items():
        group.create_dataset(name, data=rows, chunks=np.shape(rows), compression="gzip")
    group["infos/seat"] = episode.seats
    group["actions"] = episode.actions
    group["rewards"] = episode.rewards
    group["terminations"] = last & (not episode.truncated)
    group["truncations"] = last & episode.truncated
