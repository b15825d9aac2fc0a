"""Read TOML as people type, paste and save it: card sets and settings."""

import codecs
import os
import re
import tomllib
from typing import Any

from .files import read_limited

MAX_BYTES = 1_000_000

# What comes along with text that is copied from a web page or a chat.
_ODD_SPACES = re.compile("[\u00a0\u2007\u2009\u202f\u3000]")
_CODE_FENCE = re.compile(r"(?m)^```\w*[ \t]*$")


def read_text(path: str | os.PathLike[str], what: str) -> str:
    raw = read_limited(path, MAX_BYTES, what)
    utf16 = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = raw.decode("utf-16" if utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = raw[: error.start].count(b"\n") + 1
        raise ValueError(f"{path}: line {line} is not UTF-8. Save the file as UTF-8.") from None
    # Some editors add a second byte-order mark to a file that has one.
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def parse_toml(text: str, origin: str | os.PathLike[str]) -> dict[str, Any]:
    try:
        return tomllib.loads(_CODE_FENCE.sub("", _ODD_SPACES.sub(" ", text)))
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1].strip() if place else ""
        if any(quote in line for quote in "\u201c\u201d\u2018"):
            fix = f'Use straight quotes (") around text in {line!r:.120}'
        elif line:
            fix = f"Correct this line, or the end of the one before: {line!r:.120}"
        else:
            fix = "Look for a bracket or a quote that is never closed."
        raise ValueError(f"{origin}: not valid TOML: {error}. {fix}") from None
    except RecursionError:
        raise ValueError(f"{origin}: lists are nested too deeply. Check the brackets.") from None
