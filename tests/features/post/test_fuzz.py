"""Any input gives a result or an InputError."""

import json
from contextlib import suppress

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from pyengine import InputError, resolve
from pyengine.features.post.requests import REQUESTS
from tests.features.post.kit import OTHER, SET_UPS, Device, sealed

ASKS = [
    f"#v1/ask?seed=a&game={setup[4:].replace('?', '&', 1)}{end}"
    for setup in SET_UPS
    for end in ("", "&revealed=yes")
]
LINKS = [
    *sealed(),
    *ASKS,
    SET_UPS[-1] + "&seed=a",
    "#v1/ask?seed=a&game=opposed&skills=3&open=skill&filled=2",
    "#v1/ask?seed=a&players=A,B&game=pool&rd=4&open=skill",
    "#v1/ask?seed=a&players=A,B&player=B&game=pool&skill=2&rd=4&revealed=yes",
    "#v1/ask?seed=a&game=task&rd=4&open=skill&shifts=1,0",
]
PIECES = [
    *"&=,%-09?#/",
    *("%25", "%2C", "%26", "%00", "\ud800", "&open=skill", "&filled=-20", "&revealed=yes"),
    *("&shifts=-1", "&deadline=0", "&bonus=100", f"&secret={OTHER}", f"&reply={OTHER}", "&seed=a"),
    *("&player=A", "&players=A", "\\", "…", "\n"),
]


@st.composite
def mangled(draw):
    link = draw(st.sampled_from(LINKS))
    for _ in range(draw(st.integers(0, 3))):
        joints = [at for at, letter in enumerate(link + "&") if letter == "&"]
        start = draw(st.sampled_from(joints) | st.integers(0, len(link)))
        piece = draw(st.sampled_from(PIECES) | st.text(max_size=2))
        link = link[:start] + piece + link[start + draw(st.sampled_from([0, 0, 1, 8])) :]
    return link


@settings(max_examples=400)
@given(mangled())
def test_links(link):
    try:
        result = resolve(link)
    except InputError:
        return
    assume("doubt" not in result)
    assert resolve(result["link"]) == result == json.loads(json.dumps(result))
    with suppress(InputError):
        assert result["link"] in REQUESTS["compose"](link)["bbcode"]["full"]


@given(st.lists(mangled(), max_size=4))
def test_a_device_shows_dice_only_for_a_sound_reveal(links):
    player = Device()
    player.reply(sealed()[0])
    for link in links:
        with suppress(InputError):
            assert player.open(link)["result"]["roll"] is None


@given(st.lists(mangled() | st.text(), max_size=8), st.sampled_from([" ", "", "\n", ">"]))
def test_threads(pieces, between):
    with suppress(InputError):
        rows = REQUESTS["check"](between.join(pieces), [])["links"]
        assert [row["number"] for row in rows] == list(range(1, len(rows) + 1))


JUNK = st.none() | st.booleans() | st.integers() | st.text() | st.lists(st.none())


@given(st.data())
def test_kept_records(data):
    gm, player = Device(), Device()
    reply = player.reply(gm.request(SET_UPS[0]))
    (record,) = data.draw(st.sampled_from([gm, player])).seals.values()
    values = JUNK | st.sampled_from([OTHER, "gm", "player", *LINKS])
    record |= data.draw(st.dictionaries(st.sampled_from(list(record)), values, max_size=2))
    assert len(REQUESTS["list_seals"]([record])) == 1
    assert REQUESTS["open_seal"](reply, [record])["link"].startswith(reply.partition("&reply")[0])
    assert len(REQUESTS["check"](reply, [record])["links"]) == 1
