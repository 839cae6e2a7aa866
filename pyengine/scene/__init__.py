"""A scene: a list of small events, and the state that they fold to.

Events may arrive twice, late or in any order, and still fold to the same state.
"""

from pyengine.scene.events import EVERYONE, GM, SCREEN, WATCHER, Event
from pyengine.scene.fold import Scene
from pyengine.scene.state import Call, Line, Roll, State
from pyengine.scene.things import Character, Condition, Counter, Task

__all__ = [
    "EVERYONE",
    "GM",
    "SCREEN",
    "WATCHER",
    "Call",
    "Character",
    "Condition",
    "Counter",
    "Event",
    "Line",
    "Roll",
    "Scene",
    "State",
    "Task",
]
