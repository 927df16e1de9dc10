"""Contracts that may depend on the hands, as in `3NS if hcp(south) >= 16 else 2NS`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardkit import Deal, Game, InputError, translate
from cardkit.commands import percent

from .auction import Contract, read_contracts

_IF = re.compile(r"(?is)(?<![^\s,])if\b(.*?)(?:\belse\b|$)")


class Strategy(NamedTuple):
    """One choice to compare. A plain contract is a strategy with no conditions."""

    #: Each condition goes with the contract at its index. The last contract is for any other deal.
    contracts: tuple[Contract, ...]
    conditions: tuple[str, ...] = ()

    def __str__(self) -> str:
        pairs = zip(self.contracts, self.conditions, strict=False)
        return "".join(f"{contract} if {test} else " for contract, test in pairs) + str(
            self.contracts[-1]
        )


def read_strategies(text: str) -> list[Strategy]:
    """Read several choices, each a contract or `CONTRACT if CONDITION else CHOICE`."""
    first, *rest = _IF.split(text.strip())
    strategies = [Strategy((contract,)) for contract in read_contracts(first)]
    for condition, following in zip(rest[::2], map(read_contracts, rest[1::2]), strict=True):
        if not (strategies and condition.strip() and following):
            example = "3NS if hcp(south) >= 16 else 2NS"
            message = translate("a choice needs a contract, if, a condition, else and a contract")
            raise InputError(f"{message}: {example}", option="contract")
        contracts, conditions = strategies.pop()
        conditions += (" ".join(condition.split()),)
        strategies.append(Strategy((*contracts, following[0]), conditions))
        strategies += (Strategy((contract,)) for contract in following[1:])
    return strategies


class Bidder:
    """Picks a strategy's contract for each deal, and counts how often it picks each."""

    def __init__(self, strategy: Strategy, game: Game) -> None:
        self._strategy, self._picked = strategy, Counter[Contract]()
        self._evaluate = game.evaluator(strategy.conditions) if strategy.conditions else None

    def contracts(self, deals: Sequence[Deal]) -> list[Contract]:
        tests = self._evaluate(deals) if self._evaluate else []
        rows = zip(*tests, [True] * len(deals), strict=True)
        picked = [self._strategy.contracts[list(map(bool, row)).index(True)] for row in rows]
        self._picked.update(picked)
        return picked

    def describe(self) -> Iterator[str]:
        """Yield a line that says how often each contract was picked, if there was a choice."""
        if self._strategy.conditions:
            shares = (
                f"{contract} {percent(self._picked[contract] / self._picked.total(), 0)}"
                for contract in dict.fromkeys(self._strategy.contracts)
            )
            yield translate("{} chose: {}", self._strategy, ", ".join(shares))
