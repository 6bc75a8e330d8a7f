"""What the plugin adds to Datasette's own table pages."""

from typing import Any
from urllib.parse import urlencode

from datasette import Request
from datasette.filters import FilterArguments
from markupsafe import Markup

DOCUMENTS_FOUND = (
    "document in (select document from site_search(escape_fts(:search)) cross join novelty on item = site_search.rowid)"
)
ITEMS_WITH_TERM = "item in (select item from site_terms where instr(terms, json_quote(:wanted_term) || ':'))"


def filters(request: Request, table: str) -> FilterArguments | None:
    if table == "documents":
        # Only items are indexed, so `?_search=` finds a document through its items.
        words = request.args.get("_search", "")
        context = {"supports_search": True, "search": words}
        if not words:
            return FilterArguments([], extra_context=context)
        return FilterArguments([DOCUMENTS_FOUND], {"search": words}, [f'search matches "{words}"'], context)
    term = request.args.get("term") or request.args.get("term__exact")
    if table == "term_item" and term and term.isprintable():
        # Changes no result, but spares unpacking the terms of every item.
        return FilterArguments([ITEMS_WITH_TERM], {"wanted_term": term})
    return None


def item_link(root: str, row: dict[str, Any], column: str, table: str) -> Markup | None:
    """An id as a link to its page, where the row says which run and topic it is in."""
    if any(not isinstance(row.get(name), str) for name in ("run", "topic", column)):
        return None
    page = "document" if table == "document_novelty" else "item"
    query = urlencode({"run": row["run"], "topic": row["topic"], "id": row[column]})
    return Markup('<a href="{}/-/{}?{}">{}</a>').format(root, page, query, row[column])
