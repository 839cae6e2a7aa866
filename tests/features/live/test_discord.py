from pyengine import resolve
from pyengine.features.live import discord
from tests.features.live.devices import seated


def roll(gm, secret=False):
    gm.act("begin", kind="everyone", about="Fight")
    gm.act("adjust", secret=secret)
    return gm.act("roll")[0]["id"]


def test_each_public_throw_goes_once_with_its_link_and_no_secret_one():
    gm, *_ = seated("Ann", "Bob")
    first, _, undone = roll(gm), roll(gm, secret=True), roll(gm)
    gm.act("undo", of=undone)
    state = gm.table.scene.state
    waiting = list(discord.unposted(state, [], "https://a.example/"))
    assert [id for id, *_ in waiting] == [f"{first} 1", first]
    for (_, words, address), name in zip(waiting, ("Ann", "Bob"), strict=True):
        assert f"{name}: {resolve(address)['verdict']}" in words
    assert list(discord.unposted(state, [f"{first} 1"], "https://a.example/")) == waiting[1:]
    assert list(discord.unposted(state, [first], "")) == []
