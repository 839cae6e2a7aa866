"""`#v1/mini`: minimalist 2D6."""

from pyengine.art.minimalist import ATTRIBUTES, FOCUS, RATINGS, Minimalist
from pyengine.art.table import RATING
from pyengine.features.art import params as shared
from pyengine.features.art import words
from pyengine.links.mode import Mode, Values
from pyengine.links.params import Json, Keyword, Number
from pyengine.links.rolling import DICE, SEED, answer, throw_of

_ROLL_PARAMS = (
    shared.RATING,
    Number("against", RATING),
    Number("difficulty", RATING, 0),
    Number("focus", FOCUS, 0),
    Keyword("ratings", RATINGS, RATINGS[0]),
    *shared.DOUBLES,
)


def set_up(values: Values) -> Minimalist:
    return Minimalist(**{param.name: values[param.name] for param in _ROLL_PARAMS})


def resolve(values: Values) -> Json:
    mini, rolled = set_up(values), None
    if throw := throw_of(values):
        result = mini.roll(throw)
        rolled = shared.roll_json(result), words.tell_mini(mini, result)
    setting = words.mini_setting(mini, values["attribute"])
    return answer(values, MODE.title, setting, shared.SLOTS, rolled)


MODE = Mode(
    "mini",
    "Minimalist 2D6",
    (SEED, DICE, Keyword("attribute", ATTRIBUTES), *_ROLL_PARAMS),
    resolve,
    lambda values: shared.forecast_json(set_up(values).table),
    odds_view=lambda values: words.odds_view(set_up(values).table),
)
