import pytest

import lowball  # noqa: F401  (registers the example game)


def pytest_addoption(parser):
    parser.addoption(
        "--update", action="store_true", help="rewrite playthroughs and the docs' generated tables"
    )


@pytest.fixture
def expect_file(request):
    """Assert that a committed file has this text, or write it under --update."""

    def expect(path, text):
        if request.config.getoption("--update"):
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8")
        assert path.read_text(encoding="utf-8") == text, "if intended, run pytest with --update"

    return expect
