"""Check links over the longest thread it accepts, and the heaviest batch."""

import json

from pyengine.features.post.batch import MOST_ROLLS
from pyengine.features.post.batch_screen import open_batch
from pyengine.features.post.checking import check
from pyengine.features.post.thread import MOST_LINKS
from tests.bench.kit import Row, under

THREAD = "\n".join(
    f"I climb on. https://a.example/#v1/pool?label=Climb&seed=s{number}&skill=3&rd=4"
    for number in range(MOST_LINKS)
)
LONG_TASK = "task%3Fskill%3D0%26rd%3D1%26bonus%3D100%26goal%3D100%26cap%3Dstrict"
BATCH = "#v1/batch?seed=a&rolls=" + ",".join([LONG_TASK] * MOST_ROLLS)


def rows(bench):
    took, report = bench.time(lambda: check(THREAD))
    assert report["summary"] == f"{MOST_LINKS} links checked: nothing amiss."
    yield Row(f"Check a thread of {MOST_LINKS} links, in CPython", took, target=under(1_000))
    took, reply = bench.time(lambda: json.dumps(open_batch(BATCH)))
    assert len(reply) < 200_000
    yield Row(f"Open a batch of {MOST_ROLLS} tasks of 10,000 dice, in CPython", took)
