"""The edge of a band: the number in an outcome's last test, such as the 9 of `score <= 9`."""

import ast
import re
from typing import NamedTuple

from pyengine.errors import InputError
from pyengine.explain.spread import usual_range
from pyengine.free.weights import Effort
from pyengine.games import SetUp
from pyengine.games.expressions import Node
from pyengine.games.syntax import SYMBOLS, plain

_IS = {"<=": "at most", "<": "below", ">=": "at least", ">": "above", "!=": "not", "==": ""}
_A_GLANCE = 200_000
_USUAL_REACH = 10


class Edge(NamedTuple):
    """`subject symbol number + offset`, between the text `before` and `after` it."""

    before: str
    subject: str
    symbol: str
    number: int
    offset: str
    after: str = ""
    offset_first: bool = False

    @property
    def rising(self) -> bool:
        """Whether the next band lies above this one."""
        return self.symbol[0] == "<"

    @property
    def test(self) -> str:
        number, offset = self.number, self.offset
        if not offset:
            bound = str(number)
        elif self.offset_first:
            bound = f"{offset} {'-' if number < 0 else '+'} {abs(number)}" if number else offset
        else:
            bound = f"{number} + {offset}"
        return f"{self.subject} {self.symbol} {bound}"

    @property
    def when(self) -> str:
        return self.before + self.test + self.after


def edge_in(when: str) -> Edge | None:
    """`when` must be an expression that reads."""
    text = plain(when)
    test = ast.parse(text, mode="eval").body
    while isinstance(test, ast.BoolOp):
        test = test.values[-1]
    if not text.isascii() or not isinstance(test, ast.Compare) or len(test.ops) > 1:
        return None
    if (symbol := SYMBOLS[type(test.ops[0])]) in ("=", "!=") or _number(test.left) is not None:
        return None
    number, offset, offset_first = _bound(test.comparators[0])
    before, after = text[: test.col_offset], text[test.end_col_offset :]
    return Edge(before, _side(test.left), symbol, number, offset, after, offset_first)


def in_words(when: str) -> str:
    return re.sub("|".join(_IS), lambda sign: f"is {_IS[sign[0]]}".strip(), when)


def _bound(bound: ast.expr) -> tuple[int, str, bool]:
    if (number := _number(bound)) is not None:
        return number, "", False
    match bound:
        case ast.BinOp(op=ast.Add() | ast.Sub() as sign, left=left, right=right):
            if (number := _number(right)) is not None:
                return number if isinstance(sign, ast.Add) else -number, _side(left), True
            if isinstance(sign, ast.Add) and (number := _number(left)) is not None:
                return number, _side(right), False
    return 0, _side(bound), True


def _number(tree: ast.expr) -> int | None:
    match tree:
        case ast.Constant(value=int(number)):
            return number
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int(number))):
            return -number
    return None


def _side(tree: ast.expr) -> str:
    """As it can stand beside a comparison or a plus."""
    text = ast.unparse(tree)
    loose = isinstance(tree, ast.BoolOp | ast.Compare) or text.startswith("not ")
    return f"({text})" if loose else text


def reach(setup: SetUp, position: int, edge: Edge) -> tuple[int, int]:
    """From where to where the edge of an outcome makes a difference."""
    test = setup.rules.outcomes[position].when
    while isinstance(test, Node) and test.op in ("and", "or"):
        test = test.args[-1]
    assert isinstance(test, Node)
    try:
        low, high = usual_range(setup.odds_of(Node("-", test.args), Effort(_A_GLANCE)))
    except InputError:
        low, high = -_USUAL_REACH, _USUAL_REACH
    return edge.number + min(low - 1, 0), edge.number + max(high + 1, 0)
