import csv
import json
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyengine import InputError, forecast, resolve
from pyengine.cli import main
from pyengine.explain.house_rules import OPTIONS
from pyengine.features.lab import amounts, params
from pyengine.features.lab.mode import MODE
from pyengine.features.lab.requests import REQUESTS
from pyengine.features.lab.specs import GRIDS


def lab(query):
    return forecast(f"#v1/lab?{query}")


def opened(query, spare=None):
    return REQUESTS["open"](f"#v1/lab?{query}", spare)


def whole(query):
    """The answer as the page ends up with it."""
    answer = opened(query)["opened"]["view"]["answer"]
    while answer["done"] < 1:
        answer = REQUESTS["count"](f"#v1/lab?{query}", answer["kept"])
    return answer


def saved(query, kind):
    return REQUESTS["file"](f"#v1/lab?{query}", whole(query)["kept"], kind, "https://example.org/")


def tapped(query, patch):
    """The query after a control has set some values."""
    values = opened(query)["opened"]["setup"] | patch
    return opened(MODE.write(values).partition("?")[2], {})["opened"]["link"].partition("?")[2]


def chance(holds):
    return lambda odds: sum(Fraction(each) for key, each in odds["odds"].items() if holds(key))


SUCCESS = chance(lambda score: int(score) > 0)
WORKS = chance(lambda outcome: outcome in ("success", "critical"))
POOL = "pool?skill={0}&rd={1}"
ART = "art?rating={0}&column={1}"


@pytest.mark.parametrize(
    ("query", "roll", "read"),
    [
        ("", POOL, SUCCESS),
        ("bonus=1&cap=strict", POOL + "&bonus=1&cap=strict", SUCCESS),
        (
            "figure=fumble&fumble=unreduced",
            POOL + "&fumble=unreduced",
            chance(lambda s: int(s) < 0),
        ),
        ("figure=at-least&least=3", POOL, chance(lambda score: int(score) >= 3)),
        (
            "figure=mean&low=-2&high=1",
            POOL,
            lambda odds: sum(int(key) * Fraction(each) for key, each in odds["odds"].items()),
        ),
        ("figure=complete&goal=6", "task?skill={0}&rd={1}&goal=6", lambda odds: odds["complete"]),
        (
            "figure=time&step=60",
            "task?skill={0}&rd={1}&step=60",
            lambda odds: Fraction(odds["rolls"]) * 60,
        ),
        (
            "figure=win&rival=2&rival-rd=4&bonus=-1",
            "opposed?skills={0},2&rds={1},4&bonuses=-1,0",
            lambda odds: odds["wins"][0],
        ),
        (
            "figure=helped&helper=1&high=2&penalty=one",
            "coop?skills={0},1&rd={1}&kind=qualitative&penalty=one",
            SUCCESS,
        ),
        ("game=art", ART, WORKS),
        ("game=art&figure=critical&sixes=chain", ART + "&sixes=chain", chance("critical".__eq__)),
        ("game=art&figure=mishap&ones=table", ART + "&ones=table", chance("mishap".__eq__)),
        ("game=art&figure=failure", ART, chance("failure".__eq__)),
        ("game=art&bands=1,4,9,1,4,9,1,4,9", ART + "&bands=1,4,9", WORKS),
        ("game=mini&ratings=always", "mini?rating={0}&difficulty={1}&ratings=always", WORKS),
    ],
)
def test_each_cell_equals_the_forecast_of_the_roll_it_opens(query, roll, read):
    grid = lab(query)
    for row, cells, links in zip(grid["rows"], grid["cells"], grid["links"], strict=True):
        for column, cell, link in zip(grid["columns"], cells, links, strict=True):
            written = "#v1/" + roll.format(row, column)
            assert link == resolve(written)["link"]
            assert Fraction(cell) == Fraction(read(forecast(written)))


def test_a_task_that_never_ends_has_no_time():
    query = "figure=time&low=0&high=0&cap=strict"
    assert lab(query)["cells"][0][0] is None
    cell = whole(f"view=ruling&{query}")["table"]["cells"][0][0]
    assert (cell["lines"], cell["size"]) == (["never ends"], None)
    assert lab(f"view=ruling&{query}")["largest"]["change"] is None


