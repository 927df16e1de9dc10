"""Checks and deals again a set of boards that was published with SquareDeal."""

import hashlib
import re
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from math import comb
from pathlib import Path

from cardkit import InputError

from .boards import CODES, SEATS
from .small_files import read_whole

_RADICES = (comb(52, 13), comb(39, 13), comb(26, 13))
_DEALS = _RADICES[0] * _RADICES[1] * _RADICES[2]
_PHASE = re.compile(r"(\d{1,4}):(\d{1,5}|\d{1,5}-\d{1,5}(?:,\d{1,5}-\d{1,5})*):[^:]*:(.*)")


@dataclass(frozen=True)
class Phase:
    #: 0 for as many as are needed, all from one key.
    sessions: int
    boards: list[range]
    title: str


@dataclass(frozen=True)
class Session:
    phase: int
    number: int
    title: str
    boards: range


def _read(path: Path) -> bytes:
    return read_whole(str(path), "a SquareDeal file")


def _lines(content: bytes) -> list[bytes]:
    return [line.strip() for line in content.removeprefix(b"\xef\xbb\xbf").splitlines()]


class DealSet:
    def __init__(self, description: Path, keys: Path) -> None:
        self._name, self._keys_name = str(description), str(keys)
        self.phases: list[Phase] = []
        self._fields: dict[bytes, bytes] = {}
        for number, line in enumerate(_lines(_read(description)), 1):
            field, value = line[:2].upper(), line[2:].strip()
            self._fields[field] = value
            if field == b"SN":
                self.phases.append(self._phase(value.decode(errors="replace"), number))
        for code, meaning in {
            "KH": "hash of the keys",
            "SN": "phase",
            "DV": "public value",
        }.items():
            if not self._fields.get(code.encode()):
                raise InputError(f"there is no {code} line, and so no {meaning}", self._name)
        self.name = self._fields.get(b"TN", b"").decode(errors="replace")
        self._key_file = _read(keys)
        self._keys = dict(line.partition(b":")[::2] for line in _lines(self._key_file))

    def _phase(self, text: str, line: int) -> Phase:
        if not (found := _PHASE.fullmatch(text)):
            raise InputError("expected SN sessions:boards:file:title", f"{self._name}:{line}")
        pairs = [f"1-{it}".split("-")[-2:] for it in found[2].split(",")]
        boards = [range(int(first), int(last) + 1) for first, last in pairs]
        if not all(it and it.start for it in boards):
            raise InputError("a session needs boards, numbered from 1", f"{self._name}:{line}")
        return Phase(int(found[1]), boards, found[3])

    def keys_are_genuine(self) -> bool:
        """Saving a file can change its line ends, which leaves the keys as they were."""
        as_published = b"".join(line + b"\r\n" for line in _lines(self._key_file) if line)
        hashes = {hashlib.sha256(it).hexdigest().encode() for it in (self._key_file, as_published)}
        return self._fields[b"KH"].lower() in hashes

    def sessions(self, only_phase: int | None, only_session: int | None) -> Iterator[Session]:
        for at, phase in enumerate(self.phases, 1):
            if only_phase not in (None, at):
                continue
            if not phase.sessions and not only_session:
                raise InputError(f"phase {at} has no fixed sessions; pick one with --session")
            for number in range(1, phase.sessions + 1) if phase.sessions else [only_session or 1]:
                if only_session in (None, number):
                    title = re.sub("#+", lambda run, n=number: f"{n:0{len(run[0])}}", phase.title)  # type: ignore[misc]
                    yield Session(at, number, title, phase.boards[(number - 1) % len(phase.boards)])

    def hands(self, session: Session, reserve: bool) -> Iterator[dict[str, list[str]]]:
        open_ended = not self.phases[session.phase - 1].sessions
        name = f"{session.phase},{0 if open_ended else session.number}"
        if not (key := self._keys.get(name.encode())):
            raise InputError(f"there is no key {name}", self._keys_name)
        left, right = key[: len(key) // 2], key[len(key) // 2 :]
        variant = "reserve" if reserve else "original"
        if open_ended:
            variant += f"ses{session.number}"
        seed = _ripemd(right + b64encode(self._fields[b"DV"]) + variant.encode()) + _ripemd(left)
        for counter in count(1):
            value = int.from_bytes(_ripemd(counter.to_bytes(4, "little") + seed)[:12], "big")
            if value < _DEALS:
                yield _numbered_deal(value)


def _ripemd(message: bytes) -> bytes:
    if "ripemd160" not in hashlib.algorithms_available:
        raise InputError("SquareDeal needs RIPEMD-160, which this Python's OpenSSL lacks")
    return hashlib.new("ripemd160", message).digest()


def _numbered_deal(value: int) -> dict[str, list[str]]:
    value, south = divmod(value, _RADICES[2])
    north, east = divmod(value, _RADICES[1])
    hands, cards = {}, list(CODES)
    for seat, rank in zip(SEATS, (north, east, south, 0), strict=True):
        hand: list[str] = []
        for at, card in enumerate(cards):
            with_it = comb(len(cards) - at - 1, 12 - len(hand)) if len(hand) < 13 else 0
            if rank < with_it:
                hand.append(card)
            else:
                rank -= with_it
        hands[seat], cards = hand, [card for card in cards if card not in hand]
    return hands
