"""How soon a stroke shows in the field, from the key press to the frame that is painted."""

import statistics

from pyengine import resolve
from tests.bench.kit import Row, percentile, under

TOUGH = "#v1/field?seed=ember&strokes=40&clear=40"
FIRST = 6
"""The objects that are struck while timing: those in view on a phone."""

# Painting an object sets its canvas's size. This resolves once the next frame is out.
STROKE = """async (index) => {
  const button = document.querySelectorAll(".field-object")[index];
  const redrawn = new Promise((done) => {
    const watch = new MutationObserver(() => done(watch.disconnect()));
    watch.observe(button.querySelector("canvas"), { attributes: true });
  });
  const started = performance.now();
  for (const type of ["keydown", "keyup"]) {
    button.dispatchEvent(new KeyboardEvent(type, { key: "Enter", bubbles: true }));
  }
  await redrawn;
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - started;
}"""


def stroke_times(bench, link):
    page = bench.new_page()
    page.goto(bench.site_url + link)
    page.wait_for_selector(".field-strip")
    page.wait_for_timeout(1000)
    times = []
    for index in range(FIRST):
        for _ in range(10):
            times.append(page.evaluate(STROKE, index))
            page.wait_for_timeout(130)
    page.wait_for_timeout(300)
    before, after = (resolve(each)["roll"]["energy"] for each in (link, page.url))
    assert after == before + len(times)
    page.context.close()
    return times


def rows(bench):
    worn = TOUGH + "&mine=" + ",".join(f"{index}x60" for index in range(35, FIRST - 1, -1))
    worn += ",0x1"
    strokes = resolve(worn)["roll"]["energy"]
    for when, link in (("in a new field", TOUGH), (f"after {strokes:,} strokes", worn)):
        times = stroke_times(bench, link)
        what = f"A stroke shows, {when}"
        yield Row(f"{what} (median)", statistics.median(times), target=under(50))
        yield Row(f"{what} (95th percentile)", percentile(times, 0.95), target=under(50))
