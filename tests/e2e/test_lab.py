import csv
import re
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

from playwright.sync_api import expect

from pyengine import forecast, resolve
from pyengine.explain.chances import percent
from tests.e2e.player import share

BLADES = resolve("#v1/game?preset=blades")["title"]


def settled(page, link):
    """Wait until the address is this link and its answer is whole."""
    expect(page).to_have_url(re.compile(re.escape(link) + "$"))
    expect(page.get_by_role("region", name="Answer")).to_have_attribute("aria-busy", "false")


def saved(page, button):
    with page.expect_download() as download:
        share(page, button)
    return Path(download.value.path()).read_text(encoding="utf-8-sig")


def check_view(page, axe, link, *svg_texts):
    """The view is accessible, fits the screen, and saves its link in a CSV, and an SVG."""
    settled(page, link)
    assert axe(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert list(csv.reader(saved(page, "Save CSV").splitlines()))[-1] == ["Link", page.url]
    text = saved(page, "Save SVG")
    picture = ElementTree.fromstring(text)
    assert set(svg_texts) <= set(picture.itertext())


def test_a_grid_from_its_figures_to_a_roll_and_to_paper(new_page, site_url, axe, hold_python):
    page = new_page(viewport={"width": 360, "height": 740})
    release = hold_python(page)
    page.goto(site_url + "#v1/lab?figure=fumble&fumble=unreduced")
    page.get_by_role("link", name="Difficulty").click()
    expect(page.get_by_text("The odds are on their way")).to_be_visible()
    release()
    settled(page, "#v1/lab?view=pick&figure=fumble&fumble=unreduced")

    page.goto(site_url + "#/lab")
    check_view(page, axe, "#v1/lab", "Chance of a success", "70.4%")
    grid = forecast("#v1/lab")
    shown = page.locator(".heat a").evaluate_all("all => all.map((a) => [a.hash, a.textContent])")
    assert dict(shown) == {
        link: percent(Fraction(cell))
        for row in zip(grid["links"], grid["cells"], strict=True)
        for link, cell in zip(*row, strict=True)
    }
    assert page.locator(".heat-scroll").evaluate("box => box.scrollWidth <= box.clientWidth")

    page.get_by_role("combobox", name="Figure").select_option(label="At least N successes")
    page.get_by_role("button", name="Raise At least (N)").click()
    page.get_by_role("radio", name="Exact fractions").check()
    link = "#v1/lab?figure=at-least&least=3&show=fraction"
    settled(page, link)
    cell = page.locator('.heat a[href="#v1/pool?skill=3&rd=3"]')
    expect(cell).to_have_text("1/8")
    cell.click()
    expect(page.get_by_role("spinbutton", name="Skill")).to_have_value("3")
    page.go_back()
    settled(page, link)
    expect(cell).to_have_text("1/8")

    for query in ("", "?game=art", "?figure=complete&low=-2&high=18&cap=strict&show=fraction"):
        page.goto(f"{site_url}#v1/lab{query}")
        settled(page, f"#v1/lab{query}")
        for paper, landscape in (("A4", False), ("A4", True), ("Letter", True)):
            margin = dict.fromkeys(("top", "right", "bottom", "left"), "12mm")
            pdf = page.pdf(format=paper, landscape=landscape, margin=margin)
            assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == 1, (query, paper, landscape)
    page.emulate_media(media="print")
    expect(page.locator(".heat")).to_be_visible()
    expect(page.get_by_text("Wayne Imlach’s D6 pool")).to_be_visible()
    expect(page.get_by_role("button")).to_have_count(0)


def test_rulings_are_switched_and_a_difficulty_is_picked(new_page, site_url, axe):
    page = new_page(color_scheme="dark")
    page.goto(site_url + "#/lab/ruling")
    page.get_by_role("switch", name="Fumbles count from the RD as set").check()
    link = "#v1/lab?view=ruling&figure=fumble&fumble=unreduced"
    check_view(page, axe, link, "+56.3")
    expect(page.locator(".lab-finding")).to_have_text(forecast(link)["finding"])
    expect(page.locator(".heat .marked")).to_have_text("+56.3")

    page.get_by_role("combobox", name="Game").select_option(label="2D6 table")
    edge = page.get_by_role("slider", name="Top of Failure, Hard column")
    edge.hover()
    goal = page.get_by_role("slider", name="Top of Failure, Very Hard column").bounding_box()
    page.mouse.down()
    page.mouse.move(goal["x"] + goal["width"] / 2, goal["y"], steps=4)
    page.mouse.up()
    settled(page, "#v1/lab?view=ruling&game=art&bands=2,5,11,4,9,13,6,9,15")
    for _ in range(6):
        edge.press("ArrowLeft")
    link = "#v1/lab?view=ruling&game=art&bands=2,5,11,4,5,13,6,9,15"
    settled(page, link)
    page.reload()
    expect(page.locator(".lab-finding")).to_have_text(forecast(link)["finding"])
    expect(edge).to_have_attribute("aria-valuenow", "5")
    assert axe(page) == []
    page.get_by_role("slider", name="Top of Success, Standard column").press("ArrowLeft")
    expect(page.get_by_role("heading", name="chance of a Critical")).to_be_visible()
    chain = page.get_by_role("switch", name="Double 6s roll again without end")
    chain.click()
    expect(page).to_have_url(re.compile("low=-16"))
    chain.click()
    settled(page, "#v1/lab?view=ruling&game=art&figure=critical&bands=2,5,10,4,5,13,6,9,15")

    page.goto(site_url + "#v1/lab?view=pick&skill=2&target=100")
    expect(page.get_by_role("alert")).to_contain_text("takes a whole number from 1 to 99")
    page.get_by_role("spinbutton", name="Wanted chance").fill("30")
    sentence = "The nearest to 30% is Very Difficult (RD 5), at 30.6%."
    check_view(page, axe, "#v1/lab?view=pick&skill=2&target=30", sentence)
    expect(page.locator(".lab-finding")).to_have_text(sentence)
    page.get_by_role("link", name="Open that roll").click()
    expect(page).to_have_url(site_url + "#v1/pool?skill=2&rd=5")

    page.goto(site_url + "#/lab")
    page.get_by_role("combobox", name="Game").select_option(label=BLADES)
    page.get_by_role("combobox", name="Figure").select_option(label="Critical")
    settled(page, "#v1/lab?setup=game%3Fpreset%3Dblades&figure=is-critical")
    expect(page.locator('.heat a[href$="preset=blades&rating=3"]').first).to_have_text("7.4%")
    assert axe(page) == []
    page.get_by_text("A game of your own").click()
    page.get_by_label("Paste the link of any game").fill(site_url + "#v1/game?preset=d20&seed=a")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Difficulty").click()
    link = "#v1/lab?view=pick&setup=game%3Fpreset%3Dd20"
    settled(page, link)
    expect(page.locator(".lab-finding")).to_have_text(forecast(link)["finding"])
    page.get_by_role("combobox", name="Bonus").select_option(label="7")
    expect(page).to_have_url(re.compile("d20%26bonus%3D7$"))


def test_setups_are_gathered_compared_and_shared(page, site_url, axe):
    page.goto(site_url + "#v1/pool?label=%3Cb%3E&seed=ember&skill=3&rd=4")
    expect(page.locator(".summary")).to_contain_text("rolled")
    share(page, "Add to compare")
    page.get_by_role("button", name="Compare", exact=True).click()
    page.get_by_role("radio", name="Other").check()
    text = page.get_by_role("textbox", name="A formula")
    for formula in ("100d1000", "d4-1"):
        text.fill(formula)
        text.press("Enter")
        expect(page.locator(".legend")).to_contain_text(formula.replace("-", "−"))
    expect(page.get_by_role("alert")).to_contain_text("Set-up B: This formula is too large")
    page.get_by_role("button", name="Remove B").click()
    page.get_by_role("radio", name="At least").check()
    link = (
        "#v1/lab?view=compare&setups=pool%3Flabel%3D%253Cb%253E%26skill%3D3%26rd%3D4,"
        "free%3Fformula%3Dd4-1&reading=at-least"
    )
    settled(page, link)
    page.get_by_text("Table", exact=True).click()
    check_view(page, axe, link, "B: d4−1", "A: <b> — D6 pool, skill 3 against Difficult (RD 4)")

    page.emulate_media(color_scheme="dark")
    expect(page.locator(".lines .series")).to_have_count(2)
    page.get_by_role("slider", name="Result to read").fill("4")
    expect(page.locator(".lines-cursor")).to_have_text("At least 1")
    expect(page.locator(".legend-figure")).to_have_text(["70.4%", "75.0%"])
    expect(page.locator(".legend li").last).to_contain_text("Mean total 1.50 Spread 1.12")
    assert axe(page) == []

    page.goto(site_url + "#v1/lab?view=compare&setups=free%3Fformula%3Dd8,free%3Fformula%3Dd10")
    page.get_by_role("button", name="Remove A").click()
    expect(page.locator(".legend-name bdi")).to_have_text(["d10"])
    page.get_by_role("link", name="Back to mine").click()
    expect(page.locator(".legend-name bdi")).to_have_text([re.compile("<b>"), "d4−1"])


def test_a_slow_grid_fills_in_and_can_be_stopped(page, site_url):
    page.goto(site_url + "#v1/lab?figure=complete&goal=50&low=-2&high=18&show=fraction")
    cells, answer = page.locator(".heat a"), page.get_by_role("region", name="Answer")
    expect(cells.first).to_be_visible()
    page.get_by_role("button", name="Stop").click()
    expect(answer).to_have_attribute("aria-busy", "false")
    done = cells.count()
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("button", name="Copy link")).to_be_visible()
    expect(page.get_by_role("button", name="Save CSV")).to_have_count(0)
    page.keyboard.press("Escape")
    assert cells.count() == done < 21 * 8
    page.get_by_role("button", name="Go on counting").click()
    expect(cells.nth(done)).to_be_visible()

    page.get_by_text("Skills and bonus dice").click()
    page.get_by_role("button", name="Raise To skill").click()
    expect(page.get_by_role("alert")).to_contain_text("1 to 21 rows")
