"""Where `task_odds` and its result can also be imported from."""

from pyengine.pool.task import task_odds
from pyengine.pool.walk import TaskOdds

__all__ = ["TaskOdds", "task_odds"]
