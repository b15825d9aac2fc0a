import pytest

from tests.viewer.browsers import PROGRAMS, launched
from tests.viewer.tables import tables


@pytest.fixture(
    scope="session",
    params=[pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in PROGRAMS],
)
def browser(request):
    with launched(request.param) as page:
        yield page


@pytest.fixture
def serve(tmp_path):
    with tables(tmp_path / "replays") as start:
        yield start


@pytest.fixture
def page(browser, serve):
    """It fails the test if its script fails. It leaves a table before that table's server stops."""
    browser.resize(1280, 720)
    yield browser
    browser.leave()
