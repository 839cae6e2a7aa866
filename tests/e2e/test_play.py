"""Play: an evening on one device."""

import re

from playwright.sync_api import expect

from pyengine import resolve
from pyengine.scene import Scene
from tests.e2e.player import button, share
from tests.e2e.saved_games import assert_fits_everyone, backup, go, plant, stored

LAPTOP = {"width": 1366, "height": 768}
PARTY = {
    "Mara": {"Fight": 3, "Notice": 2, "Locks": 4, "Sneak": 2},
    "Tobin": {"Fight": 4, "Notice": 1, "Locks": 1, "Athletics": 3},
    "Ysolde": {"Lore": 4, "Notice": 3, "Healing": 2, "Charm": 2},
    "Brother Anselm": {"Fight": 2, "Notice": 2, "Faith": 3, "Ride": 1},
}


class Evening:
    """Taps are counted, and each must be on something that is in view and not covered."""

    def __init__(self, page):
        self.page = page
        self.entries = page.get_by_role("region", name="Feed").locator(".play-entry")
        self.roller = page.get_by_role("region", name="The roll")
        self.dialog = page.get_by_role("dialog")

    def card(self, name):
        return self.page.locator(".play-card").and_(self.page.get_by_label(name, exact=True))

    def skill(self, name, skill):
        return self.card(name).get_by_role("button", name=re.compile(rf"^{skill} \d"))

    def task(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def button(self, name):
        return button(self.page, name)

    def rolls(self, heading, *taps):
        """The taps put one new roll on top of the feed, and it shows without scrolling."""
        before = self.entries.count()
        for target in taps:
            target.click()
        expect(self.entries).to_have_count(before + 1)
        expect(self.entries.first).to_contain_text(heading)
        if self.page.viewport_size != LAPTOP:
            expect(self.roller.locator(".play-result").first).to_be_in_viewport()
        return len(taps)

    def add(self, kind, fields, *choices):
        self.button("Add").click()
        for choice in (kind, *choices):
            self.dialog.get_by_label(choice, exact=True).check()
        for label, text in fields.items():
            self.dialog.get_by_label(label, exact=True).fill(text)
        button(self.dialog, "Add").click()
        expect(self.dialog).to_have_count(0)

    def add_cast(self, text, *choices):
        self.add("Characters", {"Who, and their skills": text}, *choices)


def set_the_scene(page, site_url):
    page.goto(site_url + "#/play")
    expect(button(page, "Try an example")).to_be_visible()
    assert stored(page, "scenes") == []
    sheets = {
        name: {"id": name, "campaign": "home", "name": name, "game": "pool", "notes": ""}
        | {"skills": [{"name": skill, "rating": rating} for skill, rating in skills.items()]}
        for name, skills in PARTY.items()
    }
    plant(page, "characters", sheets)
    page.reload()
    button(page, "Bring in the party").click()
    evening = Evening(page)
    expect(evening.card("Mara")).to_be_visible()
    evening.add_cast("three guards, Fight 2")
    evening.add("Task", {"Name": "Open the vault", "Skill": "Locks", "Progress needed": "100"})
    return evening


def test_an_evening_takes_few_taps_and_survives_a_reload(page, site_url, axe):
    evening = set_the_scene(page, site_url)
    skill, tap, roll = evening.skill, evening.button, evening.button("Roll")
    address = page.url

    assert evening.rolls("Mara: Notice", skill("Mara", "Notice"), roll) == 2
    blow = skill("Tobin", "Fight"), button(evening.roller, "Guard 1 (2)"), roll
    assert evening.rolls("Tobin: Fight against Guard 1", *blow) == 3
    tap("Change Guard 1").click()
    button(evening.dialog, "Wounded −1").click()
    assert evening.rolls("Guard 1: Wounded −1", tap("Roll again")) == 1
    tap("Take off Wounded −1").click()
    expect(evening.card("Guard 1")).not_to_contain_text("Wounded")
    assert evening.rolls("Everyone: Notice", tap("Everyone"), tap("Notice"), roll) == 3
    expect(evening.entries.first.locator(".play-row")).to_have_count(4)

    vault = evening.task("Open the vault")
    button(vault, "Mara (4)").click()
    tap("More ways to roll").click()
    tap("Real dice").click()
    evening.rolls("Mara: Open the vault", *(tap(f"Rolled a {face}") for face in (5, 5, 4, 1)))
    expect(vault).to_contain_text("9 of 100")
    assert evening.rolls("Tobin: Open the vault", button(vault, "Tobin (1)"), roll) == 2
    expect(vault).to_contain_text("12 seconds spent")
    page.get_by_role("button", name="Undo Tobin").click()
    expect(evening.entries.first.locator(".struck")).to_be_visible()
    expect(vault).to_contain_text("9 of 100")
    assert page.url == address

    evening.entries.nth(1).get_by_text("Why").click()
    button(evening.entries.nth(1), "Share").click()
    button(evening.dialog, "Copy link").click()
    shared = resolve(page.evaluate("navigator.clipboard.readText()"))
    expect(evening.entries.nth(1).locator(".summary")).to_have_text(shared["summary"])

    tap("Add").click()
    typed = evening.dialog.get_by_label("Who, and their skills")
    typed.fill("ogre, Fight")
    typed.press("Enter")
    expect(evening.dialog.get_by_role("alert")).to_contain_text("needs a name and a whole rating")
    expect(typed).to_have_value("ogre, Fight")
    tap("Close").click()
    assert_fits_everyone(page, axe)

    go(page, "Log")
    expect(page.get_by_text("Mara, Notice").first).to_be_visible()
    scene = stored(page, "scenes")[0]["id"]
    plant(page, "scene_events", {"bad": {"id": "bad", "scene": scene, "event": {"v": 1}}})
    page.go_back()
    page.reload()
    expect(evening.entries).to_have_count(6)
    expect(page.get_by_text("1 act was set aside. It is damaged")).to_be_visible()
    assert evening.rolls("Tobin: Open the vault", tap("Roll again")) == 1


def test_a_fight_fits_a_laptop_and_the_large_view_keeps_its_secrets(new_page, site_url, axe):
    page = new_page(viewport=LAPTOP)
    evening = set_the_scene(page, site_url)
    tap = evening.button
    evening.add_cast("Captain Voss, Fight 4, Notice 3, Command 3")
    evening.add_cast("Assassin, Fight 5, Sneak 4", "Hidden from the players")
    evening.add("Task", {"Name": "Ring the bell", "Skill": "Fight"}, "Opposition")
    evening.add("Clock", {"Name and segments": "Alarm 6"})
    for name in PARTY:
        tap(f"Change {name}").click()
        evening.dialog.get_by_label("A counter").fill("Health 10/10")
        tap("Add counter").click()
    tap("Turns").click()
    tap("Roll for it").click()
    for target in (tap("Fight"), tap("Roll")):
        target.click()
    expect(page.get_by_role("region", name="Turns")).to_contain_text("Round 1")
    evening.rolls("Secret", evening.skill("Assassin", "Sneak"), tap("Roll"))
    for part in (page.locator("html"), page.locator(".play-stage")):
        assert part.evaluate("(part) => part.scrollHeight - part.clientHeight") <= 0
    expect(evening.entries.first).to_be_in_viewport(ratio=1)

    shared = page.context.new_page()
    shared.goto(page.url + "&view=large")
    latest = shared.get_by_role("region", name="The latest roll")
    expect(latest).to_contain_text("Turn order: Fight")
    expect(shared.locator(".play-card")).to_have_count(8)
    assert "Assassin" not in shared.content()
    assert axe(shared) == []
    button(evening.entries.first, "Reveal").click()
    expect(latest).to_contain_text("Assassin: Sneak")

    shared.get_by_role("link", name="Leave the large view").click()
    for tab in (page, shared, page):
        button(tab, "Raise Alarm").click()
    for tab in (page, shared):
        expect(tab.get_by_role("group", name="Alarm")).to_contain_text("3/6")


def test_a_newcomer_taps_before_python_and_brings_a_game_along(page, site_url, hold_python):
    release = hold_python(page)
    page.goto(site_url + "#/play")
    evening = Evening(page)
    tap = evening.button
    tap("Try an example").click()
    release()
    expect(evening.card("Guard 3")).to_be_visible()
    address = page.url

    page.goto(site_url + "#v1/art?label=Leap&column=hard")
    share(page, "Roll it in the scene")
    evening.rolls("Leap", tap("Roll"))
    tap("Other dice").click()
    evening.dialog.get_by_role("button", name="Year Zero").click()
    for name in ("More ways to roll", "Real dice", "Rolled a 1", "Rolled a 3", "Rolled a 4"):
        tap(name).click()
    expect(evening.entries).to_have_count(2)
    evening.rolls("Push", button(evening.roller, "Push"), tap("Roll"))
    expect(tap("Push")).to_have_count(0)
    assert page.url == address

    tap("Scene 1").click()
    evening.dialog.get_by_label("This scene").fill("The vault")
    tap("Rename").click()
    tap("The vault").click()
    tap("Delete this scene").click()
    expect(tap("Try an example")).to_be_visible()
    assert stored(page, "scene_events") == []
    button(page.locator("#toasts"), "Undo").click()
    expect(evening.entries).to_have_count(3)
    saved = backup(page)
    assert [scene["name"] for scene in saved["scenes"]] == ["The vault"]
    assert len(Scene(each["event"] for each in saved["scene_events"]).state.feed) == 3
