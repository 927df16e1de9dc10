"""A plugin that finishes a deal once a player's choice is known."""

from collections.abc import Generator
from dataclasses import dataclass, replace

from cardkit import Plan, Step, hookimpl, option


@dataclass(frozen=True)
class Belote:
    """The taker gets the turned card and two more; the others get three."""

    taker: str | None = option(
        None, "Who took; without one the deal stops for the bidding", example="p1"
    )

    @hookimpl(wrapper=True)
    def cardkit_plan_deal(self) -> Generator[None, Plan, Plan]:
        plan = yield
        if self.taker is None:
            return plan
        taker = plan.seat(self.taker, option="taker")
        order = dict.fromkeys(step.to for step in plan.steps if step.to in plan.seats)
        first_part = [
            replace(step, to=taker) if step.to == "turn_up" else step for step in plan.steps
        ]
        second_part = [Step(seat, 2 if seat == taker else 3) for seat in order]
        return replace(plan, steps=first_part + second_part, facts={**plan.facts, "taker": taker})
