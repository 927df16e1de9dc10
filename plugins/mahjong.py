"""A plugin with its own deck, its own sort, and its own look."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, replace

from cardkit import Card, Deck, InputError, Plan, Registry, hookimpl, option

__all__ = ["Mahjong"]
_NUMERALS = "一二三四五六七八九"
#: For each suit's letter: its name, the faces of its tiles, and its colour.
_SUITS = {
    "m": ("man", [f"{numeral}萬" for numeral in _NUMERALS], "black"),
    "p": ("pin", [f"{numeral}筒" for numeral in _NUMERALS], "blue"),
    "s": ("sou", [f"{numeral}索" for numeral in _NUMERALS], "green"),
    "z": ("honours", list("東南西北白發中"), "black"),
}
_DRAGONS = {"白": "grey", "發": "green", "中": "red"}
_SIMPLIFIED = str.maketrans("萬索東發", "万条东发")
_CHINESE = {"man": "万", "pin": "筒", "sou": "条", "honours": "字", "wall": "牌山"}


@dataclass(frozen=True)
class Mahjong:
    """The 136 tiles, from 1m to 7z, drawn as tiles."""

    without: tuple[str, ...] = option((), "Tiles or suits to leave out", example="1z 2z")

    def tiles(self) -> list[Card]:
        """Return the whole set, before any tile is left out."""
        return [
            Card(str(rank), suit, f"{rank}{letter}", label=face, colour=_DRAGONS.get(face, colour))
            for letter, (suit, faces, colour) in _SUITS.items()
            for rank, face in enumerate(faces, 1)
            for _ in range(4)
        ]

    @hookimpl
    def cardkit_build_deck(self) -> list[Card]:
        whole = Deck(self.tiles())
        try:
            left_out = frozenset[Card]().union(*map(whole.select, self.without))
        except InputError as error:
            raise InputError(error.message, option="without") from None
        kinds = {(tile.rank, tile.suit) for tile in left_out}  # a red five goes with the others
        return [tile for tile in whole if (tile.rank, tile.suit) not in kinds]

    @hookimpl(wrapper=True)
    def cardkit_plan_deal(self) -> Generator[None, Plan, Plan]:
        suits = ("man", "pin", "sou")
        return replace((yield), pieces="tiles", sequence=tuple("123456789"), running_suits=suits)

    @hookimpl
    def cardkit_sort_key(self) -> Callable[[Card], int]:
        return lambda tile: tile.index

    @hookimpl
    def cardkit_register(self, registry: Registry) -> None:
        faces = {tile.label: tile.label.translate(_SIMPLIFIED) for tile in self.tiles()}
        registry.add("translations", {"zh": faces | _CHINESE})
