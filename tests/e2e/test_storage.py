import json

from playwright.sync_api import expect

from tests.e2e.engine_access import until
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
    plant,
    roll,
    stored,
)
from web.tooling.server import Host

TEXT = SAMPLE.read_text(encoding="utf-8")

BLOCK_STORAGE = """
const refuse = () => { throw new DOMException("Storage is blocked.", "SecurityError"); };
Object.defineProperty(window, "indexedDB", { get: refuse });
Object.defineProperty(window, "localStorage", { get: refuse });
"""
DELAY_STORAGE = """
const answered = new Promise((done) => { window.answer = done; });
IDBOpenDBRequest.prototype.addEventListener = function (type, handler) {
  const late = type === "success" ? () => answered.then(handler) : handler;
  EventTarget.prototype.addEventListener.call(this, type, late);
};
"""
# The first release's database, held open by a tab that is asleep and so does not step aside.
KEEP_FORMAT_1 = """async ([records, remembered]) => {
  const scope = `sixfold:${new URL(".", location).pathname}`;
  for (const name in remembered) localStorage[scope + name] = JSON.stringify(remembered[name]);
  const request = indexedDB.open(scope, 1);
  request.onupgradeneeded = () => {
    for (const kind in records) {
      const store = request.result.createObjectStore(kind);
      if (kind === "log") store.createIndex("link", "link");
      for (const record of records[kind]) store.put(record, record.id);
    }
  };
  await new Promise((done) => { request.onsuccess = done; });
  window.database = request.result;
}"""
# Rolls 20 times, each as soon as the last one shows.
ROLL_FAST = """() => { window.rolls = (async () => {
  const links = [];
  while (links.length < 20) {
    const before = location.hash;
    document.querySelector(".button.roll").click();
    while (location.hash === before) await new Promise((done) => setTimeout(done));
    links.push(location.hash);
  }
  return links;
})(); }"""


def names(characters):
    return sorted(character["name"] for character in characters)


def records(saved):
    return {
        kind: sorted(found, key=str)
        for kind, found in saved.items()
        if isinstance(found, list) and found
    }


def test_the_sample_of_format_1_goes_in_and_out_and_a_bad_import_changes_nothing(
    page, site_url, axe
):
    import_sample(page, site_url)
    sample = json.loads(TEXT)
    assert records(backup(page)) == records(sample)

    for text, reason in [
        (TEXT[:-200], "cut short"),
        ('{"hello": 1}', "not a Sixfold backup"),
        (json.dumps(sample | {"format": 3}), "from a newer Sixfold"),
        (" " * 40 + "[" * 100_000, "nested more than 32 deep"),
    ]:
        offer_file(page, text)
        expect(page.get_by_role("alert")).to_contain_text(reason)
        expect(button(page, "Import")).to_have_count(0)

    changed = json.loads(TEXT)
    for character in changed["characters"]:
        character["notes"] = "From the file"
    changed["characters"].append({"id": "tam", "name": "Tam"})
    offer_file(page, json.dumps(changed))
    expect(page.get_by_text("Damaged, and to be set aside: 1 record")).to_be_visible()
    expect(page.get_by_role("row", name="Notes").first).to_contain_text("Hates boats.From the file")
    assert_fits_everyone(page, axe)
    button(page, "Cancel").click()
    assert records(backup(page)) == records(sample)

    offer_file(page, json.dumps(changed))
    page.get_by_role("group", name="Character Osk").get_by_label("Use the file's").check()
    page.get_by_role("group", name="Character Ilsé").get_by_label("Keep mine").check()
    button(page, "Import").click()
    expect(page.get_by_text("2 damaged records")).to_be_visible()
    assert {found["name"]: found["notes"] for found in stored(page, "characters")} == {
        "Mira": "Owes the ferryman.\nHates boats.",
        "Mira (imported)": "From the file",
        "Osk": "From the file",
        "Ilsé": "",
    }

    # What an earlier import copied or set aside is known, and a record's twin is set aside.
    changed["characters"].append(changed["characters"][1] | {"name": "Twin"})
    offer_file(page, json.dumps(changed))
    expect(page.get_by_text("Already here: 11 records.")).to_be_visible()
    expect(page.get_by_text("Damaged, and to be set aside: 1 record")).to_be_visible()
    expect(page.get_by_label("Keep mine")).to_have_count(1)

    # Scenes and games are in backups, and the keys of a live game never are.
    second = SAMPLE.with_name("format-2.json").read_text(encoding="utf-8")
    offer_file(page, second)
    expect(page.get_by_text("1 scene: The heist")).to_be_visible()
    button(page, "Import").click()
    plant(page, "live", {"game": {"id": "game", "webhook": "private"}})
    plant(page, "live_events", {"event": {"id": "event", "game": "private"}})
    saved = backup(page)
    assert "private" not in json.dumps(saved)
    for kind in ("scenes", "scene_events", "games"):
        assert saved[kind] == json.loads(second)[kind]


