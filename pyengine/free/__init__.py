"""Free dice: formulas such as 2d6+1, with their rolls and exact odds."""

from pyengine.free.formula import Formula, FormulaResult
from pyengine.free.terms import EXPLOSION_DEPTH, DiceTerm, Die, TermResult

__all__ = ["EXPLOSION_DEPTH", "DiceTerm", "Die", "Formula", "FormulaResult", "TermResult"]
