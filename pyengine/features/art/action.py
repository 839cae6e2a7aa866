"""`#v1/art`: the 2D6 Expanded Action Result Table."""

from pyengine.art.table import COLUMNS, RATING, Action
from pyengine.features.art import params as shared
from pyengine.features.art import words
from pyengine.links.mode import Mode, Values
from pyengine.links.params import Json, Keyword, Number, Numbers
from pyengine.links.rolling import DICE, SEED, answer, throw_of

_ACTION_PARAMS = (
    Keyword("column", tuple(COLUMNS), required=True),
    shared.RATING,
    Number("against", RATING, 0),
    Number("bonus", RATING, 0),
    *shared.DOUBLES,
    Numbers("bands", RATING),
)


def set_up(values: Values) -> Action:
    return Action(**{param.name: values[param.name] for param in _ACTION_PARAMS})


def resolve(values: Values) -> Json:
    action, rolled = set_up(values), None
    if throw := throw_of(values):
        result = action.roll(throw)
        rolled = shared.roll_json(result), words.tell_action(action, result)
    setting = words.action_setting(action)
    found = answer(values, MODE.title, setting, shared.SLOTS, rolled, words.bands_rule(action))
    return found | {"table": words.table_view(action.column, action.table.bands)}


def _without_usual_bands(values: Values) -> Values:
    usual = tuple(values["bands"] or ()) == COLUMNS.get(values["column"])
    return values | {"bands": None} if usual else values


MODE = Mode(
    "art",
    "2D6 table",
    (SEED, DICE, *_ACTION_PARAMS),
    resolve,
    lambda values: shared.forecast_json(set_up(values).table),
    _without_usual_bands,
    lambda values: words.odds_view(set_up(values).table),
)
