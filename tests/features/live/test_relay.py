import json
import socket

from nostr_sdk import EventBuilder, Keys, Kind

from pyengine.cli import main
from pyengine.features.live.controls import KIND
from tests.relays import Relay


def test_the_relay_is_on_loopback_and_keeps_events_through_a_restart(tmp_path):
    event = json.loads(EventBuilder(Kind(KIND), "dice").finalize(Keys.generate()).as_json())
    with Relay(tmp_path) as relay:
        assert relay.url.startswith("ws://127.0.0.1:")
        relay.publish([event])
        relay.stop()
        relay.start()
        assert relay.held() == [event]


def test_a_port_in_use_or_a_file_for_a_folder_is_named(tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["relay", "--port", str(port), "--data", str(tmp_path)]) == 2
    assert f"cannot listen on 127.0.0.1, port {port}" in capsys.readouterr().err
    (tmp_path / "file").touch()
    assert main(["relay", "--port", "0", "--data", str(tmp_path / "file")]) == 2
    assert "--data cannot keep events" in capsys.readouterr().err
    assert main(["relay", "--port", "70000"]) == 2
