"""What the game screens need before Python is ready. The build exports this as JSON."""

from pyengine.features.games.description import describe
from pyengine.features.games.mode import MODE, NO_FIRST_DICE
from pyengine.games import PRESETS, preset
from pyengine.games.file import LONGEST_FILE
from pyengine.games.rules import TONES
from pyengine.links.params import Json

BLANK = """\
name = "My game"

[[hands]]
name = "roll"
formula = "2d6"

[[outcomes]]
name = "Failure"
when = "score <= 6"
tone = "failure"

[[outcomes]]
name = "Success"
tone = "success"
"""

HELP = (
    ("[[inputs]]", "A name, with low, high and default, or with choices = { Easy = 0, Hard = 2 }."),
    ("[[hands]]", "A name and a formula, thrown in order. With a when, only if that holds."),
    ("${rating + 1}d6", "A formula may hold values, from inputs and earlier hands."),
    ("[[outcomes]]", "A name, a when, and perhaps a tone and a text. The last has no when."),
    ("pool", "A hand's name is its total. An outcome may also read score."),
    ("highest(pool), lowest(pool)", "Its highest or lowest kept die."),
    ("count(pool >= 5)", "How many of its kept dice pass; count(pool) counts them all."),
    ("matches(pool)", "The size of its largest set of equal dice."),
    ("+ - * // min max", "Arithmetic on whole numbers; // rounds down."),
    ("== != < <= > >= and or not", "Each gives 1 or 0."),
)


def controls() -> Json:
    games = [MODE.variant({"preset": name}) for name in PRESETS]
    return {
        "presets": [describe(preset(name), MODE.write({"preset": name}), name) for name in PRESETS],
        # Games differ in their defaults, so the page is told of none.
        "params": {
            param.name: {"kind": "number" if hasattr(param, "span") else "text", "default": None}
            for game in games
            for param in game.params
        },
        "usual": MODE.usual,
        "noFirstDice": NO_FIRST_DICE,
        "blank": BLANK,
        "help": HELP,
        "tones": TONES,
        "mostBytes": 4 * LONGEST_FILE,
    }
