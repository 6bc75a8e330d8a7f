"""Novel items and explanations, laid out for a terminal."""

from typing import TYPE_CHECKING

from nmsql.table import Table
from nmsql.write.layout import printable

if TYPE_CHECKING:
    from nmsql.results.explain import Cover, Explanation, Part


def novel(table: Table) -> Table:
    """Fewer and shorter columns: those that tell the rows apart."""
    rows = [
        {
            "topic": row["topic"],
            "id": row["id"],
            "time": row["time"] and f"{row['time']:%Y-%m-%d %H:%M}",
            "source": row["source"],
            "repeats": row["repeats"],
            "new": f"{1 if row['new_share'] is None else row['new_share']:.0%}",
            "text": row["new_text"] or row["text"],
        }
        for row in table
    ]
    usual = {"topic": "default", "time": None, "source": None, "new": "100%"}
    columns = [
        name
        for name in ("topic", "id", "time", "source", "repeats", "new", "text")
        if name not in usual or any(row[name] != usual[name] for row in rows)
    ]
    return Table(tuple(columns), [tuple(row[name] for name in columns) for row in rows])


def explanation(item: "Explanation", mark: str) -> str:
    """`mark` is the format of new words, such as `[[{}]]`."""
    score = f"{'' if item.is_exact else 'at most '}{item.score:.2f}"
    share = f", and {item.new_share:.0%} of it is new" if item.is_novel and len(item.parts) > 1 else ""
    lines = [
        printable(f"{item.id} in topic {item.topic} is {'novel' if item.is_novel else 'a repeat'}{share}."),
        printable(f"Run {item.run} scores it {score}, against a threshold of {item.threshold:g}."),
    ]
    for part in item.parts:
        verdict = "no terms" if part.score is None else f"{'NOVEL' if part.is_novel else 'repeat'} {part.score:.2f}"
        marked = "".join((mark if kind == "new" else "{}").format(printable(text)) for text, kind in part.pieces)
        lines += ["", f"{verdict}: {marked}"]
        covers = _telling(part)
        if part.new_terms and covers:
            lines.append(printable(f"  new: {', '.join(part.new_terms)}"))
        for cover in covers:
            details = ", ".join(filter(None, [cover.source, f"{cover.time:%Y-%m-%d %H:%M}" if cover.time else None]))
            lines.append(printable(f"  {cover.id}{f' ({details})' if details else ''}: {' '.join(cover.text.split())}"))
            lines.append(printable(f"    shared: {', '.join(cover.shared_terms)}"))
        if part.score is not None and not covers:
            lines.append("  Nothing in its history comes close.")
    return "\n".join(lines)


def _telling(part: "Part") -> list["Cover"]:
    """The covers that add something to the closer ones. For a novel part, one word in common is not worth showing."""
    covers: list[Cover] = []
    for cover in part.covers:
        said = {term for closer in covers for term in closer.shared_terms}
        if len(set(cover.shared_terms) - said) > part.is_novel or (not covers and not part.is_novel):
            covers.append(cover)
    return covers
