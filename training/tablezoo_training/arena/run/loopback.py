"""Keep a Ray that starts on this machine off the network."""

from __future__ import annotations

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch


@contextmanager
def on_loopback() -> Iterator[None]:
    """Nodes that start in this block listen on 127.0.0.1, need a token and report nothing."""
    variables = {
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_AUTH_TOKEN": os.environ.get("RAY_AUTH_TOKEN") or secrets.token_hex(),
        # Despite its name, this keeps Ray on 127.0.0.1 on every system.
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    }
    with (
        patch.dict(os.environ, variables),
        # Ray reads that last variable once, as it is imported, which may have been earlier.
        patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),
        # Even with the dashboard and statistics off, this server asks cloud metadata addresses.
        patch("ray._private.node.Node.start_api_server", lambda *_, **__: None),
    ):
        yield
