"""The odds lab's grids for the 2D6 table and its minimalist variant, easiest column first."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from pyengine.art.minimalist import RATINGS
from pyengine.art.table import COLUMNS, OUTCOMES, RATING, check_bands
from pyengine.errors import InputError
from pyengine.features.art import params as shared
from pyengine.features.art.words import COLUMN_NAMES, TONES
from pyengine.links.grid import Column, GridSpec, Plot, Remark, Spot
from pyengine.links.mode import Values
from pyengine.links.params import Keyword, Number, Numbers
from pyengine.links.registry import mode_named
from pyengine.words import listed, plus, signed

_USUAL_BANDS = [top for tops in COLUMNS.values() for top in tops]
_OPTIONS = (
    Keyword("ratings", RATINGS, RATINGS[0]),
    *shared.DOUBLES,
    Numbers("bands", RATING, _USUAL_BANDS),
)
_DOUBLES: dict[str, Values] = {
    "ones": {"figure": "mishap"},
    "sixes": {"figure": "critical", "low": -16, "high": -7},
}
_TOP_SHOWS_IN = ("mishap", "success", "critical", "critical")


def _tops(column: str, lab: Values) -> list[int]:
    """One column's tops, out of all nine."""
    each = len(COLUMNS[column])
    first = list(COLUMNS).index(column) * each
    return list(lab["bands"][first : first + each])


def _check_bands(lab: Values, _: Sequence[int]) -> None:
    if len(lab["bands"]) != len(_USUAL_BANDS):
        takes = f"The bands take {len(_USUAL_BANDS)} numbers, three tops for each column in turn"
        raise InputError("bands", "count", f"{takes}, not {len(lab['bands'])}.")
    for column in COLUMNS:
        check_bands(_tops(column, lab))


def _moved_bands(lab: Values) -> list[str]:
    return [
        f"{COLUMN_NAMES[column]} bands end at {listed([signed(top) for top in tops])}"
        for column, usual in COLUMNS.items()
        if tuple(tops := _tops(column, lab)) != usual
    ]


def _table(spot: Spot) -> Values:
    return {"rating": spot.row, "ones": spot.lab["ones"], "sixes": spot.lab["sixes"]}


def _action(spot: Spot) -> Values:
    return _table(spot) | {"column": spot.column, "bands": _tops(spot.column, spot.lab)}


def _minimalist(spot: Spot) -> Values:
    return _table(spot) | {"difficulty": spot.column, "ratings": spot.lab["ratings"]}


def _figures(mode: str, roll: Callable[[Spot], Values]) -> dict[str, Plot]:
    def plot(name: str, title: str, *outcomes: str, good: bool = True) -> Plot:
        def read(values: Values, _: Spot) -> Fraction:
            odds = mode_named(mode).forecast(values)["odds"]
            return sum((Fraction(odds.get(outcome, 0)) for outcome in outcomes), Fraction())

        return Plot(name, lambda _: title, mode, roll, read, good=good, check=_check_bands)

    mishap, failure, success, critical = OUTCOMES
    return {
        success: plot("Success or better", "Chance of Success or better", success, critical),
        critical: plot("Critical", "Chance of a Critical", critical),
        failure: plot("Failure", "Chance of a Failure", failure, good=False),
        mishap: plot("Mishap", "Chance of a Mishap", mishap, good=False),
    }


def _no_mishaps(lab: Values) -> Remark | None:
    if lab["figure"] != "mishap" or lab["ones"] != shared.DOUBLES[0].default:
        return None
    text = "By our ruling double 1s are always a Failure, so they never count here."
    return {"text": text, "button": "Let them be a Mishap", "patch": {"ones": "table"}}


def _ratings_unused(lab: Values) -> Remark | None:
    if lab["ratings"] != RATINGS[0]:
        return _no_mishaps(lab)
    text = "Every rating has the same odds: by our reading, ratings count only in contests."
    return {"text": text, "button": "Count ratings here too", "patch": {"ratings": RATINGS[1]}}


GRIDS = {
    "art": GridSpec(
        name="2D6 table",
        row="modifier",
        span=RATING,
        usual_rows=range(-4, 7),
        row_label=plus,
        across="column",
        columns=tuple(
            Column(key, COLUMN_NAMES[key], "", f"the {COLUMN_NAMES[key]} column") for key in COLUMNS
        ),
        figures=_figures("art", _action),
        reminder="The 2D6 Expanded Action Result Table: add the modifier to 2D6 and read the "
        "column. Double 1s fail, and double 6s roll again and add.",
        character=Number("modifier", RATING, 0),
        options=_OPTIONS,
        uses=("ones", "sixes", "bands"),
        rulings=_DOUBLES | {"bands": {}},
        bands={
            "columns": [COLUMN_NAMES[key] for key in COLUMNS],
            "outcomes": [
                {"name": outcome.capitalize(), "tone": TONES[outcome], "figure": figure}
                for outcome, figure in zip(OUTCOMES, _TOP_SHOWS_IN, strict=True)
            ],
        },
        own_rules=_moved_bands,
        remark=_no_mishaps,
    ),
    "mini": GridSpec(
        name="Minimalist 2D6",
        row="rating",
        span=RATING,
        usual_rows=range(-1, 5),
        across="difficulty",
        columns=tuple(
            Column(by, plus(by), "", f"difficulty {plus(by)}") for by in range(3, -3, -1)
        ),
        figures=_figures("mini", _minimalist),
        reminder="Minimalist 2D6 against the world: add the difficulty to 2D6 and read the "
        "Standard column.",
        character=shared.RATING,
        options=_OPTIONS,
        uses=("ratings", "ones", "sixes"),
        rulings={"ratings": {"figure": "success"}} | _DOUBLES,
        remark=_ratings_unused,
    ),
}
