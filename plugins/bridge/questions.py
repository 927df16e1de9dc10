"""Which lead, and which contract."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from cardkit import Deal, InputError, NoMatchError

from .auction import STRAIN_LETTERS, Contract, read_contract
from .boards import CODES, SEATS, SYMBOLS, seat_after, sides_named
from .choices import SCORINGS, Outcome, Ranking, Scores
from .evaluation import score
from .solver import Position, declarers_tricks, hands_of, load_solver

Progress = Callable[[int], object] | None


def lead(
    deals: Iterable[Deal],
    contract: str,
    *,
    vulnerable: str | None = None,
    scoring: str = "imps",
    progress: Progress = None,
) -> Ranking:
    """Rank the opening leads against a contract, by solving each deal double dummy.

    A contract is a bid and its declarer, so `"3NS"` is 3NT by South. The leader must hold the same
    cards in every deal. `vulnerable` is `"none"`, `"ns"`, `"ew"` or `"all"`, and by default is each
    deal's own. `scoring` is `"imps"` or `"matchpoints"`. This needs the `solver` extra.
    """
    return WhichLead(contract, vulnerable, scoring).answer(deals, progress)


def compare(
    deals: Iterable[Deal],
    contracts: Sequence[str],
    *,
    vulnerable: str | None = None,
    scoring: str = "imps",
    progress: Progress = None,
) -> Ranking:
    """Rank some contracts, by solving each deal double dummy.

    `"3NS"` is 3NT by South, and `"4HxN"` is four hearts doubled by North. All scores are for the
    side that declares the first contract. `vulnerable` and `scoring` are as for `lead`. This needs
    the `solver` extra.
    """
    listed = contracts.split() if isinstance(contracts, str) else contracts
    return WhichContract(listed, vulnerable, scoring).answer(deals, progress)


class Question(ABC):
    """It has a ranking of the deals so far, even if `answer` is interrupted."""

    keys: tuple[str, str]
    #: How many positions the solver gets for each deal.
    positions = 1

    def __init__(self, vulnerable: str | None, scoring: str) -> None:
        """With no vulnerability, a deal has its own, or else none."""
        if scoring not in SCORINGS:
            raise InputError(f"the scoring is imps or matchpoints, not {scoring!r}")
        self._vulnerable, self._scoring = vulnerable and sides_named(vulnerable), scoring
        self.scores = Scores((), "", scoring)
        self._labels: dict[str, str] = {}
        self._seed: str | None = None

    @abstractmethod
    def outcomes(self, deals: Sequence[Deal]) -> Iterator[tuple[Outcome, ...]]: ...

    def answer(self, deals: Iterable[Deal], progress: Progress) -> Ranking:
        for some in _gathered(deals, max(load_solver().at_once // self.positions, 1)):
            self._seed, outcomes = some[0].seed, list(self.outcomes(some))
            self.scores.add(outcomes)
            if progress:
                progress(len(some))
        return self.ranking()

    def ranking(self) -> Ranking:
        if not len(self.scores):
            raise InputError("there are no deals to try this on")
        choices = self.scores.ranked()
        return Ranking(
            len(self.scores), self._seed, self._scoring, choices, self.keys, self._labels
        )

    def _declarers(self, contract: Contract, deal: Deal, tricks: int) -> Outcome:
        if len(deal.hands["north"]) != 13:
            raise InputError("a contract needs hands of 13 cards")
        sides = self._vulnerable or deal.facts.get("vulnerable", "none")
        is_vulnerable = sides in ("all", ("ns", "ew")[SEATS.index(contract.declarer) % 2])
        bid = (is_vulnerable, contract.level, STRAIN_LETTERS[contract.strain][0])
        return Outcome(tricks >= contract.level + 6, tricks, score(*bid, tricks, contract.doubled))


def _gathered(deals: Iterable[Deal], size: int) -> Iterator[list[Deal]]:
    """If a search falls short, the deals that it found still count."""
    some: list[Deal] = []
    try:
        for deal in deals:
            some.append(deal)
            if len(some) == size:
                yield some
                some = []
    except NoMatchError:
        yield from filter(None, [some])
        raise
    yield from filter(None, [some])


class WhichLead(Question):
    keys = ("leads", "card")

    def __init__(self, contract: str, vulnerable: str | None, scoring: str) -> None:
        super().__init__(vulnerable, scoring)
        self._contract = read_contract(contract)
        self._leader, self._cards = seat_after(self._contract.declarer), list[str]()

    def outcomes(self, deals: Sequence[Deal]) -> Iterator[tuple[Outcome, ...]]:
        positions = [Position(hands_of(it), self._contract.strain, self._leader) for it in deals]
        for deal in deals:
            self._require_same_hand(sorted(map(str, deal.hands[self._leader]), key=CODES.index))
        for deal, leads in zip(deals, load_solver().solve(positions, every_lead=True), strict=True):
            theirs = (self._declarers(self._contract, deal, 13 - leads[it]) for it in self._cards)
            yield tuple(Outcome(not it.succeeds, 13 - it.tricks, -it.score) for it in theirs)

    def _require_same_hand(self, cards: list[str]) -> None:
        if not self._cards:
            self._cards, self.scores = cards, Scores(cards, "sets", self._scoring)
            touching = groupby(cards, lambda it: (it[1], CODES.index(it) - cards.index(it)))
            for run in (list(it) for _, it in touching):
                self._labels |= dict.fromkeys(
                    run, SYMBOLS[run[0][1]] + "".join(it[0] for it in run)
                )
        if cards != self._cards:
            example = f"--give {self._leader}=QJT2.A85.93.9742"
            advice = f"name all 13 of its cards, as in {example}, and do not turn the hands"
            raise InputError(f"{self._leader} is on lead, so {advice}")


class WhichContract(Question):
    keys = ("contracts", "contract")

    def __init__(self, contracts: Sequence[str], vulnerable: str | None, scoring: str) -> None:
        super().__init__(vulnerable, scoring)
        self._contracts = list(map(read_contract, contracts))
        if not contracts or len(set(self._contracts)) < len(contracts):
            raise InputError("name one or more contracts, each once")
        self._plays = list(dict.fromkeys((it.declarer, it.strain) for it in self._contracts))
        self.positions = len(self._plays)
        self._labels = {str(it): str(it) for it in self._contracts}
        self.scores = Scores(list(self._labels), "makes", scoring)

    def outcomes(self, deals: Sequence[Deal]) -> Iterator[tuple[Outcome, ...]]:
        ours = SEATS.index(self._contracts[0].declarer) % 2
        for deal, row in zip(deals, declarers_tricks(deals, self._plays), strict=True):
            tricks, outcomes = dict(zip(self._plays, row, strict=True)), []
            for it in self._contracts:
                own = self._declarers(it, deal, tricks[it.declarer, it.strain])
                is_ours = SEATS.index(it.declarer) % 2 == ours
                outcomes.append(own if is_ours else Outcome(own.succeeds, own.tricks, -own.score))
            yield tuple(outcomes)
