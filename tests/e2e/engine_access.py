"""Reaches the page's own engine, for tests and measurements that need no screen."""

IMPORT_ENGINE = """async () => {
  const { files } = await (await fetch("release.json")).json();
  const path = Object.keys(files).find((name) => name.startsWith("app/engine-"));
  window.engine = await import(new URL(path, location.href));
}"""


def attach(page):
    """Put the exports of web/engine/engine.js in `window.engine`."""
    if not page.evaluate("'engine' in window"):
        page.evaluate(IMPORT_ENGINE)


def call(page, op, **args):
    attach(page)
    return page.evaluate("([op, args]) => engine.call(op, args)", [op, args])
