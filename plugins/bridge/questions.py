"""Which lead, and which contract."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from cardkit import Deal, InputError, NoMatchError

from .auction import STRAIN_LETTERS, Contract, read_contract, read_contracts
from .boards import (
    CODES,
    SEATS,
    SYMBOLS,
    VULNERABILITIES,
    holdings,
    seat_after,
    seat_named,
    sides_named,
)
from .choices import SCORINGS, Outcome, Ranking, Scores
from .evaluation import score
from .hands import rank_names, with_signs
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

    A contract is a bid and its declarer, as in `"3NS"` or `"3NT by South"`. The leader must hold
    the same cards in every deal. `vulnerable` is `"none"`, `"ns"`, `"ew"` or `"all"`, and by
    default is each deal's own. `scoring` is `"imps"` or `"matchpoints"`. This needs the `solver`
    extra.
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
    return WhichContract(contracts, vulnerable, scoring).answer(deals, progress)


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
        self._rank_names: dict[str, str] = {}
        #: The hands that every deal so far has had, and the vulnerabilities that have come up.
        self._fixed_hands: dict[str, list[str]] | None = None
        self._vulnerabilities: set[str] = set()
        #: What the deals were given, as SEAT=CARDS. It is said back where that is not a whole hand.
        self.given: Sequence[str] = ()
        #: More lines on how the question was understood, such as its conditions.
        self.premises: list[str] = []

    @abstractmethod
    def outcomes(self, deals: Sequence[Deal]) -> Iterator[tuple[Outcome, ...]]: ...

    @abstractmethod
    def in_words(self) -> Iterator[str]:
        """Yield lines that say which choices are compared."""

    def answer(self, deals: Iterable[Deal], progress: Progress) -> Ranking:
        for some in _gathered(deals, max(load_solver().at_once // self.positions, 1)):
            self._seed = some[0].seed
            self._add(some)
            if progress:
                progress(len(some))
        return self.ranking()

    def _add(self, deals: Sequence[Deal]) -> None:
        """Score some deals. One that comes again among them is solved only once."""
        keys = [(hands_of(deal), self._sides(deal)) for deal in deals]
        self._rank_names = self._rank_names or rank_names(deals[0].table)
        distinct = dict(zip(keys, deals, strict=True))
        outcomes = dict(zip(distinct, self.outcomes(list(distinct.values())), strict=True))
        for deal in distinct.values():
            hands = {seat: holdings(deal.hands[seat]) for seat in SEATS}
            before = hands if self._fixed_hands is None else self._fixed_hands
            self._fixed_hands = {seat: hand for seat, hand in before.items() if hand == hands[seat]}
            self._vulnerabilities.add(self._sides(deal))
        self.scores.add(map(outcomes.__getitem__, keys))

    def ranking(self) -> Ranking:
        if not len(self.scores):
            raise InputError("there are no deals to try this on")
        if len(self._fixed_hands or ()) == len(SEATS) and len(self._vulnerabilities) == 1:
            self.scores.keep_one()
        heading = (len(self.scores), self._seed, self._scoring, self.scores.ranked())
        return Ranking(*heading, self.keys, self._labels, tuple(self.restated()))

    def restated(self) -> Iterator[str]:
        """Yield lines that say how the question was understood."""
        yield from self.in_words()
        for seat, hand in (self._fixed_hands or {}).items():
            suits = zip(SYMBOLS, hand, strict=True)
            printed = (
                "".join(self._rank_names[it + suit] for it in ranks) for suit, ranks in suits
            )
            yield f"{seat.capitalize()} has {with_signs(printed)}"
        for seat, _, cards in (text.partition("=") for text in self.given):
            if seat_named(seat) not in (self._fixed_hands or ()):
                yield f"{seat_named(seat).capitalize()} has at least {cards.strip()}"
        sides = [VULNERABILITIES.get(it, it) for it in self._vulnerabilities]
        yield f"Vulnerable: {'as each board says' if sides[1:] else sides[0]}"
        yield from self.premises

    def _sides(self, deal: Deal) -> str:
        return str(self._vulnerable or deal.facts.get("vulnerable", "none"))

    def _declarers(self, contract: Contract, deal: Deal, tricks: int) -> Outcome:
        if len(deal.hands["north"]) != 13:
            raise InputError("a contract needs hands of 13 cards")
        is_vulnerable = self._sides(deal) in (
            "all",
            ("ns", "ew")[SEATS.index(contract.declarer) % 2],
        )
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
        self.leader, self._cards = seat_after(self._contract.declarer), list[str]()

    def in_words(self) -> Iterator[str]:
        yield f"{self.leader.capitalize()} leads against {self._contract.in_words}"

    def outcomes(self, deals: Sequence[Deal]) -> Iterator[tuple[Outcome, ...]]:
        positions = [Position(hands_of(it), self._contract.strain, self.leader) for it in deals]
        for deal in deals:
            self._require_same_hand(sorted(map(str, deal.hands[self.leader]), key=CODES.index))
        for deal, leads in zip(deals, load_solver().solve(positions, every_lead=True), strict=True):
            theirs = (self._declarers(self._contract, deal, 13 - leads[it]) for it in self._cards)
            yield tuple(Outcome(not it.succeeds, 13 - it.tricks, -it.score) for it in theirs)

    def _require_same_hand(self, cards: list[str]) -> None:
        if not self._cards:
            self._cards, self.scores = cards, Scores(cards, "sets", self._scoring)
            touching = groupby(cards, lambda it: (it[1], CODES.index(it) - cards.index(it)))
            for run in (list(it) for _, it in touching):
                self._labels |= dict.fromkeys(
                    run, SYMBOLS[run[0][1]] + "".join(map(self._rank_names.__getitem__, run))
                )
        if cards != self._cards:
            example = f"--give {self.leader}=QJT2.A85.93.9742"
            advice = f"name all 13 of its cards, as in {example}, and do not turn the hands"
            raise InputError(f"{self.leader} is on lead, so {advice}")


class WhichContract(Question):
    keys = ("contracts", "contract")

    def __init__(self, contracts: Sequence[str], vulnerable: str | None, scoring: str) -> None:
        super().__init__(vulnerable, scoring)
        self._contracts = read_contracts(
            contracts if isinstance(contracts, str) else " ".join(contracts)
        )
        if not 0 < len(set(self._contracts)) == len(self._contracts):
            raise InputError("name one or more contracts, each once")
        self._plays = list(dict.fromkeys((it.declarer, it.strain) for it in self._contracts))
        self.positions = len(self._plays)
        self._labels = {str(it): str(it) for it in self._contracts}
        self.scores = Scores(list(self._labels), "makes", scoring)

    def in_words(self) -> Iterator[str]:
        yield from (f"{contract}: {contract.in_words}" for contract in self._contracts)
        side = ("North-South", "East-West")[SEATS.index(self._contracts[0].declarer) % 2]
        yield f"The scores are for {side}"

    def outcomes(self, deals: Sequence[Deal]) -> Iterator[tuple[Outcome, ...]]:
        ours = SEATS.index(self._contracts[0].declarer) % 2
        for deal, row in zip(deals, declarers_tricks(deals, self._plays), strict=True):
            tricks, outcomes = dict(zip(self._plays, row, strict=True)), []
            for it in self._contracts:
                own = self._declarers(it, deal, tricks[it.declarer, it.strain])
                is_ours = SEATS.index(it.declarer) % 2 == ours
                outcomes.append(own if is_ours else Outcome(own.succeeds, own.tricks, -own.score))
            yield tuple(outcomes)
