"""What a batch's form needs before Python is ready. The build exports this as JSON."""

from pyengine.features.post import batch
from pyengine.features.post.batch_screen import form_of
from pyengine.links.game import game_of
from pyengine.links.params import Json
from pyengine.links.registry import GAMES


def controls() -> Json:
    games = [game_of(name, game_of(name).usual) for name in GAMES]
    return {
        "batch": {param.name: param.control() for param in batch.MODE.params},
        "forms": [form_of(game, game.defaults | dict(game.usual)) for game in games if game.labels],
    }