def test_a_browser_of_format_1_upgrades_whole_once_its_older_tab_lets_go(page, site_url):
    older = page.context.new_page()
    older.route("**/older", lambda route: route.fulfill(content_type="text/html", body="Older"))
    older.goto(site_url + "older")
    sample = json.loads(TEXT)
    draft = {"sheet": {"name": "Half done", "game": "pool", "notes": "", "skills": []}}
    remembered = {"campaign": sample["campaigns"][0], "draft:new pool": draft, "card": ""}
    older.evaluate(KEEP_FORMAT_1, [records(sample), remembered])

    page.goto(site_url + "#/table")
    expect(page.get_by_role("alert")).to_contain_text("an older version of it is open")
    make_character(page, "Tam", {"Lie": 1})
    # Storage refused the character, and the next new one still starts blank.
    page.get_by_role("link", name="New D6 pool character").click()
    expect(page.get_by_label("Name", exact=True)).to_have_value("")
    go(page, "Characters")
    older.evaluate("database.close()")
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(button(page, "Roll Climb 2")).to_be_visible()
    expect(page.get_by_role("link", name="Half done Not saved yet")).to_be_visible()
    saved = backup(page)
    assert names(stored(page, "characters")) == ["Ilsé", "Mira", "Osk", "Tam"]
    saved["characters"] = [one for one in saved["characters"] if one["name"] != "Tam"]
    assert records(saved) == records(sample)
    assert stored(page, "scene_events") == []


def test_two_tabs_write_at_once_and_lose_nothing(page, site_url):
    import_sample(page, site_url)
    tabs = [page, page.context.new_page()]
    for tab in tabs:
        tab.goto(site_url + "#/pool")
        until(tab, "document.documentElement.dataset.engine === 'ready'")
    for tab in tabs:
        tab.evaluate(ROLL_FAST)
    links = [link for tab in tabs for link in tab.evaluate("window.rolls")]
    go(page, "Log")
    expect(page.get_by_text("43 rolls", exact=True)).to_be_visible()
    assert len(set(links)) == 40
    assert set(links) <= {entry["link"] for entry in stored(page, "log")}

    for tab, notes in zip(tabs, ("First tab", "Second tab"), strict=True):
        tab.goto(site_url + "#/character?id=mira")
        tab.get_by_label("Notes").fill(notes)
    for tab in tabs:
        button(tab, "Save character").click()
    for tab in tabs:
        expect(tab.get_by_role("heading", name="Mira (2)")).to_be_visible()
    notes = {found["notes"] for found in stored(page, "characters")}
    assert notes == {"First tab", "Second tab", ""}

    # What another tab changes after an import's preview is not overwritten.
    offer_file(page, TEXT)
    page.get_by_label("Use the file's").check()
    tabs[1].goto(site_url + "#/character?id=mira")
    tabs[1].get_by_label("Notes").fill("Later still")
    button(tabs[1], "Save character").click()
    expect(page.get_by_text("Later still")).to_be_visible()
    button(page, "Import").click()
    expect(page.get_by_role("alert")).to_contain_text("Another tab changed 1 record")
    assert "Later still" in {found["notes"] for found in stored(page, "characters")}


