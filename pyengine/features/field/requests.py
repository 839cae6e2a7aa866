"""What the field's screen asks."""

from typing import TypedDict

from pyengine.dice import fresh_seed
from pyengine.features.field import shapes, study, words
from pyengine.features.field.mode import MINE, MODE, add_strokes, survey_of
from pyengine.field.survey import INDEXES
from pyengine.links import grammar
from pyengine.links.mode import Mode, Values, heading
from pyengine.links.opening import Opened, opened


class FieldObject(shapes.Growth, shapes.Worn):
    name: str
    condition: str


class FieldView(TypedDict):
    """A field after its strokes, which `mine` has as a link does.

    `latest` is the object struck last, and `gained` what a stroke that was just made gathered.
    """

    link: str
    heading: str
    summary: str
    rules: str
    ringed: bool
    mine: str | None
    latest: int
    gained: str
    counters: dict[str, str]
    terrain: int
    objects: list[FieldObject]
    drones: list[shapes.Watcher]


def _read(link: str) -> Values:
    return MODE.read(grammar.split(link))


def _view(_: Mode, values: Values) -> FieldView:
    survey, tally = survey_of(values), values["mine"]
    things = enumerate(zip(survey.field.deposits, survey.objects, strict=True))
    return {
        "link": MODE.write(values),
        "heading": heading(values),
        "summary": words.summary(survey),
        "rules": words.RULES_IN_WORDS[values["rules"]],
        "ringed": values["rules"] == "original",
        "mine": MINE.write(tally) if tally else None,
        "latest": tally[-1][0] if tally else 0,
        "gained": "",
        "counters": {
            "Gathered": words.amount(survey.gathered),
            "Energy": words.amount(survey.energy),
            "Husks": str(survey.count("husk")),
            "Drones": str(len(survey.drones)),
        },
        "terrain": survey.field.terrain,
        "objects": [
            {
                **shapes.growth(deposit),
                **shapes.worn(wear),
                "name": words.name(index, deposit),
                "condition": words.condition(wear),
            }
            for index, (deposit, wear) in things
        ],
        "drones": shapes.watchers(survey),
    }


def open_link(link: str) -> Opened[FieldView]:
    return opened(link, _view)


def regrow(link: str, seed: str | None = None) -> Opened[FieldView]:
    """An untouched field with the same tuning, from a fresh seed unless one is given."""
    return open_link(MODE.write(_read(link) | {"seed": seed or fresh_seed(), "mine": None}))


def stroke(link: str, index: int) -> Opened[FieldView]:
    """One more stroke, and what it gathered. A miss is left out of the link."""
    values = _read(link)
    before = survey_of(values).objects[INDEXES.check("mine", index, "each object in mine")]
    if before.state != "gone":
        values["mine"] = add_strokes(values["mine"] or [], index, 1)
    view = _view(MODE, values)
    if gained := survey_of(values).objects[index].gathered - before.gathered:
        view["gained"] = words.amount(gained)
    return {"link": view["link"], "setup": values, "view": view, "problems": []}


def take_back(link: str) -> Opened[FieldView]:
    """Undo the link's last stroke that landed, along with the misses after it."""
    values = _read(link)
    if tally := values["mine"]:
        index, count = tally[-1]
        hits = survey_of(values).objects[index].hits
        values["mine"] = add_strokes(tally, index, hits - 1 - count)
    return open_link(MODE.write(values))


REQUESTS = {
    "open": open_link,
    "regrow": regrow,
    "stroke": stroke,
    "take_back": take_back,
    "study": study.study,
    "curves": study.curves,
}
