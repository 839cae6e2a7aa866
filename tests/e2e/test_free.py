import re

from playwright.sync_api import expect

from pyengine import resolve


def fragment(page):
    return "#" + page.url.partition("#")[2]


def test_a_link_replays_and_icepool_comes_from_the_site_for_its_odds(page, site_url, axe):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    link = "#v1/free?seed=ember&formula=4d6kh3"
    page.goto(site_url + link)
    expect(page.locator(".summary")).to_have_text(resolve(link)["summary"])
    expect(page.get_by_role("img", name="1, discarded")).to_be_visible()
    expect(page.get_by_role("region", name="Chances")).to_contain_text("12.24")
    expect(page.locator(".bar.hit")).to_have_text("9")
    assert any(url.startswith(site_url) and "icepool" in url for url in fetched)
    assert axe(page) == []

    page.goto(site_url + "#v1/free?formula=d%25&dice=42")
    expect(page.locator(".bar.hit")).to_have_text("41 to 45")
    page.goto(site_url + "#/log")
    expect(page.get_by_text("Total 9").first).to_be_visible()


def test_a_formula_is_tapped_or_typed_and_rolled_or_given_real_dice(page, site_url):
    page.goto(site_url + "#/free")
    formula = page.get_by_role("textbox", name="Formula")
    for key in ("Clear the formula", "d8", "+1", "+1", "d8", "d4", "−1"):
        page.get_by_role("button", name=key, exact=True).click()
    expect(formula).to_have_value("2d8+2+d4-1")
    expect(page.get_by_role("alert")).to_have_count(0)

    formula.fill("2D20 kl1")
    formula.press("Enter")
    expect(page).to_have_url(re.compile(r"seed=.*formula=2d20kl1$"))
    expect(page.locator(".summary")).to_have_text(resolve(fragment(page))["summary"])
    expect(formula).to_have_value("2D20 kl1")

    page.get_by_role("button", name="I rolled real dice").click()
    faces = page.get_by_role("textbox", name="Faces")
    faces.fill("17 21")
    faces.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("1 to 20, not 21")
    faces.fill("17, 12")
    faces.press("Enter")
    expect(page).to_have_url(site_url + "#v1/free?formula=2d20kl1&dice=17,12")
    expect(page.locator(".verdict")).to_have_text("Total 12")


def test_bad_and_huge_formulas_are_kept_and_explained(page, site_url):
    page.goto(site_url + "#v1/free?formula=2d6%2B%3Cb%3E")
    formula, alert = page.get_by_role("textbox", name="Formula"), page.get_by_role("alert")
    expect(alert).to_contain_text("character 5, “2d6+▸<b>”")
    expect(formula).to_have_value("2d6+<b>")
    for text, limit in (("101d6", "up to 100 dice"), ("d1001", "1 to 1,000")):
        formula.fill(text)
        expect(alert).to_contain_text(limit)

    formula.fill("100d1000")
    formula.press("Enter")
    expect(page.locator(".tray .die")).to_have_count(100)
    expect(page.get_by_role("region", name="Chances")).to_contain_text("too large for exact odds")

    formula.fill("100d20")
    page.get_by_role("button", name="Stop").wait_for()
    page.get_by_role("button", name="Roll", exact=True).click()
    expect(page.locator(".summary")).to_contain_text("100d20, rolled")
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("button", name="Count the odds")).to_be_visible()
