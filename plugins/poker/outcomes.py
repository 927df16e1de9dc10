"""Who takes the pot in a deal: as an expression, and as each player's share of many deals.

An outcome has a bit for each player who wins or shares the high hand. In a hi-lo game it then has
one for each who wins or shares the low.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from cardkit import Expr, Formula, Function, Hand, confidence_interval

from .functions import look_up_holding
from .kinds import Holding, kind_of, name_of
from .question import Question
from .results import Share

Weight = int | Fraction
#: For each hand of a player, the weight of the pots that it wins and that of its deals.
ByHand = Mapping[Holding, tuple[Weight, Weight]]


class Counts(NamedTuple):
    """What counting or sampling found."""

    #: The weight of the deals that have each outcome.
    outcomes: Mapping[int, Weight]
    by_hand: Sequence[ByHand] = ()


class Measures:
    """The expressions to count: the outcome, and with `by_hand` each player's hand and share."""

    def __init__(self, question: Question, by_hand: bool) -> None:
        players, cards = len(question.players), question.game.deck
        board = ", board" if question.board_size else ""
        lines, outcome = _winners("poker", players, board, "")
        if question.has_low:
            more, low = _winners("poker_low", players, board, "low")
            lines, outcome = (
                lines + more,
                f"{outcome} + {2**players} * (low_best_{players} > 0) * ({low})",
            )
        texts = ["outcome"]
        for seat in range(players if by_hand else 0):
            sharing = " + ".join(
                f"(hand_{other} == best_{players})" for other in range(1, players + 1)
            )
            share = f"(hand_{seat + 1} == best_{players}) * ({sharing})"
            texts.append(f"{players + 1} * number(p{seat + 1}) + {share}")
        parser = question.game.parser("; ".join([*lines, f"outcome = {outcome}", *texts]))
        self._holdings = (
            [frozenset((high, low)) for at, high in enumerate(cards) for low in cards[:at]]
            if by_hand
            else []
        )
        parser.functions["number"] = Function(("seat",), partial(_number_of, self._holdings))
        while parser.definition():
            parser.accept(";")
        self.formulas: list[Formula] = []
        while parser.peek():
            self.formulas.append(parser.expression())
            parser.accept(";")
        self._players = players

    def counts(self, tables: Sequence[Mapping[int, Weight]]) -> Counts:
        """Return what the frequencies of the formulas say."""
        by_hand: list[dict[Holding, tuple[Weight, Weight]]] = [{} for _ in tables[1:]]
        for hands, table in zip(by_hand, tables[1:], strict=True):
            for value, weight in table.items():
                number, sharing = divmod(value, self._players + 1)
                pots, deals = hands.get(self._holdings[number], (0, 0))
                hands[self._holdings[number]] = (
                    pots + (sharing and Fraction(weight, sharing)),
                    deals + weight,
                )
        return Counts(tables[0], by_hand)


def _winners(function: str, seats: int, board: str, prefix: str) -> tuple[list[str], str]:
    """Return some definitions, and an expression with a bit for each seat that scores highest."""
    hand, best = (f"{prefix}_{name}".lstrip("_") for name in ("hand", "best"))
    lines = [f"{hand}_{seat} = {function}(p{seat}{board})" for seat in range(1, seats + 1)]
    lines.append(f"{best}_1 = {hand}_1")
    for seat in range(2, seats + 1):
        lines.append(
            f"{best}_{seat} = {hand}_{seat} > {best}_{seat - 1} ? {hand}_{seat} : {best}_{seat - 1}"
        )
    return lines, " + ".join(
        f"{2**seat} * ({hand}_{seat + 1} == {best}_{seats})" for seat in range(seats)
    )


def _number_of(holdings: Sequence[Holding], hand: Hand) -> Expr:
    return look_up_holding(hand, {holding: number for number, holding in enumerate(holdings)})


def share_of(question: Question, seat: int, counts: Counts, is_sample: bool) -> Share:
    """Return how the player in one seat, counted from 0, does."""
    players, player = len(question.players), question.players[seat]
    deals, pots = sum(counts.outcomes.values()), list[tuple[Fraction, Weight]]()
    high_wins: Weight = 0
    low_wins: Weight = 0
    for outcome, weight in counts.outcomes.items():
        low, high = divmod(outcome, 2**players)
        halves = [Fraction(bits >> seat & 1, bits.bit_count()) for bits in (high, low or high)]
        pots.append((sum(halves, Fraction(0)) / 2, weight))
        high_wins, low_wins = (
            high_wins + weight * (high >> seat & 1),
            low_wins + weight * (low >> seat & 1),
        )
    mean, square = (
        float(Fraction(sum(part**power * weight for part, weight in pots), deals))
        for power in (1, 2)
    )
    wins = plain_number(sum(weight for part, weight in pots if part == 1))
    ties = plain_number(sum(weight for part, weight in pots if 0 < part < 1))
    return Share(
        player.text,
        wins,
        ties,
        mean,
        confidence_interval(mean, int(deals), square - mean**2) if is_sample else None,
        combinations=plain_number(player.combinations),
        hands=_by_name(counts.by_hand[seat]) if counts.by_hand else None,
        scoops=wins if question.has_low else None,
        high_wins=plain_number(high_wins) if question.has_low else None,
        low_wins=plain_number(low_wins) if question.has_low else None,
    )


def _by_name(by_hand: ByHand) -> dict[str, float]:
    """Return the equity of each hand, from the best."""
    hands = {
        name_of(holding): float(pots / deals) for holding, (pots, deals) in by_hand.items() if deals
    }
    return dict(sorted(hands.items(), key=lambda item: (-item[1], item[0])))


def equity_by_kind(by_hand: ByHand) -> dict[str, float]:
    """Return the equity of each kind of hand, such as `AKs`."""
    kinds: dict[str, tuple[Weight, Weight]] = {}
    for holding, (pots, deals) in by_hand.items():
        pots_before, deals_before = kinds.get(kind := kind_of(holding), (0, 0))
        kinds[kind] = (pots_before + pots, deals_before + deals)
    return {kind: float(pots / deals) for kind, (pots, deals) in kinds.items() if deals}


def plain_number(weight: Weight) -> int | float:
    """Return a weight as JSON can hold it: a whole number if it is one, and else a float."""
    return int(weight) if weight == int(weight) else float(weight)
