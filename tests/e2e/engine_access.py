"""Reaches the page's own engine, for tests and measurements that need no screen."""

import time

IMPORT_ENGINE = """async () => {
  const { engine } = JSON.parse(document.getElementById("release").textContent);
  window.engine = await import(new URL(engine, location.href));
}"""

HOW_STARTED = 'performance.getEntriesByName("python started")[0].detail'
SNAPSHOTS = '(await caches.open(`sixfold ${new URL(".", location).pathname} snapshot`))'
IS_STORED = f"navigator.serviceWorker.controller && (await {SNAPSHOTS}.keys()).length"


def attach(page):
    """Put the exports of web/engine/engine.js in `window.engine`."""
    if not page.evaluate("'engine' in window"):
        page.evaluate(IMPORT_ENGINE)


def call(page, op, **args):
    attach(page)
    return page.evaluate("([op, args]) => engine.call(op, args)", [op, args])


def until(page, condition, seconds=60):
    """Wait for a JavaScript condition, which may `await`. It needs no `eval` in the page."""
    deadline = time.monotonic() + seconds
    while not page.evaluate(f"async () => Boolean({condition})"):
        assert time.monotonic() < deadline, f"never true: {condition}"
        page.wait_for_timeout(100)


def wait_until_stored(page):
    """Wait until the page has stored the site and a snapshot."""
    until(page, IS_STORED)
