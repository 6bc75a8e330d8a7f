"""What keeps the site safe: its headers, the routes that it closes, and CSV that a spreadsheet cannot run."""

import codecs
import re
import sqlite3
from collections.abc import Awaitable, Callable, MutableMapping
from typing import Any

from datasette.utils.asgi import asgi_send

from nmsql.write.spreadsheet import defuse

Message = MutableMapping[str, Any]
Send = Callable[[Message], Awaitable[None]]
Receive = Callable[[], Awaitable[Message]]
App = Callable[[Message, Receive, Send], Awaitable[None]]

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
# Datasette's own pages have inline scripts and styles.
DATASETTE_POLICY = re.sub("((?:script|style)-src 'self')", r"\1 'unsafe-inline'", POLICY)
HEADERS = {
    b"content-security-policy": DATASETTE_POLICY.encode(),
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"no-referrer",
    b"x-dns-prefetch-control": b"off",
}
# These pages of Datasette's name files on the server.
REVEALING = re.compile(r"/-/(databases|threads)(\.json)?$")
LONGEST_VALUE = 250_000_000

_LOOPBACK = re.compile(rb"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", re.IGNORECASE)
_CELL = re.compile(r'"((?:[^"]++|"")*+)"|([^,\r\n]+)')


def guarded(app: App) -> App:
    async def guard(scope: Message, receive: Receive, send: Send) -> None:
        is_csv = False

        async def sending(message: Message) -> None:
            nonlocal is_csv
            if message["type"] == "http.response.start":
                headers = [(name.lower(), value) for name, value in message.get("headers", [])]
                given = dict(headers)
                await send({**message, "headers": headers + [pair for pair in HEADERS.items() if pair[0] not in given]})
                is_text = given.get(b"content-type", b"").startswith((b"text/csv", b"text/plain"))
                if is_csv := is_text and message["status"] == 200 and scope["path"].endswith(".csv"):
                    await send({"type": "http.response.body", "body": codecs.BOM_UTF8, "more_body": True})
            elif is_csv:
                # Datasette sends each row as one message, whether or not it streams.
                await send({**message, "body": _CELL.sub(_defused, message.get("body", b"").decode()).encode()})
            else:
                await send(message)

        if REVEALING.search(scope["path"]):
            await asgi_send(sending, "Not found.", 404)
        else:
            await app(scope, receive, sending)

    return guard


def _defused(cell: re.Match[str]) -> str:
    return defuse(cell[2]) if cell[1] is None else f'"{defuse(cell[1])}"'


def local_only(app: App) -> App:
    """Another site can point its own name at 127.0.0.1 and so read this one, unless the name is checked."""

    async def guard(scope: Message, receive: Receive, send: Send) -> None:
        if not _LOOPBACK.fullmatch(dict(scope["headers"]).get(b"host", b"")):
            advice = "This site answers only at localhost or 127.0.0.1. To share it, use `nmsql publish`."
            await asgi_send(send, advice, 403)
        elif scope.get("method") not in ("GET", "HEAD"):
            await asgi_send(send, "This site is read-only.", 405, {"allow": "GET, HEAD"})
        else:
            await app(scope, receive, send)

    return guard


def confine(connection: sqlite3.Connection) -> None:
    """Keep a visitor's SQL from learning where the file is, from opening another, and from making huge values."""

    def authorise(action: int, first: str | None, second: str | None, *_: str | None) -> int:
        is_denied = (
            action == sqlite3.SQLITE_ATTACH
            or (action == sqlite3.SQLITE_PRAGMA and str(first).lower() == "database_list")
            or (action == sqlite3.SQLITE_FUNCTION and second in ("fts3_tokenizer", "load_extension"))
        )
        return sqlite3.SQLITE_DENY if is_denied else sqlite3.SQLITE_OK

    connection.set_authorizer(authorise)
    connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LONGEST_VALUE)
