"""Ranks opening leads or contracts by solving deals double dummy."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, groupby

from cardkit import Deal, Game, InputError, NoMatchError, translate

from .auction import STRAIN_LETTERS, Contract, read_contract
from .choices import SCORINGS, Outcome, Ranking, Scores
from .evaluation import score
from .hands import format_hand, rank_names
from .solver import Position, declarers_tricks, hands_of, load_solver
from .sources import duplicate
from .strategies import Bidder, read_strategies
from .vocabulary import (
    CODES,
    SEATS,
    SYMBOLS,
    holdings,
    seat_after,
    seat_named,
    vulnerability_named,
)

Progress = Callable[[int], object] | None
_VULNERABLE_LINES = {
    "none": "Vulnerable: None",
    "ns": "Vulnerable: NS",
    "ew": "Vulnerable: EW",
    "all": "Vulnerable: All",
}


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
    game: Game | None = None,
) -> Ranking:
    """Rank some contracts, by solving each deal double dummy.

    `"3NS"` is 3NT by South, and `"4HxN"` is four hearts doubled by North. A contract may depend on
    the hands, as in `"3NS if hcp(south) >= 16 else 2NS"`; pass a `game` to use its definitions
    there. All scores are for the side that declares the first contract. `vulnerable` and `scoring`
    are as for `lead`. This needs the `solver` extra.
    """
    return WhichContract(contracts, vulnerable, scoring, game).answer(deals, progress)


class Question(ABC):
    """Choices to rank. It keeps the scores of the deals so far, even if `answer` is interrupted."""

    keys: tuple[str, str]
    #: How many positions the solver gets for each deal.
    positions = 1

    def __init__(self, vulnerable: str | None, scoring: str) -> None:
        """Start with no scores. Without `vulnerable`, use each deal's own, or else none."""
        if scoring not in SCORINGS:
            raise InputError(translate("the scoring is imps or matchpoints, not {!r}", scoring))
        self._vulnerable, self._scoring = vulnerable and vulnerability_named(vulnerable), scoring
        self.scores = Scores((), "", scoring)
        self._labels: dict[str, str] = {}
        self._seed: str | None = None
        self._rank_names: dict[str, str] = {}
        #: The hands that every deal so far has had, and the vulnerabilities that have come up.
        self._fixed_hands: dict[str, list[str]] | None = None
        self._vulnerabilities: set[str] = set()
        #: What the deals were given, as SEAT=CARDS. It is restated unless it is a whole hand.
        self.given: Sequence[str] = ()
        #: More lines on how the question was understood, such as its conditions.
        self.premises: list[str] = []

    @abstractmethod
    def outcomes(self, deals: Sequence[Deal]) -> Iterator[tuple[Outcome, ...]]: ...

    @abstractmethod
    def describe_choices(self) -> Iterator[str]:
        """Yield lines that say which choices are compared."""

    def answer(self, deals: Iterable[Deal], progress: Progress) -> Ranking:
        for group in _in_groups(deals, max(load_solver().at_once // self.positions, 1)):
            self._seed = group[0].seed
            self._add(group)
            if progress:
                progress(len(group))
        return self.ranking()

    def _add(self, deals: Sequence[Deal]) -> None:
        """Score some deals. One that comes again among them is solved only once."""
        keys = [(hands_of(deal), self._vulnerability_of(deal)) for deal in deals]
        self._rank_names = self._rank_names or rank_names(deals[0].table)
        distinct = dict(zip(keys, deals, strict=True))
        outcomes = dict(zip(distinct, self.outcomes(list(distinct.values())), strict=True))
        for deal in distinct.values():
            hands = {seat: holdings(deal.hands[seat]) for seat in SEATS}
            before = hands if self._fixed_hands is None else self._fixed_hands
            self._fixed_hands = {seat: hand for seat, hand in before.items() if hand == hands[seat]}
            self._vulnerabilities.add(self._vulnerability_of(deal))
        self.scores.add(map(outcomes.__getitem__, keys))

    def ranking(self) -> Ranking:
        if not len(self.scores):
            raise InputError(translate("there are no deals to try this on"))
        if len(self._fixed_hands or ()) == len(SEATS) and len(self._vulnerabilities) == 1:
            self.scores.keep_one()
        heading = (len(self.scores), self._seed, self._scoring, self.scores.ranked())
        return Ranking(*heading, self.keys, self._labels, tuple(self.restated()))

    def restated(self) -> Iterator[str]:
        """Yield lines that say how the question was understood."""
        yield from self.describe_choices()
        for seat, hand in (self._fixed_hands or {}).items():
            suits = zip(SYMBOLS, hand, strict=True)
            printed = (
                "".join(self._rank_names[rank + suit] for rank in ranks) for suit, ranks in suits
            )
            yield translate("{} has {}", translate(seat.capitalize()), format_hand(printed))
        for seat, _, cards in (text.partition("=") for text in self.given):
            if seat_named(seat) not in (self._fixed_hands or ()):
                yield translate(
                    "{} has at least {}", translate(seat_named(seat).capitalize()), cards.strip()
                )
        sides, *others = self._vulnerabilities
        if others:
            yield translate("Vulnerable: as each board says")
        elif sides in _VULNERABLE_LINES:
            yield translate(_VULNERABLE_LINES[sides])
        else:
            yield translate("Vulnerable: {}", sides)
        yield from self.premises

    def _vulnerability_of(self, deal: Deal) -> str:
        return str(self._vulnerable or deal.facts.get("vulnerable", "none"))

    def _declarer_outcome(self, contract: Contract, deal: Deal, tricks: int) -> Outcome:
        if len(deal.hands["north"]) != 13:
            raise InputError(translate("a contract needs hands of 13 cards"))
        side = ("ns", "ew")[SEATS.index(contract.declarer) % 2]
        is_vulnerable = self._vulnerability_of(deal) in ("all", side)
        bid = (is_vulnerable, contract.level, STRAIN_LETTERS[contract.strain][0])
        return Outcome(tricks >= contract.level + 6, tricks, score(*bid, tricks, contract.doubled))


def _in_groups(deals: Iterable[Deal], size: int) -> Iterator[list[Deal]]:
    """Yield the deals in lists of `size`. If a search falls short, first yield what it found."""
    group: list[Deal] = []
    try:
        for deal in deals:
            group.append(deal)
            if len(group) == size:
                yield group
                group = []
    except NoMatchError:
        if group:
            yield group
        raise
    if group:
        yield group


class WhichLead(Question):
    keys = ("leads", "card")

    def __init__(self, contract: str, vulnerable: str | None, scoring: str) -> None:
        super().__init__(vulnerable, scoring)
        self._contract = read_contract(contract)
        self.leader, self._cards = seat_after(self._contract.declarer), list[str]()

    def describe_choices(self) -> Iterator[str]:
        yield translate(
            "{} leads against {}", translate(self.leader.capitalize()), self._contract.in_words
        )

    def outcomes(self, deals: Sequence[Deal]) -> Iterator[tuple[Outcome, ...]]:
        positions = [Position(hands_of(deal), self._contract.strain, self.leader) for deal in deals]
        for deal in deals:
            self._require_same_hand(sorted(map(str, deal.hands[self.leader]), key=CODES.index))
        for deal, leads in zip(deals, load_solver().solve(positions, every_card=True), strict=True):
            declarers = (
                self._declarer_outcome(self._contract, deal, 13 - leads[card])
                for card in self._cards
            )
            yield tuple(
                Outcome(not outcome.succeeds, 13 - outcome.tricks, -outcome.score)
                for outcome in declarers
            )

    def _require_same_hand(self, cards: list[str]) -> None:
        """Take the leads from the first deal's hand, and refuse a later deal with another hand."""
        if not self._cards:
            self._cards, self.scores = cards, Scores(cards, "sets", self._scoring)
            touching = groupby(cards, lambda card: (card[1], CODES.index(card) - cards.index(card)))
            for run in (list(group) for _, group in touching):
                self._labels |= dict.fromkeys(
                    run, SYMBOLS[run[0][1]] + "".join(map(self._rank_names.__getitem__, run))
                )
        if cards != self._cards:
            raise InputError(
                translate(
                    "{} is on lead, so name all 13 of its cards, as in --give {}=QJT2.A85.93.9742, "
                    "and do not turn the hands",
                    translate(self.leader),
                    self.leader,
                )
            )


class WhichContract(Question):
    keys = ("contracts", "contract")

    def __init__(
        self,
        contracts: Sequence[str],
        vulnerable: str | None,
        scoring: str,
        game: Game | None = None,
    ) -> None:
        """Read the choices. Any conditions in them are those of `game`, or else of duplicate."""
        super().__init__(vulnerable, scoring)
        strategies = read_strategies(
            contracts if isinstance(contracts, str) else " ".join(contracts)
        )
        if not 0 < len(set(strategies)) == len(strategies):
            raise InputError(translate("name one or more contracts, each once"))
        self._bidders = [Bidder(each, game or duplicate()) for each in strategies]
        self._contracts = list(dict.fromkeys(chain(*(each.contracts for each in strategies))))
        self._plays = list(
            dict.fromkeys((contract.declarer, contract.strain) for contract in self._contracts)
        )
        self.positions = len(self._plays)
        self._labels = {str(strategy): str(strategy) for strategy in strategies}
        self.scores = Scores(list(self._labels), "makes", scoring)

    def describe_choices(self) -> Iterator[str]:
        yield from (f"{contract}: {contract.in_words}" for contract in self._contracts)
        yield from (line for bidder in self._bidders for line in bidder.describe())
        if self._contracts[0].declarer in ("north", "south"):
            yield translate("The scores are for North-South")
        else:
            yield translate("The scores are for East-West")

    def outcomes(self, deals: Sequence[Deal]) -> Iterator[tuple[Outcome, ...]]:
        ours = SEATS.index(self._contracts[0].declarer) % 2
        chosen = zip(*(bidder.contracts(deals) for bidder in self._bidders), strict=True)
        solved = declarers_tricks(deals, self._plays)
        for deal, contracts, row in zip(deals, chosen, solved, strict=True):
            tricks, outcomes = dict(zip(self._plays, row, strict=True)), []
            for contract in contracts:
                outcome = self._declarer_outcome(
                    contract, deal, tricks[contract.declarer, contract.strain]
                )
                if SEATS.index(contract.declarer) % 2 != ours:
                    outcome = outcome._replace(score=-outcome.score)
                outcomes.append(outcome)
            yield tuple(outcomes)
