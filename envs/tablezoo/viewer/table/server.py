"""The browser table. It needs the `web` extra."""

from __future__ import annotations

import logging
import socket
import threading
from collections.abc import Callable
from typing import Any, TypeVar

import uvicorn
from pydantic import BaseModel, ConfigDict, ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from ...engine.drawing.lettering import font_files
from ..export import SHARED_SCRIPTS, page_file
from ..printing import watch_command
from .guard import Guard
from .human_game import HumanGame
from .snapshot import snapshot

DEFAULT_PORT = 8765
_MAX_BODY = 2000
_FILES = {
    "/": (["play.html"], "text/html"),
    "/style.css": (["style.css"], "text/css"),
    "/table.js": (SHARED_SCRIPTS, "text/javascript"),
    "/play.js": (["server.js", "moves.js", "seating.js", "play.js"], "text/javascript"),
}
_STALE = "The game has moved on since that click, so nothing was changed."


class _Click(BaseModel):
    """Besides the moment that it saw, a page sends only numbers: it names no file or module."""

    model_config = ConfigDict(extra="forbid", strict=True)
    moment: str


class _Move(_Click):
    action: int


class _Advance(_Click):
    at_once: bool


class _Deal(_Click):
    seat: int
    policies: list[int]
    role: int | None = None


C = TypeVar("C", bound=_Click)


def _advance(human: HumanGame, click: _Advance) -> None:
    try:
        human.let_others_move(click.at_once)
    except Exception:
        # The error may list that seat's cards, so it is kept from the page.
        logging.getLogger(__name__).exception("A policy failed to move.")
        raise ValueError("Another seat's policy failed to move. The terminal says why.") from None


def _hint(human: HumanGame, click: _Click) -> dict[str, Any]:
    adviser, action = human.hint()
    return {"hint": {"adviser": adviser, "action": action}}


def _save(human: HumanGame, click: _Click) -> dict[str, Any]:
    path = human.save()
    return {"saved": str(path), "command": watch_command(path)}


def _deal(human: HumanGame, click: _Deal) -> None:
    human.deal(click.seat, click.policies, click.role)


async def _read(request: Request, model: type[C]) -> C | Response:
    # A form on another site cannot send this content type.
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        return JSONResponse({"error": "Send application/json."}, 415)
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > _MAX_BODY:
            return JSONResponse({"error": "That request is too large."}, 413)
    try:
        return model.model_validate_json(body)
    except ValidationError:
        return JSONResponse({"error": f"Send only: {', '.join(model.model_fields)}."}, 400)


def make_app(human: HumanGame, host: str) -> Guard:
    lock = threading.Lock()

    def show(request: Request) -> Response:
        with lock:
            return JSONResponse({"table": snapshot(human)})

    def on(
        path: str, model: type[C], act: Callable[[HumanGame, C], dict[str, Any] | None]
    ) -> Route:
        def answer(click: C) -> Response:
            with lock:
                try:
                    if click.moment != human.moment:
                        raise ValueError(_STALE)
                    result, status = act(human, click) or {}, 200
                except ValueError as error:
                    result, status = {"error": str(error)}, 409
                return JSONResponse({**result, "table": snapshot(human)}, status)

        async def endpoint(request: Request) -> Response:
            click = await _read(request, model)
            return click if isinstance(click, Response) else await run_in_threadpool(answer, click)

        return Route(path, endpoint, methods=["POST"])

    def page(request: Request) -> Response:
        names, media_type = _FILES[request.url.path]
        return Response("".join(map(page_file, names)), media_type=media_type)

    def font(face: str, file: str) -> Route:
        headers = {"Content-Type": "font/ttf"}
        return Route(f"/{face}.ttf", lambda request: FileResponse(file, headers=headers))

    routes = [
        *(Route(path, page) for path in _FILES),
        *(font(face, file) for face, file in font_files().items()),
        Route("/api/table", show),
        # Without the lock, so that it answers while a policy thinks.
        Route("/api/moment", lambda request: JSONResponse({"moment": human.moment})),
        on("/api/move", _Move, lambda human, click: human.move(click.action)),
        on("/api/back", _Click, lambda human, click: human.take_back()),
        on("/api/resume", _Click, lambda human, click: human.resume()),
        on("/api/advance", _Advance, _advance),
        on("/api/hint", _Click, _hint),
        on("/api/save", _Click, _save),
        on("/api/deal", _Deal, _deal),
    ]
    return Guard(Starlette(routes=routes), host)


class TableServer:
    """Listens from the moment it is made. Without a port it takes the usual one, or any."""

    def __init__(self, human: HumanGame, host: str = "127.0.0.1", port: int | None = None) -> None:
        if not host.strip():
            raise ValueError("the host is empty. Give an address, such as 127.0.0.1.")
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        for attempt in (DEFAULT_PORT, 0) if port is None else (port,):
            try:
                self._socket = socket.create_server((host, attempt), family=family)
                break
            except OSError as error:
                reason = error.strerror
        else:
            raise ValueError(f"cannot listen on {host}: {reason}. Try another --host or --port.")
        # asyncio does this only for sockets of its own. Without it every answer lags by 40 ms.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.address, self.port = self._socket.getsockname()[:2]
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        self.url = f"http://{f'[{shown}]' if ':' in shown else shown}:{self.port}/"
        app = make_app(human, host)
        self._server = uvicorn.Server(
            uvicorn.Config(app, log_level="warning", lifespan="off", ws="none", proxy_headers=False)
        )

    def run(self) -> None:
        """Serve until Ctrl-C or `stop`."""
        with self._socket:
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True
