"""A plugin that moves cards after the deal, with draws from the deal's own stream."""

from dataclasses import dataclass

from cardkit import Deck, Draft, InputError, Random, hookimpl, option, translate


@dataclass(frozen=True)
class CrazyEights:
    """An eight that is turned up goes back into the stock, and another card is turned."""

    goes_back: str = option("8", "The rank that may not start the discard pile")

    @property
    def _rank(self) -> str:
        return "T" if self.goes_back == "10" else self.goes_back.upper()

    @hookimpl
    def cardkit_plan_deal(self, deck: Deck) -> None:
        """Check the option. A pack with no eights may keep the default."""
        if self._rank not in ("8", *map(str.upper, deck.ranks)):
            raise InputError(
                translate("goes_back must be one of {}", " ".join(deck.ranks)), option="goes_back"
            )

    @hookimpl
    def cardkit_after_deal(self, draft: Draft, random: Random) -> None:
        discard, stock = draft.cards["discard"], draft.cards.get("stock", [])
        rank = self._rank
        while discard[-1].rank.upper() == rank and any(card.rank.upper() != rank for card in stock):
            draft.move(discard[-1], "stock", at=1 + random.below(len(stock)))
            draft.move(stock[0], "discard", face_up=True)
