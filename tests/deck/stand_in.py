"""A server on loopback that answers as Scryfall's documentation says the real one does."""

import json
import re
import threading
import time
import unicodedata
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlencode, urlsplit


def printings(name, *editions, **more):
    """A card's printings, oldest first, each given as "set number rarity"."""
    return [
        {"object": "card", "name": name, "layout": "normal", "type_line": "Instant", **more}
        | dict(zip(("set", "collector_number", "rarity"), edition.split(), strict=True))
        for edition in editions
    ]


# Rarities here are made up to suit the tests.
CARDS = [
    *printings("Lightning Bolt", "m11 149 common", "2x2 117 uncommon", "sld 83 rare"),
    *printings("Shock", "m21 159 common"),
    *printings("Demonic Tutor", "lea 104 uncommon", "uma 93 rare", "cmm 150 mythic"),
    *printings("Thoughtseize", "ths 107 rare", "akr 127 mythic"),
    *printings("Isolated Chapel", "dom 241 rare"),
    *printings("Jace, the Mind Sculptor", "wwk 31 mythic"),
    *printings("Black Lotus", "vma 4 bonus"),
    *printings("Lim-Dûl's Vault", "all 107 uncommon"),
    *printings('Kongming, "Sleeping Dragon"', "a25 22 uncommon", "ptk 9 rare"),
    *printings("SP//dr, Piloted by Peni", "spm 147 uncommon"),
    *printings("Fire // Ice", "dmr 215 common", "mh2 290 rare", layout="split"),
    *printings("Dusk // Dawn", "akh 210 rare", layout="split"),
    *printings("Commit // Memory", "akh 211 rare", layout="split", keywords=["Aftermath"]),
    *printings("Brazen Borrower // Petty Theft", "eld 39 mythic", layout="adventure"),
    *printings("Scholar // Thoughtseize", "tst 1 common", layout="adventure"),
    *printings(
        "Teeming Newt",
        "tst 2 rare",
        oracle_text="A deck can have any number of cards named Teeming Newt.",
    ),
    *printings(
        "Six Sisters // Reunion",
        "tst 3 mythic",
        layout="transform",
        card_faces=[{"oracle_text": "A deck can have up to six cards named Six Sisters."}, {}],
    ),
]
_QUERY = re.compile(r'\(((?:!"[^"]+"(?: or )?)+)\) r:(\w+)')


def _plain(name):
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).lower()))


def _error(status, code):
    return status, {"object": "error", "code": code, "status": status, "details": code}


class StandIn:
    """Use it in a `with`. `faults` maps a request's number, from 0, to a status or "hang"."""

    def __init__(self, cards=CARDS, page_size=175):
        self.cards = list(cards)
        self.page_size = page_size
        self.faults = {}
        self.retry_after = None
        self.requests = []
        self._closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def answer(self, path, body, headers):
        fault = self.faults.get(len(self.requests))
        self.requests.append({"path": path, "body": body, "at": time.monotonic(), **headers})
        if fault == "hang":
            self._closing.wait()
            return None, None
        if fault:
            return _error(fault, "fault")
        if not headers.get("user-agent") or not headers.get("accept"):
            return _error(400, "bad_request")
        url = urlsplit(path)
        if url.path == "/cards/collection" and headers.get("content-type") == "application/json":
            return self._collection(json.loads(body)["identifiers"])
        if url.path == "/cards/search" and not body:
            return self._search(parse_qs(url.query))
        return _error(400, "bad_request")

    def _collection(self, identifiers):
        if len(identifiers) > 75:
            return _error(422, "validation_error")
        found = [self._identify(each) for each in identifiers]
        missed = [each for each, card in zip(identifiers, found, strict=True) if not card]
        return 200, {"object": "list", "not_found": missed, "data": list(filter(None, found))}

    def _identify(self, identifier):
        # One face of a name is found, and both together are not.
        wanted = {key: value for key, value in identifier.items() if key != "name"}
        name = _plain(identifier.get("name", ""))
        for face in (0, -1):
            for card in reversed(self.cards):
                named = not name or name == _plain(card["name"].split(" // ")[face])
                if named and wanted.items() <= card.items():
                    return card
        return None

    def _search(self, query):
        text, page = query["q"][0], int(query.get("page", ["1"])[0])
        asked = _QUERY.fullmatch(text)
        if len(text) > 1000 or not asked:
            return _error(400, "bad_request")
        names = set(map(_plain, re.findall(r'!"([^"]+)"', asked[1])))
        unique = {
            card["name"]: card
            for card in self.cards
            if card["rarity"] == asked[2] and names & set(map(_plain, card["name"].split(" // ")))
        }
        cards = [unique[name] for name in sorted(unique)]
        if not cards:
            return _error(404, "not_found")
        end = page * self.page_size
        reply = {"object": "list", "total_cards": len(cards), "has_more": end < len(cards)}
        if reply["has_more"]:
            reply["next_page"] = f"{self.url}/cards/search?" + urlencode(
                {"format": "json", "page": page + 1, "q": text, "unique": "cards"}
            )
        return 200, reply | {"data": cards[end - self.page_size : end]}

    def _handler(self):
        stand_in = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
                headers = {name.lower(): value for name, value in self.headers.items()}
                status, reply = stand_in.answer(self.path, body, headers)
                if status is None:
                    return
                self.send_response(status)
                self.send_header("Content-Type", "application/json")
                if status != 429:  # So a page sees only a failed fetch.
                    self.send_header("Access-Control-Allow-Origin", "*")
                if status == 429 and stand_in.retry_after:
                    self.send_header("Retry-After", stand_in.retry_after)
                self.end_headers()
                self.wfile.write(json.dumps(reply).encode())

            do_POST = do_GET

            def log_message(self, *_):
                pass

        return Handler
