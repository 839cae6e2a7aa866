"""The odds lab in the page, and the odds of free formulas."""

import json
from fractions import Fraction
from statistics import median

from pyengine import forecast
from pyengine.explain.chances import percent
from tests.bench.kit import PHONE, Row, clear_caches, under
from tests.e2e.engine_access import until, wait_until_stored

WATCH = """
let ready;
new MutationObserver(() => {
  if (document.documentElement?.dataset.engine === "ready") ready ??= performance.now();
  const cells = [...document.querySelectorAll(".heat a")].map((cell) => cell.textContent);
  if (cells.length === CELLS) window.shown ??= { ms: performance.now() - ready, cells };
}).observe(document, { subtree: true, childList: true, attributes: true });"""


def visit(context, url, expected):
    """Milliseconds from the engine being ready to the whole default grid."""
    page = context.new_page()
    page.add_init_script(WATCH.replace("CELLS", json.dumps(len(expected))))
    page.goto(url + "#/lab")
    until(page, "window.shown")
    shown = page.evaluate("shown")
    assert sorted(shown["cells"]) == expected
    wait_until_stored(page)
    page.close()
    return shown["ms"]


def rows(bench):
    cells = forecast("#v1/lab")["cells"]
    expected = sorted(percent(Fraction(cell)) for row in cells for cell in row)
    visits = []
    for _ in range(bench.repeats):
        with bench.browser.new_context(viewport=PHONE) as context:
            visits.append([visit(context, bench.site_url, expected) for _ in range(2)])
    for which, times in zip(("first", "repeat"), zip(*visits, strict=True), strict=True):
        yield Row(
            f"Default grid after engine ready, {which} visit", median(times), target=under(200)
        )

    link = "#v1/free?formula=100d20"
    ms, found = bench.time(lambda: forecast(link), before=clear_caches)
    assert found["odds"]["100"] == str(Fraction(1, 20**100))
    yield Row("Odds of 100d20, near the largest formula counted", ms)
