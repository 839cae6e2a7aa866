import csv
import json
from io import StringIO

from playwright.sync_api import expect

from pyengine import resolve
from tests.e2e.player import button
from tests.e2e.saved_games import (
    SAMPLE,
    assert_fits_everyone,
    backup,
    downloaded,
    go,
    import_sample,
    make_character,
    offer_file,
    roll,
    start_campaign,
    stored,
)


def setup_of(link, *names):
    return [resolve(link)["setup"][name] for name in names]


def test_a_short_game(page, new_page, site_url, axe):
    page.add_init_script("navigator.storage.persist = async () => { window.asked = true; }")
    page.goto(site_url + "#/table")
    start_campaign(page, "Night market")
    page.get_by_text("House rules", exact=True).click()
    page.get_by_label("Fumbles count from the RD as set").check()
    make_character(page, "Mira", {"Climb": 2, "=Lie": 4})
    assert page.evaluate("window.asked")
    expect(button(page, "Back up now")).to_be_visible()

    # One tap from the Characters screen, and two from a dice screen.
    page.get_by_label("D6 pool: roll against").select_option(label="4 Difficult")
    first = roll(page, "Roll Climb 2")
    wanted = ("who", "label", "skill", "rd", "fumble")
    assert setup_of(first, *wanted) == ["Mira", "Climb", 2, 4, "unreduced"]
    button(page, "=Lie 4").click()
    second = roll(page)
    assert setup_of(second, *wanted) == ["Mira", "=Lie", 4, 4, "unreduced"]
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator(".verdict")).to_be_in_viewport(ratio=1)
    expect(button(page, "Copy link")).to_be_in_viewport(ratio=1)
    assert_fits_everyone(page, axe)
    button(page, "Favourite").click()
    expect(button(page, "Favourite")).to_have_attribute("aria-pressed", "true")

    page.get_by_role("link", name="Opposed").click()
    page.get_by_label("Pick a saved character").select_option(label="Mira: =Lie 4")
    contest = roll(page)
    names, skills, fumble = setup_of(contest, "names", "skills", "fumble")
    assert (skills[names.index("Mira")], fumble) == (4, "unreduced")

    page.goto(site_url + "#v1/pool?who=Tam&seed=ember&skill=5&rd=4")
    expect(page.locator(".summary")).to_contain_text("Tam")
    page.reload()
    expect(page.locator(".summary")).to_contain_text("Tam")
    go(page, "Log")
    rows = page.locator(".log a")
    expect(rows).to_have_count(4)
    assert rows.evaluate_all("all => all.map((a) => a.hash)")[1:] == [contest, second, first]
    expect(page.locator(".log .badge")).to_have_text(["Opened link"])
    expect(rows.last).to_contain_text(resolve(first)["verdict"])
    assert_fits_everyone(page, axe)

    sheet = list(csv.DictReader(StringIO(downloaded(page, "Export CSV").lstrip("\ufeff"))))
    assert [(row["label"], row["how"]) for row in sheet] == [
        ("Climb", "rolled"),
        ("'=Lie", "rolled"),
        ("", "rolled"),
        ("", "opened"),
    ]
    assert (sheet[0]["campaign"], sheet[0]["link"]) == ("Night market", site_url + first)
    page.get_by_label("Search the log").fill("CLIMB mira")
    expect(rows).to_have_count(1)
    assert downloaded(page, "Export Markdown").count("[replay]") == 1
    button(page, "Clear 1 roll").click()
    page.get_by_label("Search the log").fill("")
    expect(rows).to_have_count(3)
    button(page, "Undo").click()
    expect(page.get_by_text("The rolls are back.")).to_be_visible()
    assert len(stored(page, "log")) == 4

    go(page, "Characters")
    assert setup_of(roll(page, "Roll Mira, =Lie"), *wanted) == setup_of(second, *wanted)
    saved = backup(page)
    expect(button(page, "Back up now")).to_have_count(0)
    page.get_by_role("combobox", name="Campaign").select_option(label="My table")
    expect(button(page, "Roll Climb 2")).to_have_count(0)

    # All that the page writes is format 2, so another browser takes it whole.
    other = new_page()
    other.goto(site_url + "#/table")
    offer_file(other, json.dumps(saved))
    button(other, "Import").click()
    expect(button(other, "Roll Climb 2")).to_be_visible()
    assert backup(other) | {"exported": saved["exported"]} == saved
    assert (saved["format"], len(saved["log"]), saved["set_aside"]) == (2, 5, [])


