from playwright.sync_api import expect

from pyengine import resolve
from tests.e2e.player import button
from tests.e2e.saved_games import assert_fits_everyone, import_sample, roll, setup_of, stored


def modifier(link):
    result = resolve(link)["roll"]
    return result["total"] - sum(result["dice"])


def test_a_card_is_rolled_edited_and_kept_over_a_refresh(page, site_url, axe):
    page.goto(site_url + "#/mini")
    card = page.get_by_role("region", name="Character card")
    expect(card).to_contain_text("Human Warrior Suggestion")
    expect(card).to_contain_text("In our reading, ratings count only in contests.")
    link = roll(page, "Roll Might 2")
    expect(page.locator(".summary")).to_have_text(resolve(link)["summary"])
    assert modifier(link) == 0
    expect(page.locator(".verdict")).to_be_in_viewport(ratio=1)
    expect(button(page, "Roll Might 2")).to_be_in_viewport(ratio=1)
    expect(button(page, "Roll")).to_be_in_viewport(ratio=1)
    assert_fits_everyone(page, axe)

    page.get_by_role("switch").check()
    button(page, "Swordplay +2").click()
    button(page, "Lower Difficulty modifier").click()
    link = roll(page, "Roll Moves 1")
    assert modifier(link) == 1 + 2 - 1
    expect(page.locator(".summary")).to_contain_text("house rule: ratings always count")

    button(page, "Edit the card").click()
    button(page, "Weaver").click()
    page.get_by_label("Race", exact=True).fill("Otter")
    page.get_by_role("spinbutton", name="Mind").fill("3")
    page.get_by_label("Add a suggested item").select_option(label="Rope")
    page.get_by_label("Add a suggested focus ability").select_option(label="Lore")
    button(page, "Save character").click()
    expect(page.get_by_role("alert")).to_contain_text("Give the character a name.")
    assert_fits_everyone(page, axe)

    page.reload()
    expect(card).to_contain_text("Otter Weaver Not saved")
    expect(card).to_contain_text("Staff, Notebook, Lantern, Herbs, Rope")
    assert stored(page, "characters") == []
    button(page, "Lore +1").click()
    button(page, "Improvised magic").click()
    setup = resolve(roll(page, "Roll Mind 3"))["setup"]
    assert (setup["label"], setup["focus"], setup["rating"]) == ("Improvised magic", 1, 3)


def test_a_contest_takes_the_rivals_rating_from_their_card(page, site_url):
    import_sample(page, site_url)
    assert modifier(roll(page, "Roll Moves 2")) == 2
    card = page.get_by_role("region", name="Character card")
    expect(card).to_contain_text("Ilsé, Elf Wanderer")
    page.get_by_role("combobox", name="Card").select_option(label="The unsaved card")
    button(page, "Edit the card").click()
    page.get_by_label("Name", exact=True).fill("Bram")
    button(page, "Save character").click()
    expect(card).to_contain_text("Bram, Human Warrior")

    against = page.get_by_role("combobox", name="Against")
    against.select_option(label="Ilsé")
    assert modifier(roll(page, "Roll Moves 1")) == 1 - 2
    assert modifier(roll(page, "Roll Manipulation 0")) == 0 - 1
    page.get_by_role("spinbutton", name="Their rating").fill("-3")
    link = roll(page, "Roll Might 2")
    assert (resolve(link)["setup"]["who"], modifier(link)) == ("Bram", 2 + 3)
    against.select_option(label="The world")
    assert resolve(roll(page))["setup"]["against"] is None

    # Somebody else's roll replays as it was made, whatever card is held.
    theirs = "#v1/mini?who=Tam&seed=ember&attribute=mind&rating=5&against=1"
    page.goto(site_url + theirs)
    expect(page.locator(".summary")).to_have_text(resolve(theirs)["summary"])
    expect(card).to_contain_text("Bram")

    # Their focus shows while their roll does, and never joins the card's own.
    page.goto(site_url + "#v1/mini?who=Pip&seed=a&attribute=moves&rating=3&against=1&focus=2")
    expect(button(page, "Pip’s focus +2")).to_have_attribute("aria-pressed", "true")
    assert setup_of(roll(page, "Roll Might 2"), "who", "focus") == ["Bram", 0]
    expect(card.get_by_role("button", pressed=True)).to_have_count(0)

    # The card's own focus and rival outlast a reload and Back.
    button(page, "Leadership +1").click()
    button(page, "Improvised magic").click()
    against.select_option(label="Ilsé")
    roll(page, "Roll Moves 1")
    page.reload()
    expect(button(page, "Leadership +1")).to_have_attribute("aria-pressed", "true")
    against.select_option(label="The world")
    page.wait_for_url(lambda url: "against=" not in url)
    page.go_back()
    expect(against.locator("option:checked")).to_have_text("Ilsé")
    assert setup_of(roll(page, "Roll Manipulation 0"), "against", "focus") == [1, 1]

    # Real dice go to the attribute that is tapped while they are being entered.
    button(page, "I rolled real dice").click()
    button(page, "Rolled a 4").click()
    button(page, "Roll Moves 1").click()
    button(page, "Rolled a 3").click()
    page.wait_for_url("**dice=4,3*")
    assert setup_of(page.url, "attribute", "against", "seed") == ["moves", 2, None]
