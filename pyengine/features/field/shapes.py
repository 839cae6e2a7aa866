"""The field as plain data, the same for a link, the page and the exported curves."""

from typing import TypedDict, cast

from pyengine.field import Deposit, Ledger, Survey, Wear
from pyengine.field.depletion import State
from pyengine.field.growth import Kind


class Growth(TypedDict):
    """A plant or mineral as it grew: a `Deposit`."""

    species: str
    kind: Kind
    size: int
    x: int
    y: int
    shape: int


class Appearance(TypedDict):
    """All that a drawing needs to know of what mining has done."""

    state: State
    remaining: float
    saturation: float
    width: float
    wilt: float
    damage: float
    cleared: float


class Worn(Appearance):
    hits: int
    gathered: float
    energy: int


class Watcher(TypedDict):
    """A drone, and the husks that it watches."""

    x: int
    y: int
    husks: list[int]


class Cost(TypedDict):
    strokes: int
    energy: int
    gathered: float


def growth(deposit: Deposit) -> Growth:
    return cast(Growth, dict(vars(deposit)))


def worn(wear: Wear) -> Worn:
    return {
        "state": wear.state,
        "remaining": wear.remaining,
        "saturation": wear.look.saturation,
        "width": wear.look.width,
        "wilt": wear.look.wilt,
        "damage": wear.look.damage,
        "cleared": wear.cleared,
        "hits": wear.hits,
        "gathered": float(wear.gathered),
        "energy": wear.energy,
    }


def watchers(survey: Survey) -> list[Watcher]:
    return [{"x": drone.x, "y": drone.y, "husks": list(drone.husks)} for drone in survey.drones]


def cost(stage: Ledger) -> Cost:
    return {"strokes": stage.strokes, "energy": stage.energy, "gathered": float(stage.gathered)}
