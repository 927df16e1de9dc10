"""The values of `can_play`, `tricks_after` and `killing_leads`, for a batch of deals."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardkit import Batch

from .lines import Step, play_line
from .solver import load_solver, require_solvable, solve_all
from .tricks import CardPlay


@dataclass(frozen=True)
class _Contract:
    declarer: str
    strain: str

    def starts(self, batch: Batch) -> list[CardPlay]:
        deals = map(require_solvable, batch)
        return [CardPlay.start(deal.hands, self.declarer, self.strain) for deal in deals]

    def after(self, batch: Batch, steps: Sequence[Step]) -> list[CardPlay | None]:
        """Return each deal's state after a line, or None where the line cannot be played."""
        lines = (play_line(start, steps) for start in self.starts(batch))
        return [play if len(cards) == len(steps) else None for cards, play in lines]


@dataclass(frozen=True)
class CanPlay(_Contract):
    steps: tuple[Step, ...]

    def __call__(self, batch: Batch) -> list[int]:
        return [play is not None for play in self.after(batch, self.steps)]


@dataclass(frozen=True)
class TricksAfter(_Contract):
    steps: tuple[Step, ...]

    def __call__(self, batch: Batch) -> list[int]:
        plays = self.after(batch, self.steps)
        solved = solve_all([play.position for play in plays if play and play.tricks_left])
        return [
            play.declarers_total(max(next(solved).values()) if play.tricks_left else 0)
            if play
            else -1
            for play in plays
        ]


@dataclass(frozen=True)
class KillingLeads(_Contract):
    #: What declarer needs.
    tricks: int

    def __call__(self, batch: Batch) -> list[int]:
        solver, counts = load_solver(), []
        for play in self.starts(batch):
            needed = play.needed_for(self.tricks - 1)
            leads = solver.cards_that_take(play.position, needed) if needed > 0 else play.legal
            counts.append(len(leads))
        return counts
