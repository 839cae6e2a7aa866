import pytest

from pyengine import InputError, resolve
from pyengine.features.live import discord
from pyengine.features.live.requests import open_invite, start, write_invite

GM, KEY, SEAT = "a" * 64, "b" * 64, "c" * 64
HOOK = "https://discord.com/api/webhooks/123/a-B_c"


def test_an_invite_reads_back_and_its_summary_holds_no_key():
    relays = ["wss://relay.example/club", "ws://127.0.0.1:8067"]
    link = write_invite("Heist, night 1", GM, KEY, relays, SEAT)
    invite = {"name": "Heist, night 1", "gm": GM, "key": KEY, "relays": relays, "seat": SEAT}
    assert open_invite(link)["view"] == invite
    told = resolve(link)
    assert told["link"] == link
    assert not any(key in str(told | {"link": ""}) for key in (KEY, SEAT))


def test_a_cut_invite_says_so_without_repeating_its_key():
    (problem,) = open_invite(write_invite("", GM, KEY, ["wss://relay.example"])[:-9])["problems"]
    assert problem["field"] == "key"
    assert "cut short" in problem["message"] and "bbbb" not in problem["message"]


@pytest.mark.parametrize("seat", ["0" * 64, "f" * 64])
def test_a_seat_that_could_sign_nothing_is_refused(seat):
    link = write_invite("", GM, KEY, ["wss://relay.example"], seat)
    assert open_invite(link)["problems"][0]["field"] == "seat"


def test_relays_read_as_people_type_them():
    typed = " Relay.Example/ ,wss://relay.example\r\nWSS://b.example:444;ws://localhost:8067\n\n"
    relays = ["wss://relay.example", "wss://b.example:444", "ws://localhost:8067"]
    assert start(typed)["relays"] == relays


@pytest.mark.parametrize(
    "typed",
    [
        *("", "https://relay.example", "ws://relay.example", "ws://127.0.0.1.example"),
        *("wss://good.example@evil.example", "wss://rеlay.example", "wss://a.example:99999"),
        " ".join(f"r{number}.example" for number in range(9)),
    ],
)
def test_relays_that_cannot_work_or_could_mislead_are_refused(typed):
    with pytest.raises(InputError) as refusal:
        start(typed)
    assert refusal.value.field == "relays"


@pytest.mark.parametrize(
    "typed", [f" <{HOOK}/> ", HOOK.replace("discord.com/api", "ptb.discordapp.com/api/v10")]
)
def test_a_webhook_reads_as_discord_gives_it(typed):
    assert discord.check_webhook(typed) == HOOK


@pytest.mark.parametrize("typed", [HOOK.replace(".com", ".com.example"), HOOK[:-6], f"{HOOK}/../x"])
def test_any_other_address_is_refused_without_being_repeated(typed):
    with pytest.raises(InputError) as refusal:
        discord.check_webhook(typed)
    assert "123" not in refusal.value.message


def test_a_message_mentions_nobody_and_fits_discord():
    words = "@everyone <@1> **Mira** [x](https://a.example) " + "🎲" * 200
    rolls = [(str(number), words, "https://a.example/#v1/pool") for number in range(9)]
    found = discord.posting(rolls)
    content = found["message"]["content"]
    assert found["message"]["allowed_mentions"] == {"parse": []}
    assert not any(live in content for live in ("@everyone", "<@1>", "**Mira", "[x]("))
    assert len(content.encode("utf-16-le")) <= 2 * 2_000
    assert found["rolls"] == ["0", "1", "2", "3"]
    assert "too long" in discord.posting([("0", "Mira", "a" * 3_000)])["message"]["content"]
    assert discord.posting([]) is None