def test_a_task_is_kept_until_it_ends_and_its_dice_count_once(page, site_url):
    page.goto(site_url + "#v1/task?label=Vault&seed=brass&skill=3&rd=3&goal=10&shifts=0")
    button(page, "Keep this task").click()
    expect(button(page, "Keep this task")).to_have_count(0)
    go(page, "Characters")
    page.get_by_role("link", name="Vault Progress 4 of 10").click()
    expect(page.locator(".verdict")).to_contain_text("Progress 4")
    page.keyboard.press("r")
    page.wait_for_url("**shifts=0,0")
    page.get_by_role("button", name="Undo").click()
    page.wait_for_url("**shifts=0")
    link, shifts = "", "0"
    while not link or resolve(link)["roll"]["state"] == "open":
        assert [task["link"] for task in backup(page)["tasks"]] == [
            f"#v1/task?label=Vault&seed=brass&skill=3&rd=3&shifts={shifts}"
        ]
        page.get_by_role("link", name="Vault Progress").click()
        expect(page.locator(".verdict")).to_be_visible()
        page.keyboard.press("r")
        shifts += ",0"
        page.wait_for_url(f"**shifts={shifts}")
        link = page.url
    assert backup(page)["tasks"] == []

    # The first roll came with the link, and the second was rolled twice.
    fresh = resolve(link)["roll"]["dice"][3:]
    page.goto(site_url + "#/fair")
    counts = page.locator("table.data tbody td:first-of-type")
    expect(counts).to_have_text([str(fresh.count(face)) for face in range(1, 7)])


def test_a_character_is_shared_as_a_link(page, new_page, site_url, axe):
    import_sample(page, site_url)
    page.get_by_text("House rules 3 in use").click()
    assert_fits_everyone(page, axe)
    page.get_by_label("2D6 table: roll against").select_option(label="Hard")
    assert setup_of(roll(page, "Roll Charm −1"), "rating", "bands") == [-1, [3, 7, 12]]
    go(page, "Characters")
    page.get_by_role("link", name="Edit or share Mira").click()
    button(page, "Copy link").click()
    link = page.evaluate("navigator.clipboard.readText()")

    rating = page.get_by_role("spinbutton", name="Skill 1 rating")
    rating.fill("101")
    button(page, "Save character").click()
    expect(page.get_by_role("alert")).to_contain_text("−20 to 100, not 101")
    assert_fits_everyone(page, axe)
    page.reload()
    expect(rating).to_have_value("101")
    rating.fill("100")
    button(page, "Save character").click()
    page.get_by_role("link", name="Edit or share Mira").click()
    button(page, "Delete").click()
    expect(button(page, "Roll Axe 2")).to_be_visible()
    expect(button(page, "Roll Lockpicking 100")).to_have_count(0)
    button(page, "Undo").click()
    expect(button(page, "Roll Lockpicking 100")).to_be_visible()

    friend = new_page()
    friend.goto(link)
    expect(button(friend, "Roll Lockpicking 3")).to_be_visible()
    assert stored(friend, "characters") == []
    assert_fits_everyone(friend, axe)
    button(friend, "Save to My table").click()
    expect(button(friend, "Saved in My table")).to_be_disabled()
    [theirs] = stored(friend, "characters")
    mira = json.loads(SAMPLE.read_bytes())["characters"][0]
    assert theirs | {"id": "mira", "campaign": "salt"} == mira
    friend.goto(link.replace("ratings=3,2", "ratings=3"))
    expect(friend.get_by_role("alert")).to_contain_text("ratings takes one entry for each")
