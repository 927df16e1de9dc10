"""A plugin that moves a card after the deal."""

from dataclasses import dataclass

from cardkit import Draft, hookimpl, option

_RANKS = "3456789TJQKA2"
_USUAL_SUITS = ("S", "H", "C", "D")


@dataclass(frozen=True)
class BigTwo:
    """The spare card goes to whoever holds the lowest card."""

    spare_by_sort: bool = option(
        True, "Suits rank as a hand is sorted; if false, diamonds are always lowest", formerly=False
    )

    @hookimpl
    def cardkit_after_deal(self, draft: Draft) -> None:
        holders = {card: seat for seat in draft.seats for card in draft.cards[seat]}
        codes = {card.code: card for card in holders}
        by_rank = (
            [codes[rank + suit] for suit in _USUAL_SUITS if rank + suit in codes] for rank in _RANKS
        )
        lowest_rank = next(filter(None, by_rank))
        lowest = (draft.sort(lowest_rank) if self.spare_by_sort else lowest_rank)[-1]
        for card in list(draft.cards.get("spare", ())):
            draft.move(card, holders[lowest])
