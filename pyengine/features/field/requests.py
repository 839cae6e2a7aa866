"""What the field's screen asks."""

from dataclasses import asdict
from fractions import Fraction

from pyengine.dice import fresh_seed
from pyengine.errors import InputError
from pyengine.features.field import words as explain
from pyengine.features.field.mode import (
    MODE,
    add_strokes,
    survey_as_json,
    survey_of,
    tuning_of,
    wear_as_json,
)
from pyengine.field import Ledger, Survey, grow, ledger, life, look
from pyengine.field.depletion import RULES
from pyengine.field.growth import DEPTH, KINDS, WIDTH
from pyengine.field.survey import INDEXES
from pyengine.field.tuning import DEFAULT_TUNING, SPANS
from pyengine.links import grammar
from pyengine.links.mode import Values
from pyengine.links.params import Json

CURVES_FORMAT, CURVES_VERSION = "sixfold-field-curves", 1
_FIRST_FIELD = "#v1/field?seed=ember"
_AUTHORS_NUMBER = "thin"
_ONLY_FOR = {"thin": "flora", "wilt": "flora", "crack": "mineral"}
_STRIP = tuple(Fraction(quarters, 4) for quarters in (4, 3, 2, 1, 0))


def _parts(link: str) -> grammar.Parts:
    parts = grammar.split(link)
    if parts.mode != MODE.name:
        raise InputError("mode", "choice", f"This screen takes a link such as {_FIRST_FIELD}.")
    return parts


def _read(link: str) -> Values:
    return MODE.read(_parts(link))


def about() -> Json:
    """What never changes: the field's extent, the wording of the rules, and the sliders."""
    return {
        "first": _FIRST_FIELD,
        "width": WIDTH,
        "depth": DEPTH,
        "rules": explain.RULES_IN_WORDS,
        "drones": explain.DRONES_IN_WORDS,
        "dials": [
            {"name": name, "group": group, "label": label, "unit": unit}
            | {"default": getattr(DEFAULT_TUNING, name), "ours": name != _AUTHORS_NUMBER}
            | {"kind": _ONLY_FOR.get(name), **asdict(SPANS[name])}
            for name, (group, label, unit) in explain.DIALS.items()
        ],
    }


def _totals(survey: Survey) -> Json:
    return {
        "gathered": explain.amount(survey.gathered),
        "energy": explain.amount(survey.energy),
        "husks": survey.count("husk"),
        "drones": len(survey.drones),
    }


def _view(values: Values) -> Json:
    link = MODE.write(values)
    values = _read(link)  # Whatever the page set is checked exactly as a link is.
    survey = survey_of(values)
    roll = survey_as_json(survey)
    for index, (deposit, wear) in enumerate(
        zip(survey.field.deposits, survey.objects, strict=True)
    ):
        roll["objects"][index] |= {
            "name": explain.name(index, deposit),
            "condition": explain.condition(wear),
        }
    return {
        "link": link,
        "values": values,
        "summary": explain.summary(survey),
        "totals": _totals(survey),
        **roll,
    }


def show(link: str, changes: Json | None = None) -> Json:
    """A link's field, after setting any of its parameters."""
    return _view(_read(link) | (changes or {}))


def mend(link: str) -> Json:
    """The field of whatever can be read from a bad link."""
    values = MODE.salvage(_parts(link))[0]
    return _view(values | {"seed": values["seed"] or _read(_FIRST_FIELD)["seed"]})


def regrow(link: str, seed: str | None = None) -> Json:
    """An untouched field with the same tuning, from a fresh seed unless one is given."""
    return show(link, {"seed": fresh_seed() if seed is None else seed, "mine": None})


def stroke(link: str, index: int) -> Json:
    """One more stroke, and what it gathered. A miss is left out of the link."""
    values = _read(link)
    before = survey_of(values).objects[INDEXES.check("mine", index, "each object in mine")]
    if before.state != "gone":
        values["mine"] = add_strokes(values["mine"] or [], index, 1)
    gained = survey_of(values).objects[index].gathered - before.gathered
    return _view(values) | {"gained": explain.amount(gained) if gained else None}


def take_back(link: str) -> Json:
    """Undo the link's last stroke that landed, along with the misses after it."""
    values = _read(link)
    if tally := values["mine"]:
        index, count = tally[-1]
        hits = survey_of(values).objects[index].hits
        values["mine"] = add_strokes(tally, index, hits - 1 - count)
    return _view(values)


def _ledger_as_json(stage: Ledger) -> Json:
    return vars(stage) | {"gathered": float(stage.gathered)}


def study(link: str, index: int) -> Json:
    """One object from whole to empty under both rules, and what mining and clearing it cost."""
    values = _read(link)
    tuning = tuning_of(values)
    deposit = grow(values["seed"]).deposits[INDEXES.check("index", index)]
    mining, clearing = ledger(tuning, deposit.size)
    ends = {rules: life(deposit.kind, tuning, rules, deposit.size) for rules in RULES}
    return {
        "name": explain.name(index, deposit),
        "deposit": asdict(deposit),
        "strip": {
            rules: [
                {
                    "remaining": float(share),
                    "state": "alive" if share else ends[rules][mining.strokes].state,
                    "cleared": 0,
                    **vars(look(deposit.kind, share, tuning, rules)),
                }
                for share in _STRIP
            ]
            for rules in RULES
        },
        "curve": [wear_as_json(wear) for wear in ends["proposal"][: mining.strokes + 1]],
        "mining": _ledger_as_json(mining),
        "clearing": _ledger_as_json(clearing),
        "verdict": explain.verdict(tuning, deposit.size),
    }


def curves(link: str) -> Json:
    """The file that a designer takes away: an average plant and mineral, stroke by stroke."""
    values = _read(link)
    tuning = tuning_of(values)
    mining, clearing = ledger(tuning)
    return {
        "format": CURVES_FORMAT,
        "version": CURVES_VERSION,
        "link": MODE.write(values | {"mine": None, "rules": "proposal"}),
        "tuning": asdict(tuning),
        "mining": _ledger_as_json(mining),
        "clearing": _ledger_as_json(clearing),
        **{kind: [wear_as_json(wear) for wear in life(kind, tuning)] for kind in KINDS},
    }


REQUESTS = {
    "about": about,
    "show": show,
    "mend": mend,
    "regrow": regrow,
    "stroke": stroke,
    "take_back": take_back,
    "study": study,
    "curves": curves,
}
