"""A board: its cards, its number, and what people have written on it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from cardkit import Card, Deal, InputError, translate

from .annotated import Item
from .auction import Contract, contract_facts, contract_of, read_auction, read_bid, strain_of
from .cardplay import in_playing_order, read_play
from .vocabulary import SEAT_WORDS, SEATS, STRAINS, Heading, holdings, one_line, seat_after

#: Other programs' tags that go by the seats, in ways that cannot be rotated.
FIXED_TO_SEATS = re.compile(r"(?i)ability|minimax|\w*table|auction|play|note")
_RESERVED_TAGS = ("board", "dealer", "vulnerable", "deal")
_OTHER_SIDE = {"NS": "EW", "EW": "NS"}


class OtherTag(NamedTuple):
    """A PBN tag that has no fact of its own."""

    name: str
    value: str
    lines: list[str]


@dataclass(frozen=True)
class Board:
    """A deal as bridge sees it. Make one with `from_facts`.

    The auction, play, tricks and tags are each checked once, when first read. So a flaw in one of
    them stops only the work that needs it, and a fact that is not changed keeps its spelling.
    """

    number: int
    #: By seat. A hand that is hidden, or that the work has no need of, may be absent.
    hands: Mapping[str, Sequence[Card]]
    #: As they were written, in their order. The dealer and vulnerability are always there.
    facts: Mapping[str, Any]

    @classmethod
    def from_facts(
        cls, number: int, hands: Mapping[str, Sequence[Card]], facts: Mapping[str, Any]
    ) -> "Board":
        """Make a board, whose number gives the dealer and vulnerability unless the facts do."""
        if "dealer" not in facts or "vulnerable" not in facts:
            facts = {**facts, **Heading.usual(number).as_facts(), **facts}
        return cls(number, hands, facts)

    def apply_to(self, deal: Deal) -> Deal:
        """Return a deal of this board's cards, with the board's number and facts for its own."""
        return deal.replace(self.number, **{**dict.fromkeys(deal.facts), **self.facts})

    @property
    def heading(self) -> Heading:
        return Heading(self.facts["dealer"], self.facts["vulnerable"])

    @property
    def dealer(self) -> str:
        return str(self.facts["dealer"])

    @property
    def holdings(self) -> dict[str, list[str]]:
        """For each seat that has a hand, the ranks in each suit."""
        return {seat: holdings(cards) for seat, cards in self.hands.items()}

    @property
    def note(self) -> str:
        """The comments, with an empty line between paragraphs."""
        return str(self.facts.get("note", ""))

    @cached_property
    def auction(self) -> tuple[Item, ...]:
        """The calls from the dealer on."""
        return self._read_items("auction", read_auction)

    @property
    def has_auction(self) -> bool:
        """Whether there is an auction, even one that could only be kept as a tag."""
        return "auction" in self.facts or any(tag.name.lower() == "auction" for tag in self.tags)

    @property
    def contract(self) -> Contract | None:
        """The contract that the auction reaches."""
        return contract_of(self.auction, self.dealer)

    @property
    def final_contract(self) -> dict[str, str]:
        """The `contract` and `declarer` as text. The auction gives any that is not stated."""
        names = self.facts.keys() & {"contract", "declarer"}
        stated = {name: str(self.facts[name]) for name in names}
        return contract_facts(self.auction, self.dealer) | stated

    @property
    def played_contract(self) -> Contract | None:
        """The final contract, or None unless both the bid and the declarer are known."""
        final = self.final_contract
        bid = read_bid(final.get("contract", ""))
        declarer = SEAT_WORDS.get(final.get("declarer", "").lstrip("^").lower())
        return Contract(*bid, declarer) if bid and declarer else None

    @property
    def strain(self) -> str | None:
        """The strain that the auction reaches, or else that of the stated contract."""
        contract = self.contract
        return contract.strain if contract else strain_of(str(self.facts.get("contract", "")))

    @property
    def leader(self) -> str:
        """The seat that made the opening lead, or an empty string."""
        return self.facts["leader"] if self.facts.get("leader") in SEATS else ""

    @cached_property
    def play(self) -> tuple[Item, ...]:
        """The cards trick by trick, each trick from the opening leader on."""
        if "play" in self.facts and not self.leader:
            raise InputError(
                translate("a board with a play needs a leader: north, east, south or west")
            )
        return self._read_items("play", read_play)

    def cards_played(self, strain: str) -> list[str]:
        """Return the codes of the cards in the order of play, for as long as that can be told."""
        return [card.word[::-1] for card in in_playing_order(self.play, strain)]

    @cached_property
    def tricks(self) -> Mapping[str, Mapping[str, int]]:
        """The double-dummy tricks by declarer and strain, or nothing if the board is unsolved."""
        if (table := self.facts.get("tricks")) is None:
            return {}
        try:
            return {
                seat: {strain: range(14).index(table[seat][strain]) for strain in STRAINS}
                for seat in SEATS
            }
        except (LookupError, TypeError, ValueError):
            fault = translate("a board's tricks must be 0 to 13 for each seat and strain")
            raise InputError(fault) from None

    @cached_property
    def tags(self) -> tuple[OtherTag, ...]:
        try:
            tags = tuple(
                OtherTag(tag["name"], str(tag["value"]), list(map(str, tag.get("lines", ()))))
                for tag in self.facts.get("tags", ())
            )
            if all(map(_is_free_name, (tag.name for tag in tags))):
                return tags
        except (LookupError, TypeError, AttributeError):
            pass
        raise InputError(
            translate("a board's tags must be a list of objects, each with a name and a value")
        )

    def _read_items(self, name: str, read: Callable[[str], list[Item]]) -> tuple[Item, ...]:
        try:
            return tuple(read(str(self.facts[name]))) if name in self.facts else ()
        except InputError as error:
            board = ""
            if "board" in self.facts:
                board = translate(" of board {}", one_line(self.facts["board"]))
            fault = translate(
                "cannot read the auction{}: {}"
                if name == "auction"
                else "cannot read the play{}: {}",
                board,
                error.message,
            )
            raise InputError(fault) from None

    def with_facts(self, /, **changes: Any) -> "Board":
        """Return the board with some facts changed. One that is set to None is removed."""
        facts = {**self.facts, **changes}.items()
        return replace(self, facts={name: value for name, value in facts if value is not None})

    def without_tags(self, names: re.Pattern[str]) -> "Board":
        if not any(names.fullmatch(tag.name) for tag in self.tags):
            return self
        kept = [tag for tag in self.facts["tags"] if not names.fullmatch(tag["name"])]
        return self.with_facts(tags=kept or None)

    def renumber(self, number: int) -> "Board":
        """Return the board with a new number and no session. Its heading stays as it is."""
        return replace(self, number=number).with_facts(board=number, session=None)

    def rotate(self, steps: int) -> "Board":
        """Return the board moved some seats clockwise, with its dealer and vulnerability.

        The par and the tags that are `FIXED_TO_SEATS` are dropped.
        """
        if not steps % 4:
            return self
        board = self.without_tags(FIXED_TO_SEATS)
        moves = [(seat, seat_after(seat, steps)) for seat in SEATS]
        changes: dict[str, Any] = self.heading.rotate(steps).as_facts()
        changes |= {f"{new}_player": self.facts.get(f"{old}_player") for old, new in moves}
        if self.tricks:
            changes["tricks"] = {seat: self.tricks[seat_after(seat, -steps)] for seat in SEATS}
        if self.leader:
            changes["leader"] = seat_after(self.leader, steps)
        for name in self.facts.keys() & {"declarer", "result"}:
            changes[name] = _rotate_words(str(self.facts[name]), steps)
        if board.tags:
            changes["tags"] = [_rotate_tag(tag, steps) for tag in board.tags]
        hands = {new: self.hands[old] for old, new in moves if old in self.hands}
        return replace(board, hands=hands).with_facts(**changes, par=None, par_score=None)


def _is_free_name(name: str) -> bool:
    return bool(re.fullmatch(r"\w+", name)) and name.lower() not in _RESERVED_TAGS


def _rotate_words(text: str, steps: int) -> str:
    """Rotate the seats and sides that are named in a text such as "S" or "NS 620"."""

    def rotate(found: re.Match[str]) -> str:
        word = found[0]
        if word.lower() in SEAT_WORDS:
            seat = seat_after(SEAT_WORDS[word.lower()], steps).capitalize()
            return seat if len(word) > 1 else seat[0]
        return _OTHER_SIDE.get(word, word) if steps % 2 else word

    return re.sub(r"[A-Za-z]+", rotate, text)


def _rotate_tag(tag: OtherTag, steps: int) -> dict[str, Any]:
    """Return a tag as JSON, with any seat rotated in its value or its name, as in PairNS."""
    seats, value = r"^(?:North|East|South|West)(?=[A-Z])|(?<=[a-z])(?:NS|EW)$", tag.value
    name = re.sub(seats, lambda found: _rotate_words(found[0], steps), tag.name)
    if name.lower() == "hidden":
        value = "".join(_rotate_words(letter, steps) for letter in value)
    elif name.lower().startswith("score"):
        value = _rotate_words(value, steps)
    return {"name": name, "value": value, "lines": tag.lines}