def test_a_ruling_is_one_grid_less_another_with_the_largest_change_named():
    ruling = lab("view=ruling&figure=fumble&fumble=unreduced&high=3")
    assert ruling["before"] == lab("figure=fumble&high=3")["cells"]
    assert ruling["cells"] == lab("figure=fumble&fumble=unreduced&high=3")["cells"]
    assert ruling["changes"][3][6] == "5/12"
    link = "#v1/pool?skill=3&rd=7&fumble=unreduced"
    assert ruling["largest"] == {"row": 3, "column": 7, "link": link, "change": "5/12"}
    assert ruling["finding"] == (
        "The largest change is at skill 3 and Insanely Difficult (RD 7): from 57.9% to 99.5%. "
        "It changes 6 of 32 cells."
    )


def test_moving_a_band_changes_only_its_column():
    ruling = lab("view=ruling&game=art&bands=2,5,11,4,8,13,6,9,15&low=0&high=1")
    assert ruling["changes"] == [["0", "-5/36", "0"], ["0", "-1/6", "0"]]
    assert ruling["largest"]["link"] == "#v1/art?column=hard&rating=1&bands=4,8,13"


@pytest.mark.parametrize("name", OPTIONS)
def test_every_ruling_can_be_switched_on_where_it_shows_and_off_again(name):
    game = next(key for key, spec in GRIDS.items() if name in spec.rulings)

    def flipped(query, to):
        (switch,) = (each for each in opened(query)["form"]["switches"] if each["name"] == name)
        return tapped(query, switch[to])

    on = flipped(f"view=ruling&game={game}", "on")
    assert lab(on)["largest"]
    off = lab(flipped(on, "off"))
    assert (off["largest"], off["rows"]) == (None, lab(f"game={game}")["rows"])


@pytest.mark.parametrize(("bands", "figure"), [("3,5,11", "Mishap"), ("2,5,10", "Critical")])
def test_a_band_that_this_figure_does_not_feel_points_to_one_that_does(bands, figure):
    query = f"view=ruling&game=art&bands={bands},4,7,13,6,9,15"
    answer = whole(query)
    assert answer["finding"] == f"This figure stays the same, but {figure} changes."
    assert lab(tapped(query, answer["remark"]["patch"]))["largest"]


def test_equal_rows_are_explained_and_one_tap_parts_them():
    remark = whole("game=mini")["remark"]
    assert "ratings count only in contests" in remark["text"]
    query = tapped("game=mini", remark["patch"])
    assert (len(set(map(tuple, lab(query)["cells"]))), whole(query)["remark"]) == (6, None)


def test_a_ruling_that_changes_nothing_says_so():
    assert "No ruling is switched" in lab("view=ruling")["finding"]
    assert "changes nothing" in lab("view=ruling&fumble=unreduced")["finding"]


@pytest.mark.parametrize(
    ("query", "column", "exact", "far"),
    [
        ("", 4, "19/27", False),
        ("skill=1&target=75", 1, "5/6", False),
        ("skill=1&target=1", 6, "0", False),
        ("skill=0&target=95", 1, "25/36", True),
        ("game=art&modifier=2", "hard", "13/18", False),
        ("game=mini&target=50", -1, "7/12", False),
    ],
)
def test_the_nearest_difficulty_is_the_easiest_among_equals(query, column, exact, far):
    pick = lab(f"view=pick&{query}")
    assert (pick["nearest"]["column"], pick["nearest"]["chance"]) == (column, exact)
    assert ("Nothing comes within" in pick["finding"]) == far


