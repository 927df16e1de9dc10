"""A plugin that moves cards after the deal, with draws from the deal's own stream."""

from dataclasses import dataclass

from cardkit import Draft, Random, hookimpl, option


@dataclass(frozen=True)
class CrazyEights:
    """An eight that is turned up goes back into the stock, and another card is turned."""

    goes_back: str = option("8", "The rank that may not start the discard pile", gives_way=True)

    @hookimpl
    def cardkit_after_deal(self, draft: Draft, random: Random) -> None:
        discard, stock = draft.cards["discard"], draft.cards.get("stock", [])
        rank = self.goes_back.upper()
        while discard[-1].rank.upper() == rank and any(it.rank.upper() != rank for it in stock):
            draft.move(discard[-1], "stock", at=1 + random.below(len(stock)))
            draft.move(stock[0], "discard", face_up=True)
