"""Tabs that share one Pyodide, since starting it is most of what a test would cost."""

import os

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PATIENCE = 120_000  # ms: longer than a page itself waits for Python to start
expect.set_options(timeout=PATIENCE)

# The tab's opener owns the real worker, which so outlives each page that the tab visits. It may become ready
# between two pages, or answer one that has gone, so the opener listens and each page marks its own requests.
SHARE_THE_WORKER = """
if (opener) {
  const [Real, page] = [Worker, Math.random()];
  window.Worker = function (url, options) {
    if (!String(url).endsWith("try/worker.js")) return new Real(url, options);
    const shared = opener.share(String(url), options);
    const postMessage = (data) => shared.postMessage({ ...data, id: [page, data.id] });
    const stand = { postMessage, terminate() {} };
    shared.onmessage = ({ data }) =>
      (!data.id || data.id[0] === page) && stand.onmessage({ data: { ...data, id: data.id?.[1] } });
    if (opener.isReady) queueMicrotask(() => stand.onmessage({ data: { ready: true } }));
    return stand;
  };
} else {
  window.share = (url, options) => {
    if (window.shared) return shared;
    window.shared = new Worker(url, options);
    shared.addEventListener("message", ({ data }) => (window.isReady ||= data.ready));
    return shared;
  };
}"""


def _without_search(context):
    """Indexing the site on every page would slow every test."""
    index = {"config": {"lang": ["en"], "separator": r"\s+", "pipeline": [], "fields": {}}, "docs": []}
    context.route("**/search_index.json", lambda route: route.fulfill(json=index))


@pytest.fixture(scope="session")
def needs(site):
    """Skips a test unless the site has this file. In CI it must."""

    def check(path):
        if not (site / path).exists():
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"this partial build has no {path}")

    return check


@pytest.fixture(scope="session")
def _shared_tab(browser, site_url, needs):
    needs("assets/vendor/python.zip")
    with browser.new_context(viewport={"width": 360, "height": 740}) as context:
        context.set_default_timeout(PATIENCE)
        context.add_init_script(SHARE_THE_WORKER)
        _without_search(context)
        owner = context.new_page()
        owner.goto(f"{site_url}assets/try/licences/python.txt")
        with owner.expect_popup() as popup:
            owner.evaluate("open(location.href)")
        yield popup.value


@pytest.fixture
def tab(_shared_tab, site_url):
    """A tab with Python to hand and nothing stored. A script error, or a request to another host, fails."""
    _shared_tab.evaluate("opener.localStorage.clear()")
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error.message),
        "request": lambda request: request.url.startswith(site_url) or faults.append(request.url),
    }
    for event, listener in listeners.items():
        _shared_tab.on(event, listener)
    yield _shared_tab
    for event, listener in listeners.items():
        _shared_tab.remove_listener(event, listener)
    assert faults == []


@pytest.fixture
def reader(page):
    """A tab in a fresh profile."""
    page.context.set_default_timeout(PATIENCE)
    _without_search(page.context)
    return page


@pytest.fixture(scope="session")
def assert_usable():
    """No serious axe finding in either theme, and nothing wider than the phone."""

    def check(page):
        # An answer is dimmed while the next is worked out.
        expect(page.locator("[aria-busy], .tool .arithmatex")).to_have_count(0)
        page.add_style_tag(content="* { transition: none !important; animation: none !important }")
        page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
        page.evaluate(Axe().axe_script)
        for scheme, only in (("slate", {"runOnly": ["color-contrast"]}), ("default", {})):
            page.evaluate("(scheme) => { document.body.dataset.mdColorScheme = scheme }", scheme)
            options = {"resultTypes": ["violations"], "preload": False} | only
            found = page.evaluate("async (o) => (await axe.run('article', o)).violations", options)
            serious = [v for v in found if v["impact"] in ("serious", "critical")]
            assert [(v["id"], v["nodes"][0]["html"][:200]) for v in serious] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

    return check
