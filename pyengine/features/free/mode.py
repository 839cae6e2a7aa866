"""`#v1/free`: any dice, from a formula."""

import re

from pyengine.explain.chances import OddsView, exact_odds
from pyengine.features.free import words
from pyengine.free import Formula
from pyengine.free.terms import MOST_SIDES
from pyengine.limits import Span
from pyengine.links.mode import Mode, Values
from pyengine.links.params import Json, Numbers, Text
from pyengine.links.rolling import SEED, answer, throw_of

_BARE_PERCENT = re.compile(r"(?<=[dD])%(?![0-9a-fA-F]{2})")


class FormulaText(Text):
    """A formula, kept in its one plain spelling. The % of d% needs no escape."""

    def takes(self) -> str:
        return f"a formula such as 2d6+1, of up to {self.longest} characters"

    def read(self, encoded: str) -> str:
        return Formula(super().read(_BARE_PERCENT.sub("%25", encoded))).text

    def write(self, value: str) -> str:
        return super().write(Formula(value).text)


def set_up(values: Values) -> Formula:
    return Formula(values["formula"])


def resolve(values: Values) -> Json:
    formula, rolled = set_up(values), None
    if throw := throw_of(values):
        result = formula.roll(throw)
        rolled = {"dice": list(result.dice), "total": result.total}, words.tell(formula, result)
    slots = [(words.term_name(term), term.count) for term in formula.dice_terms]
    return answer(values, MODE.title, words.setting(formula), slots, rolled)


def forecast(values: Values) -> Json:
    return {"odds": exact_odds(set_up(values).odds())}


def odds_view(values: Values) -> OddsView:
    formula = set_up(values)
    return words.odds_view(formula, formula.odds())


MODE = Mode(
    "free",
    "Free dice",
    (SEED, FormulaText("formula", required=True), Numbers("dice", Span(1, MOST_SIDES))),
    resolve,
    forecast,
    odds_view=odds_view,
)
