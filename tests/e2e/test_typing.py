"""A tap that ends the typing in a field acts on what was typed."""

import pytest
from playwright.sync_api import expect

from pyengine import resolve
from tests.e2e.player import button, roll
from tests.e2e.saved_games import go

SETUP = "#v1/pool?skill=3&rd=4"


@pytest.fixture
def page(new_page):
    return new_page(has_touch=True)


def type_in(page, label, text):
    expect(button(page, "Copy link")).to_be_visible()
    page.get_by_role("textbox", name=label).press_sequentially(text)


@pytest.mark.parametrize("moves_the_focus", [True, False])
def test_a_copied_link_has_the_label(page, site_url, moves_the_focus):
    page.goto(site_url + SETUP)
    type_in(page, "What for", "Climb")
    copy = button(page, "Copy link")
    copy.tap() if moves_the_focus else copy.dispatch_event("click")
    expect(page.locator(".toast")).to_have_text("Link copied")
    assert resolve(page.evaluate("navigator.clipboard.readText()"))["setup"]["label"] == "Climb"


def test_a_sealed_task_has_its_deadline(page, site_url):
    page.goto(site_url + "#v1/task?skill=3&rd=3")
    type_in(page, "Deadline", "3")
    button(page, "Play by post").tap()
    button(page, "Start a sealed roll").tap()
    page.wait_for_url(lambda url: "/seal?" in url)
    assert "deadline=180" in page.url


def test_roll_keeps_a_seed_that_was_just_typed_and_then_rolls_afresh(page, site_url):
    page.goto(site_url + SETUP)
    type_in(page, "Seed:", "ember")
    button(page, "Roll").tap()
    expect(page.locator(".summary")).to_have_text(resolve(SETUP + "&seed=ember")["summary"])
    assert roll(page)["setup"]["seed"] != "ember"
    go(page, "Log")
    expect(page.locator(".log li")).to_have_count(2)


def test_naming_a_roll_afterwards_renames_its_entry(page, site_url):
    page.goto(site_url + SETUP)
    expect(button(page, "Copy link")).to_be_visible()
    roll(page)
    for label, text in (("What for", "Climb"), ("Who rolls", "Mira")):
        type_in(page, label, text)
        page.keyboard.press("Enter")
        expect(page.locator(".summary")).to_contain_text(text)
    go(page, "Log")
    expect(page.locator(".log-words b")).to_have_text(["Mira, Climb"])
    expect(page.locator(".log li")).to_have_count(1)
    expect(page.locator(".log .badge")).to_have_count(0)
