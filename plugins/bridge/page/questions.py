"""The page's questions on leads and contracts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

import cardkit
from cardkit import InputError, option, translate
from cardkit.commands import progress_bar
from cardkit.page import Result

from ..choices import summary_of
from ..hands import full_hand
from ..questions import Question, WhichContract, WhichLead
from ..solver import load_solver, why_no_solver

_CONTRACT = "The bid and then the declarer: 3NS is three notrumps by South."
_COUNT = "Each is played with all four hands in view. More take longer, and give a surer answer."


@dataclass(frozen=True)
class _Scored:
    vulnerable: Literal["none", "ns", "ew", "all"] = option("none", "Vulnerable")
    scoring: Literal["imps", "matchpoints"] = option("imps", "Scoring")
    count: int = option(100, f"How many deals. {_COUNT}", minimum=1, maximum=100_000)
    seed: str = option(
        "", "Seed. The same seed gives the same cards; leave it empty for a random one."
    )

    @staticmethod
    def choices() -> dict[str, dict[str, str]]:
        sides = {"none": "Nobody", "ns": "North-South", "ew": "East-West", "all": "Both sides"}
        return {"vulnerable": sides, "scoring": {"imps": "IMPs", "matchpoints": "Matchpoints"}}

    @staticmethod
    def notice() -> str:
        return why_no_solver()

    def _results(
        self,
        question: Question,
        words: Sequence[str],
        where: tuple[str, str | None],
        give: dict[str, str],
    ) -> Iterator[Result]:
        """Yield the ranking after each few deals. `where` has a field's name and its condition."""
        field, condition = where
        try:
            deals = cardkit.load().deals(
                self.count, seed=self.seed or None, where=condition, give=give
            )
        except InputError as error:
            raise InputError(error.message, error.where.replace("where", field)) from None
        question.premises += [translate("Condition: {}", condition)] if condition else []
        flags = [f"--where={condition}"] * bool(condition)
        flags += [f"--{name}={getattr(self, name)}" for name in ("vulnerable", "scoring")]
        with progress_bar(self.count) as progress:
            while some := list(islice(deals, max(load_solver().at_once, 4))):
                ranking = question.answer(some, progress)
                verdict, basis, table = summary_of(ranking)
                command = [
                    "bridge",
                    *words,
                    *flags,
                    f"--seed={deals.seed}",
                    "-n",
                    str(ranking.count),
                ]
                understood = list(question.restated())
                yield Result(
                    verdict, [basis], table, understood=understood, command=command, seed=deals.seed
                )


@dataclass(frozen=True)
class _Lead:
    contract: str = option("", f"Contract. {_CONTRACT}", example="3NS")
    holding: str = option("", "The hand on lead", example="QJT2.A85.93.9742")
    bidding: str | None = option(
        None, "What the bidding showed", example="hcp(south) in 15..17 and hcp(north) in 10..14"
    )


@dataclass(frozen=True)
class BestLead(_Scored, _Lead):
    """The best lead."""

    def answer(self) -> Iterator[Result]:
        question = WhichLead(self.contract, self.vulnerable, self.scoring)
        try:
            hand = full_hand(self.holding)
        except InputError as error:
            raise InputError(error.message, "holding") from None
        words = ["lead", self.contract, f"--hand={hand}"]
        return self._results(question, words, ("bidding", self.bidding), {question.leader: hand})


@dataclass(frozen=True)
class _Contracts:
    contracts: str = option("", f"Contracts. {_CONTRACT}", example="3NS 4SN")
    known: str | None = option(
        None, "What is known of the hands", example="hcp(NS) in 25..27 and spades(NS) == 8"
    )


@dataclass(frozen=True)
class BestContract(_Scored, _Contracts):
    """The best contract."""

    def answer(self) -> Iterator[Result]:
        try:
            question = WhichContract(self.contracts, self.vulnerable, self.scoring)
        except InputError as error:
            raise InputError(error.message, "contracts") from None
        return self._results(question, ["compare", self.contracts], ("known", self.known), {})


QUESTIONS = {"lead": BestLead, "contracts": BestContract}
