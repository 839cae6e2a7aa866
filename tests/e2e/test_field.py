import json
import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from pyengine import resolve
from pyengine.field import grow, ledger

EMBER = "#v1/field?seed=ember"
CORAL, PRISM, FERN = 0, 2, 3

# The solid pixels of a canvas above its ground: their mean colourfulness, and how wide they reach.
MEASURE = """(canvas) => {
  const { width, height } = canvas;
  const { data } = canvas.getContext("2d").getImageData(0, 0, width, height * 0.85);
  let [left, right, count, colour] = [width, 0, 0, 0];
  for (let at = 0; at < data.length; at += 4) {
    if (data[at + 3] < 200) continue;
    const [x, rgb] = [(at / 4) % width, data.subarray(at, at + 3)];
    [left, right] = [Math.min(left, x), Math.max(right, x)];
    colour += Math.max(...rgb) - Math.min(...rgb);
    count++;
  }
  return count ? { colour: colour / count, width: (right - left) / width } : null;
}"""


@pytest.fixture
def open_field(new_page, site_url):
    def opened(link=EMBER, **options):
        page = new_page(**{"reduced_motion": "reduce"} | options)
        page.goto(site_url + link)
        expect(page.locator(".field-strip")).to_be_visible()
        return page

    return opened


def thing(page, index):
    return page.locator(".field-object").nth(index)


def measure(holder):
    return holder.locator("canvas").evaluate(MEASURE)


def pixels(holder):
    return holder.locator("canvas").evaluate("canvas => canvas.toDataURL()")


def counter(page, label):
    return page.locator(".figure", has_text=label).locator("dd")


def expect_link(page, link):
    expect(page).to_have_url(re.compile(re.escape(link) + "$"))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_every_stroke_changes_what_is_drawn(open_field):
    page = open_field()
    # Without colour, and with nothing over the object that could change in its place.
    page.evaluate("document.querySelector('.field-world').style.filter = 'grayscale(1)'")
    page.evaluate("document.querySelector('.field-air').hidden = true")
    energy = 0
    for index in (CORAL, PRISM):
        mining, clearing = ledger(size=grow("ember").deposits[index].size)
        button = thing(page, index)
        pictures, looks = [], []
        for stroke in range(mining.strokes + clearing.strokes):
            pictures.append(button.screenshot())
            if stroke <= mining.strokes:
                looks.append(measure(button))
            expect(button).to_have_attribute(
                "data-state", "alive" if stroke < mining.strokes else "husk"
            )
            button.click(force=True)
            energy += 1
            expect(counter(page, "Energy")).to_have_text(str(energy))
        assert measure(button) is None
        colours, widths = ([look[key] for look in looks] for key in ("colour", "width"))
        pictures.append(button.screenshot())
        assert len(set(pictures)) == len(pictures)
        assert all(before > after for before, after in pairwise(colours))
        assert colours[-1] < 1
        if index == CORAL:
            thinning = [1 - stroke / mining.strokes / 4 for stroke in range(len(widths))]
            assert [width / widths[0] for width in widths] == pytest.approx(thinning, abs=0.03)
    expect_link(page, f"{EMBER}&mine=0x13,2x14")
    expect(counter(page, "Gathered")).to_have_text("175.1")
    expect(page.locator(".field-summary")).to_have_text(resolve(page.url)["summary"])


