"""The odds lab in the page, and the odds of free formulas."""

import json
from fractions import Fraction
from statistics import median

from pyengine import forecast
from pyengine.explain.chances import percent
from tests.bench.kit import Row, clear_caches, under

WATCH = """
window.shown = new Promise((resolve) => {
  let ready;
  new MutationObserver(() => {
    if (document.documentElement?.dataset.engine === "ready") ready ??= performance.now();
    const cells = [...document.querySelectorAll(".heat a")].map((cell) => cell.textContent);
    if (cells.length === CELLS) resolve({ ms: performance.now() - ready, cells });
  }).observe(document, { subtree: true, childList: true, attributes: true });
});"""


def rows(bench):
    expected = sorted(
        percent(Fraction(cell)) for row in forecast("#v1/lab")["cells"] for cell in row
    )
    times = []
    # The host compresses each file on the first visit, which is not timed.
    for _ in range(1 + bench.repeats):
        page = bench.new_page()
        page.add_init_script(WATCH.replace("CELLS", json.dumps(len(expected))))
        page.goto(bench.site_url + "#/lab")
        page.wait_for_selector(".heat a")
        shown = page.evaluate("shown")
        page.context.close()
        assert sorted(shown["cells"]) == expected
        times.append(shown["ms"])
    yield Row("Default grid, from engine ready, first visit", median(times[1:]), target=under(200))

    link = "#v1/free?formula=100d20"
    ms, found = bench.time(lambda: forecast(link), before=clear_caches)
    assert found["odds"]["100"] == str(Fraction(1, 20**100))
    yield Row("Odds of 100d20, near the largest formula counted", ms)
