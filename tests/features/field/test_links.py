import json
from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyengine import InputError, forecast, resolve

EMBER = "#v1/field?seed=ember"
LIMITS = {
    "thin": (0, 75),
    "wilt": (0, 100),
    "drain": (0, 100),
    "crack": (0, 100),
    "early": (-100, 100),
    "strokes": (2, 40),
    "harvest": (1, 100),
    "energy": (1, 20),
    "clear": (1, 40),
    "scrap": (0, 50),
    "watch": (1, 6),
}
ROLL_KEYS = ("gathered", "energy", "terrain", "drones")
OBJECT_KEYS = (
    *("kind", "state", "remaining", "saturation", "width", "damage", "wilt", "cleared"),
    *("species", "size", "x", "y", "shape", "hits", "gathered", "energy"),
)
MINE = "mine=0x5,1x9,2x4,3x12,4x40"

# Released links. Keys may be added to a roll, but these digests never change.
FROZEN = {
    EMBER: "a431edf7cd14311b",
    "#v1/field?seed=%C3%A9t%C3%A9&mine=35x3": "2e415f711792d07f",
    f"{EMBER}&{MINE}": "e5cc4c73246b06b5",
    f"{EMBER}&rules=original&{MINE}": "f5b875a15c679401",
    f"{EMBER}&thin=40&{MINE}": "842430a7ab1dbd52",
    f"{EMBER}&wilt=30&{MINE}": "58d71c9917932002",
    f"{EMBER}&drain=70&{MINE}": "2c7216a91fddbb75",
    f"{EMBER}&crack=55&{MINE}": "e8b7dc362bc1de9c",
    f"{EMBER}&early=-35&{MINE}": "444531779e5fd054",
    f"{EMBER}&strokes=7&{MINE}": "9c2895863cbd86a0",
    f"{EMBER}&harvest=13&{MINE}": "11e86431a3350566",
    f"{EMBER}&energy=3&{MINE}": "5bf74db979f31434",
    f"{EMBER}&clear=1&{MINE}": "6221bea136b3c94e",
    f"{EMBER}&scrap=11&{MINE}": "c409d0710601c358",
    f"{EMBER}&watch=1&{MINE}": "5f6f95ed2393f100",
}


def digest(roll):
    kept = [roll[key] for key in ROLL_KEYS]
    kept += [[each[key] for key in OBJECT_KEYS] for each in roll["objects"]]
    return sha256(json.dumps(kept, sort_keys=True).encode()).hexdigest()[:16]


def refusal(link):
    with pytest.raises(InputError) as caught:
        resolve(link)
    assert caught.value.field in caught.value.message
    return caught.value.field, caught.value.code


@pytest.mark.parametrize("link", FROZEN)
def test_released_links_replay(link):
    answer = resolve(link)
    assert answer["link"] == link
    assert digest(answer["roll"]) == FROZEN[link]


def test_every_option_changes_the_field():
    assert len(set(FROZEN.values())) == len(FROZEN)
    assert all(any(f"&{name}=" in link for link in FROZEN) for name in (*LIMITS, "rules"))


def test_a_link_in_words():
    answer = resolve(f"{EMBER}&thin=40&mine=0x5,3x12,4x40")
    assert answer["summary"] == (
        "Gathered 232.1 for 29 energy, with 1 husk watched by 1 drone and 1 object gone."
    )
    assert [step["text"] for step in answer["steps"][2:]] == [
        "This field is tuned: thin 40.",
        "Coral 0, a plant, gives 50 in 5 strokes and has 38% left: 62% faded and 25% thinner.",
        "Fern 3, a plant, gives 110 in 12 strokes and is a husk, 20% cleared: "
        "100% faded and 40% thinner.",
        "Basalt 4, a mineral, gives 72.1 in 12 strokes and is cleared away; 28 more strokes miss.",
        "The husks draw 1 guardian drone; clearing them hides your tracks.",
    ]
    assert [step["ruling"] for step in answer["steps"]] == [False, True, *[False] * 4, True]


