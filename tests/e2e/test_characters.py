import csv
import json
import re
from io import StringIO

from playwright.sync_api import expect

from pyengine import resolve
from tests.e2e.player import button, copied_link, share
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
    setup_of,
    start_campaign,
    stored,
)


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
    assert_fits_everyone(page, axe)
    share(page, "Favourite")
    expect(page.get_by_text("Kept with your characters")).to_be_visible()

    page.get_by_role("link", name="Opposed").click()
    page.get_by_label("Pick a saved character").first.select_option(label="Mira: =Lie 4")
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
    expect(page.locator(".verdict")).to_be_visible()
    share(page, "Keep this task")
    expect(page.get_by_text("Kept with your characters")).to_be_visible()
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
    link = copied_link(page)

    rating = page.get_by_role("spinbutton", name="Skill 1 rating")
    rating.fill("101")
    button(page, "Save character").click()
    expect(page.get_by_role("alert")).to_contain_text("−20 to 100, not 101")
    assert_fits_everyone(page, axe)
    page.reload()
    expect(rating).to_have_value("101")
    expect(page.get_by_text("Unsaved changes")).to_be_visible()
    expect(button(page, "Share")).to_have_count(0)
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

    # A newer link of the same character offers to update it.
    friend.goto(link.replace("ratings=3,2", "ratings=3,5"))
    expect(friend.get_by_role("row", name="Skills")).to_contain_text("Climb 2Climb 5")
    button(friend, "Update Mira").click()
    expect(button(friend, "Saved in My table")).to_be_visible()
    [updated] = stored(friend, "characters")
    assert (updated["id"], updated["skills"][1]["rating"]) == (theirs["id"], 5)

    # The campaign travels with its rules and the characters that are ticked.
    button(page, "Share this campaign").click()
    page.get_by_role("checkbox", name="Mira").uncheck()
    assert_fits_everyone(page, axe)
    friend.goto(copied_link(page))
    expect(friend.get_by_text("The hard column's bands end at 3, 7 and 12.")).to_be_visible()
    assert_fits_everyone(friend, axe)
    button(friend, "Save this campaign").click()
    expect(button(friend, "Saved")).to_be_visible()
    go(friend, "Characters")
    expect(friend.locator(".character h2")).to_have_text(["Ilsé Minimalist 2D6", "Osk 2D6 table"])
    friend.get_by_label("2D6 table: roll against").select_option(label="Hard")
    assert setup_of(roll(friend, "Roll Axe 2"), "bands") == [[3, 7, 12]]

    friend.goto(link.replace("ratings=3,2", "ratings=3"))
    expect(friend.get_by_role("alert")).to_contain_text("one for each skill")


def test_drafts_bonus_dice_and_skill_names_belong_to_their_character(page, site_url):
    page.goto(site_url + "#/character?new=pool")
    page.get_by_label("Name", exact=True).fill("Half done")
    second = page.context.new_page()
    second.goto(site_url + "#/character?new=pool")
    expect(second.get_by_label("Name", exact=True)).to_have_value("")
    second.get_by_label("Name", exact=True).fill("Another")
    button(second, "Discard changes").click()
    second.close()
    page.reload()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Half done")

    climbers = {"Ann": [("Climb ", 2)], "Bob": [("climb", 3), ("CLIMB", 5)], "Cy": [("Lie", 1)]}
    characters = [
        {"id": name, "campaign": "gone", "name": name, "game": "pool", "notes": ""}
        | {"skills": [{"name": skill, "rating": rating} for skill, rating in skills]}
        for name, skills in climbers.items()
    ]
    go(page, "Characters")
    expect(page.get_by_role("link", name="Half done Not saved yet")).to_be_visible()
    other = {"id": "other", "name": "Other", "rules": {}, "bands": {}}
    saved = {"app": "sixfold", "format": 1, "campaigns": [other], "characters": characters}
    offer_file(page, json.dumps(saved))
    button(page, "Import").click()
    expect(button(page, "Roll Lie 1")).to_be_visible()
    page.goto(site_url + "#/batch")
    page.get_by_label("Check the whole party’s skill").select_option(label="Climb")
    page.get_by_role("dialog", name="Which does Bob roll?").get_by_text("CLIMB 5").click()
    expect(page.get_by_text("Without Climb, so at 0: Cy.")).to_be_visible()
    page.wait_for_url("**Cy**")
    rolls = resolve(page.url)["results"]
    assert [one["planned"]["skill"] for one in rolls] == [2, 5, 0]

    page.goto(site_url + "#/character?id=Bob")
    expect(page.get_by_text("one skill?")).to_be_visible()
    campaigns = page.get_by_role("combobox", name="Campaign").locator("option")
    expect(campaigns).to_have_text(["My table", "Other"])
    page.goto(site_url + "#v1/pool?who=Ann&skill=2&rd=3&bonus=-1")
    page.get_by_role("combobox", name="Character").select_option(label="Cy")
    assert setup_of(roll(page), "who", "skill", "bonus") == ["Cy", 1, 0]


