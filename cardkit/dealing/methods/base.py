"""The base class of the methods."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ...core.dealer import Dealer, DealerSetup
from ...model.randomness import Seed, numbered_seed, text_seed
from ...model.record import Records
from ...support.errors import InputError
from ...support.translation import translate

if TYPE_CHECKING:
    from fractions import Fraction

    from ...conditions.nodes import Node
    from ..request import DealSpec


class Sampler(NamedTuple):
    """A method, made ready for one request."""

    #: Makes the records, from a key, the deals' numbers and their attempts.
    records: Callable[[bytes, Sequence[int], Sequence[int] | None], Records]
    #: The C dealer, if C should test the tries too, and make records only of the matches.
    dealer: Dealer | None
    #: The rough time of one try, in nanoseconds.
    cost: int
    #: The part of all deals with the given cards that it draws from.
    share: Fraction | int = 1


class Method(ABC):
    """A way to make a deal. The rest of the engine asks these attributes, and never the name."""

    name: str
    generator = "chacha20"
    #: Whether every deal is exactly as likely as every other.
    uniform = True
    #: Whether it puts the whole pack in order, and the plan's steps then deal from the top.
    orders_pack = False
    #: Whether it draws only among deals that may meet the condition.
    narrows = False
    #: Whether a seed gives the same deals in every release.
    pinned = True
    #: The numbers that it takes as seeds, if it takes no text. Then it cannot try a deal again.
    seeds: range | None = None
    #: The plugins whose code it runs.
    plugins: frozenset[str] = frozenset()
    #: How many riffles it is, if it is nothing else.
    riffles = 0
    #: A warning for someone who deals by it, in English. It is translated when it is shown.
    warning = ""
    #: The tries that a search in C makes for one deal, unless it is told otherwise.
    usual_tries = 10_000_000

    @abstractmethod
    def sampler(self, spec: DealSpec, target: Node) -> Sampler:
        """Prepare for a request. A method that narrows may leave out deals that fail `target`."""

    @property
    def title(self) -> str:
        """The name for messages, with the generator unless that is the usual one."""
        if self.generator == "chacha20":
            return self.name
        return translate("{} with the {} generator", self.name, self.generator)

    def seed(self, seed: object) -> Seed:
        """Return a user's seed in the form that this method takes, or a new one for `None`."""
        if self.seeds is None:
            return Seed(*text_seed(seed))
        return numbered_seed(seed, self.seeds, self.title)

    def require_uniform(self, use: str) -> None:
        """Raise `InputError` unless the method is exactly fair. `use` says what needs that."""
        if not self.uniform:
            raise InputError(
                translate("{} needs an exactly fair shuffle, and {} is not one", use, self.title)
            )


def cost_of(setup: DealerSetup, shuffles: int) -> int:
    """Return the rough time of one deal with so many shuffles, in nanoseconds."""
    return 1 + setup.codec.cards * (setup.codec.places // 8 + 1 + 10 * shuffles)
