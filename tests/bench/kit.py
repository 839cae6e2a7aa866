"""What a file of benchmark rows is given, and what it gives back.

A file in `rows/` has `rows(bench)`, which yields each `Row`. It asserts that its answer and its
baseline's agree before it reports a time.
"""

import statistics
import sys
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import sync_playwright

from web.tooling.browser import launch
from web.tooling.server import Host
from web.tooling.site import build_site

PHONE = {"width": 390, "height": 844}


@dataclass(frozen=True)
class Target:
    text: str
    met: Callable[[float, float | None], bool]


def under(limit, unit="ms"):
    """Our figure is below `limit`."""
    return Target(f"under {limit:,} {unit}", lambda ours, _: ours < limit)


def share_at_most(share):
    """Our figure is at most this share of the baseline's."""
    return Target(f"ratio {share} or less", lambda ours, baseline: ours <= share * baseline)


def times_as_fast(times):
    return Target(f"{times} times as fast", lambda ours, baseline: ours * times <= baseline)


@dataclass(frozen=True)
class Row:
    """One figure. `against` names the baseline, which is in the same unit."""

    what: str
    ours: float
    unit: str = "ms"
    baseline: float | None = None
    against: str = ""
    target: Target | None = None


class Bench(ExitStack):
    """The site and the browser start when a row first asks for them."""

    def __init__(self, repeats):
        super().__init__()
        self.repeats = repeats

    def time(self, work, before=lambda: None, repeats=None):
        """The median milliseconds of `work()`, and its answer. `before` runs untimed each time."""
        times = []
        for _ in range(repeats or self.repeats):
            before()
            started = perf_counter()
            answer = work()
            times.append((perf_counter() - started) * 1000)
        return statistics.median(times), answer

    def folder(self):
        return Path(self.enter_context(TemporaryDirectory()))

    @cached_property
    def site(self):
        return build_site(self.folder())

    @cached_property
    def host(self):
        return self.enter_context(Host(compress=True))

    @cached_property
    def site_url(self):
        return self.host.mount("/sixfold/", self.site)

    @cached_property
    def playwright(self):
        return self.enter_context(sync_playwright())

    @cached_property
    def browser(self):
        return launch(self.playwright)

    def new_page(self):
        """A phone-sized page with nothing stored, to close with `page.context.close()`."""
        context = self.browser.new_context(viewport=PHONE, service_workers="block")
        context.set_default_timeout(120_000)
        return context.new_page()

    def close_pages(self):
        """Whatever a topic leaves open would slow the next."""
        for context in self.browser.contexts if "browser" in vars(self) else ():
            context.close()


def clear_caches(package="pyengine"):
    """Empty every `functools` cache in a package, for use as `before`."""
    for name, module in list(sys.modules.items()):
        for value in list(vars(module).values()) if name.startswith(package) else ():
            if callable(getattr(value, "cache_clear", None)):
                value.cache_clear()


def percentile(values, share):
    ordered = sorted(values)
    return ordered[min(len(ordered) - 1, int(share * len(ordered)))]
