import tempfile

import pytest


@pytest.fixture(scope="module")
def loopback_ray():
    """The address of a Ray cluster that this process is connected to."""
    # Ray's socket paths must be short, which pytest's folders are not.
    with tempfile.TemporaryDirectory(prefix="ray") as folder, pytest.MonkeyPatch.context() as patch:
        patch.setenv("RAY_TMPDIR", folder)
        patch.setenv("RAY_memory_monitor_refresh_ms", "0")
        import ray

        from tablezoo_training.learn.rllib import running_ray

        patch.setattr("ray.tune.trainable.trainable.DEFAULT_STORAGE_PATH", folder)
        with running_ray(cpus=2):
            address = ray.get_runtime_context().gcs_address
            assert address.startswith("127.0.0.1:")
            yield address