@pytest.mark.parametrize(
    ("inside", "outside", "field"),
    [
        ("low=0&high=20", "low=0&high=21", "high"),
        ("low=5", "low=6", "high"),
        ("low=-20&high=0", "low=-21&high=-1", "low"),
        ("game=art&low=45&high=50", "game=art&low=45&high=51", "high"),
        ("bonus=95", "bonus=96", "bonus"),
        ("view=pick&target=99", "view=pick&target=100", "target"),
        ("figure=time&goal=100", "figure=time&goal=100&high=6", "goal"),
        ("figure=time&step=60", "figure=time&step=61", "step"),
        ("figure=mean", "view=pick&figure=mean", "figure"),
        ("figure=fumble", "game=art&figure=fumble", "figure"),
        ("cap=strict", "game=art&cap=strict", "cap"),
        ("figure=at-least&least=3", "least=3", "least"),
        ("game=art&bands=1,2,3,1,2,3,1,2,3", "game=art&bands=1,2,3", "bands"),
        ("game=art&bands=1,2,3,1,2,3,1,2,3", "game=art&bands=1,2,3,1,2,2,1,2,3", "bands"),
    ],
)
def test_each_limit_just_inside_and_just_outside(inside, outside, field):
    assert resolve(f"#v1/lab?{inside}")["roll"] is None
    with pytest.raises(InputError) as caught:
        resolve(f"#v1/lab?{outside}")
    assert caught.value.field == field


@pytest.mark.parametrize(
    ("link", "summary", "keys"),
    [
        ("#v1/lab", "Chance of a success: D6 pool, by skill and RD.", ""),
        (
            "#v1/lab?label=Duel&figure=win&rival=4&rival-rd=2&low=1&high=2&bonus=1&show=fraction",
            "Duel — Chance to beat a rival of skill 4 at RD 2: D6 pool, by skill and RD, "
            "+1 bonus die.",
            "",
        ),
        (
            "#v1/lab?view=ruling&game=art&ones=table&bands=2,6,11,4,7,13,6,9,15",
            "Change in the chance of Success or better: 2D6 table, by modifier and column (house "
            "rules: double 1s can be a Mishap and Standard bands end at 2, 6 and 11).",
            "before changes largest finding",
        ),
        (
            "#v1/lab?view=pick&figure=at-least&least=3&skill=5&target=40",
            "Chance of 3 or more successes: D6 pool, skill 5, aiming for 40%.",
            "nearest finding",
        ),
    ],
)
def test_frozen_links_and_keys(link, summary, keys):
    result = resolve(link)
    assert (result["link"], result["summary"]) == (link, summary)
    assert list(forecast(link)) == ["rows", "columns", "cells", "links", *keys.split()]


@pytest.mark.parametrize("query", ["view=ruling&figure=mean&high=1&cap=strict", "view=pick"])
def test_a_grid_counted_cell_by_cell_is_the_one_counted_at_once(query):
    link, answer, steps = f"#v1/lab?{query}", {"done": 0, "kept": []}, 0
    while answer["done"] < 1:
        answer, steps = REQUESTS["count"](link, answer["kept"], seconds=0), steps + 1
    assert answer == whole(query)
    assert [now for now, _ in answer["kept"]] == [
        cell for row in lab(query)["cells"] for cell in row
    ]
    assert steps == len(answer["kept"])


@pytest.mark.parametrize("figure", ["complete", "time"])
def test_a_task_s_quick_figures_are_its_exact_ones_rounded(figure):
    query = f"figure={figure}&goal=25&low=3&high=4"
    exact = [Fraction(cell) for row in lab(query)["cells"] for cell in row]
    assert [float(Fraction(now)) for now, _ in whole(query)["kept"]] == pytest.approx(exact)
    fractions = whole(f"{query}&show=fraction")["kept"]
    assert [Fraction(now) for now, _ in fractions] == exact


