import re

import pytest

from pyengine import forecast, resolve
from pyengine.features.post.requests import REQUESTS
from tests.features.post.kit import (
    OTHER,
    REPLY,
    SECRET,
    SET_UPS,
    Device,
    codes,
    hashed,
    refusal,
    sealed,
)

POOL = "#v1/pool?skill=3&rd=4"


def test_the_documented_formula_gives_the_dice():
    lock = hashed(f"{SECRET}:{POOL}")
    seed = hashed(f"{lock}:{REPLY}:{SECRET}")
    result = resolve(sealed()[2])
    assert result["roll"]["dice"] == [int(hashed(f"{seed}:{i}"), 16) % 6 + 1 for i in range(3)]
    assert (result["seed"], result["plain"]) == (seed, f"#v1/pool?seed={seed}&skill=3&rd=4")


@pytest.mark.parametrize("setup", SET_UPS)
def test_an_honest_roll_of_every_game(setup):
    gm, player = Device(), Device()
    request = gm.request(setup)
    reply = player.reply(request)
    assert gm.open(request)["turn"] == "await-reply"
    assert player.open(request)["link"] == reply
    reveal = gm.reveal(reply)
    lock, part, secret = re.search("lock=(.{64})&reply=(.{32})&secret=(.{32})$", reveal).groups()
    assert lock == hashed(f"{secret}:{setup}")
    assert secret not in request + reply + str(player.seals)
    for device in (gm, player):
        view = device.open(reveal)
        assert (view["turn"], view["flags"]) == ("done", [])
        assert view["result"]["seed"] == hashed(f"{lock}:{part}:{secret}")
        assert resolve(view["link"])["roll"] == resolve(view["plain"])["roll"]
        assert device.open(request)["link"] == reveal
    assert [resolve(link)["roll"] for link in (request, reply)] == [None, None]
    assert resolve(reply)["codes"] == resolve(reveal)["codes"]
    assert resolve(request)["codes"] == resolve(reveal)["codes"] | {"reply": None}
    assert forecast(reveal) == forecast(setup)


def test_secrets_and_replies_are_fresh():
    requests = {Device().request(POOL) for _ in range(20)}
    assert len(requests) == len({Device().reply(sealed()[0]) for _ in range(20)}) == 20


def test_a_request_leaves_the_old_throw_behind():
    request = Device().request("#v1/pool?dice=6,6,1&skill=3&rd=4&aside=1")
    assert request.startswith("#v1/seal?game=pool&skill=3&rd=4&lock=")


@pytest.mark.parametrize("extra", ["seed=a", "dice=1,2,3", "aside=0"])
def test_nothing_can_be_chosen_after_the_reveal(extra):
    assert refusal(resolve, f"{sealed()[2]}&{extra}") == (extra.split("=")[0], "unknown")


@pytest.mark.parametrize(
    ("old", "new"),
    [(SECRET, OTHER), ("rd=4", "rd=5"), ("game=pool", "game=task"), ("?", "?label=Other&")],
)
def test_anyone_sees_a_broken_seal(old, new):
    link = sealed()[2].replace(old, new)
    assert refusal(resolve, link) == refusal(forecast, link) == ("secret", "broken-seal")
    view = Device().open(link)
    assert (view["turn"], codes(view), view["result"]["roll"]) == ("refused", ["broken-seal"], None)


def test_the_player_sees_what_the_gm_swapped():
    player = Device()
    reply = player.reply(sealed()[0])
    mine = reply[-32:]
    forged = {
        f"{reply}&secret={OTHER}": ["broken-seal", "swapped-secret"],
        sealed(secret=OTHER, reply=mine)[2]: ["swapped-secret", "asked-again"],
        sealed(reply=mine)[2].replace("rd=4", "rd=5"): ["broken-seal", "swapped-setup"],
        sealed(reply=OTHER)[1]: ["second-reply"],
        sealed(reply=OTHER)[2]: ["swapped-reply"],
    }
    assert codes(player.open(sealed(secret=OTHER)[0])) == ["asked-again"]
    for link, expected in forged.items():
        view = player.open(link)
        assert (view["turn"], codes(view), view["result"]["roll"]) == ("refused", expected, None)
    assert player.open(sealed(reply=mine)[2])["turn"] == "done"
    assert codes(player.open(sealed(secret=OTHER)[0])) == []


