"""The grid that the lab makes from any set-up's inputs and outcomes."""

import csv
from fractions import Fraction

import pytest

from pyengine import InputError, forecast, resolve
from pyengine.features.games.mode import link_to
from pyengine.features.lab.controls import controls
from pyengine.games import PRESETS, read_rules
from pyengine.links.grammar import encode
from tests.features.lab.test_grids import lab, opened, saved


def of(setup, more=""):
    return f"setup={encode(setup)}{more}"


def test_a_set_up_s_grid_equals_the_one_made_for_its_game():
    made = lab("figure=fumble&bonus=1&low=1&high=3")
    found = lab(of("pool?skill=3&rd=4&bonus=1", "&figure=is-fumble&low=1&high=3"))
    assert found == made


def test_one_input_varies_and_the_others_stay_as_set():
    grid = lab(of("art?column=hard&rating=2", "&down=against&low=0&high=1"))
    assert grid["links"] == [
        ["#v1/art?column=hard&rating=2"],
        ["#v1/art?column=hard&rating=2&against=1"],
    ]
    assert grid["cells"] == [["13/18"], ["7/12"]]


def test_choices_can_be_the_rows_and_the_mean_a_figure():
    grid = lab(of("art?column=hard", "&down=column&figure=mean"))
    assert grid["rows"] == ["standard", "hard", "very-hard"]
    assert {Fraction(cell) for (cell,) in grid["cells"]} == {7 + Fraction(7, 36)}


def test_a_difficulty_is_picked_along_any_input():
    pick = lab(of("task?skill=3&rd=3&goal=4", "&view=pick&target=80"))
    chances = {
        rd: Fraction(forecast(f"#v1/task?skill=3&rd={rd}&goal=4")["complete"]) for rd in range(1, 9)
    }
    nearest = min(chances, key=lambda rd: abs(chances[rd] - Fraction(4, 5)))
    assert pick["nearest"]["link"] == f"#v1/task?skill=3&rd={nearest}&goal=4"


@pytest.mark.parametrize("name", PRESETS)
def test_each_preset_is_offered_and_its_cells_are_the_odds_of_their_rolls(name):
    setup = f"#v1/game?preset={name}"
    assert setup in [game["setup"] for game in controls()["games"]]
    (figure,) = opened(of(setup))["form"]["figure"]
    outcome = next(each for each in figure["options"] if each["value"].startswith("is-"))
    grid = lab(of(setup, f"&figure={encode(outcome['value'])}"))
    for cells, links in zip(grid["cells"], grid["links"], strict=True):
        assert cells == [forecast(link)["odds"].get(outcome["label"], "0") for link in links]
    assert lab(of(setup, "&view=pick"))["nearest"]


def test_a_designer_s_names_stay_text_in_a_file():
    game = """
        name = "<b>Odd</b>"
        inputs = [{ name = "edge", title = "=edge", choices = { "=1+1" = 0, "@two" = 2 } }]
        hands = [{ name = "roll", formula = "d6 + ${edge}" }]
        outcomes = [{ name = "Hit {x}", when = "roll >= 5" }, { name = "Miss" }]
    """
    query = of(link_to(read_rules(game)))
    rows = list(csv.reader(saved(query, "csv").removeprefix("\ufeff").splitlines()))
    assert rows[:3] == [
        ["Chance of Hit {x} (%) by =edge", "Result"],
        ["'=1+1", "33.3333"],
        ["'@two", "66.6667"],
    ]
    assert "&lt;b&gt;Odd" in saved(query, "svg")


def test_the_form_offers_the_axes_and_the_other_inputs():
    fields = opened(of("art?column=hard&against=2"))["form"]["fields"]
    assert [(each["name"], each["value"], each["inside"]) for each in fields] == [
        ("down", "column", False),
        ("across", "rating", False),
        ("against", 2, True),
    ]


@pytest.mark.parametrize(
    ("query", "field", "says"),
    [
        (of("free?formula=2d6"), "setup", "no input"),
        (of("deck?rule=four"), "setup", "this is not one"),
        (of("pool?skill=3&rd=4", "&down=luck"), "down", "“skill” or “rd”"),
        (of("pool?skill=3&rd=4", "&down=rd&across=rd"), "across", "different inputs"),
        (of("pool?skill=3&rd=4", "&figure=is-lucky"), "figure", "is-fumble"),
        (of("pool?skill=3&rd=4", "&view=ruling"), "setup", "Compare takes any game"),
        (of("pool?skill=3&rd=4", "&game=art"), "game", "has no part"),
    ],
)
def test_a_fault_is_named(query, field, says):
    with pytest.raises(InputError) as caught:
        resolve(f"#v1/lab?{query}")
    assert (caught.value.field, says in caught.value.message) == (field, True)
    assert opened(query)["opened"]["problems"][0]["field"] == field
