"""The arena on a two-node Ray cluster on loopback. Needs the ray and train extras."""

import json
import os
import shutil
import signal
import socket
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cloudpickle
import numpy as np
import pytest
from click.testing import CliRunner

import tablezoo
from tablezoo.engine.runtime.internals import internals
from tablezoo.policies.checkpoint import read_checkpoint, save_checkpoint
from tablezoo.policies.names import resolve
from tablezoo.policies.network import layer_shapes
from tablezoo_training import balance, evaluate, make_vec_env, tournament
from tablezoo_training.arena.run.loopback import on_loopback
from tablezoo_training.cli import main

GAME = "holy_roller"

# Workers cannot import a test module, so its policies travel whole, as a script's do.
cloudpickle.register_pickle_by_value(sys.modules[__name__])


@pytest.fixture(scope="module")
def cluster():
    # Ray's socket paths must be short, which pytest's folders are not.
    with tempfile.TemporaryDirectory(prefix="ray") as folder, pytest.MonkeyPatch.context() as patch:
        patch.setenv("RAY_TMPDIR", folder)
        patch.setenv("RAY_memory_monitor_refresh_ms", "0")
        with on_loopback():
            from ray.cluster_utils import Cluster

            nodes = Cluster()
            try:
                quick = {"health_check_period_ms": 1000, "health_check_initial_delay_ms": 0}
                nodes.add_node(num_cpus=1, include_dashboard=False, _system_config=quick)
                nodes.add_node(num_cpus=1)
                assert nodes.address.startswith("127.0.0.1:")
                yield nodes
            finally:
                nodes.shutdown()


class Witness:
    """Plays its last legal action, and notes each node that it plays on."""

    name = "witness"

    def __init__(self, folder, fatal_move=None):
        self.folder, self.fatal_move, self.moves = folder, fatal_move, 0
        self.driver = os.getpid()

    def act(self, view):
        self.moves += 1
        if os.getpid() != self.driver and self.moves == 1:
            import ray

            Path(self.folder, f"node-{ray.get_runtime_context().get_node_id()}").touch()
        if os.getpid() != self.driver and self.moves == self.fatal_move:
            killed = Path(self.folder, "killed")
            if not killed.exists():
                killed.touch()
                os.kill(os.getpid(), signal.SIGKILL)
        return view.legal_actions[-1]


def test_commands_print_what_a_local_run_prints(cluster):
    for command in (
        f"evaluate {GAME} scripted --with random --games 60",
        f"tournament {GAME} random scripted --games 24",
        f"balance {GAME} -o players=3 --games 40",
    ):
        local, remote = (
            CliRunner().invoke(main, [*command.split(), "--json", *where])
            for where in ([], ["--ray", cluster.address])
        )
        assert remote.exit_code == 0, remote.output
        assert json.loads(remote.stdout) == json.loads(local.stdout)


def test_checkpoints_models_and_cards_travel_without_their_files(cluster, tmp_path):
    from sb3_contrib import MaskablePPO

    shipped = tablezoo.load(GAME)
    cards = tmp_path / "cards.toml"
    cards.write_text(
        internals(shipped).card_file.text.replace(internals(shipped).card_set.name, "Travelling")
    )
    game = tablezoo.load(GAME, cards=cards)
    shapes = layer_shapes(internals(game).summary_layout.size, game.feature_layout.size, 4, 4, 4)
    random = np.random.default_rng(0)
    weights = {f"{layer}.weight": random.normal(size=shape) for layer, shape in shapes.items()}
    weights |= {f"{layer}.bias": np.zeros(shape[0]) for layer, shape in shapes.items()}
    save_checkpoint(tmp_path / "net.safetensors", [game], weights, 4, {})
    MaskablePPO("MlpPolicy", make_vec_env(GAME, n_envs=2), seed=0).save(tmp_path / "model.zip")
    names = [str(tmp_path / "net.safetensors"), f"sb3:{tmp_path / 'model.zip'}"]
    network, model = (resolve(name, game) for name in names)
    shutil.rmtree(tmp_path)

    local = evaluate(game, network, partners=model, games=16)
    assert evaluate(game, network, partners=model, games=16, ray=cluster.address) == local
    assert local.game["cards"] == "Travelling" and not local.forfeited_games
    settings = {"players": 2, "games": 16, "versus": "default"}
    assert balance(game, ray=cluster.address, **settings) == balance(game, **settings)


