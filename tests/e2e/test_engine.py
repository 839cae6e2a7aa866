"""Python in the page: what it loads and when, long work, failures, and the security policy."""

import re

import pytest
from playwright.sync_api import expect

from pyengine import forecast, resolve
from tests.e2e.engine_access import attach, call, until
from web.tooling.server import Host

ROLL = "#v1/pool?seed=ember&skill=3&rd=4"
LONG = "#v1/coop?skills=1,2,3,4,5,5,4,3&rd=7&kind=qualitative"
FORMULA = "#v1/free?formula=4d6kh3"
WASM = "**/*.wasm"


def python_files(page):
    """A live list of the Python files that a page asks for, without their versions."""
    names = []
    page.on(
        "request", lambda request: names.extend(re.findall(r"/python/\w+/([a-z]+)", request.url))
    )
    return names


def test_a_roll_loads_no_more_than_it_needs_and_the_rest_comes_on_demand(page, site_url):
    asked = python_files(page)
    page.goto(site_url + ROLL)
    expect(page.locator("main")).to_contain_text(resolve(ROLL)["summary"])
    for link in ("#v1/art?column=hard&seed=ember", "#v1/opposed?seed=ember&skills=3,2"):
        assert call(page, "roll.resolve", link=link) == resolve(link)
        assert call(page, "roll.forecast", link=link) == forecast(link)
    assert sorted(asked) == ["core", "pyodide", "pyodide", "roll"]

    asked.clear()
    assert len(call(page, "roll.qr", text="dice")["rows"]) == 21
    assert sorted(asked) == ["installer", "segno", "tools"]

    asked.clear()
    assert call(page, "roll.forecast", link=FORMULA) == forecast(FORMULA)
    assert asked == ["icepool"]


def test_no_other_screens_script_loads_before_the_first_roll(page, site, site_url):
    asked = []
    page.on("request", lambda request: asked.extend(re.findall(r"app/.*\.js", request.url)))
    page.goto(site_url + ROLL)
    expect(page.locator("main")).to_contain_text(resolve(ROLL)["summary"])
    assert {path.partition("-")[0] for path in asked} == {"app/main", "app/chunk", "app/worker"}
    assert sum((site / path).stat().st_size for path in asked) < 100_000


def test_each_kind_of_failure_rejects_in_its_own_way(page, site_url):
    page.goto(site_url)
    attach(page)
    bad_input, fault, stopped, after = page.evaluate(
        """async (link) => {
          const caught = (...request) => engine.call(...request).catch((error) => error);
          const bad = await caught("roll.resolve", { link: "#v1/pool?skill=9999999&rd=4" });
          const fault = await caught("roll.nothing");
          const control = new AbortController();
          const stopped = caught("roll.resolve", { link }, { signal: control.signal });
          control.abort("outdated");
          return [
            [bad instanceof engine.InputError, bad.field, bad.code],
            [fault instanceof engine.InputError, fault.message.includes("KeyError")],
            await stopped,
            await engine.call("roll.resolve", { link }),
          ];
        }""",
        ROLL,
    )
    assert bad_input == [True, "skill", "range"]
    assert fault == [False, True]
    assert stopped == "outdated"
    assert after == resolve(ROLL)


def test_long_odds_show_progress_and_let_a_roll_through(page, site_url):
    page.goto(site_url)
    attach(page)
    order, shares, odds = page.evaluate(
        """async ([long, link]) => {
          const order = [];
          const shares = [];
          const onProgress = (share) => shares.push(share);
          const odds = engine.call("roll.forecast", { link: long }, { onProgress });
          const roll = engine.call("roll.resolve", { link });
          roll.then(() => order.push("roll"));
          await odds.then(() => order.push("odds"));
          return [order, shares, await odds];
        }""",
        [LONG, ROLL],
    )
    assert order == ["roll", "odds"]
    assert shares == sorted(shares)
    assert 0 < shares[-1] <= 1
    assert odds == forecast(LONG)


