"""The cast and its games: what each character can roll, and what changes their rolls."""

from pyengine.errors import InputError
from pyengine.explain.house_rules import OPTIONS
from pyengine.features.saves.sheets import game_for, name_key
from pyengine.links.game import Game
from pyengine.links.mode import Values
from pyengine.links.playing import Hand, Playing, playing_of
from pyengine.scene import State
from pyengine.scene.things import Character, Condition, Skill
from pyengine.words import plus, quote, signed


def playing(state: State, game: Game, values: Values | None = None) -> Playing:
    """A game under the scene's house rules, but for those that `values` set."""
    own = {
        name: value for name, value in (values or {}).items() if value != game.defaults.get(name)
    }
    rules = {name: rule for name, rule in state.setting["rules"].items() if _is_rule(game, name)}
    return playing_of(game, rules | own, state.setting["bands"])


def _is_rule(game: Game, name: str) -> bool:
    return name in OPTIONS and name not in game.labels


def playing_for(state: State, character: Character) -> Playing:
    variant = character.get("variant")
    return playing(state, game_for(character["game"], variant)[0], variant)


def plays_alike(one: Character, other: Character) -> bool:
    return (one["game"], one.get("variant")) == (other["game"], other.get("variant"))


def character(state: State, id: str) -> Character:
    if id not in state.cast:
        raise InputError("who", "gone", "That character has left the scene.")
    return state.cast[id]


def skills_of(state: State, character: Character) -> list[Skill]:
    return playing_for(state, character).skills(character)


def find_skill(state: State, character: Character, name: str) -> Skill | None:
    """The skill of that very name, or else of that name but for capitals and spaces."""
    skills = skills_of(state, character)
    alike = [skill for skill in skills if name_key(skill["name"]) == name_key(name)]
    return next((skill for skill in alike if skill["name"] == name), alike[0] if alike else None)


def can_roll(state: State, character: Character, name: str) -> bool:
    """Anyone can try a skill untrained, but an attribute must be one of their game's."""
    return "attributes" not in character or find_skill(state, character, name) is not None


def condition_words(condition: Condition) -> str:
    modifier = plus(condition["modifier"]) if condition["modifier"] else ""
    only = f"to {condition['skill']}" if "skill" in condition else ""
    return " ".join(filter(None, (condition["name"], modifier, only)))


def hand_of(state: State, who: str, name: str) -> tuple[Hand, list[str]]:
    """A character's part in a roll, and a note of each thing that changed it."""
    member = character(state, who)
    if not can_roll(state, member, name):
        raise InputError("skill", "unknown", f"{member['name']} has no {quote(name)} to roll.")
    skill = find_skill(state, member, name)
    conditions = [
        condition
        for condition in state.conditions_on(who)
        if condition["modifier"] and name_key(condition.get("skill", name)) == name_key(name)
    ]
    notes = [*map(condition_words, conditions), *["untrained"] * (skill is None)]
    untrained = (taken := playing_for(state, member).game.skill) and taken.untrained
    rating = skill["rating"] if skill else untrained or 0
    modifier = sum(condition["modifier"] for condition in conditions)
    return Hand(member, skill["name"] if skill else name.strip(), rating, modifier), notes


def skills_text(character: Character) -> str:
    """A character's attributes and skills, as they are typed."""
    rated = [
        (name.capitalize(), rating) for name, rating in character.get("attributes", {}).items()
    ]
    rated += [(skill["name"], skill["rating"]) for skill in character["skills"]]
    return ", ".join(f"{name} {signed(rating)}" for name, rating in rated)
