"""A plugin with an API of its own: the rounds that follow a shoe's first."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace

from cardkit import Card, Deal, Deck, InputError, Plan, Play, hookimpl, option, translate

__all__ = ["Blackjack", "Shoe"]


@dataclass(frozen=True)
class Blackjack:
    """Place the cut card. The fact `cut_card` is the number of cards in front of it."""

    penetration: int = option(75, "How far in the cut card lies, in percent", minimum=1, maximum=95)

    @hookimpl(wrapper=True)
    def cardkit_plan_deal(self, deck: Deck) -> Generator[None, Plan, Plan]:
        plan = yield
        return replace(plan, facts={**plan.facts, "cut_card": len(deck) * self.penetration // 100})


class Shoe:
    """The undealt cards of a blackjack deal, from which the later rounds are dealt.

    Unlike the deal, a shoe changes as cards are drawn, and `len(shoe)` is how many are left. To go
    on with a saved shoe, pass its resumed `Play` in place of the deal.
    """

    def __init__(self, deal: Deal | Play) -> None:
        now = deal.now if isinstance(deal, Play) else deal
        places = {**now.hands, **now.piles}
        if "cut_card" not in now.facts or any(None in cards for cards in places.values()):
            raise InputError(translate("a shoe needs a whole deal of blackjack"))
        #: The `Play` that records the shoe's moves. It gives views, and can be saved and verified.
        self.play = deal if isinstance(deal, Play) else deal.play()
        for name in ("shoe", "dealer"):
            if name not in places:
                self.play.add_pile(name)
        self._places = (*now.hands, "dealer")
        self._behind_cut_card = len(now.table.deck) - now.facts["cut_card"]

    def __len__(self) -> int:
        return self.play.count("shoe")

    @property
    def finished(self) -> bool:
        """Whether no new round may start, because the cut card is out or too few cards are left."""
        return len(self) <= self._behind_cut_card or len(self) < 2 * len(self._places)

    def draw(self, to: str = "discard") -> Card:
        """Deal the next card face up to a seat, to `"dealer"` or to the discards, and return it."""
        if not len(self):
            raise InputError(translate("the shoe is empty"))
        return self._deal_one(to, face_up=True)

    def rounds(self) -> Iterator[dict[str, list[Card]]]:
        """Yield new rounds until the shoe is finished. Use `draw` for hits.

        Each round discards the last one's cards, and maps every seat and `"dealer"` to two cards.
        """
        while not self.finished:
            for name in self._places:
                self.play.draw("discard", self.play.count(name), source=name)
            first_pass = [self._deal_one(name, face_up=True) for name in self._places]
            yield {
                name: [card, self._deal_one(name, face_up=name != "dealer")]
                for name, card in zip(self._places, first_pass, strict=True)
            }

    def _deal_one(self, to: str, face_up: bool) -> Card:
        return self.play.draw(to, source="shoe", face_up=face_up, under=True)[0]
