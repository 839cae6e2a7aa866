"""A game's expressions in words, with the values that they had in one roll."""

from pyengine.features.free.reading import comparison_words
from pyengine.free.terms import COMPARE, Comparison
from pyengine.games import SetUp
from pyengine.games.expressions import READINGS, Expression, Known, Node, nodes, tests_of, value_of
from pyengine.words import listed, signed

_IS = {
    "=": "is",
    "!=": "is not",
    ">": "is above",
    "<": "is below",
    ">=": "is at least",
    "<=": "is at most",
}
_OPPOSITE = {"=": "!=", "!=": "=", ">": "<=", "<=": ">", "<": ">=", ">=": "<"}
_SIGNS = {"+": "+", "-": "−", "*": "×", "//": "÷"}
_READINGS = {
    "total": "{}",
    "highest": "the highest die of {}",
    "lowest": "the lowest die of {}",
    "matches": "the largest set of equal dice in {}",
    "count": "the number of dice in {}",
}


def reads_dice(expression: Expression) -> bool:
    return any(node.op in READINGS for node in nodes(expression))


class Reasons:
    def __init__(self, setup: SetUp, known: Known) -> None:
        self._settings = setup.inputs
        self._known = known

    def deciding(self, condition: Expression) -> list[Expression]:
        """The parts that settled a condition: the one that stopped an "and" or "or", or all."""
        if isinstance(condition, int) or condition.op not in ("and", "or", "not"):
            return [condition]
        parts = condition.args
        for part in parts:
            if bool(self._value(part)) == (condition.op == "or"):
                parts = (part,)
                break
        return [fact for part in parts for fact in self.deciding(part)]

    def why(self, condition: Expression) -> str:
        """What was true, whether or not that made the condition hold."""
        facts = self.deciding(condition)
        return listed(list(map(self._fact, list(filter(reads_dice, facts)) or facts)))

    def sum(self, expression: Expression) -> str:
        """As in "roll (7) + stat (1) = 8"."""
        words = self._words(expression)
        worked = isinstance(expression, Node) and expression.op not in (*READINGS, "score", "input")
        return f"{words} = {signed(self._value(expression))}" if worked else words

    def _fact(self, fact: Expression) -> str:
        if isinstance(fact, int):
            return "always" if fact else "never"
        if fact.op == "input":
            return f"{fact.about} is {self._setting(fact.about)}"
        if fact.op not in COMPARE:
            return f"{self.sum(fact)} is {'not 0' if self._value(fact) else '0'}"
        left, right = map(self._side, fact.args)
        return f"{left} {_IS[fact.op if self._value(fact) else _OPPOSITE[fact.op]]} {right}"

    def _side(self, side: Expression) -> str:
        plain = isinstance(side, Node) and side.op != "input" and not reads_dice(side)
        return signed(self._value(side)) if plain else self.sum(side)

    def _words(self, node: Expression) -> str:
        if isinstance(node, int):
            return signed(node)
        if node.op in _SIGNS:
            left, right = node.args
            tight = node.op in ("*", "//")
            return (
                f"{self._inner(left, tight)} {_SIGNS[node.op]} {self._inner(right, node.op != '+')}"
            )
        if node.op in ("min", "max"):
            least = "least" if node.op == "min" else "most"
            return f"the {least} of [{listed(list(map(self._words, node.args)))}]"
        value = signed(self._value(node))
        if node.op == "input":
            return f"{node.about} ({value})"
        if node.op not in READINGS:
            return f"the score ({value})" if node.op == "score" else f"{value} [{self.why(node)}]"
        tests = [
            comparison_words(Comparison(test.op, self._value(test.args[0])))
            for test in tests_of(node)
        ]
        that = f" that are {listed(tests)}" if tests else ""
        return f"{_READINGS[node.op].format(node.about)}{that} ({value})"

    def _inner(self, node: Expression, bracketed: bool) -> str:
        words = self._words(node)
        return f"[{words}]" if bracketed and isinstance(node, Node) and node.op in _SIGNS else words

    def _setting(self, name: str) -> str:
        setting = self._settings[name]
        return signed(setting) if isinstance(setting, int) else setting

    def _value(self, expression: Expression) -> int:
        return value_of(expression, self._known)
