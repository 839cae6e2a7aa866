"""The worker's one way into the engine: a request as JSON in, a reply as JSON out.

The request "deck.check" calls `REQUESTS["check"]` of `pyengine.features.deck.requests`. The page's
types are generated from the annotations of those functions.
"""

import json
from importlib import import_module
from time import monotonic

from pyengine import progress
from pyengine.errors import InputError

_REPORT_EVERY = 0.1


class _OutOfPatience(Exception):
    pass


def answer(
    op: str, args: str, patience: float = 0, on_progress: progress.Watcher | None = None
) -> str:
    """Run one request. The reply has one key:

    - "ok": the result;
    - "error": the field, code and message of bad input;
    - "slow": the work passed `patience` seconds (0 for no limit) and belongs in another worker.
    """
    area, _, action = op.partition(".")
    reply: dict[str, object]
    try:
        run = import_module(f"pyengine.features.{area}.requests").REQUESTS[action]
        with progress.watching(_watcher(patience, on_progress)):
            reply = {"ok": run(**json.loads(args))}
    except InputError as error:
        reply = {"error": error.as_json()}
    except _OutOfPatience:
        reply = {"slow": True}
    return json.dumps(reply, separators=(",", ":"), allow_nan=False)


def _watcher(patience: float, on_progress: progress.Watcher | None) -> progress.Watcher:
    # The clock starts at the first report, so importing a module never counts as slow work.
    started: float | None = None
    reported = monotonic()

    def watch(share: float) -> None:
        nonlocal started, reported
        now = monotonic()
        started = now if started is None else started
        if patience and now - started > patience:
            raise _OutOfPatience
        if on_progress is not None and now - reported > _REPORT_EVERY:
            reported = now
            on_progress(share)

    return watch
