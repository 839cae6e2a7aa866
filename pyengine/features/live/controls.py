"""The wire's constants and limits, for the worker that carries a game."""

from pyengine.links.params import Json

VERSION = 1
KIND = 6_066
"""A regular Nostr kind, so relays store it, and one that no NIP has taken."""
KEPT_SECONDS = 60 * 86_400
WITNESS_MS = 1_500

MOST_SEATS = 20
MOST_RELAYS = 8
PACKET_BYTES = 36_000
"""Encrypted and in base64, this fits the 64 kB that relays commonly take."""
PACKETS_A_SEAT = 20_000
ENVELOPES_A_MINUTE = 1_200


def controls() -> Json:
    return {
        "version": VERSION,
        "kind": KIND,
        "keptSeconds": KEPT_SECONDS,
        "witnessMs": WITNESS_MS,
        "limits": {
            "bytes": PACKET_BYTES,
            "packets": PACKETS_A_SEAT,
            "perMinute": ENVELOPES_A_MINUTE,
        },
    }
