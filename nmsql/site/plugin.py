"""The Datasette plugin. Every Datasette imports it, so it loads and does nothing unless it is serving a snapshot."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from datasette import hookimpl

from nmsql.site.recognising import is_snapshot

if TYPE_CHECKING:
    from collections.abc import Callable

    from datasette import Request
    from datasette.app import Datasette
    from jinja2 import Environment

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
def register_routes(datasette: "Datasette") -> list[tuple[str, Any]]:
    if not (databases := snapshots(datasette)):
        return []
    from nmsql.site.pages.routes import routes

    return [route for site in databases for route in routes(datasette, site, _is_home(datasette, site))]


def _is_home(datasette: "Datasette", site: "Published") -> bool:
    return snapshots(datasette) == [site] and is_ours(datasette)


@hookimpl
def prepare_jinja2_environment(env: "Environment", datasette: "Datasette") -> None:
    """Datasette's own pages get the site's header and colours, unless the owner's templates say otherwise."""
    if not is_ours(datasette):
        return
    from jinja2 import ChoiceLoader, FileSystemLoader

    from nmsql.site import catalogue
    from nmsql.site.pages.routes import FOLDER, asset

    def site_of(database: str | None) -> dict[str, str]:
        sites = snapshots(datasette)
        site = next((site for site in sites if site.name == database), sites[0])
        root = datasette.urls.database(site.name)
        home = datasette.urls.instance() if _is_home(datasette, site) else f"{root}/-/news"
        return {"name": site.name, "root": root, "home": home}

    folders = [folder for folder in (datasette.template_dir, FOLDER / "templates" / "nmsql" / "datasette") if folder]
    env.loader = ChoiceLoader([FileSystemLoader(folders), *filter(None, [env.loader])])
    env.globals |= {"nmsql_site": site_of, "nmsql_asset": asset, "nmsql_facets": catalogue.facets}


@hookimpl
def database_actions(datasette: "Datasette", database: str) -> list[dict[str, str]]:
    if not _is_site(datasette, database) or is_ours(datasette):
        return []
    return [{"href": f"{datasette.urls.database(database)}/-/news", "label": "Read the news"}]


@hookimpl(trylast=True)
def filters_from_request(request: "Request", database: str, table: str, datasette: "Datasette") -> Any:
    if not _is_site(datasette, database):
        return None
    from nmsql.site.browsing import filters

    return filters(request, table)


@hookimpl
def render_cell(row: Any, column: str, table: str | None, database: str, datasette: "Datasette") -> Any:
    if column not in ("id", "match_id", "earlier_id", "story_id") or not table or not _is_site(datasette, database):
        return None
    from nmsql.site.browsing import item_link

    return item_link(datasette.urls.database(database), dict(row), column, table)


def _is_site(datasette: "Datasette", database: str) -> bool:
    return hasattr(datasette.databases.get(database), "edition")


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
