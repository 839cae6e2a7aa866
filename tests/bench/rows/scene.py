"""Play, with 5,000 events in the scene."""

import random
import statistics

from pyengine.scene import Scene
from tests.bench.kit import Row, percentile, under
from tests.e2e.engine_access import until
from tests.e2e.saved_games import plant
from tests.features.scene.kit import brawl

EVENTS = 5_000
TAPS = 20

# Milliseconds from Python being ready until the frame that shows the feed.
OPENING = """window.opening = new Promise((done) => {
  let ready;
  new MutationObserver(() => {
    if (document.documentElement.dataset.engine === "ready") ready ??= performance.now();
    if (!document.querySelector(".play-entry")) return;
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - ready)));
  }).observe(document, { subtree: true, childList: true, attributes: true });
});"""

# Milliseconds from a tap until the frame in which a part has changed.
TIMED = """async ([target, part]) => {
  const shown = () => document.querySelector(part)?.outerHTML;
  const before = shown();
  const drawn = new Promise((done) => {
    const watcher = new MutationObserver(() => shown() === before || done(watcher.disconnect()));
    const anything = { subtree: true, childList: true, attributes: true, characterData: true };
    watcher.observe(document.body, anything);
  });
  const started = performance.now();
  document.querySelector(target).click();
  await drawn;
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - started;
}"""


def long_evening():
    """Mostly blows, with wounds, counters, turns, party rolls and Undo among them."""
    chance, gm = random.Random(5), brawl()
    gm.do("setting", name="A long evening")
    gm.do("task", name="Vault", skill="Locks")
    gm.do("counter", text="Coins")
    gm.do("turns")
    cast, state = list(gm.scene.state.cast), lambda: gm.scene.state
    while len(gm.scene.events) < EVENTS:
        kind = chance.choices(
            ("blow", "all", "wound", "count", "next", "undo"), (10, 1, 2, 3, 3, 1)
        )[0]
        if kind == "blow":
            gm.do("begin")
            for side in (cast[:3], cast[3:]):
                gm.do("pick", who=chance.choice(side), skill="Fight")
            gm.do("roll")
        elif kind == "all":
            gm.do("begin", kind="everyone", about="Notice")
            gm.do("roll")
        elif kind == "wound" and len(state().conditions) > 3:
            gm.do("remove", of=next(iter(state().conditions)))
        elif kind == "wound":
            gm.do("condition", who=chance.choice(cast), text="Wounded −1")
        elif kind == "count":
            gm.do("count", of=next(iter(state().counters)), by=1)
        elif kind == "next" or len(gm.scene.events) > 50:
            gm.do(kind)
    return gm.scene.events


def rows(bench):
    events = long_evening()
    scene = Scene(events)
    took, _ = bench.time(lambda: scene.add("say", {"text": "Hm"}))
    afresh, refolded = bench.time(lambda: Scene(scene.events))
    assert refolded.state == scene.state
    yield Row("Fold one more event onto 5,000", took, baseline=afresh, against="Folding them all")

    page = bench.new_page()
    page.goto(bench.site_url + "#/characters")
    until(page, "document.documentElement.dataset.engine === 'ready'")
    plant(page, "scenes", {"long": {"id": "long", "campaign": "home", "name": "A long evening"}})
    records = [{"id": f"long/{event['id']}", "scene": "long", "event": event} for event in events]
    plant(page, "scene_events", {record["id"]: record for record in records})

    def timed(target, part):
        return page.evaluate(TIMED, [target, part])

    page.add_init_script(OPENING)
    page.goto(bench.site_url + "#/play?scene=long")
    opening = []
    for _ in range(bench.repeats):
        page.reload()
        opening.append(page.evaluate("window.opening"))
    assert page.locator(".play-card").count() == len(scene.state.cast)
    assert page.locator(".play .notice").count() == 0
    what = "Open a scene of 5,000 events, after Python is ready"
    yield Row(what, statistics.median(opening), target=under(500))

    taps = {"Pick a skill": [], "Roll": [], "Undo": []}
    for _ in range(TAPS):
        taps["Pick a skill"].append(timed(".play-card .play-chip", ".play-card"))
        page.locator(".play-chances:not(.stale)").wait_for()
        taps["Roll"].append(timed(".play-go .primary", ".play-entry"))
        taps["Undo"].append(timed(".play-bar > [aria-label^=Undo]", ".play-entry"))
    for name, times in taps.items():
        yield Row(f"{name} in that scene", statistics.median(times), target=under(50))
    yield Row(
        "Any of those taps, 95th percentile",
        percentile([t for ts in taps.values() for t in ts], 0.95),
    )
    page.context.close()
