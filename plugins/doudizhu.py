"""A plugin that adds facts. It moves no card, so the game is still dealt wholly in C."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, replace

from cardkit import Batch, Expr, Fact, Function, Hand, Plan, Random, Registry, hookimpl, option

__all__ = ["Doudizhu", "bombs"]


def bombs(hand: Hand) -> Expr:
    """Count the ranks that are held four times or more, plus one for holding every joker."""
    jokers = sum(not card.suit for card in hand.deck)
    has_rocket = hand.total(lambda card: not card.suit).equals(jokers)
    return hand.groups(4) + has_rocket if jokers > 1 else hand.groups(4)


@dataclass(frozen=True)
class Doudizhu:
    """Whoever draws the face-up card bids first, and the landlord takes the kitty."""

    landlord: str | None = option(None, "Who won the bidding, and so takes the kitty", example="p2")

    @hookimpl
    def cardkit_register(self, registry: Registry) -> None:
        registry.add("functions", {"bombs": Function(("seat",), bombs)})
        rocket = {"(count({}, RJ BJ) == 2)": "the rocket"}
        registry.add("patterns", {"bombs({})": "{} bombs, counting the rocket"} | rocket)

    @hookimpl(wrapper=True)
    def cardkit_plan_deal(self) -> Generator[None, Plan, Plan]:
        plan = yield
        if self.landlord is None:
            return replace(plan, card_holders={"face_up_card": "first_bidder"})
        seat, face_up = plan.seat(self.landlord, option="landlord"), len(plan.seats) == 3
        steps = [
            replace(step, to=seat, face_up=face_up) if step.to == "kitty" else step
            for step in plan.steps
        ]
        return replace(plan, steps=steps, facts={**plan.facts, "landlord": seat})

    @hookimpl
    def cardkit_annotate(self, batch: Batch, random: Callable[[int], Random]) -> list[Fact]:
        if self.landlord is not None:
            return []  # the bidding is over
        cards, seats = [], []
        for row, deal in enumerate(batch):
            # Sort by index, so that the choice does not depend on how hands are sorted.
            held = sorted((card.index, seat) for seat, hand in deal.hands.items() for card in hand)
            index, seat = random(row).choice(held)
            cards.append(batch.table.deck[index].code)
            seats.append(seat)
        return [Fact("face_up_card", cards, public=True), Fact("first_bidder", seats, public=True)]