def test_a_one_file_policy_travels_and_forfeits_when_it_hangs(cluster, tmp_path, monkeypatch):
    (tmp_path / "sleepy_bot.py").write_text(
        "import time\n"
        "class Sleepy:\n"
        "    def act(self, view): time.sleep(1e6)\n"
        "def make(game, seed): return Sleepy()\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    result = tournament(
        GAME, ["scripted", "sleepy_bot:make"], players=1, games=2, move_limit=0.1,
        ray=cluster.address,
    )  # fmt: skip
    assert [(f.policy, f.cause) for f in result.forfeited_games] == [
        ("sleepy_bot:make", "timeout")
    ] * 2


def test_a_killed_worker_loses_no_game_and_counts_none_twice(cluster, tmp_path):
    settings = {"partners": "scripted", "games": 64}
    local = evaluate(GAME, Witness(tmp_path), **settings)
    counts = []
    remote = evaluate(
        GAME, Witness(tmp_path, fatal_move=50), ray=cluster.address,
        progress=lambda done, total: counts.append(done), **settings,
    )  # fmt: skip
    assert (tmp_path / "killed").exists()
    assert len(list(tmp_path.glob("node-*"))) == 2
    assert counts == list(range(8, 65, 8))
    assert remote == local


def test_a_lost_node_loses_no_game(cluster, tmp_path):
    class Stuck(Witness):
        """Holds a task on the doomed node until that node is killed."""

        def act(self, view):
            action = super().act(view)
            if os.getpid() != self.driver:
                import ray

                if ray.get_runtime_context().get_node_id() == doomed_id:
                    Path(self.folder, "stuck").touch()
                    time.sleep(600)
            return action

    def kill_node_once_stuck():
        deadline = time.monotonic() + 120
        while not (tmp_path / "stuck").exists() and time.monotonic() < deadline:
            time.sleep(0.1)
        cluster.remove_node(doomed, allow_graceful=False)

    (doomed,) = cluster.worker_nodes
    doomed_id = doomed.node_id
    settings = {"partners": "scripted", "games": 64}
    with ThreadPoolExecutor(1) as killer:
        killing = killer.submit(kill_node_once_stuck)
        remote = evaluate(GAME, Stuck(tmp_path), ray=cluster.address, **settings)
        killing.result()
    assert (tmp_path / "stuck").exists()
    assert remote == evaluate(GAME, Witness(tmp_path), **settings)


def test_a_wrong_address_is_refused_at_once(cluster):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for address in (f"127.0.0.1:{unused.getsockname()[1]}", "nonsense"):
            with pytest.raises(ValueError, match="cannot reach a Ray cluster"):
                evaluate(GAME, "scripted", games=2, ray=address)


def test_seeds_train_on_the_cluster_as_they_do_here(cluster, tmp_path):
    def weights(out, *more):
        flags = ["--recipe", "zero", "--steps", "20000", "--set", "intervals=2", "--games", "20"]
        flags += ["--set", "selection_games=20", "--seeds", "0,1", "--out", str(tmp_path / out)]
        result = CliRunner().invoke(main, ["train", GAME, *flags, *more])
        assert result.exit_code == 0, result.output
        runs = sorted((tmp_path / out).iterdir())
        assert [json.loads((run / "result.json").read_text())["run"] for run in runs] == [
            *map(str, runs)
        ]
        return [read_checkpoint(run / "last.safetensors").description.weights_hash for run in runs]

    there = weights("there", "--ray", cluster.address)
    assert there == weights("here", "--workers", "1") and len(set(there)) == 2
