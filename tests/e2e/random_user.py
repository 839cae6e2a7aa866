"""A user who taps, types, reloads and goes back at random, and knows when the page is at rest."""

import random
import re
import time
from contextlib import suppress

from playwright.sync_api import Error

from tests.e2e.engine_access import attach

PATIENCE_SECONDS = 120
# As phones type them: capitals, a space after a suggested word, curly quotes and emoji.
WORDS = ["Mira", "mira ", "Tock", "Climb the wall ", "Ilsé’s “luck”", " ", "", "🎲 1/2", "a&b=c,d#"]
NUMBERS = ["0", "1", "2", "3", "4 ", "7", "-1", "−2", "03", "1.5", "", "99999999"]
TEXTS_BY_FIELD = {
    "Formula": ["2d6+1", "D20 ", "4d6kh3", "2d6 3", "3d6!", "d8 − 1 # Bow", "d", ""],
    "Deck list": ["4 Opt\n56 Island", "4x Shock \n\nSideboard\n2 Duress", "Urza’s Saga", ""],
}

# Runs before the page's own scripts. It counts the work in hand, and notes what is really tapped,
# since the page may move between aiming and tapping.
_WATCH = """(() => {
  const CONTROLS = "a[href], button, summary, select, textarea, input";
  const work = new Set();
  const [setTimer, clearTimer] = [setTimeout, clearTimeout];
  window.setTimeout = (run, ms = 0, ...rest) => {
    const id = setTimer(() => (work.delete(id), run(...rest)), ms);
    if (ms <= 500) work.add(id);
    return id;
  };
  window.clearTimeout = (id) => (work.delete(id), clearTimer(id));
  const after = (type, name, note) => {
    const original = type.prototype[name];
    type.prototype[name] = function (...given) {
      const made = original.apply(this, given);
      note(this, made);
      return made;
    };
  };
  after(IDBDatabase, "transaction", (_, made) => {
    work.add(made);
    for (const end of ["complete", "abort"]) made.addEventListener(end, () => work.delete(made));
  });
  function heard({ data }) {
    if ("value" in data || "failure" in data) work.delete(this);
  }
  after(Worker, "postMessage", (worker) => {
    work.add(worker);
    worker.addEventListener("message", heard);
  });
  after(Worker, "terminate", (worker) => work.delete(worker));

  const nameOf = (control) =>
    (control.ariaLabel || (control.labels?.[0] ?? control).textContent)
      .replace(/\\s+/g, " ")
      .trim();
  const isBarred = (control) =>
    control.matches(".live-status, [type=file], a[target], a:not([href^='#'], [download])") ||
    /^#(v1)?\\/(join|field)/.test(control.hash ?? "");
  const kindOf = (control) => {
    if (control.matches("select, [type=range]")) return "pick";
    const isTyped = control.matches("textarea, input:not([type=radio], [type=checkbox])");
    return isTyped ? "type" : "tap";
  };
  const screenName = () => document.querySelector(".screen")?.classList[1].slice(7);
  const told = (control) => `${screenName()}: ${nameOf(control)}`;
  const touched = [];
  for (const type of ["click", "input", "change"]) {
    const note = (event) => {
      const control = event.target.closest?.(CONTROLS);
      if (!control) return;
      if (type !== "click" || !isBarred(control)) return void touched.push(told(control));
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    addEventListener(type, note, { capture: true });
  }

  let listed = [];
  window.watch = {
    touched,
    screenName,
    async isAtRest(hasPython) {
      const isIdle = () => !work.size && document.querySelector(".screen *");
      if (!isIdle()) return false;
      if (!hasPython) return true;
      if (document.documentElement.dataset.engine !== "ready") return false;
      const latest = engine.latestAnswer();
      const moment = () => new Promise((over) => setTimer(over, 25));
      if (!(await Promise.race([latest.then(() => true), moment()]))) return false;
      await moment();
      return isIdle() && latest === engine.latestAnswer();
    },
    controls() {
      const within = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
      listed = [...within.querySelectorAll(CONTROLS)].filter(
        (each) =>
          each.checkVisibility() && !each.matches(":disabled, [readonly]") && !isBarred(each),
      );
      return listed.map((each) => ({
        kind: kindOf(each),
        name: nameOf(each).slice(0, 50),
        is_number: each.matches("[inputmode=numeric], [inputmode=decimal], [type=number]"),
        is_main: each.matches(".primary"),
        leaves: each.matches("a") && !each.closest("#screen"),
      }));
    },
    aim(at) {
      const target = listed[at].matches("[type=radio]") ? listed[at].labels[0] : null;
      const part = target ?? listed[at];
      part.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
      const { x, y, width, height } = part.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    },
    focus(at, replaces) {
      listed[at].focus();
      if (replaces) listed[at].select();
    },
    pick(at, share) {
      const control = listed[at];
      control.focus();
      const { options, min, max, value } = control;
      if (options) control.selectedIndex = Math.floor(share * options.length);
      else control.value = Number(min) + share * (max - min);
      for (const type of control.value === value ? [] : ["input", "change"]) {
        control.dispatchEvent(new Event(type, { bubbles: true }));
      }
      return options?.[control.selectedIndex]?.text ?? control.value;
    },
  };
})()"""
_TRAVEL = """async (way) => {
  const can = way === "back" ? navigation.canGoBack : navigation.canGoForward;
  if (can) await navigation[way]().committed.catch(() => {});
}"""


