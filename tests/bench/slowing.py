"""A slow network and a slow processor, made outside the browser.

The browser's own throttling leaves workers at full speed, which would flatter a page that runs
Python in one.
"""

import os
import signal
import threading
import time
from contextlib import contextmanager

from web.tooling.server import Host

CHUNK = 16_384
SLICE_SECONDS = 0.004


class SlowHost(Host):
    """All its connections share one line of `bits` a second."""

    def __init__(self, bits):
        super().__init__(compress=True)
        self.bits = bits
        self._free_at = 0.0
        self._line = threading.Lock()

    def send_body(self, handler, body):
        for start in range(0, len(body), CHUNK):
            chunk = body[start : start + CHUNK]
            with self._line:
                # A sleep may overrun a little, and the next chunk is allowed to make that up.
                begins = max(self._free_at, time.monotonic() - SLICE_SECONDS)
                arrives = self._free_at = begins + len(chunk) * 8 / self.bits
            time.sleep(max(0, arrives - time.monotonic()))
            handler.wfile.write(chunk)


@contextmanager
def slowed(browser, times):
    """Let the processes of a browser that we launched run for one part in `times`."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    group = next(process["id"] for process in processes if process["type"] == "browser")
    assert os.getpgid(group) == group, "the browser does not lead a process group of its own"
    done = threading.Event()

    def pulse():
        while not done.is_set():
            resumed = time.monotonic()
            time.sleep(SLICE_SECONDS)
            os.killpg(group, signal.SIGSTOP)
            time.sleep((time.monotonic() - resumed) * (times - 1))
            os.killpg(group, signal.SIGCONT)

    pulsing = threading.Thread(target=pulse)
    pulsing.start()
    try:
        yield
    finally:
        done.set()
        pulsing.join()
