"""The basic roll and the 2D6 table, and all that the dice screens share."""

import re

import pytest
import segno
from playwright.sync_api import expect

from pyengine import resolve
from tests.e2e.player import button, enter, roll

EMBER = "#v1/pool?seed=ember&skill=3&rd=4"


def test_a_roll_is_explained_and_its_link_replays_for_someone_else(page, new_page, site_url):
    page.goto(site_url)
    page.get_by_role("radio", name="4 Difficult").check()
    expect(page.locator(".figure dd")).to_have_text(["70.4%", "17.1%", "12.5%"])
    result = roll(page)
    expect(page.locator(".steps li")).to_contain_text([step["text"] for step in result["steps"]])
    expect(page.locator("#announcer")).to_have_text(result["summary"])
    expect(page.get_by_label("Seed:")).to_have_value(result["setup"]["seed"])

    assert page.evaluate("scrollY") == 0
    tray, dock = (page.locator(part).bounding_box() for part in (".tray", ".sections"))
    assert tray["y"] + tray["height"] <= dock["y"]

    button(page, "Copy link").click()
    expect(page.locator(".toast")).to_have_text("Link copied")
    link = page.evaluate("navigator.clipboard.readText()")
    assert link == site_url + result["link"]
    friend = new_page()
    friend.goto(link)
    expect(friend.locator(".summary")).to_have_text(result["summary"])
    expect(friend.locator(".origin")).to_contain_text("Replayed from a link")


def test_history_keeps_each_roll_and_a_new_set_up_drops_the_old_dice(page, site_url):
    page.goto(site_url + EMBER)
    summary = page.locator(".summary")
    expect(summary).to_have_text(resolve(EMBER)["summary"])
    second = roll(page)
    button(page, "Raise Skill").click()
    expect(summary).to_have_count(0)
    expect(page).to_have_url(site_url + "#v1/pool?skill=4&rd=4")
    page.go_back()
    expect(summary).to_have_text(second["summary"])
    page.go_back()
    expect(summary).to_have_text(resolve(EMBER)["summary"])
    page.go_forward()
    page.reload()
    expect(summary).to_have_text(second["summary"])

    page.get_by_label("What for").fill("<b>Climb</b>")
    page.keyboard.press("Enter")
    expect(summary).to_have_text("<b>Climb</b> — " + second["summary"])
    page.get_by_label("Seed:").fill("ember")
    page.keyboard.press("Enter")
    expect(summary).to_contain_text("rolled 1 1 2")
    page.get_by_role("spinbutton", name="Skill").press("r")
    expect(page).not_to_have_url(re.compile("ember"))


def test_real_dice_get_the_same_judgement_and_a_six_can_be_taken_back(page, site_url):
    page.goto(site_url + "#v1/pool?skill=3&rd=5")
    enter(page, 6, 2)
    button(page, "Take back").click()
    page.keyboard.type("55")
    expect(page.locator(".verdict")).to_have_text("2 successes")
    expect(page.locator(".summary")).to_contain_text("entered by hand")
    six = button(page, "Set this 6 aside")
    expect(six).to_have_attribute("aria-pressed", "true")
    six.click()
    expect(page.locator(".verdict")).to_have_text("1 success")
    expect(page).to_have_url(site_url + "#v1/pool?dice=6,5,5&skill=3&rd=5&aside=0")
    six.click()
    expect(page.locator(".verdict")).to_have_text("2 successes")


def test_the_table_shows_its_cell_doubles_and_house_rules(page, site_url):
    page.goto(site_url + "#/art")
    page.get_by_role("radio", name="Very Hard").check()
    roll(page)
    enter(page, 6, 6, 3, 2)
    hit = page.locator("td[aria-current]")
    expect(hit).to_have_text(re.compile(r"16 or more\s*Double 6s"))
    expect(page.get_by_role("region", name="The table")).to_contain_text("windfall")

    page.get_by_text("House rules", exact=True).click()
    page.get_by_role("radio", name="Double 1s can be a Mishap").check()
    button(page, "Raise Top of Success").click()
    expect(page).to_have_url(site_url + "#v1/art?column=very-hard&ones=table&bands=6,9,16")
    enter(page, 1, 1)
    expect(page.locator(".verdict")).to_have_text("Mishap")
    expect(page.locator(".summary")).to_contain_text("house rules")


def test_a_bad_link_says_what_is_wrong_and_keeps_the_rest(page, site_url):
    page.goto(site_url + "#v1/pool?label=Climb&seed=ember&skill=5&rd=9")
    alert, skill = page.get_by_role("alert"), page.get_by_role("spinbutton", name="Skill")
    expect(alert).to_have_text("rd takes a whole number from 1 to 8, not 9.")
    expect(skill).to_have_value("5")
    page.get_by_role("radio", name="4 Difficult").check()
    expect(page.locator(".summary")).to_contain_text("Climb — D6 pool, skill 5")
    expect(page.locator(".origin")).to_contain_text("Replayed from a link")

    skill.fill("100")
    assert len(roll(page)["roll"]["dice"]) == 100
    skill.fill("101")
    expect(alert).to_contain_text("−20 to 100, not 101")
    expect(skill).to_have_value("101")

    for link, message in [
        ("#v2/pool?skill=1", "version is “v2”"),
        ("#v1/poker", "mode is “poker”"),
    ]:
        page.goto(site_url + link)
        expect(alert).to_contain_text(message)


def test_the_qr_code_and_the_share_sheet_hold_the_link(page, site_url):
    page.add_init_script("navigator.share = async (data) => { window.shared = data }")
    page.goto(site_url + EMBER)
    button(page, "Share").click()
    assert page.evaluate("shared") == {"text": resolve(EMBER)["summary"], "url": site_url + EMBER}
    button(page, "QR code").click()
    path = page.locator(".qr-code path").get_attribute("d")
    runs = [tuple(map(int, run)) for run in re.findall(r"M(\d+) (\d+)h(\d+)", path)]
    drawn = {(x + step, y) for x, y, length in runs for step in range(length)}
    matrix = segno.make_qr(site_url + EMBER, error="L", mask=2).matrix
    assert drawn == {(x, y) for y, row in enumerate(matrix) for x, dark in enumerate(row) if dark}
    button(page, "Close").click()

    page.goto(site_url + EMBER + "&label=" + "🎲" * 200 + "&who=" + "🎲" * 100)
    expect(page.locator(".tray .notice")).to_contain_text("chat message or a QR code")


@pytest.mark.parametrize("game", ["pool", "art"])
def test_an_example_in_the_rules_opens_as_a_live_roll(page, site_url, game):
    page.goto(site_url + f"#/{game}")
    page.get_by_role("link", name="Rules").click()
    expect(page.locator("blockquote").first).to_contain_text("Ruling.")
    page.locator(f"article p a[href^='#v1/{game}']").first.click()
    expect(page.locator(".summary")).to_have_text(resolve(page.url)["summary"])
