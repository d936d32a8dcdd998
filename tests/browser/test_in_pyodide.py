"""Every calculator and every kind of practice in Chromium, against the same code in CPython."""

import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from worked import course
from worked.engine.tools import TOOLS, respond
from worked.engine.tools.calculator import calculate
from worked.practice import KINDS, problem

course.load("tools")
CHANGES = {
    "t-test": {"mean": "53,5", "n": "1,000"},
    "collocation": {"pair": "12"},
    "table": {"table": "15 50 200 400"},
    "n-grams": {"sentences": "I like green tea", "V": "20"},
    "speech": {"hypotheses": "see/sea ships"},
    "perplexity": {"factors": "5%; 2.1e-19"},
    "entropy": {"distribution": "3 at 1/4 and 30,000 at 1/120,000"},
    "good-turing": {"counts": "10 3 2 1 1 1", "possible": "8"},
    "pmi": {"row": "cake", "column": "3"},
    "formula": {"add-alpha.count": "3"},
    "classify": {"weight": "0,5"},
    "edit-distance": {"target": "extension"},
    "hmm": {"words": "sail home"},
    "parse": {"words": "we catch fish"},
    "vectors": {"a": "1 0 3", "b": "2 5 6"},
    "confusion": {"beta": "2"},
}
HOSTILE = r"<img/src=x/onerror=alert(1)> \href{javascript:x}{y} $ { } \) </span> & ~^%#_ \\ \def"


def status(tab):
    return tab.locator(".status p")


def visit(tab, url):
    """Load the page afresh, even if only its fragment differs from the last."""
    tab.goto(url.partition("try/")[0] + "assets/try/licences/python.txt")
    tab.goto(url)


def tab_to(target):
    """Press Tab until the target has the focus."""
    for _ in range(40):
        if target.evaluate("(element) => element === document.activeElement"):
            return
        target.page.keyboard.press("Tab")
    pytest.fail(f"the keyboard does not reach {target}")


@pytest.mark.sampled(8)
@pytest.mark.parametrize("name", TOOLS)
def test_a_calculator_by_keyboard(tab, site_url, name, assert_usable):
    visit(tab, f"{site_url}try/{name}.html")
    expect(tab.locator(".needs")).to_be_hidden()
    tab.locator("article a").first.focus()
    for field, text in CHANGES[name].items():
        tab_to(tab.locator(f'[name="{field}"]'))
        tab.keyboard.press("ControlOrMeta+a")
        tab.keyboard.type(text)
    tab_to(tab.get_by_role("button", name="Calculate"))
    tab.keyboard.press("Enter")
    report = calculate(name, CHANGES[name])
    # Half-typed data may have had the same summary.
    expect(tab.locator("[aria-busy], .arithmatex")).to_have_count(0)
    expect(status(tab)).to_have_text(report.summary)
    assert tab.locator(".result .python").text_content() == report.python
    assert tab.locator(".result .python button").get_attribute("data-clipboard-text") == report.python
    assert tab.locator(".result .step math").count() > 0
    assert tab.locator(".result :is(merror, .temml-error, .arithmatex)").count() == 0
    assert_usable(tab)
    tab.reload()  # the address now holds the data
    expect(status(tab)).to_have_text(report.summary)


def test_a_problem_opens_its_calculator(tab, site_url, needs):
    needs("sheets/apples/13.html")
    tab.goto(f"{site_url}sheets/apples/13.html")
    tab.locator(".change a").first.click()
    expect(status(tab)).to_contain_text("The model picks “he ate two apples”")


def test_bad_input_stays_with_a_message_beside_it(tab, site_url, assert_usable):
    visit(tab, f"{site_url}try/t-test.html")
    tab.get_by_label("Sample mean").fill("1,234")
    expect(tab.get_by_label("Sample mean")).to_have_accessible_description(
        "“1,234” could mean 1234 or 1.234: write the one that you mean."
    )
    expect(tab.get_by_label("Sample mean")).to_have_value("1,234")
    expect(tab.locator(".result")).to_be_empty()
    assert_usable(tab)


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        (
            "n-grams",
            {"text": HOSTILE, "reading": "tokens", "sentences": r"\href{a}{b} $ {", "queries": "$ | {"},
        ),
        ("classify", {"documents": "<img src=x> \\href{a}{b} $ {: a b a b a b\nother: b", "document": "a"}),
        ("table", {"rows": HOSTILE + ", b"}),
    ],
)
def test_text_from_a_link_stays_text(tab, site_url, name, fields):
    visit(tab, f"{site_url}try/{name}.html#{urlencode(fields)}")
    expect(status(tab)).to_have_text(calculate(name, fields).summary)
    assert tab.locator(".tool :is(img, script, a, [href], merror, .temml-error)").count() == 0
    expect(tab.locator(".result .output:not(.read)")).to_contain_text(r"\href{")


