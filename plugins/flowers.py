"""A plugin that adds cards and piles, and moves the cards after the deal."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace

from cardkit import Card, Draft, Plan, Registry, Step, hookimpl

_FACES = "春夏秋冬梅蘭竹菊"


@dataclass(frozen=True)
class Flowers:
    """Add eight flowers, 1f to 8f. Each that is dealt is laid out, and replaced."""

    @hookimpl(wrapper=True)
    def cardkit_build_deck(self) -> Generator[None, Sequence[Card], list[Card]]:
        flowers = (
            Card(str(rank), "flowers", f"{rank}f", label=face, colour="orange")
            for rank, face in enumerate(_FACES, 1)
        )
        return [*(yield), *flowers]

    @hookimpl(wrapper=True)
    def cardkit_plan_deal(self) -> Generator[None, Plan, Plan]:
        plan = yield
        laid_out = [Step(f"{seat}_flowers".casefold(), 0, face_up=True) for seat in plan.seats]
        return replace(plan, steps=[*plan.steps, *laid_out])

    @hookimpl
    def cardkit_after_deal(self, draft: Draft) -> None:
        wall = draft.cards.get("wall") or draft.cards.get("stock", [])
        for seat in draft.seats:
            while flower := next(
                (tile for tile in draft.cards[seat] if tile.suit == "flowers"), None
            ):
                draft.move(flower, f"{seat}_flowers".casefold(), face_up=True)
                if wall:
                    draft.move(wall[-1], seat)  # replacements come from the wall's end

    @hookimpl
    def cardkit_register(self, registry: Registry) -> None:
        registry.add("translations", {"zh": {"蘭": "兰", "flowers": "花牌"}})
