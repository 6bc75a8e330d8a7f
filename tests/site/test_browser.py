"""The main paths, in real headless Chromium."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE_MILLISECONDS = 60_000


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        program = shutil.which("chromium") or playwright.chromium.executable_path
        if not Path(program).exists():
            pytest.skip("No browser: install `chromium` to run the site's browser tests.")
        expect.set_options(timeout=PATIENCE_MILLISECONDS)
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser, site):
    """Fails its test on a script's error, on anything that does not load, and on any outside request."""
    faults, address = [], str(site.base_url)
    with browser.new_context(base_url=address) as context:
        context.set_default_timeout(PATIENCE_MILLISECONDS)
        context.route(lambda url: not url.startswith(address), lambda route: (faults.append(route), route.abort()))
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.goto("/")
        yield page
    assert faults == []


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).first.click()


def apply(page):
    with page.expect_navigation():
        page.get_by_role("button", name="Apply").click()


def test_a_monitor_goes_from_the_news_to_where_it_was_said(page):
    follow(page, "台风")
    repeat = page.get_by_role("link", name="乙报, 2 Mar 2025")
    expect(repeat).to_be_hidden()
    page.get_by_text("2 repeats", exact=True).click()
    expect(repeat).to_be_visible()
    follow(page, "港口受损")
    expect(page.locator(".reading .new")).to_have_text("港口损失约3亿元。")
    follow(page, "全市中小学停课一天。")
    expect(page.locator(":target")).to_have_text("全市中小学停课一天。")


def test_the_filters_the_slider_and_the_chart_narrow_a_timeline(page):
    follow(page, "Dairy")
    page.get_by_label("Source").select_option("Wire")
    apply(page)
    expect(page.locator(".card h3")).to_have_text(["Second bid", "First bid"])
    page.get_by_label("Threshold slider").press("End")
    apply(page)
    expect(page.get_by_text("No item passes these filters.")).to_be_visible()
    follow(page, "Reset")
    page.locator(".activity a").last.click()
    expect(page.locator(".card h3")).to_have_text(["Milk stranded"])


def test_search_marks_what_it_finds(page):
    for words, marked in (("ferry", "Ferries"), ("港口", "港口")):
        page.get_by_role("searchbox").fill(words)
        with page.expect_navigation():
            page.get_by_role("searchbox").press("Enter")
        expect(page.locator(".card .excerpt mark")).to_have_text([marked])


def test_a_researcher_goes_from_the_curves_to_the_lost_news_and_the_data(page):
    follow(page, "Evaluation")
    expect(page.get_by_role("img", name="Redundancy precision and recall").first).to_be_visible()
    follow(page, "1 lost news")
    expect(page.locator(".mistake h2")).to_have_text(["再转载"])
    follow(page, "Data")
    page.get_by_role("button", name="Run SQL").click()
    expect(page.locator("td.col-text").first).to_be_visible()


def test_no_page_is_wider_than_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    pages = "news topics topic?topic=台风 item?topic=Dairy&id=raise search?q=台风 evaluation mistakes stoplists"
    for path in ["", "/novelty", "/most_repeated", *(f"/-/{name}" for name in pages.split())]:
        page.goto(f"/news{path}")
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path
