"""Checking an answer and folding solutions, which need no Python in the browser."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

PROBLEM = "sheets/counting/4.html"
BLOCK_STORAGE = (
    """Object.defineProperty(window, "localStorage", { get() { throw new DOMException("no") } })"""
)


@pytest.fixture(autouse=True)
def _built(needs):
    needs(PROBLEM)


def test_an_answer_is_marked_from_a_file_by_keyboard_and_a_mistake_leads_to_its_step(
    reader, site, assert_usable
):
    reader.goto((site / PROBLEM).as_uri())
    reader.locator(".try-it summary").press("Enter")
    expect(reader.locator(".section-answer .part").first).to_be_hidden()
    box = reader.get_by_role("form", name="Your answer (b)").locator(".ask").first
    for text, reply in [
        ("1/11", "Right."),
        ("9,1%", "Right."),
        ("0.7", "no common mistake"),
        ("<img src=x onerror=alert(1)>", "needs Python"),
        ("P = 0.0909…", "Right."),
        ("0.1", "Other working could give that number too"),
        ("(0+1)/(1+10) = 0.0909", "Give the number alone"),
        ("1/16", "the denominator has 15, which is N, where V belongs"),
    ]:
        box.get_by_role("textbox").fill(text)
        expect(box.get_by_role("status")).to_be_empty()
        reader.keyboard.press("Enter")
        expect(box.get_by_role("status")).to_contain_text(reply)
    assert_usable(reader)
    for words in "See the step", "Open it anyway":  # the first press warns that the problem will not count
        box.get_by_role("link", name=words).press("Enter")
    expect(reader.locator(".step:target")).to_be_in_viewport()
    expect(reader.locator(".section-answer .part").first).to_be_hidden()


@pytest.mark.slow
def test_python_is_fetched_for_working_and_not_before(reader, site_url, needs, assert_usable):
    needs("assets/vendor/python.zip")
    fetched = []
    reader.on("request", lambda request: fetched.append(request.url))
    reader.goto(site_url + PROBLEM)
    reader.get_by_text("Check my answer").click()
    box = reader.get_by_role("form", name="Your answer (b)").locator(".ask").first
    box.get_by_role("textbox").fill("1/16")
    reader.keyboard.press("Enter")
    expect(box).to_have_attribute("data-slips", '["N for V"]')
    assert [url for url in fetched if "python" in url or "pyodide" in url] == []
    box.get_by_role("textbox").fill("V = 10\nP = (0+1)/(1+V)\n= 1/12")
    reader.keyboard.press("Control+Enter")
    expect(box).to_have_attribute("data-slips", '["arithmetic"]')
    expect(box.locator(".as-read mfrac")).to_have_count(2)
    assert_usable(reader)


def test_a_calculators_result_checks_the_readers_own_working(tab, site_url, needs):
    needs("try/perplexity.html")
    tab.goto(site_url + "try/perplexity.html")
    tab.get_by_text("Check my own working").click()
    box = tab.locator(".own-working .ask:has([aria-label=PP])")
    box.get_by_role("textbox").fill("2^-3")
    tab.keyboard.press("Enter")
    expect(box.get_by_role("status")).to_contain_text("never below 1")


def test_own_working_is_checked_against_the_paste_as_the_reader_had_it_read(tab, site_url, needs):
    needs("try/vectors.html")
    table = "w,x,y,z\ncat,3,4,9\ndog,2,1,5"
    fields = {"given": "table", "table": table, "side": "rows", "table.totals": "column"}
    tab.goto(f"{site_url}try/vectors.html#{urlencode(fields)}")
    expect(tab.locator(".status p")).to_contain_text("“cat” and “dog”")
    tab.get_by_text("Check my own working").click()
    box = tab.locator(".own-working .ask").first
    box.get_by_role("textbox").fill("3*2 + 4*1")
    tab.keyboard.press("Enter")
    expect(box).to_have_attribute("data-status", re.compile(".+"))
    assert box.get_attribute("data-status") == "right"


def test_zero_is_not_right_for_a_tiny_p_and_a_verdict_is_marked(reader, site_url):
    reader.goto(site_url + "sheets/collocations/1.html")
    reader.get_by_text("Check my answer").click()
    box = reader.locator("[data-marking]").nth(1)
    for text, reply in [("0", "it is not 0"), ("2.1e-19", "Right.")]:
        box.get_by_role("textbox").fill(text)
        reader.keyboard.press("Enter")
        expect(box).to_contain_text(reply)
    part = reader.get_by_role("form", name="Your answer (d)")
    for choice, reply in [("No", "Not quite."), ("Yes", "Right.")]:
        part.get_by_label(choice, exact=True).check()
        part.get_by_role("button").click()
        expect(part.get_by_role("status")).to_have_text(reply)


def test_a_wrong_t_is_followed_through_to_its_p_and_its_verdict(tab, site_url):
    tab.goto(site_url + "sheets/collocations/1.html")
    tab.get_by_text("Check my answer").click()
    figures, verdict = (tab.get_by_role("form", name=f"Your answer ({part})") for part in "cd")
    verdict.get_by_label("No", exact=True).check()
    # SciPy gives p = 0.00194 at t = 2.957, which rejects, and 0.0684 at t = 1.5, which does not.
    for t, p, status in ("2.957", "0.00194", "other choice"), ("1.5", "0.0684", "follows"):
        for box, text in zip(figures.get_by_role("textbox").all(), (t, p), strict=True):
            box.fill(text)
        figures.get_by_role("button", name="Check").click()
        expect(figures.locator(".ask").last).to_have_attribute("data-status", "follows")
        verdict.get_by_role("button", name="Check").click()
        expect(verdict.locator(".ask")).to_have_attribute("data-status", status)
    tab.reload()
    tab.get_by_text("Check my answer").click()
    expect(verdict.locator(".reply")).to_contain_text("follows rightly from your own earlier answer")


def test_the_fold_is_remembered_and_a_link_opens_it(reader, site_url):
    reader.goto(site_url + "sheets/counting/5.html")
    reader.get_by_role("switch").check()
    reader.goto(site_url + "sheets/counting/index.html")
    expect(reader.locator(".key dd").first).to_be_hidden()
    reader.goto(f"{site_url}{PROBLEM}#c")
    expect(reader.locator("#c")).to_be_in_viewport()
    answer = reader.locator(".section-answer .part").first
    expect(answer).to_be_hidden()
    reader.get_by_role("button", name="Show Answer").click()
    expect(answer).to_be_visible()


def test_the_fold_works_with_storage_blocked(reader, site_url):
    reader.add_init_script(BLOCK_STORAGE)
    reader.goto(site_url + PROBLEM)
    reader.get_by_role("switch").check()
    expect(reader.locator(".section-answer .part").first).to_be_hidden()


def test_without_javascript_there_are_no_controls(browser, site_url):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(site_url + PROBLEM)
        expect(page.locator(".section-answer .part").first).to_be_visible()
        expect(page.locator(".try-it")).to_be_hidden()


def test_search_works_from_a_file(page, site, needs):
    needs("assets/vendor/iframe-worker/shim/index.js")
    page.set_viewport_size({"width": 1400, "height": 900})
    page.goto((site / PROBLEM).as_uri())
    page.get_by_role("textbox", name="Search").press_sequentially("kneser")
    expect(page.locator('.md-search-result__list a[href*="counting/6.html"]').first).to_be_attached()
