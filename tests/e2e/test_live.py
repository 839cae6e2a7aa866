"""A GM and two players, each in a browser context of their own, through two relays on loopback."""

import json
import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from pyengine import forecast, resolve
from pyengine.features.post.checking import check
from pyengine.links import replay
from tests.e2e.live_games import Seat, agree
from tests.e2e.player import button, copied_link, share
from tests.e2e.saved_games import stored
from tests.relays import Relay, envelopes

LAPTOP = {"width": 1366, "height": 768}
WEBHOOK = "https://discord.com/api/webhooks/123/secret-token"


@pytest.fixture
def relays(tmp_path, problems):
    problems.allow(r"WebSocket connection to 'ws://127\.0\.0\.1.* failed")
    with Relay(tmp_path / "a") as plain, Relay(tmp_path / "b", difficult=True) as difficult:
        yield plain, difficult


@contextmanager
def asleep(seat):
    debugger = seat.page.context.new_cdp_session(seat.page)
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")
    yield
    debugger.detach()


def witnessed(seat, name, skill):
    """A busy computer can miss the witness's moment, so this may take a few rolls."""
    for _ in range(10):
        seat.roll(name, skill)
        expect(seat.entries.first).not_to_contain_text("Rolling…")
        if "Witnessed" in seat.public_rolls()[0]:
            return [part for part in seat.public_rolls()[0] if part.startswith("#v1/seal")]
    raise AssertionError("no roll was witnessed")


def test_an_evening_with_seats_secrets_and_a_removal(new_page, site_url, relays, axe, tmp_path):
    gm = Seat(new_page(viewport=LAPTOP))
    invite = gm.host(site_url, *(relay.url for relay in relays))
    gm.write("The butler did it", secret=True)

    ann, sockets = Seat(new_page()), []
    ann.page.on("websocket", lambda socket: sockets.append(socket.url))
    ann.page.goto(invite)
    for relay in relays:
        expect(ann.page.get_by_text(relay.url.removeprefix("ws://"))).to_be_visible()
    assert (sockets, axe(ann.page)) == ([], [])
    ann.join(invite, "Mara")
    assert len(sockets) >= 2 and "key=" not in ann.page.url
    bob = Seat(new_page()).join(invite, "Tobin")
    expect(button(ann.page, "Change Tobin")).to_have_count(0)

    links = witnessed(ann, "Mara", "Locks")
    assert [resolve(link)["stage"] for link in links] == ["request", "reply", "reveal"]
    assert "nothing amiss" in check(" ".join(links))["summary"]
    witnessed(gm, "Guard 1", "Fight")
    agree(gm, ann, bob)

    button(gm.page, "Everyone").click()
    button(gm.page, "Notice").click()
    button(gm.page, "Call for this roll").click()
    button(ann.page, "Roll for Mara").click()
    expect(button(gm.page, "Roll for Mara")).to_have_count(0)
    expect(button(gm.page, "Roll for Tobin")).to_be_visible()
    button(bob.page, "Roll for Tobin").click()
    expect(gm.page.locator(".play-call")).to_have_count(0)
    ann.write("I pocket the ring", secret=True)
    gm.sees("I pocket the ring")
    ann.write("<b>Run!</b>")
    bob.sees("<b>Run!</b>")
    kept = json.dumps([stored(bob.page, kind) for kind in ("scene_events", "live_events")])
    assert "Run!" in kept and "pocket" not in kept and "butler" not in kept
    assert "Run!" not in json.dumps(relays[0].held())

    values = replay.read(invite)[1]
    job = {"secret": "7" * 64, "gm": values["gm"], "key": values["key"]}
    job["drafts"] = [{"body": {"kind": "keys", "keys": ["1" * 64, "2" * 64]}}]
    bad = envelopes(
        tmp_path,
        job,
        job | {"header": {"key": values["gm"]}},
        job | {"header": {"after": ""}},
        job | {"drafts": [{"body": json.loads("[" * 900 + "]" * 900)}]},
        job | {"key": "8" * 64},
        job | {"drafts": [{"body": {"kind": "dance"}}]},
        job | {"drafts": [{"body": "x" * 38_000}]},
    )
    relays[0].publish([made["events"][0] for made in bad])
    relays[1].publish(relays[0].held()[len(bad) :])
    for note in ("no right", "not signed", "does not open", "newer Sixfold", "too large"):
        expect(bob.page.get_by_text(note)).to_be_attached()
    feed = agree(gm, ann, bob)

    ann.status.click()
    ann.sheet.get_by_text("Move to another device").click()
    assert axe(ann.page) == []
    ann.page.evaluate("navigator.clipboard.writeText('')")
    button(ann.sheet, "Share my seat").click()
    button(ann.page, "Copy link").click()
    seat = ann.copied()
    ann.page.context.close()
    ann = Seat(new_page())
    ann.page.goto(seat)
    button(ann.page, "Take this seat here").click()
    ann.sees("I pocket the ring")
    assert agree(gm, ann) == feed

    gm.status.click()
    gm.sheet.get_by_text("Seats").first.click()
    button(gm.sheet, "Remove Tobin").click()
    button(gm.sheet, "Remove from the game").click()
    expect(bob.status).to_have_text("Removed")
    expect(button(gm.sheet, "Remove Tobin")).to_have_count(0)
    gm.close_sheet()
    gm.write("Tobin has gone")
    ann.sees("Tobin has gone")
    ann.write("Good")
    gm.sees("Good")
    assert "has gone" not in json.dumps(stored(bob.page, "live_events"))

    gm.status.click()
    new_invite = gm.invite()
    assert new_invite != invite
    gm.close_sheet()
    feed = agree(gm, ann)
    for page in (gm.page, ann.page, bob.page):
        page.context.close()
    tomorrow = Seat(new_page()).join(new_invite)
    tomorrow.sees("Good")
    button(tomorrow.page, "Play Tobin").click()
    expect(tomorrow.page.get_by_text("provisional")).to_be_visible()
    assert tomorrow.public_rolls() == feed