def test_the_download_holds_no_dates_and_says_what_made_it():
    query = "low=0&high=0&bonus=1&cap=strict&show=fraction"
    rows = list(csv.reader(saved(query, "csv").removeprefix("\ufeff").splitlines()))
    assert rows[1][:4] == ["0", "0", "0", "0"]
    assert rows[3:] == [
        ["Set-up", "D6 pool, by skill and RD, +1 bonus die"],
        ["House rule", "skill 0 or less never succeeds"],
        ["Link", f"https://example.org/#v1/lab?{query}"],
    ]
    assert "\n1,5⁄6,2⁄3,1⁄2," in saved("show=fraction", "csv")
    assert ",−5⁄36," in saved(
        "view=ruling&game=art&bands=2,5,11,4,8,13,6,9,15&show=fraction", "csv"
    )


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("", "70.4%"),
        ("figure=time&low=0&high=1&cap=strict", "never"),
        ("game=art&show=fraction", "18"),
        ("view=ruling&figure=fumble&fumble=unreduced", "+56.3"),
        ("view=pick&skill=2&target=30", "The nearest to 30% is Very Difficult (RD 5), at 30.6%."),
        ("view=compare&setups=free%3Fformula%3Dd4%26label%3D%253Cb%253E", "A: <b> — d4"),
    ],
)
def test_each_view_saves_as_an_svg_that_stands_alone(query, text):
    file = saved(query, "svg")
    picture = ElementTree.fromstring(file)
    assert picture.tag == "{http://www.w3.org/2000/svg}svg"
    assert text in set(picture.itertext())
    assert not any(word in file for word in ("var(", "nan", "None"))


def test_a_form_may_hold_more_than_its_view_uses_and_gets_it_back():
    table = opened("game=art&figure=mean&cap=strict&low=-4", {})
    assert table["opened"]["link"] == "#v1/lab?game=art"
    assert opened("", table["spare"])["opened"]["link"] == "#v1/lab?cap=strict"


def test_a_bad_link_keeps_its_good_values_and_its_form():
    reply = opened("view=pick&skill=5&target=0")
    assert (reply["opened"]["view"], reply["opened"]["setup"]["skill"]) == (None, 5)
    assert [problem["field"] for problem in reply["opened"]["problems"]] == ["target"]
    assert [field["name"] for field in reply["form"]["fields"]] == ["skill", "target"]


def test_the_command_prints_csv_or_json_and_refuses_other_links(capsys):
    assert main(["grid", "game=art", "low=0", "high=0", "show=fraction"]) == 0
    assert list(csv.reader(capsys.readouterr().out.splitlines())) == [
        ["Chance of Success or better by modifier", "Standard", "Hard", "Very Hard"],
        ["0", "13/18", "5/12", "1/6"],
    ]
    assert main(["grid"]) == 0
    assert "\n3,99.537,96.2963,87.5,70.3704,42.1296,7.4074,0.463,0\n" in capsys.readouterr().out
    assert main(["grid", "https://example.org/?a=b#v1/lab?game=art", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == lab("game=art")
    assert main(["grid", "#v1/pool?skill=3&rd=4"]) == 2
    assert "takes a lab link" in capsys.readouterr().err
    assert main(["odds", "#v1/lab"]) == 2
    assert "sixfold grid" in capsys.readouterr().err


def test_nothing_uncertain_is_rounded_to_certainty():
    tiny = Fraction(1, 10**12)
    assert amounts.for_sheet(tiny, "chance") == "0.0000000001"
    assert amounts.for_sheet(1 - tiny, "chance") == "99.9999999999"
    assert amounts.for_sheet(Fraction(1), "chance") == "100"
    assert amounts.for_sheet(Fraction(-5, 2), "number") == "-2.5"
    assert amounts.shown_change(-tiny, "chance") == "−<0.1"
    assert amounts.shown_change(tiny, "number") == "+<0.01"


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(6, "6.0 s"), (119, "119 s"), (150, "2.5 min"), (36_000, "10 h"), (10**12, "ages")],
)
def test_times_are_short(seconds, text):
    assert amounts.shown(Fraction(seconds), "time") == text


def pairs(param):
    choices = getattr(param, "choices", ("-21", "-3", "0", "1", "2", "6", "101", "1,2,3", "x", ""))
    return st.sampled_from(choices).map(lambda value: f"{param.name}={value}")


@given(st.lists(st.one_of([pairs(param) for param in params.PARAMS]) | st.text(), max_size=3))
def test_any_lab_link_gives_figures_or_an_input_error(words):
    link = "#v1/lab?" + "&".join(words)
    try:
        result = resolve(link)
    except InputError as error:
        assert REQUESTS["open"](link)["opened"]["problems"][0]["message"] == error.message
    else:
        assert resolve(result["link"])["link"] == result["link"]
        assert json.dumps(forecast(link))
