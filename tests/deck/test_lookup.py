"""Lookups through the command, against the stand-in. The page shares all but the sending."""

import json
from types import SimpleNamespace

import pytest

from pyengine.cli import deck_lookup
from pyengine.deck import rate, read_deck, scryfall
from pyengine.deck.cache import MOST_RECORDS, Cache, Facts
from pyengine.deck.scryfall import GAP, Reply, Request, read_reply
from tests.deck.stand_in import printings

DAY = 86_400
SEARCH = Request("/cards/search?q=x", pending={"opt": Facts("uncommon", None, "Opt")})


@pytest.fixture
def clock(monkeypatch):
    """The command's idea of the time, which a test may move."""
    now = SimpleNamespace(seconds=1_800_000_000)
    monkeypatch.setattr("time.time", lambda: now.seconds)
    return now


def test_each_card_gets_its_lowest_rarity(sixfold_deck):
    expected = {
        "Lightnig Bolt": None,
        "lightning bolt": "common",
        "A-Shock": "common",
        "Demonic Tutor": "uncommon",
        "Thoughtseize": "rare",
        "Jace the Mind Sculptor": "mythic",
        "Black Lotus": "mythic",
        "Lim-Dul’s Vault": "uncommon",
        'Kongming, "Sleeping Dragon"': "uncommon",
        "SP//dr, Piloted by Peni": "uncommon",
        "Fire/Ice": "common",
        "Brazen Borrower // Petty Theft": "mythic",
    }
    printed = sixfold_deck("".join(f"2 {name}\n" for name in expected), "--json")
    assert printed.column("rarity") == expected
    assert set(printed.column("source").values()) == {"scryfall", None}
    assert "Scryfall does not know “Lightnig Bolt”" in printed.json["remarks"][-1]
    assert printed.err == "Sending 12 card names to Scryfall to look up rarities.\n"


def test_rules_text_extends_the_exemptions(sixfold_deck):
    printed = sixfold_deck("30 Teeming Newt\n7 Six Sisters", "--json")
    assert printed.column("limit") == {"Teeming Newt": None, "Six Sisters": 6}
    assert printed.column("over") == {"Teeming Newt": False, "Six Sisters": True}


def test_a_league_may_go_by_the_listed_printing(sixfold_deck):
    text = (
        "1 Lightning Bolt (SLD) 83\n1 Lightning Bolt (2X2) 117\n1 [CMM] Demonic Tutor\n"
        "1 Isolated Chapel (DAR) 241\n1 Thoughtseize (AKR) 999\n1 Fire // Ice (ZZZ) 1\n1 Shock"
    )
    cards = sixfold_deck(text, "--json", "--printing", "listed").json["cards"]
    assert [(card["rarity"], card["source"]) for card in cards] == [
        ("uncommon", "printing"),
        ("mythic", "printing"),
        ("rare", "printing"),
        ("mythic", "printing"),
        ("common", "scryfall"),
        ("common", "scryfall"),
    ]


def test_the_lowest_rarity_never_stands_in_for_a_printing_not_yet_asked(sixfold_deck):
    sixfold_deck("1 Lightning Bolt")
    printed = sixfold_deck("3 Lightning Bolt (SLD) 83", "--json", "--offline", "--printing=listed")
    assert printed.json["verdict"] == "unknown"


def test_batches_long_queries_and_pages(sixfold_deck, stand_in):
    names = [f"Wandering Example Number {number}" for number in range(160)]
    stand_in.page_size = 10
    stand_in.cards = [
        card
        for at, name in enumerate(names)
        for card in printings(
            name, f"old {at} {'common' if at % 2 else 'rare'}", f"new {at} mythic"
        )
    ]
    printed = sixfold_deck("".join(f"1 {name}\n" for name in names), "--json")
    assert list(printed.column("rarity").values()) == ["rare", "common"] * 80
    bodies = [json.loads(each["body"]) for each in stand_in.requests if each["body"]]
    assert [len(body["identifiers"]) for body in bodies] == [75, 75, 10]
    assert any("page=2" in each["path"] for each in stand_in.requests)


def test_requests_keep_to_two_a_second_and_say_who_asks(sixfold_deck, stand_in, monkeypatch):
    monkeypatch.setattr(scryfall, "GAP", GAP)
    pauses = []
    monkeypatch.setattr(
        "time.sleep", lambda wait: pauses.append((len(stand_in.requests), wait >= 0.5))
    )
    sixfold_deck("1 Demonic Tutor")
    assert (len(stand_in.requests), pauses) == (3, [(1, True), (2, True)])
    assert {each["user-agent"][:7] for each in stand_in.requests} == {"Sixfold"}


def test_the_cache_serves_again_and_offline_until_it_is_old(sixfold_deck, stand_in, clock):
    text = "2 Shock\n2 Shokc\n9 Island"
    sixfold_deck(text)
    assert sixfold_deck(text).err == ""
    clock.seconds += DAY
    sixfold_deck(text)
    clock.seconds += 29 * DAY
    assert sixfold_deck(text, "--json", "--offline").column("rarity")["Shock"] == "common"
    sixfold_deck(text)
    asked = [json.loads(each["body"])["identifiers"] for each in stand_in.requests]
    assert [[each["name"] for each in batch] for batch in asked] == [
        ["Shock", "Shokc"],
        ["Shokc"],
        ["Shock", "Shokc"],
    ]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [(429, "pause of 60 seconds"), (503, "could not be used"), ("hang", "could not be reached")],
)
def test_a_failure_leaves_unsure_cards_unknown(
    sixfold_deck, stand_in, monkeypatch, clock, fault, cause
):
    if fault == "hang":
        monkeypatch.setattr(scryfall, "TIMEOUT", 1)
    stand_in.faults[1] = fault
    printed = sixfold_deck("4 Shock\n4 Lightning Bolt", "--json")
    assert printed.column("rarity") == {"Lightning Bolt": None, "Shock": "common"}
    assert (printed.status, printed.json["verdict"], len(stand_in.requests)) == (1, "unknown", 2)
    assert cause in printed.err


