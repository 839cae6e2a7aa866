"""The command's output when it goes to a file or a pipe."""

import os
import subprocess
import sys

from pyengine import resolve
from web.tooling.shell import ROOT


def test_redirected_output_is_utf_8_whatever_the_code_page():
    def sixfold(link):
        as_on_windows = {**os.environ, "PYTHONIOENCODING": "cp1252"}
        command = (sys.executable, "-m", "pyengine", "roll", link)
        return subprocess.run(command, cwd=ROOT, env=as_on_windows, capture_output=True)

    link = "#v1/pool?who=%E9%BE%8D&skill=3&rd=4&seed=ember"
    assert resolve(link)["summary"] in sixfold(link).stdout.decode("utf-8")
    assert "龍" in sixfold("#v1/pool?skill=%E9%BE%8D&rd=4").stderr.decode("utf-8")