class RandomUser:
    """`steps` tells what was done so far, and `touches` the controls reached, as "screen: name"."""

    def __init__(self, page, site_url, seed, hold_python):
        self.page = page
        self.tabs = [page]
        self.steps = []
        self.touches = []
        self._site_url = site_url
        self._seed = seed
        self._hold_python = hold_python
        self._release = None
        self._downloads = {}
        page.context.add_init_script(_WATCH)
        self._watch_downloads(page)

    @property
    def has_python(self):
        return self._release is None

    @property
    def screen(self):
        return self.page.evaluate("watch.screenName()")

    def chance(self, *about):
        """Each choice has a stream of its own, so that other dice change few steps."""
        return random.Random(repr((self._seed, len(self.steps), about)))

    def open(self, link):
        self._note(f"open {link}")
        self.page.goto(self._site_url + link)

    def reload(self):
        self._note("reload")
        self._collect_touches()
        self.page.reload()
        self._downloads[self.page].clear()

    def reload_without_python(self):
        self._note("hold Python's download back")
        self._release = self._hold_python(self.page)
        self.reload()

    def let_python_come(self):
        self._note("let Python's download go")
        self._release()
        self._release = None

    def open_second_tab(self):
        self._note("open the address in a second tab")
        address, self.page = self.page.url, self.page.context.new_page()
        self.tabs.append(self.page)
        self._watch_downloads(self.page)
        self.page.goto(address)

    def close_second_tab(self):
        self._note("close the second tab")
        self._collect_touches()
        self.tabs.pop().close()
        self.page = self.tabs[0]

    def tap_if_offered(self, *patterns):
        """Tap, in turn, the first control whose name matches each."""
        for pattern in patterns:
            self.rest()
            names = [control["name"] for control in self.page.evaluate("watch.controls()")]
            if name := next((name for name in names if re.match(pattern, name)), None):
                self._tap(names.index(name), name)

    def act(self):
        """Take one step at random."""
        luck = self.chance("step").random()
        if luck < 0.1:
            way = "back" if luck < 0.08 else "forward"
            self._note(way)
            self.page.evaluate(_TRAVEL, way)
        elif luck < 0.35 and len(self.tabs) > 1:
            self._note("switch tabs")
            self.page = next(tab for tab in self.tabs if tab is not self.page)
            self.page.bring_to_front()
        else:
            self._use_a_control()

    def rest(self):
        """Wait until no tab has work in hand, other than for a Python that is held back."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        for tab in self.tabs:
            attach(tab)
            while self._downloads[tab] or not tab.evaluate(
                "(hasPython) => watch.isAtRest(hasPython)", self.has_python
            ):
                assert time.monotonic() < deadline, "the page never comes to rest"
                tab.wait_for_timeout(40)
        self._collect_touches()

    def _use_a_control(self):
        controls = self.page.evaluate("watch.controls()")
        names = [control["name"] for control in controls]

        def turn(at):
            control = controls[at]
            weight = 0.1 if control["leaves"] else 6 if control["is_main"] else 1
            weight *= 1 if control["kind"] == "tap" else 2
            return self.chance(names[at], names[:at].count(names[at])).expovariate(weight)

        at = min(range(len(controls)), key=turn)
        control = controls[at]
        if control["kind"] == "type":
            self._type(at, control)
        elif control["kind"] == "pick":
            share = self.chance("option").random()
            picked = self.page.evaluate("([at, share]) => watch.pick(at, share)", [at, share])
            self._note(f"pick {picked!r} in “{control['name']}”")
        else:
            self._tap(at, control["name"])

    def _tap(self, at, name):
        self._note(f"tap “{name}”")
        self.page.mouse.click(*self.page.evaluate("(at) => watch.aim(at)", at))

    def _type(self, at, control):
        """A phone's keyboard inserts text without key presses, and often stays open afterwards."""
        chance, name = self.chance("typing"), control["name"]
        own = [texts for field, texts in TEXTS_BY_FIELD.items() if name.startswith(field)]
        text = chance.choice(own[0] if own else NUMBERS if control["is_number"] else WORDS)
        replaces = control["is_number"] or (chance.random() < 0.8 and "file" not in name)
        ending = chance.choice(["Enter", "Done", None])
        self._note(
            f"type {text!r} {'over' if replaces else 'into'} “{name}”"
            + (f", then {ending}" if ending else "")
        )
        self.page.evaluate("([at, replaces]) => watch.focus(at, replaces)", [at, replaces])
        if text:
            self.page.keyboard.insert_text(text)
        else:
            self.page.keyboard.press("Backspace")
        if ending == "Enter":
            self.page.keyboard.press("Enter")
        elif ending == "Done":
            self.page.evaluate("document.activeElement.blur()")

    def _collect_touches(self):
        for tab in self.tabs:
            self.touches += tab.evaluate("watch.touched.splice(0)")

    def _note(self, step):
        self.steps.append(f"{step}    [at {self.page.url.removeprefix(self._site_url)[:160]}]")

    def _watch_downloads(self, tab):
        coming = self._downloads[tab] = set()

        def begun(request):
            if request.url.startswith(self._site_url) and not request.url.endswith(".wasm"):
                coming.add(request)

        def accept(dialog):
            with suppress(Error):
                dialog.accept()

        tab.on("request", begun)
        tab.on("requestfinished", lambda request: coming.discard(request))
        tab.on("requestfailed", lambda request: coming.discard(request))
        tab.on("dialog", accept)
