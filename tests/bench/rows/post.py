"""How long Check links takes over the longest thread it accepts."""

from pyengine.features.post.checking import check
from pyengine.features.post.thread import MOST_LINKS
from tests.bench.kit import Row, under

THREAD = "\n".join(
    f"I climb on. https://a.example/#v1/pool?label=Climb&seed=s{number}&skill=3&rd=4"
    for number in range(MOST_LINKS)
)


def rows(bench):
    took, report = bench.time(lambda: check(THREAD))
    assert report["summary"] == f"{MOST_LINKS} links checked: nothing amiss."
    yield Row(f"Check a thread of {MOST_LINKS} links, in CPython", took, target=under(1_000))
