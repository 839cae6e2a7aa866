#!/usr/bin/env python3
"""Build, serve, test and measure Sixfold. `python3 build.py --help` lists the commands."""

import sys

OLDEST_PYTHON = (3, 11)

if __name__ == "__main__":
    # Checked before any import, and in syntax that an old Python can read.
    if sys.version_info < OLDEST_PYTHON:
        found = ".".join(map(str, sys.version_info[:2]))
        sys.exit("Sixfold needs Python 3.11 or later, and this is Python " + found + ".")

    from web.tooling.commands import main

    sys.exit(main(sys.argv[1:]))
