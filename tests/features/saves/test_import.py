import json
import tracemalloc
from copy import deepcopy
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyengine import InputError, resolve, rpc
from pyengine.features.saves import backup
from pyengine.features.saves.backup import read_backup
from pyengine.features.saves.preview import preview
from pyengine.features.saves.records import SCHEMAS


def sample(name):
    """A released backup: it imports whole for ever, and is never edited."""
    text = Path(__file__).with_name(name).read_text(encoding="utf-8")
    return text, {kind: part for kind, part in json.loads(text).items() if isinstance(part, list)}


TEXT, RECORDS = sample("format-1.json")
SAMPLE = json.loads(TEXT)
MIRA = SAMPLE["characters"][0]


def file_with(**sections):
    return json.dumps({"app": "sixfold", "format": 1, **sections})


def pieces(text, size):
    place = None
    for at in range(0, len(text) or 1, size):
        piece = read_backup(text[at : at + size], at + size >= len(text), place)
        place = piece["place"]
        yield piece


def read(text, size=2**20):
    """A file's sound records by kind, and its damaged ones."""
    sound, damaged = {}, []
    for piece in pieces(text, size):
        damaged += piece["damaged"]
        for kind, records in piece["records"].items():
            sound.setdefault(kind, []).extend(json.loads(records))
    return sound, damaged


def refusal(text):
    with pytest.raises(InputError) as raised:
        read(text)
    assert raised.value.field == "file"
    assert raised.value.message.endswith("Nothing was imported.")
    return raised.value.code


def conflict(kind, mine, theirs):
    pair = {"kind": kind, "mine": mine, "theirs": theirs}
    return preview([], [pair], [], {"salt": "The Salt Road"})["conflicts"][0]


@pytest.mark.parametrize("name", ["format-1.json", "format-2.json"])
@pytest.mark.parametrize("size", [1, 7, 500, 10_000])
def test_the_sample_of_each_format_imports_whole_wherever_it_is_cut(name, size):
    text, records = sample(name)
    assert read(text, size) == read("\ufeff" + text, size) == (records, [])


def test_what_is_new_is_told_by_kind():
    new = [{"kind": kind, "count": len(all), "first": all} for kind, all in RECORDS.items()]
    assert preview(new, [], [], {})["lines"] == [
        "1 campaign: The Salt Road",
        "3 characters: Mira, Osk and Ilsé",
        "1 favourite: Spot the ambush",
        "1 unfinished task: Mira, Vault door",
        "1 sealed roll: A seal's other fields are not the backup's to judge",
        "3 logged rolls",
        "1 record set aside",
    ]


def test_the_samples_links_replay():
    assert [resolve(entry["link"])["roll"]["dice"] for entry in SAMPLE["log"]] == [
        [1, 1],
        [6, 4],
        [1, 1, 2, 6, 5],
    ]
    assert resolve(SAMPLE["tasks"][0]["link"])["roll"]["state"] == "open"


def test_a_conflict_shows_what_differs_and_offers_a_copy():
    skills = [{"name": "Lockpicking", "rating": -1}, MIRA["skills"][1]]
    found = conflict("characters", MIRA | {"skills": skills, "campaign": "gone", "notes": ""}, MIRA)
    assert found["title"] == "Character Mira"
    assert [tuple(difference.values()) for difference in found["differences"]] == [
        ("Campaign", "a deleted campaign", "The Salt Road"),
        ("Notes", "—", "Owes the ferryman. Hates boats."),
        ("Skills", "Lockpicking −1", "Lockpicking 3"),
    ]
    assert found["copy"] | {"id": "mira"} == MIRA | {"name": "Mira (imported)"}
    assert found["copy"]["id"] != "mira"

    salt = SAMPLE["campaigns"][0]
    found = conflict("campaigns", salt | {"rules": {"ratings": "always"}}, salt)
    assert found["copy"] is None
    assert found["differences"] == [
        {"field": "House rules", "mine": "—", "theirs": "fumbles count from the RD as set"}
    ]


def test_a_conflict_never_shows_a_secret():
    seal = SAMPLE["seals"][0]
    found = conflict("seals", seal | {"secret": "ffee"}, seal)["differences"]
    assert found == [{"field": "Secret", "mine": "this device's", "theirs": "another"}]


def test_the_copy_of_the_longest_name_imports_again():
    copy = conflict("characters", MIRA, MIRA | {"name": "m" * 200})["copy"]
    assert read(file_with(characters=[copy])) == ({"characters": [copy]}, [])


def test_the_keys_of_a_live_game_are_never_imported():
    sound, damaged = read(file_with(live=[{"id": "game"}]))
    assert (sound, [kept["kind"] for kept in damaged]) == ({}, ["live"])


