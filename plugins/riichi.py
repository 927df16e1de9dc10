"""A plugin that builds on another."""

from dataclasses import dataclass, replace

from cardkit import Card, option

from .mahjong import Mahjong


@dataclass(frozen=True)
class Riichi(Mahjong):
    """The 136 tiles, each with its usual number as its index: 1m is 0 to 3, East is 108."""

    red_fives: bool = option(False, "Make one five of each suit red, written 0m, 0p and 0s")

    def tiles(self) -> list[Card]:
        whole = super().tiles()
        for code in ("5m", "5p", "5s") if self.red_fives else ():
            five = whole[index := whole.index(Card(code))]
            whole[index] = replace(five, code=f"0{code[1]}", label=f"赤{five.label}", colour="red")
        return whole
