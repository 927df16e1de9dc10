"""Widgets for what is known of the four hands: cards that are typed or tapped in, and limits."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from cardkit import InputError, translate
from cardkit.page import Widget, render

from ..auction import read_contract
from ..hands import VOID, Holdings, read_hand, size_of
from ..vocabulary import SEATS, SUITS, SYMBOLS, seat_after
from .auctions import AUCTIONS, UsualAuction
from .limits import limit_conditions, limit_fields

_NO_CARDS: Holdings = ("",) * 4
_FROM_THE_TOP = "AKQJT98765432X"


class KnownHands(Widget):
    """Any cards of each seat, and limits on the hands that are not wholly known."""

    def card_fields(self) -> dict[str, str]:
        """Return the field that has the cards of each seat whose cards may be given."""
        return {seat: f"{self.name}.{seat}_cards" for seat in SEATS}

    def auctions(self) -> Mapping[str, UsualAuction]:
        return AUCTIONS

    def _hand(self, field: str) -> Holdings:
        try:
            hand = read_hand(self.form[field]) if self.form[field] else _NO_CARDS
        except InputError as error:
            raise InputError(error.message, option=field) from None
        if size_of(hand) > 13:
            raise InputError(translate("This hand has {} cards.", size_of(hand)), option=field)
        return hand

    def _readable_hands(self) -> dict[str, Holdings]:
        hands = {}
        for seat, field in self.card_fields().items():
            with suppress(InputError):  # the answer says what is wrong with it
                hands[seat] = self._hand(field)
        return hands

    def given(self) -> dict[str, str]:
        """Return the known cards of each seat that has any, in dotted form."""
        hands = {seat: self._hand(field) for seat, field in self.card_fields().items()}
        return {seat: ".".join(hand) for seat, hand in hands.items() if any(hand)}

    def _open_seats(self) -> list[str]:
        """Return the seats whose limits count. The table leaves out a hand that is all known."""
        hands = self._readable_hands()
        is_known = {seat: size_of(hand) == 13 for seat, hand in hands.items()}
        return [seat for seat in SEATS if not is_known.get(seat) or "X" in "".join(hands[seat])]

    def _built(self) -> str:
        return " and ".join(limit_conditions(self.form, self._open_seats(), f"{self.name}."))

    def conditions(self) -> list[str]:
        return list(filter(None, (self._built(), self.form[self.name])))

    def _tapped_seat(self) -> str:
        seats, picked = list(self.card_fields()), self.form[f"picked.{self.name}"]
        return picked if picked in seats else "south" if "south" in seats else seats[0]

    def _pack(self) -> list[list[dict[str, Any]]]:
        hands, seat = self._readable_hands(), self._tapped_seat()

        def cell(suit: int, rank: str) -> dict[str, Any]:
            holder = next((name for name, hand in hands.items() if rank in hand[suit]), "")
            sign, shown = list(SYMBOLS.values())[suit], rank.replace("T", "10")
            looks = ["pip", "red" * (suit in (1, 2)), "taken" * (holder not in ("", seat))]
            return {
                "key": rank + list(SYMBOLS)[suit],
                "text": f"{shown}\n{sign}",
                "label": f"{sign}{shown} {holder and translate(holder.capitalize())}".strip(),
                "class": " ".join(looks),
                "is_on": holder == seat,
            }

        return [[cell(suit, rank) for rank in _FROM_THE_TOP[:13]] for suit in range(len(SUITS))]

    def html(self) -> str:
        try:
            built = self._built()
        except InputError:
            built = ""
        sizes = {seat: size_of(hand) for seat, hand in self._readable_hands().items()}
        names = {"pack": self._pack(), "tapped": self._tapped_seat(), "sizes": sizes}
        names |= {"seats": self._open_seats(), "built": built}
        return render(__package__, "known_hands.html.jinja", widget=self, **names)

    def press(self, button: str) -> dict[str, str]:
        action, *words = button.split()
        if action == "seat":
            return {f"picked.{self.name}": words[0]}
        if action == "cards":
            return self._toggled(words)
        auction = self.auctions().get(self.form[f"{self.name}.auction"])
        return self._filled_from(auction) if auction else {}

    def _filled_from(self, auction: UsualAuction) -> dict[str, str]:
        emptied = dict.fromkeys(limit_fields(SEATS, f"{self.name}."), "")
        return emptied | {f"{self.name}.{key}": text for key, text in auction.limits().items()}

    def _toggled(self, codes: Sequence[str]) -> dict[str, str]:
        """Give some cards to the chosen seat, or take them back if it has the first of them."""
        fields, seat = self.card_fields(), self._tapped_seat()
        before = self._readable_hands() | {seat: self._hand(fields[seat])}
        hands = {name: list(hand) for name, hand in before.items()}
        cards = [(code[0], list(SYMBOLS).index(code[1])) for code in codes]
        is_adding = cards[0][0] not in hands[seat][cards[0][1]]
        for rank, suit in cards:
            for name in hands if is_adding else [seat]:
                hands[name][suit] = hands[name][suit].replace(rank, "")
            if is_adding:
                ranks = hands[seat][suit].replace(VOID, "") + rank
                hands[seat][suit] = "".join(sorted(ranks, key=_FROM_THE_TOP.index))
        if size_of(hands[seat]) > 13:
            raise InputError(translate("A hand has only 13 cards. Take one back first."))
        changed = {name: hand for name, hand in hands.items() if tuple(hand) != before[name]}
        return {fields[name]: ".".join(hand) * any(hand) for name, hand in changed.items()}


class LeadersView(KnownHands):
    """The same for an opening leader, whose cards are the question's field `holding`."""

    def _leader(self) -> str:
        try:
            return seat_after(read_contract(self.value_of("contract")).declarer)
        except InputError:
            return "west"

    def card_fields(self) -> dict[str, str]:
        return {self._leader(): "holding"}

    def auctions(self) -> Mapping[str, UsualAuction]:
        return {calls: auction for calls, auction in AUCTIONS.items() if auction.contract}

    def _open_seats(self) -> list[str]:
        return [seat for seat in SEATS if seat != self._leader()]

    def _filled_from(self, auction: UsualAuction) -> dict[str, str]:
        return super()._filled_from(auction) | {"contract": auction.contract}
