"""The random words of one deal, for one purpose."""

from array import array
from collections.abc import Sequence

from .._core import ffi, lib
from ..model.randomness import RUNTIME_SEEDS, Random
from .library import constant, kernels, pointer


class Stream:
    def __init__(
        self, key: bytes, number: int, attempt: int, purpose: str, generator: str = "chacha20"
    ) -> None:
        self._c = ffi.new("ck_stream *")
        address = (key, number, attempt, constant(purpose))
        lib.ck_open(self._c, constant(generator), kernels(), *address, 0)

    def word(self) -> int:
        return int(lib.ck_word(self._c))

    def below(self, bound: int) -> int:
        return int(lib.ck_below(self._c, bound))

    def shuffled(self, pack: Sequence[int], kind: str, parameter: int, repeats: int) -> list[int]:
        cards = array("H", pack)
        shuffle = ffi.new("ck_shuffle *", (constant(kind), parameter, repeats))
        lib.ck_apply(shuffle, self._c, pointer("uint16_t", cards), len(cards))
        return cards.tolist()


def hook_random(key: bytes, number: int, attempt: int, purpose: str, generator: str) -> Random:
    """Return the `Random` that a hook is given for one deal."""
    if generator != "chacha20":
        # Deal k must be deal 1 of seed + k - 1, in what hooks draw as well.
        seed = (int.from_bytes(key[:4], "little") + number - 1) % len(RUNTIME_SEEDS)
        key, number = seed.to_bytes(32, "little"), 1
    return Random(Stream(key, number, attempt, purpose))


def fair_shuffle(stream: Stream, cards: Sequence[int]) -> list[int]:
    """Return some numbers in a random order, by the Fisher-Yates method."""
    return stream.shuffled(cards, "fisher-yates", 0, 1) if cards else []
