"""One item beside the earlier items that cover it, and one document with what was known dimmed."""

from nmsql.site.pages import cards
from nmsql.site.pages.passages import PARTS_TO_A_PAGE, Passage, passages
from nmsql.site.pages.visit import Page, Refusal, Visit

REPEATS_TO_A_PAGE = 25
# Of one part, or of what stands between two. A page links to the whole text.
LONGEST_SHOWN = 40_000


def item(visit: Visit) -> Page:
    return _page(visit, [find(visit, visit.arguments.get("topic", ""), visit.arguments.get("id", ""))], is_item=True)


def document(visit: Visit) -> Page:
    topic, name = visit.arguments.get("topic", ""), visit.arguments.get("id", "")
    found = visit.rows("document_items", run=visit.run["run"], topic=topic, document_id=name, id=None)
    if not found:
        raise _missing(visit, "document", topic, name)
    return _page(visit, [key for (key,) in found], is_item=visit.run["level"] == "document")


def find(visit: Visit, topic: str, name: str) -> int:
    document_id = name.rpartition(":")[0] if visit.run["level"] == "sentence" else name
    if not (found := visit.row("document_items", run=visit.run["run"], topic=topic, document_id=document_id, id=name)):
        raise _missing(visit, visit.run["level"], topic, name)
    return found["item"]


def _page(visit: Visit, keys: list[int], is_item: bool) -> Page:
    first = cards.item(visit, keys[0])
    if (sentence := visit.number("at")) is not None:
        del visit.arguments["at"]
        [[earlier]] = visit.rows("parts_before", first=keys[0], last=keys[-1], sentence=sentence)
        visit.arguments["page"] = str(earlier // PARTS_TO_A_PAGE + 1)
    parts = visit.paged(passages(visit, first, keys[-1], None, **visit.window(PARTS_TO_A_PAGE)), PARTS_TO_A_PAGE)
    [tally] = visit.rows("tally", first=keys[0], last=keys[-1], cut=visit.cut)
    context = {
        "item": first,
        "is_item": is_item,
        "parts": parts,
        "flow": _flow(visit, parts.rows),
        "tally": tally,
        "longest": LONGEST_SHOWN,
    }
    if is_item:
        window = visit.window(REPEATS_TO_A_PAGE, "repeats")
        folded = cards.repeats(visit, keys[0], **window)
        context |= {
            "repeats": folded,
            "repeats_page": visit.paged(folded.items if folded else [], REPEATS_TO_A_PAGE, "repeats"),
            "story": visit.row("covering_item", item=first["story_item"] if visit.is_own_threshold else None),
        }
    return Page("item.html", context)


def _flow(visit: Visit, parts: list[Passage]) -> list[list[tuple[str, Passage]]]:
    """The parts in paragraphs, each with the text that stands before it."""
    paragraphs: list[list[tuple[str, Passage]]] = []
    stop = None
    for passage in parts:
        before = "" if stop is None else visit.text(passage.document)[stop : passage.part["start"]]
        if stop is None or "\n" in before:
            paragraphs.append([])
        paragraphs[-1].append((before[:LONGEST_SHOWN], passage))
        stop = passage.part["stop"]
    return paragraphs


def _missing(visit: Visit, what: str, topic: str, name: str) -> Refusal:
    return Refusal(404, f"Run “{visit.run['run']}” has scored no {what} “{name}” in the topic “{topic}”.")
