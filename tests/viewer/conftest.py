import pytest

from tests.viewer.tables import redrawn_lowball, tables


@pytest.fixture
def redrawn():
    """Lowball with another drawing, or with none."""
    return redrawn_lowball


@pytest.fixture
def serve(tmp_path):
    """Start a table on a free loopback port. Gives the human and the server."""
    pytest.importorskip("uvicorn", reason="the browser table needs the web extra")
    with tables(tmp_path / "replays") as start:
        yield start
