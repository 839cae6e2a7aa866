"""The page's types come from Python's, so a misspelling on either side fails the lint."""

import json
import re
import subprocess
from importlib import import_module
from typing import Any, get_args, get_type_hints

import pytest

from pyengine.features import FEATURES
from web.tooling.contract import generated
from web.tooling.scripts import export_contract
from web.tooling.shell import NODE_MODULES, WEB

CALLS = {
    'call("roll.qr", { text: "a" }).then((code) => code.rows);': False,
    'call("roll.qrr", { text: "a" });': True,
    'call("roll.qr", { txet: "a" });': True,
    'call("roll.qr", { text: "a" }).then((code) => code.rowz);': True,
    'new Request().run((ask) => ask("roll.open", { link: "a" }));': False,
    'new Request().run((ask) => ask("roll.open", { link: "a", lnk: "a" }));': True,
    'new Request().run(async (ask) => (await ask("roll.open", { link: "a" })).view?.ton);': True,
}
REQUESTS = {
    f"{feature}.{action}": function
    for feature in FEATURES
    if (WEB.parent / "pyengine" / "features" / feature / "requests.py").exists()
    for action, function in import_module(f"pyengine.features.{feature}.requests").REQUESTS.items()
}


def test_a_misspelt_request_argument_or_reply_key_fails_tsc(tmp_path):
    export_contract()
    imports = [
        f"import {{ call }} from {json.dumps((WEB / 'engine' / 'engine.js').as_posix())};",
        f"import {{ Request }} from {json.dumps((WEB / 'core' / 'request.js').as_posix())};",
    ]
    (tmp_path / "calls.js").write_text("\n".join([*CALLS, *imports]), encoding="utf-8")
    config = {"extends": str(WEB / "tsconfig.json"), "include": ["calls.js"], "exclude": []}
    (tmp_path / "tsconfig.json").write_text(json.dumps(config), encoding="utf-8")
    tsc = ("node", NODE_MODULES / "typescript/bin/tsc", "--project", tmp_path)
    said = subprocess.run(tsc, capture_output=True, text=True).stdout
    failing = {int(line) for line in re.findall(r"calls\.js\((\d+),", said)}
    assert failing == {line for line, wrong in enumerate(CALLS.values(), 1) if wrong}, said


def is_untyped(hint):
    parts = get_args(hint)
    return hint is Any or any(map(is_untyped, parts))


@pytest.mark.parametrize("name", REQUESTS)
def test_every_reply_is_typed(name):
    assert not is_untyped(get_type_hints(REQUESTS[name])["return"])


def test_the_contract_names_every_request():
    assert set(re.findall(r'"([\w.]+)": { args', generated()["contract.d.ts"])) == set(REQUESTS)
