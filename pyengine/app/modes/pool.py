"""`#v1/pool`: the basic roll."""

from pyengine.app import pool_params as shared
from pyengine.app.mode import Mode, Values
from pyengine.app.params import Json
from pyengine.app.rolling import DICE, SEED, answer, throw_of
from pyengine.explain import pool as words
from pyengine.explain.chances import Picture, exact_odds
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


def picture(values: Values) -> Picture:
    return words.picture(set_up(values).odds())


MODE = Mode(
    "pool",
    "D6 pool",
    (SEED, DICE, shared.SKILL, shared.RD, shared.BONUS, shared.ASIDE, *shared.RULINGS),
    resolve,
    forecast,
    picture=picture,
)
