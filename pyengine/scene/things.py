"""What can stand in a scene, as the plain data that events carry, and the limits on it."""

from typing import Annotated, Literal, NotRequired, TypedDict

from pyengine.limits import LINK_LENGTH, Span
from pyengine.schema import Length, Pattern

MOST_CHARACTERS = 60
MOST_THINGS = 600
SEAT_SHARE = 10
"""Each seat may add a tenth as much as the GM."""
MOST_SKILLS = 60
MOST_TASK_ROLLS = 500
ID_LENGTH = 100
NAME_LENGTH = 200
COLOURS = Span(0, 9)
MODIFIER = Span(-20, 20)
COUNT = Span(-999_999, 999_999)
SEGMENTS = Span(2, 24)

Id = Annotated[str, Length(ID_LENGTH, may_be_empty=False)]
Name = Annotated[str, Length(NAME_LENGTH, may_be_empty=False)]
Words = Annotated[str, Length(NAME_LENGTH)]
Link = Annotated[str, Length(LINK_LENGTH), Pattern(r"#v1/[!-~]+", "a link")]
Rating = Annotated[int, COUNT]
Side = Literal["party", "opposition"]


class Skill(TypedDict):
    name: Name
    rating: Rating


class Character(TypedDict):
    """`game` and `variant` name its game as a saved sheet does, and `saved` is that sheet's id."""

    id: Id
    name: Name
    side: Side
    colour: Annotated[int, COLOURS]
    game: Name
    skills: Annotated[list[Skill], Length(MOST_SKILLS)]
    attributes: NotRequired[dict[str, Rating]]
    variant: NotRequired[dict[str, Annotated[str, Length(LINK_LENGTH)]]]
    saved: NotRequired[Id]


class Condition(TypedDict):
    """It is `on` a character, and changes every roll of theirs, or only those of one `skill`."""

    id: Id
    on: Id
    name: Name
    modifier: Annotated[int, MODIFIER]
    skill: NotRequired[Name]


class Counter(TypedDict):
    """It is `on` a character, or else on the table. A `clock` is drawn in `most` segments."""

    id: Id
    on: NotRequired[Id]
    name: Name
    value: Annotated[int, COUNT]
    most: NotRequired[Annotated[int, Span(1, COUNT.high)]]
    clock: NotRequired[bool]


class Task(TypedDict):
    """`link` is its set-up, and `past` has the rolls that were made while it was hidden."""

    id: Id
    name: Name
    side: Side
    skill: Words
    link: Link
    past: NotRequired[Annotated[list[Link], Length(MOST_TASK_ROLLS)]]


class Things(TypedDict, total=False):
    cast: Annotated[list[Character], Length(MOST_CHARACTERS)]
    conditions: Annotated[list[Condition], Length(MOST_THINGS)]
    counters: Annotated[list[Counter], Length(MOST_THINGS)]
    tasks: Annotated[list[Task], Length(MOST_THINGS)]


SHELVES = tuple(Things.__annotations__)
