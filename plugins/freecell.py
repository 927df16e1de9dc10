"""A plugin with its own deck order and its own shuffle."""

from dataclasses import dataclass

from cardkit import Card, Random, Registry, Shuffle, hookimpl


def _microsoft_shuffle(pack: list[int], random: Random) -> list[int]:
    dealt = []
    while pack:
        index = random.below(len(pack))
        pack[index], pack[-1] = pack[-1], pack[index]
        dealt.append(pack.pop())
    return dealt


@dataclass(frozen=True)
class Freecell:
    """Microsoft's numbered deals, as the shuffle `freecell`."""

    @hookimpl
    def cardkit_build_deck(self) -> list[Card]:
        suits = ("clubs", "diamonds", "hearts", "spades")
        return [Card(rank, suit) for rank in "A23456789TJQK" for suit in suits]

    @hookimpl
    def cardkit_register(self, registry: Registry) -> None:
        # Other programs use another algorithm for the numbers from 2**31 on.
        shuffle = Shuffle(
            _microsoft_shuffle, uniform=False, generator="msvc", seeds=range(1, 2**31)
        )
        registry.add("shuffles", {"freecell": shuffle})
