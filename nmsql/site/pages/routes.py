"""The addresses of the pages, and turning each into a response."""

import re
import sqlite3
import zlib
from collections.abc import Awaitable, Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl

import jinja2
from datasette import Request, Response
from datasette.utils import tilde_encode

from nmsql.results.marks import joined
from nmsql.site import guards
from nmsql.site.pages import cards, finding, formats, news, passages, reading, research
from nmsql.site.pages.visit import Page, Refusal, Visit
from nmsql.site.published import Published

if TYPE_CHECKING:
    from datasette.app import Datasette

View = Callable[..., Awaitable[Response]]

PAGES: dict[str, Callable[[Visit], Page]] = {
    "news": news.home,
    "topics": news.topics,
    "topic": news.timeline,
    "feed.atom": news.feed,
    "item": reading.item,
    "document": reading.document,
    "search": finding.results,
    "evaluation": research.evaluation,
    "mistakes": research.mistakes,
    "stoplists": research.stoplists,
}
FOLDER = Path(__file__).parent.parent
ASSET_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def routes(datasette: "Datasette", site: Published, is_home: bool) -> list[tuple[str, View]]:
    """Names go into the query and not the path, where `..` and the empty name could not be told."""
    prefix = f"^/{re.escape(tilde_encode(site.route))}/-/"
    found = [(f"{prefix}{re.escape(name)}$", _view(datasette, site, name, is_home)) for name in PAGES]
    found += [(f"{prefix}static/{re.escape(name)}$", _asset(name)) for name in assets()]
    return [*found, ("^/$", _view(datasette, site, "news", is_home))] if is_home else found


def _view(datasette: "Datasette", site: Published, name: str, is_home: bool) -> View:
    async def view(request: Request) -> Response:
        # The pages show what these tables hold, so they are as private as the owner has made any of those.
        for table in ("novelty", "documents"):
            needed = [("view-table", (site.name, table)), ("view-database", site.name), "view-instance"]
            await datasette.ensure_permissions(request.actor, needed)
        root, edition = datasette.urls.database(site.name), site.edition
        home = datasette.urls.instance() if is_home else f"{root}/-/news"
        origin = datasette.absolute_url(request, "/").rstrip("/")
        arguments = dict(parse_qsl(request.query_string, keep_blank_values=True))

        def answer(connection: sqlite3.Connection) -> Response:
            return _respond(Visit(connection, edition, site.name, root, home, origin, name, arguments, site.is_failing))

        return await site.execute_fn(answer)

    return view


def _respond(visit: Visit) -> Response:
    try:
        if not visit.edition.is_readable:
            raise Refusal(503, "Another release of nmsql published this site. Run `nmsql publish` again.")
        page = PAGES[visit.page](visit)
        body = _render(visit, page)
    except Refusal as refusal:
        visit.arguments = {}
        page = Page("refusal.html", {"message": str(refusal), "status": refusal.status}, refusal.status)
        body = _render(visit, page)
    kind = "application/atom+xml" if page.template.endswith(".xml") else "text/html"
    headers = {"content-security-policy": guards.POLICY, "cache-control": "no-cache"}
    return Response(body, page.status, headers, f"{kind}; charset=utf-8")


def _render(visit: Visit, page: Page) -> str:
    return formats.legible(_templates().get_template(page.template).render(page.context, visit=visit))


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(FOLDER / "templates" / "nmsql"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    filters = (*formats.FILTERS, joined, passages.shortened, cards.opening)
    environment.filters.update({each.__name__: each for each in filters})
    environment.globals |= {"asset": asset, "zip": zip}
    return environment


@cache
def assets() -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in (FOLDER / "static").iterdir() if file.suffix in ASSET_TYPES}


def asset(root: str, name: str) -> str:
    return f"{root}/-/static/{name}?{zlib.crc32(assets()[name]):x}"


def _asset(name: str) -> View:
    async def view() -> Response:
        kind = f"{ASSET_TYPES[Path(name).suffix]}; charset=utf-8"
        return Response(assets()[name], headers={"cache-control": "max-age=86400"}, content_type=kind)

    return view
