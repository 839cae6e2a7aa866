"""Random use of the page, checked after every step against `invariants`.

    SIXFOLD_RANDOM_SEEDS=1,2,3 .venv/bin/python -m pytest tests/e2e/test_random_use.py

makes a long run for each seed. It takes the screens in another order and on another size of screen,
and takes some steps before the page has answered the last. A seed fixes the user's choices but not
the page's dice, so a failure lists its steps.
"""

import os
import random
import time
from contextlib import suppress

import pytest
from playwright.sync_api import Error

from tests.e2e.invariants import read_saved, saved_faults, screen_faults
from tests.e2e.random_user import PATIENCE_SECONDS, RandomUser
from tests.e2e.saved_games import import_sample
from tests.features.deck.test_links import SPARKS

SEEDS = os.environ.get("SIXFOLD_RANDOM_SEEDS", "").replace(",", " ").split()
SIZES = [{"width": 390, "height": 844}, {"width": 1366, "height": 768}]
# Where each visit starts, and what befalls it half-way in the quick run.
VISITS = {
    "#v1/pool?who=Pip&seed=ember&skill=3&rd=4": "slow reload",
    "#/opposed": None,
    "#v1/coop?names=Ann,Bob&dice=6,1,1,6,1&skills=3,2&rd=3&kind=quantitative": None,
    "#/task": None,
    "#/art": None,
    "#v1/mini?who=Pip&seed=a&attribute=moves&rating=3&against=1&focus=2": None,
    "#/free": None,
    "#/batch": "reload",
    "#/characters": None,
    "#/character?new=pool": None,
    "#/log": None,
    "#/lab": None,
    f"#v1/deck?list={SPARKS}": None,
    "#/play": "second tab",
    "#/game": None,
    "#/workshop": None,
}
# These give a screen something to show, which a few random taps seldom would.
FIRST_TAPS = {
    "#/batch": ["Roll all"],
    "#/play": ["Try an example", r"\w+ \d$", "Roll$"],
    "#/workshop": ["Blades"],
}
MISHAPS = ["reload", "slow reload", "second tab", None, None, None]


class Run:
    def __init__(self, user, problems, haste):
        self.user = user
        self._problems = problems
        self._haste = haste
        self._saved = read_saved(user.page)
        self._earlier_touches = []
        self._home = None

    def visit(self, link, mishap, steps):
        user = self.user
        user.open(link)
        self._check()
        self._home = link, user.screen
        user.tap_if_offered(*FIRST_TAPS.get(link, []))
        self._check()
        self._wander(steps // 2)
        if mishap == "reload":
            user.reload()
        elif mishap == "second tab":
            user.open_second_tab()
        elif mishap == "slow reload":
            user.reload_without_python()
            for _ in range(4):
                user.rest()
                user.act()
            user.let_python_come()
        self._check()
        self._wander(steps if mishap == "second tab" else steps // 2)
        if mishap == "second tab":
            self._check()
            user.close_second_tab()

    def _wander(self, steps):
        """A user who strays from the screen of the visit is soon brought back to it."""
        link, screen = self._home
        for _ in range(steps):
            if self.user.screen != screen and self.user.chance("return").random() < 0.5:
                self.user.open(link)
                self._check()
            self.user.act()
            if self.user.chance("haste").random() < self._haste:
                self.user.steps.append("(without waiting)")
            else:
                self._check()

    def _check(self):
        user = self.user
        user.rest()
        deadline = time.monotonic() + PATIENCE_SECONDS / 4
        while faults := [fault for tab in user.tabs for fault in screen_faults(tab)]:
            assert time.monotonic() < deadline, faults
            user.page.wait_for_timeout(200)
            user.rest()
        # What a tap asks for can come a step late, as when its code must first be loaded.
        before, self._saved = self._saved, read_saved(user.page)
        touches = self._earlier_touches + user.touches
        self._earlier_touches, user.touches = user.touches, []
        assert list(saved_faults(before, self._saved, touches)) == []
        assert self._problems.unexpected() == []


def know_no_cards(route):
    with suppress(Error):
        route.fulfill(
            json={"object": "list", "data": [], "not_found": []},
            headers={"Access-Control-Allow-Origin": "*"},
        )


@pytest.mark.parametrize("seed", SEEDS or ["quick"])
def test_random_use_keeps_the_invariants(seed, new_page, site_url, problems, hold_python, scryfall):
    chance, is_quick = random.Random(seed), seed == "quick"
    visits = list(VISITS.items())
    if not is_quick:
        visits = [(link, chance.choice(MISHAPS)) for link in chance.sample([*VISITS], len(VISITS))]
    page = new_page(
        viewport=SIZES[0] if is_quick else chance.choice(SIZES), reduced_motion="reduce"
    )
    scryfall(page, know_no_cards)
    user = RandomUser(page, site_url, seed, hold_python)
    import_sample(page, site_url)
    user.rest()
    run = Run(user, problems, haste=0 if is_quick else 0.25)
    try:
        for link, mishap in visits:
            run.visit(link, mishap, steps=8 if is_quick else 24)
    finally:
        # pytest shows this if the test fails.
        print(f"The steps of seed {seed}:", *user.steps, sep="\n")
