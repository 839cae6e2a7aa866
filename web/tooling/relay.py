"""The relay that carries live games for `build.py serve`."""

import re
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from shutil import copyfileobj
from threading import Thread

from web.tooling.shell import CACHE, PYTHON, ROOT, BuildError


@contextmanager
def local_relay(port: int) -> Iterator[str]:
    """Run `sixfold relay` on that port, or any if it is taken, and give its address."""
    options = ("--port", str(port if _is_free(port) else 0), "--data", CACHE / "relay")
    command = (PYTHON, "-m", "pyengine", "relay", *options)
    with subprocess.Popen(command, cwd=ROOT, stderr=subprocess.PIPE, encoding="utf-8") as relay:
        assert relay.stderr is not None
        try:
            said = relay.stderr.readline()
            address = re.search(r"ws://\S+", said)
            if address is None:
                raise BuildError(f"{said}{relay.stderr.read()}Could not start the relay.")
            Thread(target=copyfileobj, args=(relay.stderr, sys.stderr), daemon=True).start()
            yield address[0]
        finally:
            relay.terminate()


def _is_free(port: int) -> bool:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except (OSError, OverflowError):
        return False
    return True
