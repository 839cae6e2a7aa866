"""`python -m pyengine` is the `sixfold` command."""

from pyengine.cli import main

raise SystemExit(main())