def test_stopping_long_odds_ends_their_worker_and_the_next_get_a_new_one(page, site_url):
    page.goto(site_url)
    call(page, "roll.resolve", link=ROLL)
    # A stopped job gets a moment to finish by itself. Its timer is made to fire at once.
    with page.expect_worker() as second:
        page.evaluate(
            """(link) => {
              const control = new AbortController();
              const later = window.setTimeout;
              const onProgress = (share) => {
                if (share === 0) return;
                window.setTimeout = (action) => action();
                control.abort();
                window.setTimeout = later;
              };
              window.stopped = engine
                .call("roll.forecast", { link }, { signal: control.signal, onProgress })
                .catch((error) => error.name);
            }""",
            LONG,
        )
    assert page.evaluate("stopped") == "AbortError"
    assert call(page, "roll.forecast", link=LONG) == forecast(LONG)
    assert second.value not in page.workers
    assert len(page.workers) == 2


@pytest.mark.parametrize("fault", ["missing", "cut short", "damaged pack", "stalled"])
def test_a_failed_load_says_so_and_a_retry_keeps_the_early_tap(fault, page, site_url, problems):
    problems.allow("status of 404")
    held = []
    pattern, handler, message = {
        "missing": (WASM, lambda route: route.fulfill(status=404), "could not be downloaded"),
        "cut short": (WASM, lambda route: route.fulfill(body=b"\0asm"), "could not start"),
        "damaged pack": ("**/roll.pack", lambda route: route.fulfill(body="?"), "downloaded"),
        "stalled": (WASM, lambda route: held.append(route), "has stalled"),
    }[fault]
    page.clock.install()
    page.route(pattern, handler, times=1)
    page.goto(site_url + "#v1/pool?skill=3&rd=4")
    page.get_by_role("button", name="Roll", exact=True).click()
    if fault == "stalled":
        page.clock.fast_forward(21_000)
    expect(page.get_by_role("alert").filter(has_text=message)).to_be_visible()

    page.get_by_role("button", name="Try again").click()
    expect(page).to_have_url(re.compile("seed="))
    expect(page.locator("main")).to_contain_text(resolve(page.url)["summary"])


def test_progress_rises_while_python_loads(page, site_url):
    held = []
    page.route(WASM, lambda route: held.append(route))
    page.goto(site_url)
    attach(page)
    page.evaluate("window.heard = []; void engine.onStatus((status) => heard.push(status))")
    until(page, "heard.at(-1).progress > 0")
    held[0].continue_()
    until(page, "heard.at(-1).state === 'ready'")
    heard = page.evaluate("heard")
    assert {status["state"] for status in heard[:-1]} == {"loading"}
    shares = [status["progress"] for status in heard]
    assert shares == sorted(set(shares))
    assert len(shares) > 2


def test_a_file_that_fails_on_demand_is_asked_for_again(page, site_url, problems):
    problems.allow("ERR_FAILED")
    page.route("**/segno*", lambda route: route.abort(), times=1)
    page.goto(site_url)
    with pytest.raises(Exception, match="could not be downloaded"):
        call(page, "roll.qr", text="dice")
    assert len(call(page, "roll.qr", text="dice")["rows"]) == 21


def test_an_old_browser_is_told_what_will_do(page, site_url):
    page.add_init_script("delete window.DecompressionStream")
    page.goto(site_url)
    expect(page.get_by_role("alert").filter(has_text="Safari 16.4")).to_be_visible()


@pytest.mark.parametrize(
    "response", [{"status": 404}, {"body": "a @ b", "content_type": "text/javascript"}]
)
def test_a_script_that_never_runs_still_gets_a_message(response, page, site_url, problems):
    problems.allow("status of 404|^uncaught: Invalid or unexpected token")
    page.route("**/app/main-*", lambda route: route.fulfill(**response), times=1)
    page.goto(site_url + ROLL)
    expect(page.get_by_role("alert")).to_contain_text("did not load")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("main")).to_contain_text(resolve(ROLL)["summary"])
    expect(page.get_by_text("did not load")).to_have_count(0)


def test_the_security_policy_covers_the_worker(page, site, site_url, problems):
    problems.allow("Content Security Policy")
    page.goto(site_url)
    call(page, "roll.resolve", link=ROLL)
    with Host() as elsewhere:
        refused = page.workers[0].evaluate(
            """(url) => new Promise((resolve) => {
              addEventListener("securitypolicyviolation", (e) => resolve(e.effectiveDirective));
              const request = new XMLHttpRequest();
              request.open("GET", url);
              request.onloadend = () => setTimeout(resolve, 2000, "nothing");
              request.send();
            })""",
            elsewhere.mount("/", site),
        )
        assert (refused, elsewhere.sent) == ("connect-src", [])