def test_the_gm_sees_what_the_player_swapped():
    gm = Device()
    request = gm.request(POOL)
    first, second = Device().reply(request), Device().reply(request)
    assert codes(gm.open(first.replace("rd=4", "rd=1"))) == ["swapped-setup"]
    assert gm.open(first)["turn"] == "reveal"
    view = gm.open(second)
    assert (view["turn"], codes(view), view["remembered"]) == ("refused", ["second-reply"], first)
    assert gm.reveal(request).startswith(first)
    assert codes(gm.open(second)) == ["second-reply"]
    assert codes(gm.open(f"{gm.request(POOL)}&reply={first[-32:]}")) == ["reused-reply"]


def test_a_second_player_who_replies_is_told_and_waits_no_longer():
    gm, first, second = Device(), Device(), Device()
    request = gm.request(POOL)
    early, late = first.reply(request), second.reply(request)
    reveal = gm.reveal(early)
    assert "seal another roll for them" in gm.open(late)["advice"]["text"]
    assert second.open(early)["advice"]["title"] == "Two players replied"
    assert second.open(reveal)["advice"]["title"] == "Your reply was not used"
    assert second.open(request)["turn"] == "passed-over"
    assert [row["open"] for row in REQUESTS["list_seals"](list(second.seals.values()))] == [False]
    assert second.open(gm.request(POOL))["flags"] == []


def test_an_onlooker_can_only_watch():
    _, reply, reveal = sealed()
    onlooker = Device()
    assert onlooker.open(reply)["turn"] == "watch"
    assert codes(onlooker.open(reveal)) == ["not-witnessed"]
    assert not onlooker.seals


def test_the_recovery_link_moves_the_secret_and_is_never_shown():
    gm, new_phone = Device(), Device()
    request = gm.request(POOL)
    recovery = gm.open(request)["recovery"]
    view = new_phone.open(recovery)
    assert (view["turn"], view["link"]) == ("await-reply", request)
    assert recovery[-32:] not in str(view["result"])
    assert new_phone.reveal(Device().reply(request)).endswith(recovery[-32:])
    assert refusal(REQUESTS["compose"], recovery) == ("secret", "private")
    assert Device().open(recovery.replace("rd=4", "rd=5"))["link"].endswith(request[-64:])


def test_the_listing_says_whose_turn_it_is():
    gm, player = Device(), Device()
    requests = [gm.request(SET_UPS[0]) for _ in range(3)]
    gm.open(player.reply(requests[1]))
    gm.reveal(player.reply(requests[2]))
    rows = REQUESTS["list_seals"]([*gm.seals.values(), {"id": "x", "format": 2}])
    assert [(row["standing"], row["open"]) for row in rows] == [
        ("Waiting for the player’s reply", True),
        ("Your turn to reveal", True),
        ("Revealed", False),
        ("This device's record cannot be read.", True),
    ]
    assert rows[0]["link"] == requests[0]
    assert rows[0]["about"].startswith("Mira, Climb: ")
    assert "secret" not in rows[1]["link"]


def test_a_record_of_format_1_still_reveals():
    request, reply, reveal = sealed()
    gm = Device()
    gm.keep(
        {"format": 1, "id": request[-64:], "setup": POOL, "secret": SECRET, "role": "gm"}
        | {"reply": None, "revealed": False}
    )
    assert gm.reveal(reply) == reveal


def test_a_request_is_refused_if_its_reveal_would_not_fit():
    def setup(letters):
        names = ["%E9%BE%8D" * 200] * 8 + ["%E9%BE%8D" * 140, "a" * letters]
        return f"#v1/opposed?names={','.join(names)}&skills={','.join('1' * 10)}"

    spare = 16_000 - len(Device().request(setup(1))) - len(f"&reply={REPLY}&secret={SECRET}")
    gm = Device()
    assert len(gm.reveal(Device().reply(gm.request(setup(1 + spare))))) == 16_000
    assert refusal(gm.request, setup(2 + spare)) == ("link", "too-long")


def test_a_pasted_post_gives_its_own_link_not_the_quoted_one():
    request, reply, _ = sealed()
    assert REQUESTS["last_seal_link"](f"> {request}\nHere: <https://a.example/{reply}>") == reply
    assert refusal(REQUESTS["last_seal_link"], POOL) == ("text", "empty")
