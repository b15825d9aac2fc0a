"""The finished chunks of a tournament, a line each, so that an interrupted one can go on."""

from __future__ import annotations

import base64
import json
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from tablezoo.engine.support.files import write_atomically, writing

from .outcomes import Forfeit, Outcomes
from .schedule import Schedule

FORMAT = 1


class Journal:
    """The first line is the `plan`: all that decides the results."""

    def __init__(self, path: Path, plan: dict[str, Any]) -> None:
        self.path = path
        self._header = json.loads(json.dumps({"format": FORMAT, **plan}))
        self._chunks = 0

    def start(self) -> None:
        write_atomically(self.path, json.dumps(self._header) + "\n")

    def add(self, outcomes: Outcomes) -> None:
        line = {
            "chunk": self._chunks,
            "rows": base64.b64encode(zlib.compress(outcomes.rows.tobytes())).decode(),
            "forfeits": [asdict(forfeit) for forfeit in outcomes.forfeits],
        }
        with writing(self.path), self.path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(line) + "\n")
        self._chunks += 1

    def resume(self, chunks: Sequence[Schedule], row_type: np.dtype[Any]) -> list[Outcomes]:
        """The chunks that are finished. A damaged line and those after it are played again."""
        header, *lines = self.path.read_bytes().split(b"\n")
        self._check(header)
        finished: list[Outcomes] = []
        for number, (line, chunk) in enumerate(zip(lines, chunks, strict=False)):
            try:
                fields = json.loads(line)
                size = len(chunk) * row_type.itemsize
                unpacker = zlib.decompressobj()
                content = unpacker.decompress(base64.b64decode(fields["rows"]), size + 1)
                if fields["chunk"] != number or len(content) != size or not unpacker.eof:
                    break
                forfeits = [Forfeit(**forfeit) for forfeit in fields["forfeits"]]
            except (ValueError, KeyError, TypeError, zlib.error):
                break
            finished.append(Outcomes(np.frombuffer(content, row_type), forfeits))
        self._chunks = len(finished)
        write_atomically(self.path, b"\n".join([header, *lines[: self._chunks], b""]))
        return finished

    def _check(self, line: bytes) -> None:
        try:
            header = dict(json.loads(line))
        except (ValueError, TypeError):
            raise ValueError(f"{self.path} is damaged. Start again with --force.") from None
        if isinstance(game := header.get("game"), dict):
            # A new release may carry on: the rules revision and the hashes say if it plays alike.
            game["release"] = self._header["game"]["release"]
        # The first journals had no hashes of torch modules.
        header.setdefault("weights", self._header["weights"])
        if changed := [key for key, value in self._header.items() if header.get(key) != value]:
            raise ValueError(
                f"{self.path} is from another tournament: these differ: {', '.join(changed)}. "
                "Repeat the first command with the same policies, or start again with --force."
            )
