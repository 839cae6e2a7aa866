"""The parameter of a ruling that a group can switch."""

from pyengine.explain.house_rules import OPTIONS
from pyengine.links.params import Keyword


def house_rule(name: str) -> Keyword:
    title, choices = OPTIONS[name]
    return Keyword(name, tuple(choices), next(iter(choices))).titled(title, choices)
