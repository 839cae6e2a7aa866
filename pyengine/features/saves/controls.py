"""What storage and saved characters need before Python is ready. The build exports it."""

from pyengine.features.saves.abilities import sheet_kind, templates
from pyengine.features.saves.logged import NAMING
from pyengine.features.saves.records import APP, FORMAT, KINDS, SCHEMAS
from pyengine.features.saves.sheets import games_with_sheets
from pyengine.limits import TEXT_LENGTH
from pyengine.links import registry
from pyengine.links.game import game_of
from pyengine.links.params import Json, Numbers

MARKS = {
    "entered": "Real dice",
    "typed": "Typed seed",
    "adjusted": "Adjusted",
    "opened": "Opened link",
    "asked": "Asked",
    "sealed": "Sealed",
}
"""How the log marks a roll. A plain one needs no mark."""


def controls() -> Json:
    games = [game_of(name) for name in registry.GAMES]
    return {
        "heading": {"app": APP, "format": FORMAT},
        "kinds": {
            name: {
                "since": kind.since,
                "index": kind.read_by,
                "backedUp": kind.backed_up,
                "schema": SCHEMAS[name].outline,
            }
            for name, kind in KINDS.items()
        },
        "marks": MARKS,
        "nameLength": TEXT_LENGTH,
        "naming": NAMING,
        "plans": {game.name: game.plan for game in games if game.plan},
        "choosers": {game.name: game.choosers for game in games if game.choosers},
        "sheets": {game.name: sheet_kind(game.name) for game in games_with_sheets()},
        # The modes that one character rolls alone, from a row of skills.
        "sheetFor": {
            game.name: game.sheet.game
            for game in games
            if game.sheet and game.skill and not game.sheet.attributes
            if not isinstance(game.named[game.skill.param], Numbers)
        },
        "templates": templates(),
    }