def test_a_damaged_record_is_set_aside_and_can_be_exported(page, site_url):
    import_sample(page, site_url)
    damaged = [{"id": "osk", "name": "Osk", "skills": "?"}, "half a roll"]
    plant(page, "characters", {"osk": damaged[0]})
    plant(page, "log", {7: damaged[1]})
    page.reload()
    expect(page.get_by_text("2 damaged records")).to_be_visible()
    go(page, "Log")
    expect(page.locator(".log a")).to_have_count(3)
    saved = backup(page)
    assert names(saved["characters"]) == ["Ilsé", "Mira"]
    page.get_by_text("3 damaged records").click()
    kept = json.loads(downloaded(page, "Export what is set aside"))
    assert kept == saved["set_aside"] == stored(page, "set_aside")
    assert [json.loads(record["text"]) for record in kept if record["id"] != "lost"] == damaged


def test_with_storage_blocked_the_game_goes_on(page, site_url, axe):
    page.add_init_script(BLOCK_STORAGE)
    page.goto(site_url)
    expect(page.get_by_role("alert")).to_contain_text("cannot save: this browser blocks storage")
    make_character(page, "Mira", {"Climb": 2})
    expect(page.get_by_text("Not saved: it is kept only")).to_be_visible()
    link = roll(page, "Roll Climb 2")
    assert_fits_everyone(page, axe)
    saved = backup(page)
    assert (names(saved["characters"]), [e["link"] for e in saved["log"]]) == (["Mira"], [link])


def test_with_storage_full_the_game_goes_on_and_is_saved_once_there_is_room(page, site_url):
    page.goto(site_url + "#/table")
    expect(button(page, "Back up everything")).to_be_visible()
    devtools = page.context.new_cdp_session(page)
    origin = {"origin": page.evaluate("location.origin")}
    devtools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    make_character(page, "Mira", {"Climb": 2})
    expect(page.get_by_role("alert")).to_contain_text("cannot save: this browser's storage is full")
    links = [roll(page, "Roll Climb 2")]
    assert names(backup(page)["characters"]) == ["Mira"]
    assert stored(page, "characters") == stored(page, "log") == []

    devtools.send("Storage.overrideQuotaForOrigin", origin)
    links.append(roll(page, "Roll Climb 2"))
    expect(page.get_by_role("alert")).to_have_count(0)
    assert names(stored(page, "characters")) == ["Mira"]
    assert [entry["link"] for entry in stored(page, "log")] == links


def test_rolling_does_not_wait_for_slow_storage_which_then_catches_up(page, site_url):
    import_sample(page, site_url)
    page.add_init_script(DELAY_STORAGE)
    page.goto(site_url + "#/pool")
    page.reload()
    page.goto(site_url + "#/mini")
    link = roll(page, "Roll Might 2")
    assert "ratings=always" in link
    expect(page.get_by_role("alert")).to_contain_text("cannot save")
    page.evaluate("window.answer()")
    expect(page.get_by_role("alert")).to_have_count(0)
    go(page, "Log")
    expect(page.get_by_text("4 rolls", exact=True)).to_be_visible()
    assert link in {entry["link"] for entry in stored(page, "log")}
    go(page, "Characters")
    expect(button(page, "Roll Climb 2")).to_be_visible()


def test_a_newer_release_in_another_tab_keeps_its_data(page, site_url):
    import_sample(page, site_url)
    page.evaluate(
        """() => { indexedDB.open(`sixfold:${location.pathname}`, 3).onsuccess = (event) => {
            event.target.result.close(); window.upgraded = true; }; }"""
    )
    until(page, "window.upgraded")
    roll(page, "Roll Climb 2")
    expect(page.get_by_role("alert")).to_contain_text("a newer version")
    assert (len(stored(page, "characters")), len(stored(page, "log"))) == (3, 3)


def test_two_sites_on_one_origin_keep_apart(page, site):
    with Host() as host:
        ours, theirs = host.mount("/ours/", site), host.mount("/theirs/", site)
        import_sample(page, ours)
        page.goto(theirs + "#/table")
        assert backup(page)["characters"] == []
        expect(page.get_by_role("combobox", name="Campaign")).to_have_text("My table")
        page.goto(ours + "index.html#/table")
        expect(button(page, "Roll Climb 2")).to_be_visible()
