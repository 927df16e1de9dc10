"""Checks and deals again a set of boards that was published with SquareDeal."""

import hashlib
import re
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from math import comb
from pathlib import Path

from cardkit import InputError, translate

from .small_files import read_whole
from .vocabulary import CODES, SEATS

_RADICES = (comb(52, 13), comb(39, 13), comb(26, 13))
_DEALS = _RADICES[0] * _RADICES[1] * _RADICES[2]
_REQUIRED_LINES = {"KH": "hash of the keys", "SN": "phase", "DV": "public value"}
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
    return read_whole(str(path), translate("a SquareDeal file"))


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
                self.phases.append(self._parse_phase(value.decode(errors="replace"), number))
        for code, meaning in _REQUIRED_LINES.items():
            if not self._fields.get(code.encode()):
                message = translate("there is no {} line, and so no {}", code, translate(meaning))
                raise InputError(message, self._name)
        self.name = self._fields.get(b"TN", b"").decode(errors="replace")
        self._key_file = _read(keys)
        self._keys = dict(line.partition(b":")[::2] for line in _lines(self._key_file))

    def _parse_phase(self, text: str, line: int) -> Phase:
        if not (match := _PHASE.fullmatch(text)):
            raise InputError(
                translate("expected SN sessions:boards:file:title"), f"{self._name}:{line}"
            )
        pairs = [f"1-{part}".split("-")[-2:] for part in match[2].split(",")]
        boards = [range(int(first), int(last) + 1) for first, last in pairs]
        if not all(numbers and numbers.start for numbers in boards):
            raise InputError(
                translate("a session needs boards, numbered from 1"), f"{self._name}:{line}"
            )
        return Phase(int(match[1]), boards, match[3])

    def keys_are_genuine(self) -> bool:
        """Return whether the keys have the published hash, even if their line ends changed."""
        as_published = b"".join(line + b"\r\n" for line in _lines(self._key_file) if line)
        hashes = {
            hashlib.sha256(content).hexdigest().encode()
            for content in (self._key_file, as_published)
        }
        return self._fields[b"KH"].lower() in hashes

    def sessions(self, only_phase: int | None, only_session: int | None) -> Iterator[Session]:
        for phase_number, phase in enumerate(self.phases, 1):
            if only_phase not in (None, phase_number):
                continue
            if not phase.sessions and not only_session:
                raise InputError(
                    translate(
                        "phase {} has no fixed sessions; pick one with --session", phase_number
                    )
                )
            for number in range(1, phase.sessions + 1) if phase.sessions else [only_session or 1]:
                if only_session in (None, number):
                    title = re.sub("#+", lambda run, n=number: f"{n:0{len(run[0])}}", phase.title)  # type: ignore[misc]
                    yield Session(
                        phase_number, number, title, phase.boards[(number - 1) % len(phase.boards)]
                    )

    def hands(self, session: Session, reserve: bool) -> Iterator[dict[str, list[str]]]:
        """Yield the hands of a session's boards in order, without end."""
        open_ended = not self.phases[session.phase - 1].sessions
        name = f"{session.phase},{0 if open_ended else session.number}"
        if not (key := self._keys.get(name.encode())):
            raise InputError(translate("there is no key {}", name), self._keys_name)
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
        raise InputError(
            translate("SquareDeal needs RIPEMD-160, which this Python's OpenSSL lacks")
        )
    return hashlib.new("ripemd160", message).digest()


def _numbered_deal(value: int) -> dict[str, list[str]]:
    """Return the hands of the deal that has this number among all bridge deals."""
    value, south = divmod(value, _RADICES[2])
    north, east = divmod(value, _RADICES[1])
    hands, cards = {}, list(CODES)
    for seat, rank in zip(SEATS, (north, east, south, 0), strict=True):
        hand: list[str] = []
        for index, card in enumerate(cards):
            hands_with_card = comb(len(cards) - index - 1, 12 - len(hand)) if len(hand) < 13 else 0
            if rank < hands_with_card:
                hand.append(card)
            else:
                rank -= hands_with_card
        hands[seat], cards = hand, [card for card in cards if card not in hand]
    return hands