def test_a_whole_book_is_refused_without_waiting_for_python(reader, site_url, needs):
    needs("assets/vendor/python.zip")
    reader.route("**/worker.js", lambda route: None)  # never answered
    reader.goto(f"{site_url}try/n-grams.html")
    reader.locator("#field-text").fill("call me Ishmael " * 2_000)
    expect(reader.locator("#field-text-error")).to_contain_text("20,000 characters. For a whole corpus use")


def test_from_a_file_a_calculator_says_what_it_needs_and_gives_the_command(reader, site, needs):
    needs("try/table.html")
    reader.goto((site / "try/table.html").as_uri())
    expect(reader.locator(".needs")).to_be_visible()
    expect(reader.locator(".command")).to_have_text('worked table "30 70" "120 780"')
    expect(reader.locator(".not-yours")).to_be_hidden()
    reader.get_by_role("textbox", name="Observed counts").fill("1 2 3 4")
    expect(reader.locator(".not-yours")).to_be_visible()
    expect(reader.locator(".result .section-answer")).to_be_hidden()


@pytest.mark.sampled(12)
@pytest.mark.parametrize("kind", KINDS)
def test_practice_is_the_same_problem_as_in_cpython_and_is_solved_by_keyboard(tab, site_url, kind):
    tab.goto(f"{site_url}try/practice.html#kind={kind}&seed=7")
    posed, request = problem(kind, 7), {"kind": kind, "seed": "7"}
    expect(tab.locator(".posed h2")).to_have_text(posed.title)
    assert tab.evaluate("(r) => Worked.python.ask(r)", request) == json.loads(respond(json.dumps(request)))
    for part, box in zip(posed.parts, tab.locator(".posed .ask").all(), strict=True):
        tab_to(box.locator("input, textarea").first)
        if part.choices:
            for key in ["Space", *["ArrowDown"] * part.choices.index(part.key)]:
                tab.keyboard.press(key)
        elif box.locator(".chart-grid").count():
            first, *others = re.split("[;|]" if "|" in part.key else ";? ", part.key)
            tab.keyboard.type(first)
            for cell in others:
                tab.keyboard.press("Tab")
                tab.keyboard.type(cell)
        else:
            tab.keyboard.type(part.key)
        tab.keyboard.press("Enter")
        expect(box.locator(".reply")).to_have_text("Right.")
    expect(tab.locator(f'[data-kind="{kind}"] span')).to_contain_text("1 of 1 solved. Right first time: 1")
    assert tab.locator(".posed :is(merror, .temml-error)").count() == 0


def test_practice_works_with_storage_blocked_and_refuses_a_bad_link(tab, site_url):
    visit(tab, f"{site_url}try/practice.html#kind=<img src=x>&seed=1")
    expect(status(tab)).to_contain_text("There is no kind “<img src=x>”")
    tab.evaluate("""() => { Object.defineProperty(window, "localStorage", { get() { throw Error() } }) }""")
    tab.get_by_role("link", name="Unigram probabilities").click()
    tab.locator(".posed textarea").first.fill("7")
    tab.keyboard.press("Enter")
    expect(tab.locator('[data-kind="unigram"] span')).to_contain_text("0 of 1 solved")


@pytest.mark.slow
def test_a_calculator_fetches_its_own_subject_and_no_other_package(reader, site, site_url, needs):
    needs("assets/vendor/python.zip")
    fetched = []
    reader.context.on("request", lambda request: fetched.append(request.url.rpartition("/")[2]))
    reader.goto(f"{site_url}try/t-test.html#mean=57&sd=8&n=25&mu=48")
    expect(status(reader)).to_contain_text("5.625")
    zips = {name for name in fetched if name.endswith(".zip")}
    assert zips == {"python.zip", "python_stdlib.zip", "worked.topics.significance.zip"}