def test_the_original_rules_in_words():
    answer = resolve(f"{EMBER}&rules=original&mine=0x5,3x12")
    assert answer["summary"] == "Gathered 160 for 16 energy, with 1 object gone."
    assert [step["text"] for step in answer["steps"][2:]] == [
        "Coral 0, a plant, gives 50 in 5 strokes and has 38% left: it looks whole.",
        "Fern 3, a plant, gives 110 in 11 strokes and is gone; 1 more stroke misses.",
    ]
    assert resolve(EMBER)["summary"] == "An untouched field of 21 plants and 15 minerals."


def test_a_miss_changes_nothing_but_stays_in_the_link():
    fewer, more = (resolve(f"{EMBER}&mine=0x{count}") for count in (50, 100_000))
    assert fewer["roll"] == more["roll"]
    assert more["link"].endswith("0x100000")


@pytest.mark.parametrize(
    ("given_as", "canonical"),
    [
        ("mine=3x1,0x2,3x4", "&mine=0x2,3x5"),
        ("MINE=3X1%2C0×2&Rules=PROPOSAL&thin=25", "&mine=3x1,0x2"),
        ("mine=0x0", ""),
        ("mine=35x1&early=−20", "&early=-20&mine=35x1"),
    ],
)
def test_links_are_read_generously_and_written_one_way(given_as, canonical):
    assert resolve(f"{EMBER}&{given_as}")["link"] == EMBER + canonical


@given(st.lists(st.tuples(st.integers(0, 35), st.integers(0, 9)), min_size=1), st.randoms())
def test_the_order_of_strokes_is_of_no_account(runs, random):
    def played():
        return resolve(f"{EMBER}&mine=" + ",".join(f"{at}x{count}" for at, count in runs))

    first = played()
    random.shuffle(runs)
    assert played()["roll"] == first["roll"] == json.loads(json.dumps(first["roll"]))
    assert resolve(first["link"]) == first


def test_the_toughest_field_fully_cleared_fits_in_a_chat_message():
    rounds = ",".join(f"{at}x2" for _ in range(46) for at in range(36))
    answer = resolve(f"{EMBER}&strokes=40&clear=40&mine={rounds}")
    assert {each["state"] for each in answer["roll"]["objects"]} == {"gone"}
    assert len(answer["link"]) < 300


@pytest.mark.parametrize("name", LIMITS)
def test_each_limit_from_both_sides(name):
    low, high = LIMITS[name]
    for inside, outside in ((low, low - 1), (high, high + 1)):
        assert resolve(f"{EMBER}&{name}={inside}&{MINE}")["roll"]["energy"] > 0
        assert refusal(f"{EMBER}&{name}={outside}") == (name, "range")


@pytest.mark.parametrize(
    ("query", "problem"),
    [
        ("mine=0x1", ("seed", "missing")),
        ("seed=a&mine=", ("mine", "empty")),
        ("seed=a&mine=36x1", ("mine", "range")),
        ("seed=a&mine=-1x1", ("mine", "range")),
        ("seed=a&mine=0x-1", ("mine", "range")),
        ("seed=a&mine=0x100001", ("mine", "range")),
        ("seed=a&mine=0x100000,0x1", ("mine", "range")),
        ("seed=a&mine=0x" + "9" * 9000, ("mine", "range")),
        ("seed=a&mine=3", ("mine", "format")),
        ("seed=a&mine=0x1,,2x1", ("mine", "format")),
        ("seed=a&mine=0x1x2", ("mine", "format")),
        ("seed=a&mine=0x1.5", ("mine", "format")),
        ("seed=a&mine=0x1&mine=1x1", ("mine", "repeated")),
        ("seed=a&rules=house", ("rules", "choice")),
        ("seed=a&dice=1,2", ("dice", "unknown")),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_link_names_its_field(query, problem):
    assert refusal(f"#v1/field?{query}") == problem


@given(st.text("0123456789xX×,-+%2C −٣", max_size=12) | st.text(max_size=12))
def test_any_strokes_give_a_field_or_an_input_error(text):
    try:
        answer = resolve(f"{EMBER}&mine={text}")
    except InputError as error:
        assert error.field == "mine" or "&" in text
    else:
        assert resolve(answer["link"]) == answer


def test_a_field_has_no_forecast():
    with pytest.raises(InputError) as caught:
        forecast(EMBER)
    assert caught.value.code == "no-forecast"
