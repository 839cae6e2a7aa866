"""The depletion field: a mined plant or mineral shows what it has left, and stays as a husk.

The proposal is Wayne Imlach's. `look` turns the resource left into a look, `strike` mines one
object, and `mine` plays strokes on the field that a seed grows.
"""

from pyengine.field.depletion import Ledger, Look, Wear, ledger, life, look, strike
from pyengine.field.growth import Deposit, Field, grow
from pyengine.field.survey import Drone, Survey, mine
from pyengine.field.tuning import Tuning

__all__ = [
    "Deposit",
    "Drone",
    "Field",
    "Ledger",
    "Look",
    "Survey",
    "Tuning",
    "Wear",
    "grow",
    "ledger",
    "life",
    "look",
    "mine",
    "strike",
]
