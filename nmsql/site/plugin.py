"""The Datasette plugin. Every Datasette imports it, so it loads and does nothing unless it is serving a snapshot."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from datasette import hookimpl

from nmsql.site.recognising import is_snapshot

if TYPE_CHECKING:
    from collections.abc import Callable

    from datasette.app import Datasette

    from nmsql.site.guards import App, Message, Receive, Send
    from nmsql.site.published import Published


def snapshots(datasette: "Datasette") -> list["Published"]:
    """The instance's snapshots, which are taken over from Datasette the first time that they are asked for."""
    found = []
    for name, database in datasette.databases.items():
        if not hasattr(database, "edition"):
            if not database.path or not is_snapshot(Path(database.path)):
                continue
            from nmsql.site.published import Published

            route, database = database.route, Published(datasette, name, database.path)
            database.route, datasette.databases[name] = route, database
        found.append(database)
    return found


def is_ours(datasette: "Datasette") -> bool:
    """Beside other databases, a snapshot has its pages, and the rest of the instance is left as it is."""
    return 0 < len(snapshots(datasette)) == sum(name != "_internal" for name in datasette.databases)


@hookimpl
def asgi_wrapper(datasette: "Datasette") -> "Callable[[App], App]":
    def wrap(app: "App") -> "App":
        if not (databases := snapshots(datasette)):
            return app
        from nmsql.site.guards import guarded

        safe, everywhere = guarded(app), is_ours(datasette)
        roots = [datasette.urls.database(database.name) for database in databases]

        async def following(scope: "Message", receive: "Receive", send: "Send") -> None:
            if scope["type"] != "http":
                return await app(scope, receive, send)
            releases = [database.pin() for database in databases]
            try:
                await (safe if everywhere or _is_under(scope, roots) else app)(scope, receive, send)
            finally:
                for release in releases:
                    release()

        return following

    return wrap


def _is_under(scope: "Message", roots: list[str]) -> bool:
    from datasette.utils import tilde_decode

    path = tilde_decode(scope["path"])
    return any(f"{path}/".startswith((f"{root}/", f"{root}.")) for root in map(tilde_decode, roots))
