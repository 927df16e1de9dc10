"""What the solver says of a line. It works in the background, and a field holds what it found."""

import json
from typing import NamedTuple

from cardkit.page import Answer, Form

from ...play_analysis import judge
from ...solver import load_solver
from ..board_set import json_in
from .line import Line

#: The figures of so many positions are remembered, so that to step back is quick.
_POSITIONS_KEPT = 60


class Verdict(NamedTuple):
    """How many tricks a card gave away, and the cards that would have given none."""

    cost: int
    better: list[str]


class Findings:
    """What is known so far about one line."""

    def __init__(self, form: Form, line: Line) -> None:
        self._line, stored = line, json_in(form, "findings")
        self._positions: dict[str, dict[str, int]] = {}
        self._judged, self._verdicts = "", list[Verdict]()
        match stored:
            case {"for": line.deal_key, "positions": dict(positions), "judged": str(judged)}:
                self._positions, self._judged = positions, judged
                self._verdicts = [Verdict(*pair) for pair in stored["verdicts"]]

    @property
    def _position(self) -> str:
        return "".join(self._line.cards[: self._line.cursor])

    @property
    def tricks(self) -> dict[str, int] | None:
        """Declarer's tricks in all after each legal card, or None if they are not known yet."""
        return self._positions.get(self._position) if self._line.state.tricks_left else {}

    @property
    def best(self) -> list[str]:
        """The cards that are best for the side to play."""
        tricks, pick = self.tricks or {}, max if self._line.state.is_declarers_turn else min
        return [
            code for code in self._line.state.legal if tricks.get(code) == pick(tricks.values())
        ]

    @property
    def verdicts(self) -> list[Verdict]:
        """The verdict on each of the line's first cards, as far as they are known."""
        cards = "".join(self._line.cards)
        known = (
            at for at in range(len(self._verdicts)) if self._judged.startswith(cards[: 2 * at + 2])
        )
        return [self._verdicts[at] for at in known if at < len(self._line.cards)]

    @property
    def is_judged(self) -> bool:
        return len(self.verdicts) == len(self._line.cards)

    def advanced(self) -> str:
        """Work out the next thing that is missing, and return the text of the field."""
        line, state = self._line, self._line.state
        if self.tricks is None:
            (taken,) = load_solver().solve([state.position], every_card=True)
            totals = {code: state.declarers_total(taken[code]) for code in state.legal}
            kept = list(self._positions.items())[-_POSITIONS_KEPT:]
            self._positions = dict([*kept, (self._position, totals)])
        elif not self.is_judged:
            _, cards = judge(line.states, line.cards)
            self._judged = "".join(line.cards)
            self._verdicts = [Verdict(card.cost, list(card.better)) for card in cards]
        found = {"positions": self._positions, "judged": self._judged, "verdicts": self._verdicts}
        return json.dumps({"for": line.deal_key} | found)


def solve(form: Form) -> Answer:
    return Answer(fields={"findings": Findings(form, Line.of(form)).advanced()})
