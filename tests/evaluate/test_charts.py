import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from nmsql.evaluate.charts import BOTTOM, LEFT, PLOT_HEIGHT, RIGHT, pr_chart

SVG = "{http://www.w3.org/2000/svg}"


def row(threshold, precision, recall):
    f = 2 * precision * recall / (precision + recall)
    none = dict.fromkeys(("redundancy_precision", "redundancy_recall", "redundancy_f"))
    return {"threshold": threshold, "precision": precision, "recall": recall, "f": f, **none}


ROWS = [row(0.05, 0.05, 1), row(0.5, 0.6, 0.8), row(0.95, 1, 0.05)]


def measures(x, y):
    return (BOTTOM - float(y)) / PLOT_HEIGHT, (float(x) - LEFT) / (RIGHT - LEFT)


def test_points_stand_at_their_measures_with_a_tooltip():
    chart = ElementTree.fromstring(pr_chart({"mine": ROWS}, {"mine": {"precision": 0.25}}))
    circles = {group[0].text: group.find(f"{SVG}circle") for group in chart.iter(f"{SVG}g")}
    for tooltip, expected in (
        ("mine at 0.5: precision 0.600, recall 0.800, F 0.686", (0.6, 0.8)),
        ("All novel (mine): precision 0.250, recall 1.000, F 0.400", (0.25, 1)),
    ):
        assert measures(circles[tooltip].get("cx"), circles[tooltip].get("cy")) == pytest.approx(expected, abs=1e-3)


def test_each_contour_keeps_one_f():
    chart = ElementTree.fromstring(pr_chart({"mine": ROWS}))
    contours = [path.get("d") for path in chart.iter(f"{SVG}path") if path.get("stroke-dasharray") == "2 3"]
    assert len(contours) == 9
    for tenth, contour in enumerate(contours, 1):
        for point in re.findall(r"([\d.]+) ([\d.]+)", contour):
            assert row(0, *measures(*point))["f"] == pytest.approx(tenth / 10, abs=2e-3)


def test_names_stay_text():
    name = '"><script>&\x00'
    chart = ElementTree.fromstring(pr_chart({name: ROWS}, {name: {"precision": 0.5}}, title=name))
    assert not list(chart.iter(f"{SVG}script"))
    assert chart.get("aria-label") == '"><script>& '


def test_a_run_with_nothing_to_draw_is_named_in_the_legend():
    chart = pr_chart({"mine": ROWS}, {"mine": {"redundant_share": None}}, redundancy=True)
    assert {"mine", "no labels"} <= set(ElementTree.fromstring(chart).itertext())


def test_drawing_needs_no_database_library():
    code = "import sys, nmsql.evaluate.charts; print(sorted({'duckdb', 'numpy', 'pyarrow'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
