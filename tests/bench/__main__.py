"""`python3 build.py bench`: measures each row beside its baseline, and prints a Markdown table."""

import argparse
import os
import platform
import re
import sys
from importlib import import_module
from pathlib import Path

from tests.bench.kit import Bench
from web.tooling.shell import ROOT

TOPICS = sorted(path.stem for path in (Path(__file__).parent / "rows").glob("*.py"))
HEADING = "| What | Sixfold | Baseline | Ratio | Target |\n|---|--:|---|--:|---|"
PAGE = ROOT / "docs" / "performance.md"
FIGURES = re.compile(r"(?<=<!-- figures -->\n).*(?=<!-- end of figures -->)", re.DOTALL)


def main():
    parser = argparse.ArgumentParser(prog="python3 build.py bench", description=__doc__)
    parser.add_argument("topics", nargs="*", help=f"default: all of {', '.join(TOPICS)}")
    parser.add_argument("--repeats", type=int, default=5, help="runs for each median (5)")
    parser.add_argument("--write", action="store_true", help="put the table in docs/performance.md")
    arguments = parser.parse_args()
    if not set(arguments.topics) <= set(TOPICS):
        parser.error(f"the topics are {', '.join(TOPICS)}")
    if arguments.repeats < 1:
        parser.error("--repeats takes 1 or more")
    if arguments.write and arguments.topics:
        parser.error("--write needs every topic")

    rows = []
    with Bench(arguments.repeats) as bench:
        print(HEADING, flush=True)
        for topic in arguments.topics or TOPICS:
            for row in import_module(f"tests.bench.rows.{topic}").rows(bench):
                rows.append(row)
                print(line(row), flush=True)
        setting = describe(bench)
    print(f"\n{setting}")
    if arguments.write:
        figures = "\n".join([HEADING, *map(line, rows), "", setting, ""])
        PAGE.write_text(FIGURES.sub(lambda _: figures, PAGE.read_text("utf-8")), "utf-8")
    return int(any(map(missed, rows)))


def missed(row):
    return row.target is not None and not row.target.met(row.ours, row.baseline)


def figure(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def line(row):
    baseline = ratio = target = ""
    if row.baseline is not None:
        baseline = f"{row.against}: {figure(row.baseline)} {row.unit}"
        share = row.ours / row.baseline
        ratio = f"1/{1 / share:,.0f}" if 0 < share < 0.1 else f"{share:.2f}"
    if row.target is not None:
        target = f"{row.target.text}: {'**missed**' if missed(row) else 'met'}"
    return f"| {row.what} | {figure(row.ours)} {row.unit} | {baseline} | {ratio} | {target} |"


def describe(bench):
    details = Path("/proc/cpuinfo")
    model = details.exists() and re.search(r"model name\s*: (.*)", details.read_text())
    processor = model[1] if model else platform.processor() or platform.machine()
    browser = f", Chromium {bench.browser.version}" if "browser" in vars(bench) else ""
    return (
        f"Medians of {bench.repeats} on {processor} ({os.cpu_count()} cores), "
        f"{platform.system()}, Python {platform.python_version()}{browser}."
    )


if __name__ == "__main__":
    sys.exit(main())
