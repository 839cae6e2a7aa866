import json
import socket
import subprocess
import sys

from nostr_sdk import EventBuilder, Keys, Kind

from pyengine.features.live.controls import KIND
from tests.relays import ROOT, Relay


def test_the_relay_is_on_loopback_and_keeps_events_through_a_restart(tmp_path):
    event = json.loads(EventBuilder(Kind(KIND), "dice").finalize(Keys.generate()).as_json())
    with Relay(tmp_path) as relay:
        assert relay.url.startswith("ws://127.0.0.1:")
        relay.publish([event])
        relay.stop()
        relay.start()
        assert relay.held() == [event]


def refusal(port, data):
    command = [sys.executable, "-m", "pyengine", "relay", "--port", str(port), "--data", data]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert done.returncode == 2
    return done.stderr


def test_a_port_in_use_or_a_file_for_a_folder_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"cannot listen on 127.0.0.1, port {port}" in refusal(port, tmp_path)
    (tmp_path / "file").touch()
    assert "--data cannot keep events" in refusal(0, tmp_path / "file")
    assert "--port takes" in refusal(70_000, tmp_path)
