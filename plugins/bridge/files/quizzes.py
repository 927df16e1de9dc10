"""Sheets that ask a question about each board, with the answers on later pages."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from cardkit import Batch, InputError, translate

from ..annotated import format_items
from ..auction import UNFINISHED, format_call
from ..board import Board
from ..vocabulary import QUIZZES, seat_after, warn
from .diagrams import Call, Diagram
from .handout import Handout


class Problem(NamedTuple):
    """What a student is shown of a board, and the answer in a word or two."""

    shown: Diagram
    answer: str = ""


class Quiz(Handout):
    whole_heading = "Answers"
    #: What a board must have to be asked about.
    needs = ""
    _left_out_boards = 0

    def problem(self, board: Board, whole: Diagram) -> Problem | None:
        """Return the problem that a board sets, or None if it lacks what the quiz `needs`."""
        raise NotImplementedError

    @cached_property
    def _answers(self) -> list[Diagram]:
        return []

    def diagrams(self, batch: Batch) -> Iterator[Diagram]:
        if batch.hidden:
            raise InputError(translate("a quiz needs all four hands, for its answers"))
        for board, whole in zip(self.boards(batch), super().diagrams(batch), strict=True):
            if not (problem := len(board.hands) == 4 and self.problem(board, whole)):
                self._left_out_boards += 1
                continue
            heading = ": ".join(filter(None, (problem.answer, whole.kind)))
            self._answers.append(replace(whole, kind=heading))
            yield problem.shown

    def shown(self, board: Board, question: str, *seats: str) -> Diagram:
        """Return a diagram of some seats' hands, with nothing that would give the answer away."""
        calls = (call._replace(marks=(), notes=()) for call in board.auction)
        bare = board.with_facts(auction=format_items(calls), kind=None, note=None, tricks=None)
        bare = replace(bare, hands={seat: board.hands[seat] for seat in seats})
        diagram = self.diagram(bare, frozenset(board.hands) - set(seats))
        return replace(diagram, question=self.table.say(question), par="", tricks=[])

    def finish(self) -> str:
        needs = translate(self.needs)
        if not self._answers:
            raise InputError(translate("this quiz needs boards that have {}", needs))
        if count := self._left_out_boards:
            warn(translate("the quiz leaves out {:,} of the boards, which lack {}", count, needs))
        return "".join(map(self.add, self._answers)) + super().finish()


class PlanThePlay(Quiz):
    """Shows dummy above declarer, with the auction and the lead."""

    needs = "a contract and a lead"

    def problem(self, board: Board, whole: Diagram) -> Problem | None:
        if not ((contract := board.played_contract) and whole.lead):
            return None
        seats = (seat_after(contract.declarer, 2), contract.declarer)
        return Problem(self.shown(board, "Plan the play.", *seats))


class FindTheLead(Quiz):
    """Shows the hand on lead, with the auction."""

    needs = "a contract and a lead"

    def problem(self, board: Board, whole: Diagram) -> Problem | None:
        if not (board.played_contract and whole.lead):
            return None
        shown = self.shown(board, "What do you lead?", board.leader)
        return Problem(replace(shown, lead=""), whole.lead)


class BiddingQuiz(Quiz):
    """Asks for the last call that is explained, or else for the last that is not a pass."""

    needs = "an auction"

    def problem(self, board: Board, whole: Diagram) -> Problem | None:
        calls = [call for call in board.auction if call.word not in UNFINISHED]
        explained = [at for at, call in enumerate(calls) if call.notes]
        if not (asked := explained or [at for at, call in enumerate(calls) if call.word != "Pass"]):
            return None
        # The call itself stays in, to hold the place of the question mark.
        so_far = board.with_facts(auction=format_items(calls[: asked[-1] + 1]))
        shown = self.shown(so_far, "What is your call?", seat_after(board.dealer, asked[-1]))
        *rows, last = shown.auction
        shown = replace(shown, auction=[*rows, [*last[:-1], Call("?")]], contract="", lead="")
        return Problem(shown, format_call(calls[asked[-1]].word, self.table.say))


FORMATS = dict(zip(QUIZZES, (PlanThePlay, FindTheLead, BiddingQuiz), strict=True))
