"""A plugin that declares piles in the plan, and fills them after the deal."""

from collections.abc import Generator
from dataclasses import dataclass, replace

from cardkit import Card, Draft, Plan, Step, hookimpl


def _is_red_three(card: Card) -> bool:
    return card.rank == "3" and card.red


def _is_wild(card: Card) -> bool:
    return card.rank in ("2", "RJ", "BJ")


@dataclass(frozen=True)
class Canasta:
    """Cover a wild card or red three on the discard pile; lay out and replace red threes."""

    @hookimpl(wrapper=True)
    def cardkit_plan_deal(self) -> Generator[None, Plan, Plan]:
        plan = yield
        threes = [Step(f"{seat}_threes", 0, face_up=True) for seat in plan.seats]
        return replace(plan, steps=[*plan.steps, *threes])

    @hookimpl
    def cardkit_after_deal(self, draft: Draft) -> None:
        discard, stock = draft.cards["discard"], draft.cards.get("stock", [])
        while stock and (_is_wild(discard[-1]) or _is_red_three(discard[-1])):
            draft.move(stock[0], "discard", face_up=True)
        for seat in draft.seats:
            while three := next(filter(_is_red_three, draft.cards[seat]), None):
                draft.move(three, f"{seat}_threes", face_up=True)
                if stock:
                    draft.move(stock[0], seat)
