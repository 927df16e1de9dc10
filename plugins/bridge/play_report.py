"""The analysis of a board's play, as a value, as JSON and as text."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, asdict, dataclass
from typing import Any

from cardkit import translate

from .choices import align
from .tricks import format_card
from .vocabulary import SYMBOLS

_COLUMNS = ("west", "north", "east", "south")


@dataclass(frozen=True)
class PlayedCard:
    """One card of a play, and what it did to the result."""

    #: The seat that played it.
    seat: str
    #: Its code, such as KD.
    card: str
    #: How many tricks declarer takes in all, with best play after this card.
    tricks: int
    #: How many tricks it gave away to the other side.
    cost: int
    #: If it cost a trick, the cards that would have cost none.
    better: tuple[str, ...]


@dataclass(frozen=True)
class PlayAnalysis:
    """What `analyse` gives for each board. It prints as a table of the tricks."""

    #: The board's number.
    number: int
    #: The contract as PBN writes it, such as 4HX.
    contract: str
    #: The seat that declares.
    declarer: str
    #: How many tricks declarer takes with best play on both sides, from before the lead.
    tricks: int
    #: The cards that were played, in order.
    cards: tuple[PlayedCard, ...]
    #: A best line from the point that `best_from` names to the end, or nothing without that.
    best_line: tuple[PlayedCard, ...]
    _: KW_ONLY
    _title: str
    #: What is wrong with the record of the play, if anything.
    _flaw: str = ""
    #: The cards in a hand.
    _size: int
    #: How many of the cards played come before the best line.
    _kept: int
    #: The tricks that the board says declarer took.
    _result: int | None

    def to_dict(self) -> dict[str, Any]:
        """Return the dictionary that `--format json` lists under `boards`."""
        heading = {name: getattr(self, name) for name in ("number", "contract", "declarer")}
        lists = {
            name: [asdict(card) | {"better": list(card.better)} for card in cards]
            for name, cards in (("cards", self.cards), ("best_line", self.best_line))
        }
        return heading | {"tricks": self.tricks} | lists

    def __str__(self) -> str:
        lines = [self._title, translate("With best play, declarer takes {}.", _tricks(self.tricks))]
        if self.cards:
            lines += ["", *_table(self.cards, 0), "", *self._verdicts()]
        elif not self._flaw:
            lines.append(translate("No play is recorded."))
        if self._flaw:
            lines.append(translate("The record is flawed: {}.", self._flaw))
        if self.best_line:
            start = self._kept - self._kept % 4
            heading = translate(
                "A best line from trick {}, for {}:",
                start // 4 + 1,
                _tricks(self.best_line[0].tricks),
            )
            lines += [
                "",
                heading,
                *_table([*self.cards[start : self._kept], *self.best_line], start),
            ]
        return "\n".join(lines)

    def _verdicts(self) -> Iterator[str]:
        """Yield a sentence on each card that cost, and one on how the play ended."""
        costly = [(at, card) for at, card in enumerate(self.cards) if card.cost]
        for at, card in costly:
            yield translate(
                "Trick {}: {}'s {} cost {}. Better: {}",
                at // 4 + 1,
                translate(card.seat.capitalize()),
                format_card(card.card),
                _tricks(card.cost),
                _by_suit(card.better),
            )
        if not costly:
            yield translate("No card cost a trick.")
        total = _tricks(self.cards[-1].tricks)
        if len(self.cards) == 4 * self._size:
            yield translate("Declarer took {}.", total)
        else:
            yield translate("The play stops here. With best play, declarer now takes {}.", total)
        if self._result not in (None, self.cards[-1].tricks):
            yield translate("The recorded result is {}.", _tricks(self._result or 0))


def _tricks(count: int) -> str:
    return translate("1 trick") if count == 1 else translate("{} tricks", count)


def _by_suit(codes: Sequence[str]) -> str:
    """Return some cards as "♠KQ ♦3"."""
    ranks = {sign: [code[0] for code in codes if code[1] == suit] for suit, sign in SYMBOLS.items()}
    return " ".join(sign + "".join(held) for sign, held in ranks.items() if held)


def _table(cards: Sequence[PlayedCard], before: int) -> Iterator[str]:
    """Yield a row for each trick. `before` cards, in whole tricks, have been played already."""
    rows = [[translate("Trick"), *(translate(seat.capitalize()) for seat in _COLUMNS)]]
    rows[0].append(translate("Best play gives"))
    for start in range(0, len(cards), 4):
        trick = cards[start : start + 4]
        cells = {card.seat: format_card(card.card) + " ?"[card.cost > 0] for card in trick}
        cells[trick[0].seat] = ">" + cells[trick[0].seat]
        number = str((before + start) // 4 + 1)
        rows.append([number, *(cells.get(seat, "") for seat in _COLUMNS), str(trick[-1].tricks)])
    yield from align(rows)