def test_a_long_log_is_read_in_the_memory_of_one_piece():
    text = file_with(log=[SAMPLE["log"][0] | {"id": str(number)} for number in range(4_000)])
    tracemalloc.start()
    count = sum(len(json.loads(piece["records"]["log"])) for piece in pieces(text, 20_000))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 4_000
    assert peak < len(text) / 4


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
        ("log", {"faces": [True]}, "1 to 6"),
        ("log", {"how": ""}, "how is empty"),
        ("log", {"who": "m" * 201}, "200 characters"),
        ("log", {"summary": "\ud800"}, "broken character"),
        ("seals", {"secret": "s" * 100_000}, "100,000"),
    ],
)
def test_a_damaged_record_is_set_aside_whole_and_the_rest_import(kind, damage, reason):
    record = SAMPLE[kind][0] | {"id": "other"} | damage
    text = json.dumps(SAMPLE | {kind: [record, *SAMPLE[kind]]})
    sound, [kept] = read(text)
    assert sound == RECORDS
    assert (kept["kind"], json.loads(kept["text"])) == (kind, record)
    assert reason in kept["reason"]
    assert read(file_with(set_aside=[kept])) == ({"set_aside": [kept]}, [])


def test_nothing_in_a_file_is_dropped():
    mira = MIRA | {"portrait": "a later release's field"}
    sound, damaged = read(file_with(characters=[mira], maps=[1], log="lost"))
    assert sound == {"characters": [mira]}
    twins = [{"kind": "characters", "mine": mira, "theirs": MIRA}]
    damaged += preview([], [], twins, {})["damaged"]
    assert [json.loads(kept["text"]) for kept in damaged] == [[1], "lost", MIRA]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "format"),
        (TEXT[:900], "format"),
        ("[]", "format"),
        ('{"format": 1}', "format"),
        (file_with(format=True), "format"),
        (file_with(format=0), "format"),
        (file_with(format=3), "newer"),
        (file_with(log=[float("nan")]), "format"),
        (file_with(log="X").replace('"X"', "1e999"), "format"),
        (file_with(log="X").replace('"X"', "9" * 5000), "format"),
        (file_with(log=[], tasks=[]).replace("tasks", "log"), "repeated"),
        ("[" * 500_000, "too-large"),
        (file_with(log=[{"id": 1, "a": 2}]).replace('"a"', '"id"'), "repeated"),
        (file_with() + "{}", "format"),
        (file_with(log=[0]).replace("0]", "0,]"), "format"),
        ("[" * 40 + '"\\' * 200_000, "too-large"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_file_that_cannot_be_read_is_refused_whole(text, code):
    assert refusal(text) == code


def test_each_limit_on_a_file_just_inside_and_just_outside(monkeypatch):
    def nested(depth):
        return file_with(maps="X").replace('"X"', "[" * (depth - 1) + "]" * (depth - 1))

    assert len(read(nested(32))[1]) == 1
    assert refusal(nested(33)) == "too-large"
    assert len(read(file_with(maps='\\"[' * 99))[1]) == 1
    monkeypatch.setattr(backup, "MOST_DAMAGED", 11)
    assert len(read(file_with(log=[0] * 11))[1]) == 11
    assert refusal(file_with(log=[0] * 12)) == "too-large"
    monkeypatch.setattr(backup, "RECORD_LENGTH", 2**20)
    assert len(read(file_with(maps="x" * 2**20))[1]) == 1
    assert refusal(file_with(maps="x" * 2**21)) == "too-long"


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
    return json.loads(rpc.answer("saves.read_backup", json.dumps({"text": text, "is_last": True})))


@pytest.mark.parametrize("junk", [None, [], {}, [[]], "x", -1, 0.5])
def test_junk_in_any_place_loses_no_record(junk):
    data = deepcopy(SAMPLE)
    for container, key in list(places(data)):
        if container is not data:
            original, container[key] = container[key], junk
            sound, damaged = read(json.dumps(data))
            assert sum(map(len, sound.values())) + len(damaged) == 11
            container[key] = original


@given(st.data(), anything)
def test_any_value_anywhere_gives_a_preview_or_an_input_error(data, value):
    changed = deepcopy(SAMPLE)
    container, key = list(places(changed))[data.draw(st.integers(0, len([*places(changed)]) - 1))]
    container[key] = value
    assert ask(json.dumps(changed)).keys() in ({"ok"}, {"error"})


@given(st.sampled_from(sorted(SAMPLE["log"][0])), anything)
def test_the_quick_look_passes_nothing_that_the_check_refuses(field, value):
    assert SCHEMAS["log"].surely(SAMPLE["log"])
    entry = SAMPLE["log"][0] | {field: value}
    if SCHEMAS["log"].surely([*SAMPLE["log"], entry]):
        SCHEMAS["log"].check("record", entry)


def outcome(text, size):
    try:
        return read(text, size)
    except InputError as error:
        return error.message


@given(
    st.integers(0, len(TEXT)),
    st.integers(0, 40),
    st.text('{}[]",:\\u0e-', max_size=6),
    st.integers(20, 400),
)
def test_an_edited_file_reads_the_same_in_pieces_and_as_json_reads_it(at, cut, put, size):
    text = TEXT[:at] + put + TEXT[at + cut :]
    found = outcome(text, size)
    assert found == outcome(text, len(text))
    if not isinstance(found, str):
        data = json.loads(text)
        assert all(record in data[kind] for kind, sound in found[0].items() for record in sound)


def test_a_break_is_placed_by_line_and_column():
    text = TEXT.replace('"Osk",', '"Osk"', 1)
    with pytest.raises(json.JSONDecodeError) as raised:
        json.loads(text)
    assert f"line {raised.value.lineno}, column {raised.value.colno}." in outcome(text, 50)
