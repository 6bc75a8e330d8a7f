"""Precision-recall curves as SVG, with no ids, styles or scripts, so that any page can hold several."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from html import escape
from itertools import accumulate, cycle
from typing import Any

Row = Mapping[str, Any]

# A phone shows this width about unscaled, so the type keeps its size there.
WIDTH, LEFT, RIGHT, TOP, PLOT_HEIGHT, LEGEND_LINE = 360, 46, 330, 34, 250, 19
BOTTOM = TOP + PLOT_HEIGHT
# Okabe and Ito's colours for colour-blind readers. With five markers, 35 curves differ.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#8c6d31")
MARKERS = (
    "m-3.2 0a3.2 3.2 0 1 0 6.4 0a3.2 3.2 0 1 0-6.4 0z",
    "m-2.9-2.9h5.8v5.8h-5.8z",
    "m0-4 3.8 6.6h-7.6z",
    "m0-4 4 4-4 4-4-4z",
    "m0 4 3.8-6.6h-7.6z",
)
GREY = "#858585"

_NOT_XML = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Point:
    recall: float
    precision: float
    f: float
    label: str
    is_own: bool = False

    def tooltip(self) -> str:
        figures = f"precision {self.precision:.3f}, recall {self.recall:.3f}, F {self.f:.3f}"
        return f"<title>{_escaped(self.label)}: {figures}</title>"


@dataclass(frozen=True)
class Axes:
    """Both axes end at 1, and start at the last tenth below the data."""

    least_recall: float
    least_precision: float

    @classmethod
    def around(cls, points: list[Point]) -> "Axes":
        def start(values: Iterable[float]) -> float:
            return min(max(math.floor((min(values, default=0) - 0.02) * 10) / 10, 0), 0.6)

        return cls(start(point.recall for point in points), start(point.precision for point in points))

    def x(self, recall: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * (recall - self.least_recall) / (1 - self.least_recall), 1)

    def y(self, precision: float) -> float:
        return round(BOTTOM - PLOT_HEIGHT * (precision - self.least_precision) / (1 - self.least_precision), 1)

    def at(self, recall: float, precision: float) -> str:
        return f"{self.x(recall)} {self.y(precision)}"


def pr_chart(
    curves: Mapping[str, Iterable[Row]],
    baselines: Mapping[str, Row] | None = None,
    *,
    redundancy: bool = False,
    title: str | None = None,
) -> str:
    """One curve for each name, from rows of the `evaluation` view, over contours of F and rows of `baseline`."""
    kind = "Redundancy " if redundancy else ""
    title = title or f"{kind}precision and recall".capitalize()
    series = {name: _points(name, rows, redundancy) for name, rows in curves.items()}
    levels = _levels(baselines or {}, redundancy)
    axes = Axes.around([point for points in (*series.values(), levels) for point in points])
    parts = [_text(LEFT - 40, 18, _shortened(title, 46), 'font-size="14" font-weight="600"')]
    parts += [*_frame(axes, kind), *_contours(axes), *(_level(axes, point) for point in levels)]

    y = BOTTOM + 56
    for (name, points), colour, marker in zip(series.items(), cycle(COLOURS), cycle(MARKERS)):
        parts += _curve(axes, points, colour, marker)
        swatch = f'<path d="M8 {y - 4}h24" stroke="{colour}" stroke-width="2"/>'
        swatch += f'<path d="M20 {y - 4}{marker}" fill="{colour}"/>'
        parts.append(
            _entry(y, swatch, name, f"best F {max(point.f for point in points):.3f}" if points else "no labels")
        )
        y += LEGEND_LINE
    if levels:
        swatch = f'<path d="M8 {y - 4}h24" stroke="currentColor" stroke-dasharray="6 3"/>'
        figure = f"F {levels[0].f:.3f}" if len(levels) == 1 and not redundancy else ""
        parts.append(_entry(y, swatch, "a guess (all novel has F 0)" if redundancy else "all novel", figure))
        y += LEGEND_LINE
    if any(point.is_own for points in series.values() for point in points):
        swatch = f'<circle cx="20" cy="{y - 4}" r="6" fill="none" stroke="{GREY}" stroke-width="1.5"/>'
        parts.append(_entry(y, swatch, "the run's own threshold", ""))
        y += LEGEND_LINE
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {y - 8}" role="img" class="pr-chart" '
        f'aria-label="{_escaped(title)}" font-family="system-ui, sans-serif" font-size="12" fill="currentColor">\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )


def _points(name: str, rows: Iterable[Row], redundancy: bool) -> list[Point]:
    measures = [f"{'redundancy_' * redundancy}{measure}" for measure in ("recall", "precision", "f")]
    points = []
    for row in sorted(map(dict, rows), key=lambda row: row["threshold"]):
        recall, precision, f = (row[measure] for measure in measures)
        if recall is not None:
            points.append(Point(recall, precision, f, f"{name} at {row['threshold']:g}", bool(row.get("is_own"))))
    return points


def _levels(baselines: Mapping[str, Row], redundancy: bool) -> list[Point]:
    """The precision that needs no skill. Runs on the same labels share it, and it is drawn once."""
    names: dict[float, list[str]] = {}
    for name, row in baselines.items():
        if (precision := row["redundant_share" if redundancy else "precision"]) is not None:
            names.setdefault(round(precision, 6), []).append(name)
    what = "All redundant" if redundancy else "All novel"
    return [
        Point(1, precision, 2 * precision / (precision + 1), f"{what} ({', '.join(sharing)})")
        for precision, sharing in names.items()
    ]


def _frame(axes: Axes, kind: str) -> Iterator[str]:
    yield (
        f'<rect x="{LEFT}" y="{TOP}" width="{RIGHT - LEFT}" height="{PLOT_HEIGHT}" fill="{GREY}" fill-opacity=".05" '
        f'stroke="{GREY}" stroke-opacity=".6"/>'
    )
    for recall in _ticks(axes.least_recall):
        yield f'<path d="M{axes.x(recall)} {BOTTOM}v4" stroke="{GREY}"/>'
        yield _text(axes.x(recall), BOTTOM + 17, f"{recall:.1f}", 'text-anchor="middle" font-size="11"')
    for precision in _ticks(axes.least_precision):
        yield f'<path d="M{LEFT} {axes.y(precision)}h-4" stroke="{GREY}"/>'
        yield _text(LEFT - 7, axes.y(precision) + 4, f"{precision:.1f}", 'text-anchor="end" font-size="11"')
    yield _text((LEFT + RIGHT) / 2, BOTTOM + 34, f"{kind}recall".capitalize(), 'text-anchor="middle"')
    upright = 'text-anchor="middle" transform="rotate(-90)"'
    yield _text(-(TOP + BOTTOM) / 2, 14, f"{kind}precision".capitalize(), upright)


def _ticks(least: float) -> list[float]:
    return [tenth / 10 for tenth in range(10, round(least * 10) - 1, -2 if least < 0.3 else -1)]


def _contours(axes: Axes) -> Iterator[str]:
    def partner(f: float, value: float) -> float:
        """The recall that makes this F with a precision, or the reverse."""
        return f * value / (2 * value - f) if 2 * value > f else math.inf

    quiet = f'font-size="10" fill="{GREY}"'
    yield _text(RIGHT + 8, TOP + 4, "F", quiet)
    for f in (tenth / 10 for tenth in range(1, 10)):
        first, last = max(partner(f, 1), axes.least_recall), min(partner(f, axes.least_precision), 1)
        if first >= last:
            continue
        # The curve bends most near its start.
        recalls = [first + (last - first) * (step / 32) ** 2.5 for step in range(33)]
        path = "L".join(axes.at(recall, partner(f, recall)) for recall in recalls)
        yield f'<path d="M{path}" fill="none" stroke="{GREY}" stroke-opacity=".5" stroke-dasharray="2 3"/>'
        if last == 1:
            yield _text(RIGHT + 8, axes.y(partner(f, 1)) + 3, f"{f:.1f}", quiet)


def _level(axes: Axes, point: Point) -> str:
    y = axes.y(point.precision)
    return (
        f'<g>{point.tooltip()}<path d="M{LEFT} {y}H{RIGHT}" stroke="currentColor" stroke-opacity=".7" '
        f'stroke-dasharray="6 3"/><circle cx="{RIGHT}" cy="{y}" r="3"/></g>'
    )


def _curve(axes: Axes, points: list[Point], colour: str, marker: str) -> Iterator[str]:
    if len(points) > 1:
        path = "L".join(axes.at(point.recall, point.precision) for point in points)
        yield f'<path d="M{path}" fill="none" stroke="{colour}" stroke-width="2" stroke-linejoin="round"/>'
    for point in points:
        # The circle is also a larger target for the tooltip.
        ring = f' stroke="{colour}" stroke-width="1.5"' if point.is_own else ""
        yield (
            f'<g fill="{colour}">{point.tooltip()}<path d="M{axes.at(point.recall, point.precision)}{marker}"/>'
            f'<circle cx="{axes.x(point.recall)}" cy="{axes.y(point.precision)}" r="7" fill-opacity="0"{ring}/></g>'
        )


def _entry(y: int, swatch: str, name: str, figure: str) -> str:
    texts = _text(40, y, _shortened(name, 34)) + _text(WIDTH - 8, y, figure, 'text-anchor="end" fill-opacity=".7"')
    return f"<g><title>{_escaped(name)}</title>{swatch}{texts}</g>"


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" {attributes}>{_escaped(text)}</text>'


def _shortened(text: str, columns: int) -> str:
    widths = accumulate(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)
    fitting = sum(width <= columns for width in widths)
    return text if fitting == len(text) else f"{text[: fitting - 1]}…"


def _escaped(text: str) -> str:
    return escape(_NOT_XML.sub(" ", text))