def test_nothing_is_lost_whatever_goes_wrong(new_page, site_url, relays, problems):
    problems.allow("ERR_INTERNET_DISCONNECTED")
    plain, difficult = relays
    gm = Seat(new_page(viewport=LAPTOP))
    gm.page.goto(site_url + "#/play")
    button(gm.page, "Try an example").click()
    gm.status.click()
    plain.stop()
    difficult.behave("refuse")
    gm.try_relays(plain.url, difficult.url)
    expect(gm.sheet.get_by_role("alert")).to_contain_text(
        re.compile("None of these relays works.*could not be reached.*members only", re.S)
    )
    plain.start()
    difficult.behave("")
    gm.try_relays(plain.url, difficult.url)
    invite = gm.invite()
    gm.close_sheet()
    ann, bob = Seat(new_page()).join(invite, "Mara"), Seat(new_page()).join(invite, "Tobin")

    with asleep(gm):
        ann.roll("Mara", "Locks")
        expect(bob.entries.first).to_contain_text("Unwitnessed")
        ann.roll("Mara", "Locks")
        expect(bob.entries).to_have_count(2)
        ann.page.reload()
        expect(bob.entries.first).to_contain_text("Unwitnessed")
    agree(gm, ann, bob)

    bob.page.context.set_offline(True)
    expect(bob.status).to_have_text("Not connected")
    bob.roll("Tobin", "Fight")
    expect(bob.status).to_have_text(re.compile(r"Not connected, \d unsent"))
    gm.write("Meanwhile")
    bob.page.context.set_offline(False)
    bob.is_live()
    assert len(agree(gm, ann, bob)) == 4

    plain.stop()
    difficult.behave("refuse")
    ann.write("Refused at first")
    expect(ann.status).to_have_text("Live, 1 unsent")
    difficult.behave("throttle")
    gm.sees("Refused at first")
    for worker in ann.page.workers:
        worker.evaluate("if (!self.pyodide) Date.now = ((now) => () => now() - 864e5)(Date.now)")
    ann.page.evaluate("dispatchEvent(new Event('online'))")
    ann.write("From yesterday")
    bob.sees("From yesterday")

    difficult.stop()
    for seat in (gm, ann, bob):
        expect(seat.status).to_have_text("Not connected")
    feed = agree(gm, ann, bob)
    for page in (gm.page, ann.page):
        page.context.close()
    plain.forget()
    plain.start()
    newcomer = Seat(new_page()).join(invite)
    assert agree(bob, newcomer) == feed


