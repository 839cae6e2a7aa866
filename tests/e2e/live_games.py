"""What the GM and the players do at a live game."""

import re

from playwright.sync_api import expect

from tests.e2e.player import button


class Seat:
    def __init__(self, page):
        self.page = page
        self.status = page.locator(".live-status")
        self.sheet = page.get_by_role("dialog")
        self.entries = page.get_by_role("region", name="Feed").locator(".play-entry")

    def card(self, name):
        return self.page.locator(".play-card").and_(self.page.get_by_label(name, exact=True))

    def is_live(self):
        expect(self.status).to_have_text("Live")

    def try_relays(self, *urls):
        self.sheet.get_by_label("Relays, one to a line").fill("\n".join(urls))
        button(self.sheet, "Start the live game").click()

    def invite(self):
        """From the open sheet."""
        self.page.evaluate("navigator.clipboard.writeText('')")
        button(self.sheet, "Copy the invite").click()
        return self.copied()

    def copied(self):
        for _ in range(600):
            if text := self.page.evaluate("navigator.clipboard.readText()"):
                return text
            self.page.wait_for_timeout(50)
        raise AssertionError("nothing was copied")

    def close_sheet(self):
        button(self.sheet, "Close").click()

    def host(self, site_url, *urls):
        """Start the example scene as a live game, and give its invite."""
        self.page.goto(site_url + "#/play")
        button(self.page, "Try an example").click()
        self.status.click()
        self.try_relays(*urls)
        invite = self.invite()
        self.close_sheet()
        self.is_live()
        return invite

    def join(self, invite, character=None):
        self.page.goto(invite)
        button(self.page, "Join").click()
        if character:
            button(self.page, f"Play {character}").click()
            expect(button(self.page, f"Change {character}")).to_be_visible()
        return self

    def roll(self, name, skill):
        before = self.entries.count()
        if not button(self.page, "Roll again").is_visible():
            self.card(name).get_by_role("button", name=re.compile(rf"^{skill} \d")).click()
        self.page.get_by_role("button", name=re.compile("^Roll( again)?$")).click()
        expect(self.entries).to_have_count(before + 1)

    def write(self, line, secret=False):
        button(self.page, "Write").click()
        self.sheet.get_by_label("Your line").fill(line)
        self.sheet.get_by_role("switch").set_checked(secret)
        button(self.sheet, "Write it").click()
        self.sees(line)

    def sees(self, words):
        expect(self.entries.filter(has_text=words).first).to_be_visible()

    def public_rolls(self):
        """The ordinary and sealed links, and the words, of each entry that is not secret."""
        return self.page.locator(".play-entry:not(.secret)").evaluate_all(
            """(entries) => entries.map((entry) => [
              entry.querySelector("bdi").textContent,
              ...[...entry.querySelectorAll(".badge, .summary")].map((part) => part.textContent),
              ...[...entry.querySelectorAll("a")].map((link) => link.hash),
            ])"""
        )


def agree(first, *others):
    """Wait until every seat shows the same finished rolls and lines."""
    for _ in range(600):
        shown = [seat.public_rolls() for seat in (first, *others)]
        if all(each == shown[0] for each in shown) and "'Open'" not in str(shown):
            return shown[0]
        first.page.wait_for_timeout(100)
    raise AssertionError(shown)
