"""A plugin that adds facts. It moves no card, so the game is still dealt wholly in C."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, replace

from cardkit import Batch, Expr, Fact, Function, Hand, Plan, Random, Registry, hookimpl

from .doudizhu import bombs


def straight_flush(hand: Hand) -> Expr:
    """Test for five in a row of one suit. The level's hearts stand for any card."""
    wild = f"{hand.facts.get('level')}H"
    return hand.suited_run({card for card in hand.deck if card == wild}) >= 5


@dataclass(frozen=True)
class Guandan:
    """A card is turned in the pack, never a joker or a wild card. Whoever draws it leads."""

    @hookimpl
    def cardkit_register(self, registry: Registry) -> None:
        functions = {
            build.__name__: Function(("seat",), build) for build in (bombs, straight_flush)
        }
        registry.add("functions", functions)
        patterns = {"bombs({})": "{} bombs, counting four jokers"}
        registry.add("patterns", patterns | {"straight_flush({})": "a straight flush"})

    @hookimpl(wrapper=True)
    def cardkit_plan_deal(self) -> Generator[None, Plan, Plan]:
        return replace((yield), card_holders={"face_up_card": "leader"})

    @hookimpl
    def cardkit_annotate(self, batch: Batch, random: Callable[[int], Random]) -> list[Fact]:
        cards, seats = [], []
        for row, deal in enumerate(batch):
            holders = {card.index: seat for seat, hand in deal.hands.items() for card in hand}
            wild = f"{deal.facts.get('level')}H"
            candidates = [
                card
                for card in batch.table.deck
                if card.suit and card != wild and card.index in holders
            ]
            card = random(row).choice(candidates)
            cards.append(card.code)
            seats.append(holders[card.index])
        return [Fact("face_up_card", cards, public=True), Fact("leader", seats, public=True)]
