"""Fixtures that drive the built site in Chromium, served under a sub-path on loopback."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

import pytest
from filelock import FileLock
from playwright.sync_api import Error, expect, sync_playwright

from web.tooling.browser import launch
from web.tooling.cache import cached, files_under
from web.tooling.server import Host
from web.tooling.shell import CACHE, NODE_MODULES, ROOT
from web.tooling.site import build_site

PHONE = {"width": 390, "height": 844}
SCRYFALL = "https://api.scryfall.com"
WAIT_MS = 45_000
# Optimising WebAssembly in the background doubles what a short visit costs, so only long work may.
OPTIMISE_LATE = "--js-flags=--wasm-tiering-budget=1000000000"

expect.set_options(timeout=WAIT_MS)


@pytest.fixture(scope="session")
def site():
    """The folder of a site built from the working tree. Runs share it, so leave it as it is."""
    sources = [path for name in ("web", "pyengine", "docs") for path in files_under(ROOT / name)]
    with FileLock(CACHE / "test-site.lock"):
        return cached("test-site", [ROOT / "pyproject.toml", *sources], build_site)


@pytest.fixture(scope="session")
def site_url(site):
    """The site's address, ending in a slash: `page.goto(site_url + "#v1/pool?skill=3&rd=4")`."""
    with Host() as host:
        yield host.mount("/games/sixfold/", site)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright, OPTIMISE_LATE)


class Problems:
    """What went wrong in a test's pages. Anything not allowed fails the test when it ends."""

    def __init__(self):
        self.seen = []
        self._allowed = []

    def allow(self, pattern):
        """Let pass the problems in which this regular expression is found."""
        self._allowed.append(pattern)

    def watch(self, context):
        context.on("console", self._on_console)
        context.on("weberror", lambda event: self.seen.append(f"uncaught: {event.error}"))
        context.on("request", self._on_request)

    def _on_console(self, message):
        # Chromium reports a breach of the Content Security Policy this way too.
        if message.type == "error":
            self.seen.append(f"console: {message.text} ({message.location['url']})")

    def _on_request(self, request):
        url = urlsplit(request.url)
        if url.scheme not in ("blob", "data") and url.hostname != "127.0.0.1":
            self.seen.append(f"other host: {request.url}")

    def unexpected(self):
        return [p for p in self.seen if not any(re.search(a, p) for a in self._allowed)]


@pytest.fixture
def problems():
    found = Problems()
    yield found
    assert found.unexpected() == []


@pytest.fixture
def new_page(browser, problems):
    """Opens a page in a fresh context, as another person would. It takes `new_context` options."""
    contexts = []

    def open_page(**options):
        defaults = {
            "viewport": PHONE,
            "service_workers": "block",
            "permissions": ["clipboard-read", "clipboard-write"],
        }
        context = browser.new_context(**defaults | options)
        contexts.append(context)
        context.set_default_timeout(WAIT_MS)
        problems.watch(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def hold_python():
    """`release = hold_python(page)`, before `goto`, holds Python's download until `release()`.

    The hold covers the page's whole context, through reloads and in other tabs.
    """

    def hold(page):
        held = []
        holding = True
        page.context.route(
            "**/*.wasm", lambda route: held.append(route) if holding else route.continue_()
        )

        def release():
            nonlocal holding
            holding = False
            while held:
                # A reload has cancelled the requests made before it.
                with suppress(Error):
                    held.pop().continue_()

        return release

    return hold


@pytest.fixture
def scryfall(problems):
    """`scryfall(page, handler)` answers a page's requests to Scryfall from a route handler."""

    def stand_in(page, handler):
        problems.allow("^other host: " + re.escape(SCRYFALL) + "/")
        page.context.route(f"{SCRYFALL}/**", handler)

    return stand_in


@pytest.fixture(scope="session")
def axe():
    """`axe(page)` lists the accessibility violations in a page as it stands."""
    source = (NODE_MODULES / "axe-core" / "axe.min.js").read_text(encoding="utf-8")

    def violations(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(f"() => {{ {source} }}")
        found = page.evaluate("axe.run({ preload: false })")["violations"]
        return [
            f"{rule['id']}: {node['html']} {node.get('failureSummary', '')}"
            for rule in found
            for node in rule["nodes"]
        ]

    return violations
