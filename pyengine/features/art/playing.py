"""The 2D6 table in a scene. A condition is a bonus, or comes off the rating that stands against."""

from collections.abc import Sequence

from pyengine.art.table import RATING
from pyengine.features.art.words import COLUMN_NAMES
from pyengine.links.playing import Form, Hand, Playing, SetUp, naming


class ActionPlaying(Playing):
    has_contests = True

    def alone(self, hand: Hand, form: Form) -> SetUp:
        game, values = self._roll(hand, form)
        return game, values | {"against": form.number("against", "Against", RATING, 0, minor=True)}

    def against(self, ours: Sequence[Hand], theirs: Sequence[Hand], form: Form) -> SetUp:
        game, values = self._roll(ours[0], form)
        return game, values | {"against": theirs[0].rating + theirs[0].modifier}

    def _roll(self, hand: Hand, form: Form) -> SetUp:
        column = form.choice(
            "difficulty column", "Difficulty", COLUMN_NAMES, self.game.usual["column"]
        )
        bonus = hand.modifier + form.number("bonus", "Bonus", RATING, 0, minor=True)
        values = {"column": column, "rating": hand.rating, "bonus": bonus}
        values |= {"bands": self.bands.get(column)} | naming([hand])
        return self.game, self.values_of(self.game) | values


PLAYING = ActionPlaying
