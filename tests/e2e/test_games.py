import re

from playwright.sync_api import expect

from pyengine import resolve
from pyengine.features.games.mode import link_to
from pyengine.games import preset, read_rules
from tests.e2e.player import button, enter, roll, share, unfold
from tests.e2e.saved_games import stored
from tests.games.files import HEIST


def pane(page, name):
    page.get_by_role("radio", name=name, exact=True).check()


def test_a_changed_preset_reaches_a_player_in_another_browser(page, new_page, site_url, axe):
    page.goto(site_url + "#/workshop")
    page.get_by_role("button", name="PbtA move").click()
    chances = page.get_by_role("region", name="Chances")
    expect(chances).to_contain_text("44.4%")
    page.get_by_label("Edge of Weak hit").fill("10")
    expect(chances).to_contain_text("55.6% was 44.4%")
    last = page.get_by_role("group", name="Outcome 3")
    last.get_by_role("textbox", name="Name").fill("<b>Triumph")
    button(page, "Add a column").click()
    expect(page.get_by_text("Standard, Hard")).to_be_visible()
    assert axe(page) == []

    pane(page, "File")
    file = page.get_by_label("The game's file")
    text = file.input_value()
    assert 'when = "score <= 10 + column"' in text
    assert 'name = "<b>Triumph"' in text
    file.fill(text.replace("roll + stat", "roll + stats"))
    expect(page.get_by_role("alert")).to_contain_text("Did you mean stat?")
    expect(page.locator(".game-file mark")).to_contain_text("roll + stats")
    page.reload()
    pane(page, "File")
    expect(file).to_have_value(re.compile(r"roll \+ stats"))
    file.fill(text)
    expect(chances).to_contain_text("<b>Triumph")
    with page.expect_download() as download:
        share(page, "Download the file")
    assert download.value.path().read_text(encoding="utf-8") == text

    button(page, "Play it").click()
    expect(page.get_by_label("Game", exact=True).locator(":checked")).to_have_text(
        "PbtA move (yours)"
    )
    expect(page.get_by_text("This game came in a link")).to_have_count(0)

    player = new_page()
    player.goto(page.url)
    expect(player.get_by_text("This game came in a link")).to_be_visible()
    player.get_by_role("radio", name="Hard").check()
    button(player, "Raise Stat").click()
    assert roll(player)["setting"] == "stat 2, column: Hard"
    enter(player, 6, 4)
    expect(player.locator(".verdict")).to_have_text("<b>Triumph")
    assert axe(player) == []
    button(player, "Keep it").click()
    player.goto(site_url + "#/workshop")
    expect(player.locator(".saved-games li")).to_contain_text(["From a link"])


def test_a_link_survives_early_taps_and_a_push_keeps_the_first_dice(page, site_url, hold_python):
    release = hold_python(page)
    page.goto(site_url + "#v1/game?preset=year-zero&pool=4&who=Mira")
    button(page, "Raise Pool").click()
    button(page, "Roll").click()
    release()
    expect(page).to_have_url(re.compile(r"who=Mira&seed=.*&preset=year-zero&pool=5$"))

    page.goto(site_url + "#v1/game?preset=year-zero&pool=5&seed=ember")
    expect(page.locator(".summary")).to_contain_text("rolled 1 1 2 6 5")
    button(page, "Push").click()
    expect(page.locator(".summary")).to_contain_text("rolled 1 1 2 6 5, then")
    assert resolve(page.url)["setup"]["seed"] != "ember"
    expect(button(page, "Push")).to_have_count(0)
    assert roll(page)["setting"] == "pool 5"

    enter(page, 6, 1, 1, 1, 3)
    expect(page.locator(".summary")).to_contain_text("by hand as 6 1 1 1 3")
    button(page, "Push").click()
    button(page, "Rolled a 6").click()
    expect(page.locator(".tray")).to_contain_text("Score 2")

    page.goto(site_url + link_to(read_rules(HEIST)) + "&rating=9")
    expect(page.get_by_role("alert")).to_contain_text("0 to 6")
    page.get_by_role("radio", name="3", exact=True).check()
    assert roll(page)["title"] == "Heist roll (custom game)"

    page.get_by_label("Game", exact=True).select_option(label="Blades action roll (unofficial)")
    expect(page).to_have_url(site_url + "#v1/game?preset=blades")
    unfold(page, "About this game")
    button(page, "Change it in the workshop").click()
    pane(page, "File")
    file = page.get_by_label("The game's file")
    expect(file).to_have_value(preset("blades").text)
    button(page, "All games").click()
    saved = ("\ufeff" + HEIST.replace("\n", "\r\n")).encode()
    page.get_by_label("A file").set_input_files(
        {"name": "heist.toml", "mimeType": "", "buffer": saved}
    )
    expect(file).to_have_value(HEIST)
    expect(page.get_by_role("region", name="Chances")).to_contain_text("Costly")
    button(page, "All games").click()
    expect(page.locator(".saved-games li")).to_contain_text(["Heist roll"])


def test_no_draft_is_lost_to_a_slow_start_or_a_second_tab(page, site_url, hold_python):
    release = hold_python(page)
    page.goto(site_url + "#/workshop")
    button(page, "A blank game").click()
    pane(page, "File")
    page.get_by_label("The game's file").fill(HEIST)
    release()
    pane(page, "Controls")
    expect(page.get_by_role("status").filter(has_text="Saved on this device")).to_be_visible()

    other = page.context.new_page()
    other.goto(site_url + "#/workshop")
    expect(other.get_by_label("Name of the game")).to_have_value("Heist roll")
    for tab, name, saved in ((page, "Ann's", ["Ann's"]), (other, "Bob's", ["Ann's", "Bob's"])):
        tab.get_by_label("Name of the game").fill(name)
        button(tab, "All games").click()
        expect(tab.locator(".saved-games bdi")).to_have_text(saved)
    other.get_by_role("link", name="Play Bob's").click()
    assert roll(other)["title"] == "Bob's (custom game)"


def test_a_deleted_game_stays_deleted_until_another_tab_changes_it(page, site_url):
    page.goto(site_url + "#/workshop")
    button(page, "A blank game").click()
    page.get_by_label("Name of the game").fill("Heist")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Saved on this device")).to_be_visible()
    other = page.context.new_page()
    other.goto(site_url + "#/workshop")
    expect(other.get_by_label("Name of the game")).to_have_value("Heist")
    button(page, "All games").click()
    button(page, "Delete Heist").click()
    expect(page.locator(".saved-games")).to_have_count(0)

    other.reload()
    button(other, "Share").click()  # It saves before it opens.
    button(other, "Close").click()
    assert stored(other, "games") == []
    expect(other.get_by_text("Deleted. A change saves it again")).to_be_visible()

    other.get_by_label("Name of the game").fill("Heist 2")
    other.keyboard.press("Enter")
    expect(page.locator(".saved-games bdi")).to_have_text(["Heist 2"])
    expect(other.get_by_text("Saved on this device")).to_be_visible()
