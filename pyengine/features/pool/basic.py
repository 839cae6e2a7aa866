"""`#v1/pool`: the basic roll."""

from pyengine.explain.chances import OddsView, exact_odds
from pyengine.features.pool import basic_words as words
from pyengine.features.pool import params as shared
from pyengine.links.mode import Mode, Values
from pyengine.links.params import Json
from pyengine.links.rolling import DICE, SEED, answer, throw_of
from pyengine.pool.basic import Basic
from pyengine.pool.rules import dice_thrown


def set_up(values: Values) -> Basic:
    return Basic(values["skill"], values["rd"], values["bonus"], shared.rulings_of(values))


def resolve(values: Values) -> Json:
    basic, rolled = set_up(values), None
    if throw := throw_of(values):
        judgement = basic.roll(throw, values["aside"])
        rolled = shared.roll_json(judgement), words.tell(basic, judgement)
    return answer(values, MODE.title, words.setting(basic), [("", dice_thrown(basic.pool))], rolled)


def forecast(values: Values) -> Json:
    return {"odds": exact_odds(set_up(values).odds())}


def odds_view(values: Values) -> OddsView:
    return words.odds_view(set_up(values).odds())


MODE = Mode(
    "pool",
    "D6 pool",
    (SEED, DICE, shared.SKILL, shared.RD, shared.BONUS, shared.ASIDE, *shared.RULINGS),
    resolve,
    forecast,
    odds_view=odds_view,
)
