"""A plugin that reorders a plan's steps, and adds a condition for a redeal."""

from collections.abc import Generator
from dataclasses import dataclass, replace

from cardkit import Deck, Plan, Step, hookimpl


@dataclass(frozen=True)
class Tarot:
    """Lay the chien down singly between packets, and deal again after a petit sec."""

    @hookimpl(wrapper=True)
    def cardkit_plan_deal(self, deck: Deck) -> Generator[None, Plan, Plan]:
        plan = yield
        steps = [step for step in plan.steps if step.to != "chien"]
        packets, cards = len(steps), sum(step.cards for step in plan.steps if step.to == "chien")
        # Evenly spaced, which keeps the first and the last card of the pack out of the chien.
        for card in range(cards, 0, -1):
            steps.insert(card * packets // (cards + 1), Step("chien"))
        conditions = [f"({text}\n)" for text in (plan.redeal, _petit_sec(plan, deck)) if text]
        return replace(plan, steps=steps, redeal=" or ".join(conditions))


def _petit_sec(plan: Plan, deck: Deck) -> str:
    """Return the condition that some hand's only trump is the 1, and that it lacks the Excuse."""
    if "1T" not in deck:
        return ""
    trumps = " ".join({card.code: None for card in deck if card.suit == "trumps" or card == "EX"})
    seats = (f"p{number}" for number in range(1, len(plan.seats) + 1))
    return " or ".join(f"(hascard({seat}, 1T) and count({seat}, {trumps}) == 1)" for seat in seats)