def test_the_log_keeps_each_roll_as_it_was_made_until_it_is_edited(new_page, site_url, hold_python):
    page = new_page(timezone_id="UTC", locale="en-GB")
    release = hold_python(page)
    page.goto(site_url + "#v1/character?name=Tam&skills=Lie&ratings=4&game=pool")
    expect(page.get_by_text("Reading the link…")).to_be_visible()
    release()
    expect(button(page, "Roll Lie 4")).to_be_visible()

    page.goto(site_url + "#/pool")
    made = [("Mira", "Climb the wall"), ("Mira", "Pick the lock"), ("Tock", "Bribe")]
    links = []
    for who, label in made:
        page.get_by_label("Who rolls").fill(who)
        page.get_by_label("What for").fill(label)
        links.append(roll(page))
    page.goto(site_url + links[0])
    page.get_by_label("What for").fill("Something else")
    go(page, "Log")
    expect(page.locator(".log-words b")).to_have_text([", ".join(each) for each in made[::-1]])
    assert [entry["link"] for entry in stored(page, "log")] == links

    button(page, "Edit Tock, Bribe").click()
    page.get_by_role("dialog").get_by_label("Label").fill("Threaten")
    button(page, "Save").click()
    expect(page.locator(".log-words b").first).to_have_text("Tock, Threaten")
    assert stored(page, "log")[2]["link"] == links[2].replace("Bribe", "Threaten")
    go(page, "Characters")
    expect(page.get_by_text("No backup holds 3 logged rolls.")).to_be_visible()

    # An evening that passes midnight, and one the night after.
    sample = json.loads(SAMPLE.read_bytes())["log"][2]
    hour, midnight = 3_600_000, 1_767_312_000_000
    evening = [
        sample
        | {"id": str(hours), "time": midnight + hours * hour, "verdict": verdict}
        | {"summary": f"D6 pool, skill 5, rolled 1 1 2 6 5: {verdict}."}
        for hours, verdict in [(-1, "1 success"), (1, "2 successes"), (21, "11 successes")]
    ]
    offer_file(page, json.dumps({"app": "sixfold", "format": 1, "log": evening}))
    button(page, "Import").click()
    go(page, "Log")
    page.get_by_label("Search the log").fill("1 success skill 5")
    expect(page.locator(".log-verdict")).to_have_text(["1 success"])
    page.get_by_label("Search the log").fill("")
    page.get_by_label("Evening").select_option(index=3)
    sheet = csv.DictReader(StringIO(downloaded(page, "Export CSV")))
    assert [row["verdict"] for row in sheet] == ["1 success", "2 successes"]
    page.get_by_label("From").fill("2026-01-02T00:00")
    expect(page.locator(".log-verdict")).to_have_text(["2 successes"])


def test_a_designers_game_has_characters_favourites_and_a_log(page, site_url):
    page.goto(site_url + "#v1/game?preset=blades")
    expect(page.get_by_text(re.compile(r"\d%")).first).to_be_visible()
    share(page, "New character")
    page.get_by_label("Name", exact=True).fill("Vex")
    page.get_by_label("Skill 1 name").fill("Prowl")
    page.get_by_role("spinbutton", name="Skill 1 rating").fill("3")
    button(page, "Save character").click()
    link = roll(page, "Roll Prowl 3")
    assert setup_of(link, "preset", "who", "label", "rating") == ["blades", "Vex", "Prowl", 3]
    expect(button(page, "Prowl 3")).to_have_attribute("aria-pressed", "true")
    share(page, "Favourite")
    go(page, "Characters")
    again = roll(page, "Roll Vex, Prowl")
    go(page, "Log")
    verdicts = [resolve(each)["verdict"] for each in (again, link)]
    expect(page.locator(".log-verdict")).to_have_text(verdicts)

    saved = backup(page)
    offer_file(page, json.dumps(saved))
    expect(page.get_by_text("Already here: 4 records.")).to_be_visible()
