"""The page's questions on leads and contracts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import ClassVar, Literal

import cardkit
from cardkit import InputError, option, translate
from cardkit.commands import progress_bar
from cardkit.page import Result, render

from ..auction import read_contract
from ..choices import summary_of
from ..hands import full_hand
from ..questions import Question, WhichContract, WhichLead
from ..solver import load_solver, why_no_solver
from ..vocabulary import SEATS, holdings, warn
from .auctions import AUCTIONS
from .known_hands import KnownHands, LeadersView
from .splits import SuitSplit

_DEALS_SHOWN = 4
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

    @staticmethod
    def show(deals: Sequence[Mapping[str, Sequence[str]]]) -> str:
        return render(__package__, "sample_deals.html.jinja", deals=deals)

    def _results(
        self, question: Question, words: Sequence[str], known: KnownHands
    ) -> Iterator[Result]:
        """Yield the ranking after each few deals. `words` start the command that gives it."""
        conditions, seed = known.conditions(), self.seed or None
        try:
            deals = cardkit.load().deals(
                self.count, seed=seed, where=conditions or None, give=known.given()
            )
        except InputError as error:
            where = error.where.replace("where", known.name)
            raise InputError(error.message, where if known.form[known.name] else "") from None
        question.premises += (translate("Condition: {}", text) for text in conditions)
        command = ["bridge", *words, *(f"--where={text}" for text in conditions)]
        command += (f"--{name}={getattr(self, name)}" for name in ("vulnerable", "scoring"))
        used = list[dict[str, list[str]]]()
        with progress_bar(self.count) as progress:
            while some := list(islice(deals, max(load_solver().at_once, _DEALS_SHOWN))):
                ranking = question.answer(some, progress)
                verdict, basis, table = summary_of(ranking)
                verdict, best_name = _in_words(verdict), _in_words(table[1][0])
                headline, sentences = verdict, [basis]
                best, *others = (choice for choice in ranking.choices if choice.may_be_best)
                if ranking.count > 1 and any(other.figures != best.figures for other in others):
                    headline = translate("{} did best here, but that may be luck.", best_name)
                    sentences = [verdict, translate("More deals would tell more."), basis]
                used = used or [
                    {seat: holdings(deal.hands[seat]) for seat in SEATS}
                    for deal in some[: min(_DEALS_SHOWN, ranking.count)]
                ]
                yield Result(
                    headline,
                    sentences,
                    table,
                    details=used,
                    understood=list(question.restated()),
                    command=[*command, f"--seed={deals.seed}", "-n", str(ranking.count)],
                    seed=deals.seed,
                )


def _in_words(text: str) -> str:
    """Spell out each contract such as 3NN in a sentence."""
    pattern = r"(?<![0-9A-Za-z])[1-7][NSHDC]x{0,2}[NESW](?![A-Za-z])"
    return re.sub(pattern, lambda found: read_contract(found[0]).in_words, text)


def _example(widget: str, calls: str) -> dict[str, str]:
    """Return the fields of an example that starts from a usual auction, and is soon solved."""
    limits = {"auction": calls} | AUCTIONS[calls].limits()
    return {f"{widget}.{name}": text for name, text in limits.items()} | {"count": "40"}


@dataclass(frozen=True, kw_only=True)
class _Lead:
    contract: str = option("", f"Contract. {_CONTRACT}", example="3NS")
    holding: str = option("", "The hand on lead", example="QJT2.A85.93.9742")
    bidding: LeadersView


@dataclass(frozen=True)
class BestLead(_Scored, _Lead):
    """The best lead."""

    example: ClassVar = _example("bidding", "1NT (15–17) – 3NT")

    def answer(self) -> Iterator[Result]:
        question = WhichLead(self.contract, self.vulnerable, self.scoring)
        try:
            hand = full_hand(self.holding)
        except InputError as error:
            raise InputError(error.message, "holding") from None
        if self.bidding.form["bidding.auction"] and question.leader != "west":
            warn(
                translate(
                    "The auction's limits are for South as declarer. Check North's and South's."
                )
            )
        return self._results(question, ["lead", self.contract, f"--hand={hand}"], self.bidding)


@dataclass(frozen=True, kw_only=True)
class _Contracts:
    contracts: str = option("", f"Contracts. {_CONTRACT}", example="3NN 4SN")
    known: KnownHands


@dataclass(frozen=True)
class BestContract(_Scored, _Contracts):
    """The best contract."""

    example: ClassVar = _example("known", "1NT (15–17) – ?") | {
        "known.south_cards": "KJ85.Q73.A92.J64",
        "known.north_spades": "4",
    }

    def answer(self) -> Iterator[Result]:
        try:
            question = WhichContract(self.contracts, self.vulnerable, self.scoring)
        except InputError as error:
            raise InputError(error.message, "contracts") from None
        question.given = [f"{seat}={cards}" for seat, cards in self.known.given().items()]
        words = ["compare", self.contracts, *(f"--give={text}" for text in question.given)]
        return self._results(question, words, self.known)


QUESTIONS = {"split": SuitSplit, "lead": BestLead, "contracts": BestContract}
