"""Seeds, and the random draws that plugins make from a deal's own stream."""

import os
import unicodedata
from collections.abc import Callable, MutableSequence, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, NamedTuple, Protocol, TypeVar

from ..support.errors import InputError, quote
from ..support.translation import translate

T = TypeVar("T")
#: A deal's number has six bytes of its stream's address.
MAX_NUMBER = 2**48 - 1
RUNTIME_SEEDS = range(2**32)
#: cardkit picks a numbered deal from only the first million, which other programs know too.
_FAMILIAR_DEALS = 1_000_000


class Seed(NamedTuple):
    #: The seed as it may be shown, or None for a secret.
    text: str | None
    key: bytes


#: The seed for trial deals, which only inform a choice or a message.
FIXED_SEED = Seed(None, bytes(32))


def text_seed(seed: object) -> tuple[str, bytes]:
    """Return a seed's text and its key. If the seed is None, make up a random one."""
    if seed is None:
        return (text := os.urandom(32).hex()), sha256(text.encode()).digest()
    if isinstance(seed, str):
        text = unicodedata.normalize("NFC", seed)
    elif hasattr(seed, "__index__") and not isinstance(seed, bool):
        text = str(seed.__index__())
    else:
        raise InputError(translate("a seed is text or a whole number, not {!r}", seed))
    if not text:
        raise InputError(
            translate("the seed is empty; give some text, or leave it out for a random one")
        )
    try:
        return text, sha256(text.encode()).digest()
    except UnicodeEncodeError:
        raise InputError(translate("the seed is not valid Unicode text")) from None


def numbered_seed(seed: object, allowed: range, user: str) -> Seed:
    """Return the seed for a shuffle that takes a number, or a random one if `seed` is None.

    `user` names that shuffle in the error for a seed that is not `allowed`.
    """
    if seed is None:
        from secrets import choice

        seed = choice(allowed if allowed == RUNTIME_SEEDS else allowed[:_FAMILIAR_DEALS])
    text = str(seed).strip()
    if not (text.isascii() and text.isdigit() and len(text) < 20 and int(text) in allowed):
        raise InputError(
            translate(
                "{} takes a number from {} to {} as its seed, not {}",
                user,
                allowed[0],
                allowed[-1],
                quote(seed),
            )
        )
    return Seed(str(int(text)), int(text).to_bytes(32, "little"))


def play_key(key: bytes, number: int) -> bytes:
    """Return the key for the shuffles after one deal. It reveals no other deal of that seed."""
    return sha256(b"cardkit play\n" + key + number.to_bytes(8, "little")).digest()


class Words(Protocol):
    """A stream of random 32-bit words."""

    def word(self) -> int: ...
    def below(self, bound: int) -> int: ...


class Random:
    """The source of randomness that cardkit passes to a hook or a shuffle.

    Its draws are exactly uniform, and the seed repeats them. A plugin must use no other randomness.
    """

    def __init__(self, stream: Words) -> None:
        if not hasattr(stream, "word"):
            raise InputError(
                "a Random is not made from a seed; use the `random` that a hook is given"
            )
        self._stream = stream

    def below(self, bound: int) -> int:
        """Return a random whole number from 0 to `bound - 1`."""
        if bound < 1:
            raise ValueError(f"cannot draw a number below {bound}")
        if bound < 2**32:
            return self._stream.below(bound)
        bits = (bound - 1).bit_length()
        while True:
            value = 0
            for shift in range(0, bits, 32):
                value |= self._stream.word() << shift
            if (value := value & (1 << bits) - 1) < bound:
                return value

    def choice(self, items: Sequence[T]) -> T:
        """Return one of the items, each as likely as any other."""
        return items[self.below(len(items))]

    def shuffle(self, items: MutableSequence[Any]) -> None:
        """Put the items in a random order, in place, by the Fisher-Yates method."""
        for i in range(len(items) - 1):
            j = i + self.below(len(items) - i)
            items[i], items[j] = items[j], items[i]


@dataclass(frozen=True)
class Shuffle:
    """A shuffle that a plugin adds to the registry, under `"shuffles"`."""

    #: A function that takes a list of numbers, one for each card, and a `Random`. It returns the
    #: same numbers in their new order, top card first.
    function: Callable[[list[int], Random], Sequence[int]]
    #: Whether every order is exactly as likely as every other.
    uniform: bool
    #: The random number generator to use, such as `"msvc"`. Set this and `seeds` to repeat another
    #: program's numbered deals.
    generator: str | None = None
    #: The numbers that the other program takes as seeds.
    seeds: range | None = None