def test_holding_keys_undo_reset_and_replay(open_field, site_url):
    page = open_field("#/field")
    expect_link(page, EMBER)
    thing(page, CORAL).hover()
    page.mouse.down()
    expect(thing(page, CORAL)).to_have_attribute("data-state", "husk")
    # The hold ends at the husk by itself, with the button still down.
    expect(page.locator(".field-scroller")).to_have_attribute("data-holding", "false")
    page.mouse.up()
    expect_link(page, f"{EMBER}&mine=0x8")
    expect(page.locator(".field-drone")).to_have_count(1)
    expect(page.locator(".field-map .husk")).to_have_count(1)

    page.keyboard.press("End")
    expect(thing(page, 35)).to_be_in_viewport()
    expect(thing(page, CORAL)).not_to_be_in_viewport()
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Enter")
    page.keyboard.press("Space")
    expect_link(page, f"{EMBER}&mine=0x8,34x2")
    drawn = pixels(thing(page, 34))

    press(page, "Reset")
    expect_link(page, EMBER)
    expect(page.locator(".field-drone")).to_have_count(0)
    for strokes in ("&mine=0x8,34x2", "&mine=0x8,34x1", "&mine=0x8", ""):
        press(page, "Undo")
        expect_link(page, EMBER + strokes)

    page.goto(f"{site_url}{EMBER}&mine=0x8,34x2")
    page.reload()
    expect(thing(page, 34)).to_be_in_viewport()
    assert pixels(thing(page, 34)) == drawn
    press(page, "Undo")
    expect_link(page, f"{EMBER}&mine=0x8,34x1")

    press(page, "New field")
    expect(page).not_to_have_url(re.compile("ember"))
    page.go_back()
    expect(counter(page, "Energy")).to_have_text("9")


def test_a_finger_taps_holds_and_swipes(open_field):
    page = open_field(has_touch=True, is_mobile=True)
    thing(page, PRISM).tap()
    expect_link(page, f"{EMBER}&mine=2x1")
    box = thing(page, PRISM).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    device = page.context.new_cdp_session(page)

    def touch(kind, *xs):
        points = [{"x": each, "y": y} for each in xs]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", x)
    expect(thing(page, PRISM)).to_have_attribute("data-state", "husk")
    touch("touchEnd")
    x, y = 330, y - 200
    touch("touchStart", x)
    for moved in (60, 120, 180):
        touch("touchMove", x - moved)
    touch("touchEnd")
    expect(thing(page, 5)).to_be_in_viewport(ratio=0.9)
    expect(counter(page, "Energy")).to_have_text("9")


def test_before_and_after_on_the_same_strokes_then_tuning(new_page, site_url, hold_python):
    page = new_page(reduced_motion="reduce")
    release = hold_python(page)
    page.goto(f"{site_url}#/more")
    styled = """[...document.adoptedStyleSheets].some(
      (sheet) => [...sheet.cssRules].some((rule) => rule.cssText.includes(".field-stage")))"""
    expect(page.get_by_role("link", name="Depletion field")).to_be_visible()
    assert not page.evaluate(styled)
    page.goto(f"{site_url}{EMBER}&watch=3&mine=9x1")
    page.get_by_role("radio", name="Original").check()
    expect(page.get_by_text("Growing the field")).to_be_visible()
    assert page.evaluate(styled)
    release()
    expect_link(page, f"{EMBER}&rules=original&watch=3&mine=9x1")
    expect(page.locator(".field-object")).to_have_count(36)

    whole = pixels(thing(page, CORAL))
    page.evaluate(f"location.hash = '{EMBER}&mine=3x12,0x5'")
    expect(thing(page, FERN)).to_have_attribute("data-state", "husk")
    expect(page.locator(".field-ring")).to_have_count(0)
    assert pixels(thing(page, CORAL)) != whole

    page.get_by_role("radio", name="Original").check()
    expect_link(page, f"{EMBER}&rules=original&mine=3x12,0x5")
    assert measure(thing(page, FERN)) is None
    expect(page.locator(".field-drone, .field-map .husk")).to_have_count(0)
    assert pixels(thing(page, CORAL)) == whole
    ring = thing(page, CORAL).locator(".field-ring")
    expect(ring).to_be_hidden()
    thing(page, CORAL).hover()
    expect(ring).to_be_visible()
    expect(ring.locator("[stroke-dasharray]")).to_have_attribute("stroke-dasharray", "0.375 1")

    page.get_by_role("radio", name="Proposal").check()
    expect(thing(page, FERN)).to_have_accessible_name("Fern 3, a husk, 20% cleared")

    page.get_by_role("slider", name="Map").press("End")
    expect(thing(page, 35)).to_be_in_viewport()

    page.goto(f"{site_url}{EMBER}&mine=2x1")
    expect(counter(page, "Energy")).to_have_text("1")
    thin = page.get_by_role("slider", name="Plants thin by")
    expect(thin).to_have_value("25")
    thin.scroll_into_view_if_needed()
    thin.press("End")
    page.get_by_role("slider", name="Strokes to clear").press("Home")
    expect_link(page, f"{EMBER}&thin=75&clear=1&mine=2x1")
    expect(page.get_by_text("Clearing its husk costs 1 energy and yields 2.7.")).to_be_visible()
    expect(page.locator(".field-strip")).to_have_accessible_name(re.compile("^Lantern 1 "))
    widths = [measure(cell)["width"] for cell in page.locator(".field-frames > span").all()]
    assert [width / widths[0] for width in widths] == pytest.approx(
        [1, 1, 1, 1, 1, 0.8125, 0.625, 0.4375, 0.25], abs=0.03
    )

    def exported(name):
        with page.expect_download() as saved:
            press(page, name)
        return saved.value.path().read_text(encoding="utf-8")

    text = exported("Export strip (SVG)")
    strip = ElementTree.fromstring(text)
    assert strip.tag == "{http://www.w3.org/2000/svg}svg"
    assert len(strip.findall(".//*[@class='body']")) == len(widths)
    ids = {each.get("id") for each in strip.iter()}
    assert set(re.findall(r"url\(#(.*?)\)", text)) <= ids
    assert not re.search("NaN|undefined|<!--", text)
    curves = json.loads(exported("Export curves (JSON)"))
    assert (curves["tuning"]["thin"], curves["flora"][10]["width"]) == (75, 0.25)

    press(page, "Restore the defaults")
    expect_link(page, f"{EMBER}&mine=2x1")
    expect(thin).to_have_value("25")


