import json
from copy import deepcopy
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyengine import InputError, resolve, rpc
from pyengine.features.saves import backup
from pyengine.features.saves.preview import preview
from pyengine.features.saves.records import KINDS

# A released backup: it imports whole for ever, and is never edited.
TEXT = Path(__file__).with_name("format-1.json").read_text(encoding="utf-8")
SAMPLE = json.loads(TEXT)
RECORDS = {kind: SAMPLE[kind] for kind in KINDS}


def file_with(**sections):
    return json.dumps({"app": "sixfold", "format": 1, **sections})


def refusal(text):
    with pytest.raises(InputError) as raised:
        preview(text, {})
    assert raised.value.field == "file"
    assert raised.value.message.endswith("Nothing was imported.")
    return raised.value.code


def test_the_sample_of_format_1_imports_whole():
    assert preview(TEXT, {}) == {
        "add": RECORDS,
        "lines": [
            "1 campaign: The Salt Road",
            "3 characters: Mira, Osk and Ilsé",
            "1 favourite: Spot the ambush",
            "1 unfinished task: Mira, Vault door",
            "1 sealed roll: A seal's other fields are not the backup's to judge",
            "3 logged rolls",
            "1 record set aside",
        ],
        "known": 0,
        "conflicts": [],
        "damaged": [],
    }
    assert preview("\ufeff" + TEXT, {})["add"] == RECORDS


def test_the_samples_links_replay():
    assert [resolve(entry["link"])["roll"]["dice"] for entry in SAMPLE["log"]] == [
        [1, 1],
        [6, 4],
        [1, 1, 2, 6, 5],
    ]
    assert resolve(SAMPLE["tasks"][0]["link"])["roll"]["state"] == "open"


def test_a_second_import_adds_nothing():
    found = preview(TEXT, RECORDS)
    assert (found["lines"], found["conflicts"], found["known"]) == ([], [], 11)


def test_a_changed_record_is_a_conflict_and_its_copy_is_made_once():
    held = deepcopy(RECORDS)
    held["characters"][0]["skills"][0]["rating"] = 4
    held["campaigns"][0]["rules"] = {}
    found = preview(TEXT, held)
    campaign, mira = found["conflicts"]
    assert found["lines"] == []
    assert (campaign["title"], campaign["copy"]) == ("Campaign The Salt Road", None)
    assert (mira["mine"], mira["theirs"]) == (held["characters"][0], SAMPLE["characters"][0])
    assert mira["copy"] | {"id": "mira"} == mira["theirs"] | {"name": "Mira (imported)"}
    assert mira["copy"]["id"] != "mira"
    held["characters"].append(mira["copy"])
    assert preview(TEXT, held)["conflicts"] == [campaign]


def test_the_copy_of_the_longest_name_imports_again():
    theirs = SAMPLE["characters"][0] | {"name": "m" * 200}
    copy = preview(file_with(characters=[theirs]), RECORDS)["conflicts"][0]["copy"]
    assert preview(file_with(characters=[copy]), {})["add"]["characters"] == [copy]


@pytest.mark.parametrize(
    ("kind", "damage", "reason"),
    [
        ("characters", {"skills": 7}, "skills takes a list"),
        ("characters", {"skills": [{"name": "a", "rating": 101}]}, "−20 to 100"),
        ("characters", {"skills": [{"name": "a", "rating": True}]}, "whole number"),
        ("characters", {"game": "mini", "skills": []}, "race is missing"),
        ("characters", {"name": "\ud800"}, "broken character"),
        ("characters", {"id": 7}, "id takes text"),
        ("campaigns", {"rules": {"cap": "none"}}, "min1 or strict"),
        ("campaigns", {"rules": {"seed": "ember"}}, "rules takes"),
        ("campaigns", {"bands": {"hard": [5, 4, 9]}}, "bands"),
        ("campaigns", {"bands": {"hard": []}}, "bands"),
        ("favourites", {"link": "javascript:alert(1)"}, "#v1/"),
        ("log", {"link": "#v1/pool?a=1)[x](y"}, "#v1/"),
        ("log", {"time": 10**17}, "time takes"),
        ("log", {"faces": [7]}, "1 to 6"),
        ("seals", {"secret": "s" * 100_000}, "100,000"),
    ],
)
def test_a_damaged_record_is_set_aside_whole_and_the_rest_import(kind, damage, reason):
    record = SAMPLE[kind][0] | {"id": "other"} | damage
    text = json.dumps(SAMPLE | {kind: [record, *SAMPLE[kind]]})
    found = preview(text, {})
    [kept] = found["damaged"]
    assert found["add"] == RECORDS
    assert (kept["kind"], json.loads(kept["text"])) == (kind, record)
    assert reason in kept["reason"]
    assert preview(text, {"set_aside": [kept]})["damaged"] == []
    assert preview(file_with(set_aside=[kept]), {})["add"]["set_aside"] == [kept]


