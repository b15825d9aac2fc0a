"""Tell users which extra to install, in place of an ImportError from deep inside."""

from importlib.util import find_spec


class MissingExtraError(ImportError, ValueError):
    """Also a `ValueError`, so that the command line shows it without a traceback."""


def require(extra: str, *modules: str) -> None:
    if missing := [module for module in modules if find_spec(module) is None]:
        raise MissingExtraError(
            f"this needs the {extra} extra ({', '.join(missing)} not found). "
            f"In the tablezoo checkout, run: pip install '.[{extra}]'"
        )
