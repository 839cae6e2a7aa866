"""Minimalist 2D6 in a scene. A rating counts only in a contest, so a condition is a difficulty."""

from collections.abc import Sequence

from pyengine.art.minimalist import ATTRIBUTES
from pyengine.art.table import RATING
from pyengine.links.playing import Form, Hand, Playing, SetUp
from pyengine.scene.things import Character, Skill
from pyengine.words import plus


class MinimalistPlaying(Playing):
    has_contests = True

    def skills(self, character: Character) -> list[Skill]:
        ratings = character.get("attributes", {})
        return [Skill(name=name.capitalize(), rating=ratings.get(name, 0)) for name in ATTRIBUTES]

    def alone(self, hand: Hand, form: Form) -> SetUp:
        values = self.values_of(self.game) | self.game.ability(hand.skill, hand.rating)
        values["difficulty"] = hand.modifier + form.number(
            "difficulty modifier", "Difficulty", RATING, 0
        )
        values["who"] = hand.name
        if focuses := {skill["name"]: skill["rating"] for skill in hand.character["skills"]}:
            choices = {name: f"{name} {plus(bonus)}" for name, bonus in focuses.items()}
            if chosen := form.choice(
                f"focus of {hand.name}", f"{hand.name}’s focus", {"": "No focus"} | choices, ""
            ):
                values |= {"focus": focuses[chosen], "label": chosen}
        return self.game, values

    def against(self, ours: Sequence[Hand], theirs: Sequence[Hand], form: Form) -> SetUp:
        (game, values), rival = self.alone(ours[0], form), theirs[0]
        versus = None if rival.skill == ours[0].skill else rival.skill.lower()
        return game, values | {"against": rival.rating + rival.modifier, "versus": versus}


PLAYING = MinimalistPlaying
