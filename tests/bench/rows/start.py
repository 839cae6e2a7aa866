"""From navigation to a link's result, against the stock Pyodide recipe with the same wheel.

A visit ends when the page shows the summary that the engine gives here, so the answers agree.
"""

import json
import os
import shutil
from contextlib import nullcontext
from pathlib import Path
from statistics import median

from pyengine import resolve
from tests.bench.kit import PHONE, Row, share_at_most, under
from tests.bench.slowing import SlowHost, slowed
from tests.e2e.engine_access import wait_until_stored
from web.tooling import packs
from web.tooling.browser import launch_options
from web.tooling.shell import NODE_MODULES

LINK = "#v1/pool?seed=ember&skill=3&rd=4"
STOCK = "Stock Pyodide"
SETTLE_MS = 1_500

WATCH = """
window.shown = new Promise((resolve) => {
  const watcher = new MutationObserver(() => {
    if (!document.body?.textContent.includes(SUMMARY)) return;
    watcher.disconnect();
    const files = performance.getEntries().filter((entry) => entry.encodedBodySize);
    const bytes = files.reduce((sum, file) => sum + file.encodedBodySize, 0);
    resolve({ ms: performance.now(), bytes });
  });
  watcher.observe(document, { subtree: true, childList: true, characterData: true });
});"""
SHOWN = "Promise.race([shown, new Promise((_, fail) => setTimeout(fail, 120000, 'no result'))])"


def stock_site(folder):
    shutil.copytree(NODE_MODULES / "pyodide", folder, dirs_exist_ok=True)
    micropip = next(path for path in packs.third_party_wheels() if "micropip" in path.name)
    wheel = packs.engine_wheel()
    for path in (micropip, wheel, Path(__file__).parents[1] / "stock.js"):
        shutil.copy(path, folder)
    (folder / "index.html").write_text(
        '<!doctype html><meta charset="utf-8"><script type="module" src="stock.js"></script>'
        f'<body data-micropip="{micropip.name}" data-wheel="{wheel.name}">'
    )
    return folder


def visit(bench, url, profile, *, stay=False, slower=1):
    """One visit in a newly started browser, whose caches are on disk in `profile`."""
    options = {**launch_options(bench.playwright), "viewport": PHONE}
    with bench.playwright.chromium.launch_persistent_context(profile, **options) as context:
        page = context.pages[0]
        page.add_init_script(WATCH.replace("SUMMARY", json.dumps(resolve(LINK)["summary"])))
        page.wait_for_timeout(SETTLE_MS)
        with slowed(context.browser, slower) if slower > 1 else nullcontext():
            page.goto(url + LINK, wait_until="commit")
            shown = page.evaluate(SHOWN)
        if stay:
            wait_until_stored(page)
        page.wait_for_timeout(SETTLE_MS)
        return shown


def medians(ours, theirs, key):
    return [median(shown[key] for shown in visits) for visits in (ours, theirs)]


def rows(bench):
    stock = stock_site(bench.folder())
    urls = {"ours": bench.site_url, "stock": bench.host.mount("/stock/", stock)}
    for url in urls.values():
        visit(bench, url, bench.folder())  # The host compresses each file once, untimed.

    first, repeat = ({name: [] for name in urls} for _ in range(2))
    for _ in range(bench.repeats):
        for name, url in urls.items():
            profile = bench.folder()
            first[name].append(visit(bench, url, profile, stay=name == "ours"))
            repeat[name].append(visit(bench, url, profile))

    ours, theirs = medians(*first.values(), "ms")
    yield Row("First visit, to a link's result", ours, "ms", theirs, STOCK, share_at_most(0.5))
    ours, theirs = medians(*repeat.values(), "ms")
    yield Row("Repeat visit", ours, "ms", theirs, STOCK, share_at_most(0.3))
    ours, theirs = (size / 1e6 for size in medians(*first.values(), "bytes"))
    yield Row("Bytes before the first roll, gzipped", ours, "MB", theirs, STOCK, under(6, "MB"))

    if os.name == "posix":
        host = bench.enter_context(SlowHost(bits=10e6))
        slow = {host.mount("/sixfold/", bench.site): [], host.mount("/stock/", stock): []}
        for _ in range(bench.repeats):
            for url, visits in slow.items():
                visits.append(visit(bench, url, bench.folder(), slower=4))
        ours, theirs = medians(*slow.values(), "ms")
        yield Row("First visit at 10 Mbit/s, processor 4 times slower", ours, "ms", theirs, STOCK)
