"""`#v1/field?seed=ember&mine=0x5,3x12`: a seed's field, its tuning, and the strokes given to it."""

from collections.abc import Sequence
from dataclasses import asdict

from pyengine.errors import InputError
from pyengine.features.field import shapes, words
from pyengine.field import Survey, Tuning, mine
from pyengine.field.depletion import RULES, STROKES
from pyengine.field.survey import INDEXES
from pyengine.field.tuning import DEFAULT_TUNING, SPANS
from pyengine.links.grammar import decode
from pyengine.links.mode import Mode, Values
from pyengine.links.params import Json, Keyword, Number, Param, Text, read_number
from pyengine.words import quote

Tally = list[list[int]]
"""An [object, strokes] pair for each object that was struck, the latest last."""


def add_strokes(tally: Tally, index: int, count: int) -> Tally:
    """The order of strokes changes no result, so one pair an object keeps every link short."""
    INDEXES.check("mine", index, "each object in mine")
    if not count:
        return tally
    total = count + sum(strokes for struck, strokes in tally if struck == index)
    STROKES.check("mine", total, f"the count of strokes on object {index} in mine")
    return [pair for pair in tally if pair[0] != index] + ([[index, total]] if total else [])


class Strokes(Param):
    """Pairs such as 3x12, for twelve strokes on object 3, separated by commas."""

    def takes(self) -> str:
        return "an object and its strokes, such as 3x12, or several separated by commas"

    def read(self, encoded: str) -> Tally:
        tally: Tally = []
        for item in decode(self.name, encoded).split(","):
            index, times, count = item.lower().replace("×", "x").partition("x")
            if not times:
                message = f"{self.name} takes {self.takes()}, not {quote(item)}."
                raise InputError(self.name, "format", message)
            tally = add_strokes(
                tally,
                read_number(self.name, index, INDEXES, "each object in mine"),
                read_number(self.name, count, STROKES, "each count of strokes in mine"),
            )
        return tally

    def write(self, value: Sequence[Sequence[int]]) -> str:
        return ",".join(f"{index}x{count}" for index, count in value)


MINE = Strokes("mine")


def tuning_of(values: Values) -> Tuning:
    return Tuning(**{name: values[name] for name in SPANS})


def survey_of(values: Values) -> Survey:
    return mine(values["seed"], dict(values["mine"] or ()), tuning_of(values), values["rules"])


def survey_as_json(survey: Survey) -> Json:
    return {
        "gathered": float(survey.gathered),
        "energy": survey.energy,
        "terrain": survey.field.terrain,
        "objects": [
            {**shapes.growth(deposit), **shapes.worn(wear)}
            for deposit, wear in zip(survey.field.deposits, survey.objects, strict=True)
        ],
        "drones": shapes.watchers(survey),
    }


def _resolve(values: Values) -> Json:
    survey = survey_of(values)
    steps = words.steps(survey, dict(values["mine"] or ()), tuning_of(values), values["rules"])
    return {
        "summary": words.summary(survey),
        "steps": [{"text": text, "ruling": ruling} for text, ruling in steps],
        "roll": survey_as_json(survey),
    }


MODE = Mode(
    name="field",
    title="Depletion field",
    own=(
        Text("seed", required=True),
        Keyword("rules", RULES, "proposal"),
        *(
            Number(name, SPANS[name], default).titled(words.DIALS[name][1])
            for name, default in asdict(DEFAULT_TUNING).items()
        ),
        MINE,
    ),
    resolve=_resolve,
)