def test_nothing_in_a_file_is_dropped():
    mira = SAMPLE["characters"][0] | {"portrait": "a later release's field"}
    twin = mira | {"name": "Twin"}
    found = preview(file_with(characters=[mira, mira, twin], maps=[1], log="lost"), {})
    assert found["add"]["characters"] == [mira]
    assert [json.loads(kept["text"]) for kept in found["damaged"]] == [twin, [1], "lost"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "format"),
        (TEXT[:900], "format"),
        ("[]", "format"),
        ('{"format": 1}', "format"),
        (file_with(format=True), "format"),
        (file_with(format=0), "format"),
        (file_with(format=2), "newer"),
        (file_with(log=[float("nan")]), "format"),
        (file_with(log="X").replace('"X"', "1e999"), "format"),
        (file_with(log="X").replace('"X"', "9" * 5000), "format"),
        (file_with(log=[], tasks=[]).replace("tasks", "log"), "repeated"),
        ("[" * 500_000, "too-large"),
        (file_with(log="X").replace('"X"', "[" + "0," * 5_000_000 + "0]"), "too-large"),
        ("[" * 40 + '"\\' * 200_000, "too-large"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_file_that_cannot_be_read_is_refused_whole(text, code):
    assert refusal(text) == code


def test_each_limit_on_a_file_just_inside_and_just_outside(monkeypatch):
    def nested(depth):
        return file_with(maps="X").replace('"X"', "[" * (depth - 1) + "]" * (depth - 1))

    assert len(preview(nested(32), {})["damaged"]) == 1
    assert refusal(nested(33)) == "too-large"
    assert len(preview(file_with(maps='\\"[' * 99), {})["damaged"]) == 1
    assert refusal(file_with(log=[0] * 200_001)) == "too-large"
    assert refusal(" " * 60_000_001) == "too-long"
    monkeypatch.setattr(backup, "MOST_RECORDS", 11)
    monkeypatch.setattr(backup, "FILE_LENGTH", len(TEXT))
    assert preview(TEXT, {})["add"] == RECORDS
    assert refusal(TEXT + " ") == "too-long"
    assert refusal(file_with(seals=[{"id": str(n)} for n in range(12)])) == "too-large"


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=5,
)


def places(value):
    """Every (container, key) in some JSON data."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def ask(text):
    return json.loads(rpc.answer("saves.preview", json.dumps({"text": text, "held": RECORDS})))


@pytest.mark.parametrize("junk", [None, [], {}, [[]], "x", -1, 0.5])
def test_junk_in_any_place_loses_no_record(junk):
    data = deepcopy(SAMPLE)
    for container, key in list(places(data)):
        if container is not data:
            original, container[key] = container[key], junk
            found = preview(json.dumps(data), {})
            assert sum(map(len, found["add"].values())) + len(found["damaged"]) == 11
            container[key] = original


@given(st.data(), anything)
def test_any_value_anywhere_gives_a_preview_or_an_input_error(data, value):
    changed = deepcopy(SAMPLE)
    container, key = list(places(changed))[data.draw(st.integers(0, len([*places(changed)]) - 1))]
    container[key] = value
    assert ask(json.dumps(changed)).keys() in ({"ok"}, {"error"})


@given(st.integers(0, len(TEXT)), st.integers(0, 40), st.text('{}[]",:\\u0e-', max_size=6))
def test_any_edit_to_the_text_gives_a_preview_or_an_input_error(at, cut, put):
    assert ask(TEXT[:at] + put + TEXT[at + cut :]).keys() in ({"ok"}, {"error"})
