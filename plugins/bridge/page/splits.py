"""The page's question on how the missing cards of a suit lie."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from operator import methodcaller
from typing import ClassVar, Literal, NamedTuple, TypeVar

import cardkit
from cardkit import InputError, option, translate
from cardkit.commands import percent
from cardkit.page import Result, Widget, page_language, render

from ..vocabulary import SUITS, SYMBOLS
from .limits import limit_conditions

_HONOURS, _DEFENDERS = "AKQJT9", ("EW", "west", "east")
_SIGNS = dict(zip(SUITS, SYMBOLS.values(), strict=True))
_MISSING = "How many cards are missing. These are the cards that East and West hold between them."
Chance = Fraction | float
T = TypeVar("T")


class Defenders(Widget):
    """Which honours are among the missing cards, and what else is known of East and West."""

    def honours(self) -> str:
        return "".join(rank for rank in _HONOURS if self.form[f"{self.name}.{rank}"])

    def codes(self) -> list[str]:
        return [rank + self.value_of("suit")[0].upper() for rank in self.honours()]

    def _own_field(self) -> str:
        """Return the table's field for the suit in question, which `missing` takes the place of."""
        return f"{self.name}.EW_{self.value_of('suit')}"

    def built(self) -> str:
        suit, missing = self.value_of("suit"), self.value_of("missing")
        if len(self.honours()) > missing:
            message = translate("You have ticked more honours than there are missing cards.")
            raise InputError(message, option="missing")
        form = self.form.with_fields({self._own_field(): ""})
        held = (f"hascard(EW, {code})" for code in self.codes())
        limits = limit_conditions(form, _DEFENDERS, f"{self.name}.")
        return " and ".join([f"{suit}(EW) == {missing}", *held, *limits])

    def html(self) -> str:
        try:
            built = self.built()
        except InputError:
            built = ""
        fixed = {self._own_field(): self.form["missing"], f"{self.name}.EW_shape": ""}
        names = {"honours": _HONOURS, "seats": _DEFENDERS, "fixed": fixed, "built": built}
        return render(__package__, "defenders.html.jinja", widget=self, **names)


class _Layout(NamedTuple):
    """The cards of the suit in each defender's hand, such as `Qxx` and `xx`."""

    west: str
    east: str

    @property
    def split(self) -> str:
        return "{}–{}".format(*sorted(map(len, self), reverse=True))

    def length_with(self, rank: str) -> int:
        """Return the length of the holding that has an honour."""
        return len(self.west if rank in self.west else self.east)


def _totals(chances: Mapping[_Layout, Chance], key: Callable[[_Layout], T]) -> dict[T, Chance]:
    totals: dict[T, Chance] = {}
    for layout, chance in chances.items():
        totals[key(layout)] = totals.get(key(layout), 0) + chance
    return totals


@dataclass(frozen=True, kw_only=True)
class SuitSplit:
    """How a suit splits."""

    is_quick: ClassVar = True
    example: ClassVar = {"defenders.Q": "yes"}

    suit: Literal["spades", "hearts", "diamonds", "clubs"] = option("spades", "Suit")
    missing: int = field(metadata={"help": _MISSING, "minimum": 1, "maximum": 13, "example": "5"})
    defenders: Defenders
    seed: str = option("", "Seed. It repeats an answer that has to be estimated.")

    @staticmethod
    def choices() -> dict[str, dict[str, str]]:
        return {"suit": {suit: suit.capitalize() for suit in SUITS}}

    def _expression(self) -> str:
        """Return one number that holds West's length, and a bit for each honour that West has."""
        bits = enumerate(self.defenders.codes())
        honours = (f"{14 << bit} * hascard(west, {code})" for bit, code in bits)
        return " + ".join([f"{self.suit}(west)", *honours])

    def _layout(self, value: int) -> _Layout:
        (bits, length), honours = divmod(value, 14), self.defenders.honours()
        west = "".join(rank for bit, rank in enumerate(honours) if bits >> bit & 1)
        east = "".join(rank for rank in honours if rank not in west)
        return _Layout(west.ljust(length, "x"), east.ljust(self.missing - length, "x"))

    def answer(self) -> Result:
        assumed = list(filter(None, (self.defenders.built(), self.defenders.form["defenders"])))
        try:
            odds = cardkit.load(lang=page_language()).odds(
                frequencies=[self._expression()], assume=assumed, seed=self.seed or None
            )
        except InputError as error:
            raise InputError(error.message, error.where.replace("assume", "defenders")) from None
        found = odds.frequencies[0].chances.items()
        by_length = sorted(found, key=lambda pair: (-(pair[0] % 14), -pair[0]))
        chances = {self._layout(value): chance for value, chance in by_length}
        splits = _totals(chances, lambda layout: layout.split)
        ranked = sorted(splits, key=splits.__getitem__, reverse=True)
        listed = ", ".join(f"{split} {percent(splits[split])}" for split in ranked)
        headline = "The missing {} most often split {}, in {} of deals."
        basis = (
            "These figures are exact." if odds.exact else "An estimate from {:,} deals that fit."
        )
        rows = (
            (*(hand.replace("T", "10") or "—" for hand in layout), percent(chance))
            for layout, chance in chances.items()
        )
        flags = [f"--frequency={self._expression()}", *(f"--assume={text}" for text in assumed)]
        return Result(
            translate(headline, _SIGNS[self.suit], ranked[0], percent(splits[ranked[0]])),
            [
                translate("Either way round: {}", listed),
                *self._on_honours(chances),
                translate(basis, odds.matched),
            ],
            [(translate("West"), translate("East"), translate("Chance")), *rows],
            [float(chance / max(chances.values())) for chance in chances.values()],
            understood=[
                *(translate("Assuming: {}", text) for text in assumed),
                translate("An x is any missing card that you did not tick."),
                translate("What a defender chose to bid or play is not weighed."),
            ],
            command=["odds", *flags, *[f"--seed={odds.seed}"] * (not odds.exact)],
            seed=odds.seed,
        )

    def _on_honours(self, chances: Mapping[_Layout, Chance]) -> Iterator[str]:
        """Yield a sentence on each honour: who has it, and how soon it falls."""
        for rank in self.defenders.honours():
            west = sum(chance for layout, chance in chances.items() if rank in layout.west)
            lengths = _totals(chances, methodcaller("length_with", rank))
            yield translate(
                "West has the {} in {} of deals. In either hand, it is singleton in {} and "
                "doubleton in {}.",
                _SIGNS[self.suit] + rank.replace("T", "10"),
                *map(percent, (west, lengths.get(1, 0), lengths.get(2, 0))),
            )
