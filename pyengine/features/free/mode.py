"""`#v1/free`: any dice, from a formula."""

import re

from pyengine.explain.chances import OddsView, exact_odds
from pyengine.explain.series import Series
from pyengine.features.free import words
from pyengine.free import Formula
from pyengine.free.terms import MOST_SIDES
from pyengine.limits import Span
from pyengine.links.game import SEED, Game, throw_of
from pyengine.links.mode import Values
from pyengine.links.params import Json, Numbers, Text
from pyengine.links.result import Result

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


def resolve(values: Values) -> Result:
    formula, rolled = set_up(values), None
    if throw := throw_of(values):
        result = formula.roll(throw)
        rolled = {"dice": list(result.dice), "total": result.total}, words.tell(formula, result)
    slots = [(words.term_name(term), term.count) for term in formula.dice_terms]
    return MODE.result(values, words.setting(formula), slots, rolled)


def forecast(values: Values) -> Json:
    return {"odds": exact_odds(set_up(values).odds())}


def odds_view(values: Values) -> OddsView:
    formula = set_up(values)
    return words.odds_view(formula, formula.odds())


class FreeGame(Game):
    def series(self, values: Values) -> Series:
        return Series.of("total", set_up(values).odds())

    def fresh_faces(self, result: Result) -> tuple[list[int], int]:
        dice = (die for hand in result["hands"] for die in hand["dice"])
        return [die["face"] for die in dice if die.get("sides") == 6], 0

    def succeeded(self, result: Result) -> None:
        return None


MODE: Game = FreeGame(
    name="free",
    title="Free dice",
    own=(SEED, FormulaText("formula", required=True), Numbers("dice", Span(1, MOST_SIDES))),
    resolve=resolve,
    forecast=forecast,
    odds_view=odds_view,
    usual={"formula": "2d6"},
    labels={"formula": "Formula"},
)