@pytest.mark.parametrize(("retry_after", "wait"), [(None, 60), ("2", 60), ("90", 90), ("soon", 60)])
def test_nothing_is_sent_for_a_while_after_a_429(sixfold_deck, stand_in, clock, retry_after, wait):
    stand_in.faults[0], stand_in.retry_after = 429, retry_after
    sixfold_deck("4 Shock")
    clock.seconds += wait - 1
    assert "pause of 1 second," in sixfold_deck("4 Shock").err
    assert len(stand_in.requests) == 1
    clock.seconds += 1
    assert sixfold_deck("4 Shock").status == 0


def test_offline_sends_nothing(sixfold_deck, stand_in):
    assert sixfold_deck("4 Shock", "--offline").status == 1
    assert stand_in.requests == []


@pytest.mark.parametrize(
    "stored",
    ["{", "[]", '{"version": 9}', '{"version": 1, "records": {"shock": [0, "shiny", null, ""]}}'],
)
def test_a_damaged_cache_is_asked_again(sixfold_deck, stored):
    deck_lookup.cache_file().parent.mkdir()
    deck_lookup.cache_file().write_text(stored)
    assert sixfold_deck("4 Shock").status == 0


def test_a_cache_that_cannot_be_saved_does_not_stop_the_check(sixfold_deck):
    deck_lookup.cache_file().parent.write_text("a file where the folder belongs")
    printed = sixfold_deck("4 Shock")
    assert (printed.status, "could not be cached" in printed.err) == (0, True)


def test_a_cache_from_the_first_release_still_reads():
    cache = Cache({"version": 1, "quiet_until": 0, "records": {"newt": [5, "rare", "any", "Newt"]}})
    assert cache.get("newt") == Facts("rare", "any", "Newt")


def test_the_cache_keeps_the_newest_records():
    cache = Cache()
    cache.learn({str(number): Facts() for number in range(MOST_RECORDS + 1)}, 0)
    kept = Cache(cache.as_json())
    assert (kept.get("0"), kept.get("1")) == (None, Facts())


def test_exports_use_the_names_that_the_games_know(sixfold_deck):
    text = "1 fire\n1 Brazen Borrower // Petty Theft"
    assert sixfold_deck(text, "--trim", "arena").out == "Deck\n1 Fire // Ice\n1 Brazen Borrower\n"
    assert sixfold_deck(text, "--trim", "mtgo").out == "1 Fire/Ice\n1 Brazen Borrower\n"


def test_the_arena_export_has_arena_s_slashes_and_set_codes(sixfold_deck):
    text = "1 Dusk /// Dawn\n1 Commit // Memory\n1 Isolated Chapel (DOM) 241"
    assert sixfold_deck(text, "--trim", "arena").out == (
        "Deck\n1 Dusk /// Dawn\n1 Commit /// Memory\n1 Isolated Chapel (DAR) 241\n"
    )
    assert sixfold_deck(text, "--trim", "mtgo").out.startswith("1 Dusk/Dawn\n1 Commit/Memory\n")


def test_a_fetch_that_a_browser_fails_may_be_a_429():
    cache = Cache()
    assert read_reply(SEARCH, Reply(0), cache, 0).problem == "unreachable"
    assert scryfall.seconds_to_wait(cache, 0) == 0
    assert read_reply(SEARCH, Reply(0, withheld=True), cache, 0).problem == "withheld"
    assert scryfall.seconds_to_wait(cache, 0) == 60


def test_one_lookup_takes_the_thousand_cards_with_most_copies():
    deck = read_deck("".join(f"1 Example {number}\n" for number in range(1_000)) + "2 Opt")
    plan = scryfall.plan(deck, rate(deck), Cache(), 0)
    assert (plan.cards, plan.left_out, next(iter(plan.requests[0].asked))) == (1_000, 1, "opt")


@pytest.mark.parametrize(
    "reply",
    [
        Reply(200, "<html>Sign in to the Wi-Fi</html>"),
        Reply(404, "<html>Not found</html>"),
        Reply(200, '{"data": [], "warnings": ["Part of the query was ignored"]}'),
        Reply(200, '{"data": [], "has_more": true}'),
        Reply(200, '{"data": [{"name": 4, "rarity": "common"}]}'),
        Reply(200, "[" * 100_000),
    ],
)
def test_nothing_is_learned_from_a_reply_that_is_not_scryfall_s(reply):
    cache = Cache()
    assert read_reply(SEARCH, reply, cache, 0).problem == "bad-reply"
    assert cache.get("opt") is None


def test_paging_takes_no_host_from_a_reply_and_ends():
    page = {"data": [], "has_more": True, "next_page": "https://example.org/other?page=2"}
    request, paths = SEARCH, []
    while (outcome := read_reply(request, Reply(200, json.dumps(page)), Cache(), 0)).requests:
        (request,) = outcome.requests
        paths.append(request.path)
    assert (paths, outcome.problem) == (["/cards/search?page=2"] * 19, "bad-reply")
