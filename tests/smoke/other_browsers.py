"""Replays the frozen links in Firefox and WebKit. `python3 build.py test --smoke` runs this.

It drives the browsers that are installed, and one that is missing is a failure.
"""

import json
import os
import shutil
import subprocess
import time

import pytest
from selenium import webdriver

from pyengine import resolve
from tests.e2e.engine_access import HOW_STARTED, IMPORT_ENGINE, IS_STORED
from web.tooling.server import Host
from web.tooling.shell import ROOT
from web.tooling.site import build_site

ROLL = "#v1/pool?seed=ember&skill=3&rd=4"
FROZEN = json.loads((ROOT / "tests" / "links" / "vectors.json").read_text(encoding="utf-8"))
LINKS = [row["link"] for row in FROZEN if row.get("roll")]


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"The smoke test needs {names[0]} on PATH."
    return found


@pytest.fixture
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr")
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@pytest.fixture
def webkit():
    """WebKitGTK has no headless mode, so it gets a virtual screen."""
    screen = (program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp")
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            environment = {**os.environ, "DISPLAY": f":{xvfb.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            xvfb.terminate()


def evaluate(driver, expression, *arguments):
    return driver.execute_script(f"return (async () => {expression})()", *arguments)


def until(driver, condition, *arguments):
    deadline = time.monotonic() + 90
    while not evaluate(driver, f"Boolean({condition})", *arguments):
        assert time.monotonic() < deadline, evaluate(driver, "document.body.innerText")
        time.sleep(0.2)


def visit(driver, url):
    """Open a link, replay the frozen ones and draw a QR code. Gives how Python started."""
    driver.get("about:blank")
    driver.get(url + ROLL)
    until(driver, "document.body.textContent.includes(arguments[0])", resolve(ROLL)["summary"])
    evaluate(driver, f"({IMPORT_ENGINE})()")
    replay = "Promise.all(arguments[0].map((link) => engine.call('roll.resolve', { link })))"
    replayed = evaluate(driver, f"JSON.stringify(await {replay})", LINKS)
    assert json.loads(replayed) == [resolve(link) for link in LINKS]
    assert len(evaluate(driver, "engine.call('roll.qr', { text: 'dice' })")["rows"]) == 21
    return evaluate(driver, HOW_STARTED)


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_frozen_links_replay_on_a_first_a_repeat_and_an_offline_visit(name, request, tmp_path):
    driver = request.getfixturevalue(name)
    driver.set_script_timeout(120)
    with Host(max_age=0) as host:
        url = host.mount("/games/sixfold/", build_site(tmp_path))
        assert visit(driver, url) == "cold"
        until(driver, IS_STORED)
        assert visit(driver, url) == "snapshot"
    assert visit(driver, url) == "snapshot"
    print(f"\n{name} {driver.capabilities['browserVersion']}: {len(LINKS)} links, three times")