def test_bad_links_and_seeds_then_a_small_phone_by_day_and_night(new_page, site_url, axe):
    page = new_page(viewport={"width": 360, "height": 740}, reduced_motion="reduce")
    page.goto(f"{site_url}{EMBER}&thin=76&mine=0x2")
    expect(page.get_by_role("alert")).to_contain_text("takes a whole number from 0 to 75")
    expect_link(page, f"{EMBER}&thin=76&mine=0x2")
    press(page, "Open the rest of this link")
    expect_link(page, f"{EMBER}&mine=0x2")
    expect(page.get_by_role("alert")).to_have_count(0)
    for outside, inside in (("36x1", "35x1"), ("0x100001", "0x100000")):
        page.goto(f"{site_url}{EMBER}&mine={outside}")
        expect(page.get_by_role("alert")).to_contain_text("in mine takes")
        expect(page.locator(".field-stage")).to_have_count(0)
        page.goto(f"{site_url}{EMBER}&mine={inside}")
        expect(page.locator(".field-stage")).to_be_visible()
    seed = page.get_by_role("textbox", name="Seed")
    seed.fill("x" * 201)
    seed.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("takes up to 200 characters")
    expect(seed).to_have_value("x" * 201)
    seed.fill("x" * 200)
    seed.press("Enter")
    expect_link(page, "#v1/field?seed=" + "x" * 200)

    page.goto(site_url + "#v1/field?label=%3Cb%3Ebold&seed=ember&mine=3x12,4x40,0x5")
    expect(page.get_by_text("<b>bold")).to_be_visible()
    assert "NaN" not in page.locator(".screen").inner_html()
    skies = set()
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator(".field-stage.is-night")).to_have_count(int(scheme == "dark"))
        skies.add(page.locator(".field-backdrop stop").first.get_attribute("stop-color"))
        assert axe(page) == []
    assert len(skies) == 2
    boxes = page.locator(".field-object").evaluate_all("all => all.map(b => b.offsetWidth)")
    assert min(boxes) >= 44
    for size in ("100%", "200%"):
        page.evaluate(f"document.documentElement.style.fontSize = '{size}'")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
