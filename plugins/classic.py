"""The output formats of the two programs that cardkit grew from, byte for byte."""

from dataclasses import dataclass
from itertools import zip_longest

from cardkit import Batch, Card, Deal, Format, Registry, hookimpl

_PLACEMENT_SUITS = {"hearts": "红桃", "spades": "黑桃", "clubs": "草花", "diamonds": "方片"}
_FACES = "Ace Deuce 三 四 五 六 七 八 九 十 Jack Queen King"
_PLACEMENT_RANKS = dict(zip("A23456789TJQK", _FACES.split(), strict=True))
_BRIDGE_SUITS = {"clubs": "梅花", "diamonds": "方块", "hearts": "红心", "spades": "黑桃"}


def _rows(deal: Deal, suits: dict[str, str], ranks: dict[str, str]) -> list[tuple[str, ...]]:
    """Return the hands as columns of card names, row by row."""

    def name(card: Card | None) -> str:
        if card is None:
            return "??"
        return f"{suits.get(card.suit, card.suit)} {ranks.get(card.rank, card.rank)}"

    return list(zip_longest(*(map(name, hand) for hand in deal.hands.values()), fillvalue=""))


class Placement(Format):
    def write(self, batch: Batch) -> str:
        rows = (row for deal in batch for row in _rows(deal, _PLACEMENT_SUITS, _PLACEMENT_RANKS))
        return "".join(" \t".join(row) + " \n" for row in rows)


class Bridge(Format):
    def write(self, batch: Batch) -> str:
        players = "\t".join(f"Player {n}" for n, _ in enumerate(self.table.seats, 1))
        return "".join(
            f" 人工洗牌游戏 \n\n{players}\n"
            + "".join(
                "\t\t".join(row) + "\t\t\n" for row in _rows(deal, _BRIDGE_SUITS, {"T": "10"})
            )
            for deal in batch
        )


@dataclass(frozen=True)
class Classic:
    """The formats classic-placement and classic-bridge."""

    @hookimpl
    def cardkit_register(self, registry: Registry) -> None:
        registry.add("formats", {"classic-placement": Placement, "classic-bridge": Bridge})
