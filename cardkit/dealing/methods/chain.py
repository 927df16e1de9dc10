"""Shuffles that put the whole pack in order, one after another: the C library's, or a plugin's."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from ...core.dealer import Dealer
from ...core.stream import Stream
from ...model.randomness import RUNTIME_SEEDS, Random, Shuffle
from ...model.record import Records
from ...plugging.blame import blaming
from ...support.errors import InputError
from ...support.translation import translate
from .base import Method, Sampler, cost_of

if TYPE_CHECKING:
    from ...conditions.nodes import Node
    from ..request import DealSpec


class BuiltIn(NamedTuple):
    """A shuffle in csrc/shuffle.c."""

    uniform: bool = False
    #: The default for the number in brackets, if it takes one.
    parameter: int = 0
    warning: str = ""


SHUFFLES = {
    "placement": BuiltIn(uniform=True),
    "fisher-yates": BuiltIn(uniform=True),
    "naive-swap": BuiltIn(
        warning="naive-swap is biased; for fair deals use placement or fisher-yates"
    ),
    "riffle": BuiltIn(),
    "overhand": BuiltIn(parameter=5),
    "cut": BuiltIn(),
    "none": BuiltIn(),
}


class ChainLink(NamedTuple):
    """One shuffle of a chain."""

    name: str
    shuffle: BuiltIn | Shuffle
    plugin: str = ""
    parameter: int = 0
    repeats: int = 1

    @property
    def text(self) -> str:
        """The link as `--shuffle` spells it."""
        text = self.name
        if isinstance(self.shuffle, BuiltIn) and self.parameter != self.shuffle.parameter:
            text += f"({self.parameter})"
        return f"{text}*{self.repeats}" if self.repeats > 1 else text


class Chain(Method):
    orders_pack = True

    def __init__(self, links: Sequence[ChainLink], generator: str | None = None) -> None:
        self._links, self.name = links, ",".join(link.text for link in links)
        self.plugins = frozenset(link.plugin for link in links if link.plugin)
        if all(link.name == "riffle" for link in links):
            self.riffles = sum(link.repeats for link in links)
        uniform, seeds, warning = False, None, ""
        for name, shuffle, *_ in links:
            if isinstance(shuffle, BuiltIn):
                uniform |= shuffle.uniform
                warning = shuffle.warning or warning
                continue
            # A plugin's biased shuffle might look at the cards, so it undoes a fair one.
            uniform = bool(shuffle.uniform)
            if shuffle.generator:
                if generator not in (None, shuffle.generator):
                    raise InputError(
                        translate("{} works only with the {} generator", name, shuffle.generator)
                    )
                generator, seeds = shuffle.generator, shuffle.seeds
        self.generator = generator or "chacha20"
        self.seeds = None if self.generator == "chacha20" else seeds or RUNTIME_SEEDS
        self.uniform = uniform and not self.seeds
        self.warning = "" if self.uniform else warning

    def sampler(self, spec: DealSpec, target: Node) -> Sampler:
        setup = spec.setup
        if self.plugins:
            records = partial(self._deal_in_python, Dealer(setup), setup.packs)
            return Sampler(records, None, cost_of(setup, 0))
        shuffles = [(link.name, link.parameter, link.repeats) for link in self._links]
        dealer = Dealer(setup, self.generator, shuffles)
        return Sampler(
            dealer.deal, dealer, cost_of(setup, sum(link.repeats for link in self._links))
        )

    def _deal_in_python(
        self,
        dealer: Dealer,
        in_order: Sequence[Sequence[int]],
        key: bytes,
        numbers: Sequence[int],
        attempts: Sequence[int] | None,
    ) -> Records:
        """Return the records at some addresses, for a chain that has a plugin's shuffle."""
        if self.seeds and numbers:
            last = int.from_bytes(key, "little") + numbers[-1] - 1
            if last not in self.seeds:
                raise InputError(
                    translate("{} has no deal {}; its last is {}", self.name, last, self.seeds[-1])
                )
        packs = array("H")
        for address in zip(numbers, attempts or [0] * len(numbers), strict=True):
            stream = Stream(key, *address, "shuffling", self.generator)
            for pack in in_order:
                packs.extend(self._shuffle_pack(list(pack), stream))
        return dealer.deal_packs(numbers, packs)

    def _shuffle_pack(self, in_order: list[int], stream: Stream) -> list[int]:
        """Return a pack after every shuffle of the chain."""
        pack = in_order
        for link in self._links:
            if isinstance(link.shuffle, BuiltIn):
                pack = stream.shuffled(pack, link.name, link.parameter, link.repeats)
                continue
            with blaming(link.plugin, f"its shuffle {link.name}"):
                for _ in range(link.repeats):
                    result = link.shuffle.function(list(pack), Random(stream))
                    pack = array("H", islice(result, len(pack) + 1)).tolist()
                    if sorted(pack) != in_order:
                        raise ValueError("it lost or doubled a card")
        return pack


PLACEMENT = Chain([ChainLink("placement", SHUFFLES["placement"])])