def test_public_rolls_reach_discord_once_and_its_address_goes_nowhere(page, site_url, problems):
    problems.allow("^other host: https://discord.com/|429")
    posts = []

    def stand_in(route):
        posts.append(route.request.post_data_json)
        slow = {"status": 429, "json": {"retry_after": 0.1}} if len(posts) == 1 else {"status": 204}
        route.fulfill(headers={"Access-Control-Allow-Origin": "*"}, **slow)

    def posted(count):
        for _ in range(600):
            links = [link for post in posts[1:] for link in re.findall(r"<(\S+)>", post["content"])]
            if len(links) >= count:
                return links
            page.wait_for_timeout(100)
        raise AssertionError(posts)

    page.context.route("https://discord.com/**", stand_in)
    gm = Seat(page)
    page.goto(site_url + "#/play")
    button(page, "Try an example").click()
    gm.roll("Mara", "Locks")
    gm.status.click()
    gm.sheet.get_by_text("Discord", exact=True).click()
    for address, shown in (
        ("https://a.example/", "Copy Webhook URL"),
        (WEBHOOK, "go to your channel"),
    ):
        gm.sheet.get_by_label("Webhook address").fill(address)
        button(gm.sheet, "Post rolls there").click()
        expect(gm.sheet).to_contain_text(shown)
    gm.close_sheet()
    gm.roll("Mara", "Locks")
    gm.write("A secret", secret=True)
    posted(1)
    other = Seat(page.context.new_page())
    other.page.goto(page.url)
    expect(other.entries).to_have_count(3)
    gm.roll("Mara", "Locks")
    gm.roll("Mara", "Locks")
    summaries = [resolve(link)["summary"] for link in posted(3)]
    shown = [part for entry in gm.public_rolls()[:3] for part in entry if ", rolled " in part]
    assert summaries == shown[::-1]
    assert all(post["allowed_mentions"] == {"parse": []} for post in posts)
    kept = [stored(page, kind) for kind in ("scenes", "scene_events", "log")]
    assert "secret-token" not in json.dumps([kept, posts, page.url])


def test_a_deleted_scene_takes_its_keys_along_and_undo_resumes_the_game(new_page, site_url, relays):
    gm = Seat(new_page(viewport=LAPTOP))
    gm.page.context.route("https://discord.com/**", lambda route: route.abort())
    ann = Seat(new_page()).join(gm.host(site_url, relays[0].url), "Mara")
    gm.status.click()
    gm.sheet.get_by_text("Discord", exact=True).click()
    gm.sheet.get_by_label("Webhook address").fill(WEBHOOK)
    button(gm.sheet, "Post rolls there").click()
    expect(gm.sheet).to_contain_text("go to your channel")
    gm.close_sheet()
    secrets = stored(gm.page, "live")
    assert len(secrets) == 2 and stored(gm.page, "live_events")
    other = Seat(gm.page.context.new_page())
    other.page.goto(gm.page.url)
    other.is_live()

    button(gm.page, stored(gm.page, "scenes")[0]["name"]).click()
    button(gm.page, "Delete this scene").click()
    expect(button(gm.page, "Try an example")).to_be_visible()
    for kind in ("scenes", "scene_events", "live", "live_events"):
        assert stored(gm.page, kind) == [], kind

    button(gm.page.locator("#toasts"), "Undo").click()
    gm.is_live()
    assert stored(gm.page, "live") == secrets
    gm.write("We are back")
    ann.sees("We are back")
    other.sees("We are back")
    other.is_live()


def test_a_second_tab_follows_the_start_and_the_pause(new_page, site_url, relays):
    gm = Seat(new_page(viewport=LAPTOP))
    gm.page.goto(site_url + "#/play")
    button(gm.page, "Try an example").click()
    expect(gm.card("Mara")).to_be_visible()
    other = Seat(gm.page.context.new_page())
    other.page.goto(gm.page.url)
    expect(other.status).to_have_text("Go live")

    gm.status.click()
    gm.try_relays(relays[0].url)
    ann = Seat(new_page()).join(gm.invite(), "Mara")
    other.is_live()

    gm.sheet.get_by_text("Relays", exact=True).click()
    button(gm.sheet, "Disconnect").click()
    expect(other.status).to_contain_text("Paused")
    other.write("During the pause")
    ann.write("Anyone there?")
    other.page.wait_for_timeout(1500)
    assert (other.entries.count(), ann.entries.count()) == (1, 1)

    button(gm.sheet, "Connect again").click()
    other.is_live()
    ann.sees("During the pause")
    other.sees("Anyone there?")


def test_a_designers_game_reaches_a_player_who_never_had_it(new_page, site_url, relays):
    gm = Seat(new_page(viewport=LAPTOP))
    ann = Seat(new_page()).join(gm.host(site_url, relays[0].url), "Mara")
    gm.page.goto(site_url + "#/workshop")
    gm.page.get_by_role("button", name="PbtA move").click()
    gm.page.get_by_label("Edge of Weak hit").fill("10")
    expect(gm.page.get_by_role("region", name="Chances")).to_contain_text("55.6%")
    button(gm.page, "Play it").click()
    share(gm.page, "Roll it in the scene")
    button(gm.page, "Roll").click()
    ann.sees("PbtA move")
    (shown,) = agree(gm, ann)
    ann.entries.first.locator("summary").first.click()
    link = copied_link(ann.page)
    assert resolve(link)["summary"] in shown
    assert forecast(link)["odds"]["Weak hit"] == "5/9"
