"""Changes to one board. Whatever no longer fits the board afterwards is dropped."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from cardkit import Deal, Game

from .boards import (
    SEAT_WORDS,
    SEATS,
    dealer_of,
    seat_after,
    steps_between,
    turned_heading,
    vulnerability_of,
    warn,
)
from .files.writing import tags_of, tricks_of

#: As the seat to turn: whichever is the board's dealer now.
OWN_DEALER = "dealer"
_OTHER_SIDE = {"NS": "EW", "EW": "NS"}
#: Other programs' tags that go by the seats in ways that cannot be turned, or by the vulnerability.
_BY_SEAT = re.compile(r"(?i)ability|minimax|\w*table|auction|play|note")
_BY_VULNERABILITY = re.compile(r"(?i)minimax|\w*score\w*")
_BY_DEALER = re.compile("(?i)auction")
_ADVICE = {
    "par": "the par no longer fits, and is left out; --solve works it out again",
    "auction": "the auction starts with another dealer, and is left out; "
    "to keep it, turn the hands with --set turn=dealer",
}


@dataclass
class Editor:
    game: Game
    #: The event, site and date to set. An empty one is removed.
    titles: Mapping[str, str]
    dealer: str | None
    vulnerable: str | None
    #: The seat whose hand goes to the dealer.
    turn: str | None
    #: By how many seats the whole board turns, with its dealer and vulnerability.
    rotate: int
    #: Whether the boards will be solved again anyway.
    solves: bool
    #: For each thing that was dropped: the first board that lost it, and how many did.
    _dropped: dict[str, tuple[int, int]] = field(default_factory=dict)

    def edited(self, deal: Deal, number: int | None) -> Deal:
        """The dealer and vulnerability follow a new `number`, unless there is an auction."""
        facts, steps = {**deal.facts, **self.titles}, self.rotate
        facts.setdefault("dealer", dealer_of(deal.number))
        facts.setdefault("vulnerable", vulnerability_of(deal.number))
        before = turned_heading(facts["dealer"], facts["vulnerable"], steps)
        dealer, sides = before
        has_auction = "auction" in facts or any(it[0].lower() == "auction" for it in tags_of(facts))
        if number is not None:
            facts |= {"board": number, "session": None}
            if not has_auction:
                dealer, sides = dealer_of(number), vulnerability_of(number)
        number = number or deal.number
        if self.turn == OWN_DEALER:
            dealer, sides = self.dealer or dealer_of(number), vulnerability_of(number)
            more = steps_between(before[0], dealer)
            before, steps = turned_heading(*before, more), (steps + more) % 4
        elif self.turn:
            more = steps_between(
                self.turn, self.dealer or (dealer_of(number) if has_auction else dealer)
            )
            before, steps = turned_heading(*before, more), (steps + more) % 4
            dealer, sides = before if has_auction else (dealer, sides)
        dealer, sides = self.dealer or dealer, self.vulnerable or sides

        if steps:
            facts = self._turned(facts, steps, number)
        if dealer != before[0]:
            self._drop(facts, number, "auction")
            self._drop_tags(facts, number, _BY_DEALER)
        if sides != before[1]:
            self._drop_tags(facts, number, _BY_VULNERABILITY)
        if steps or (dealer, sides) != before:
            self._drop(facts, number, "par", "par_score")
        facts = {name: None if it == "" else it for name, it in facts.items()}
        facts |= {"dealer": dealer, "vulnerable": sides}
        if not steps:
            return deal.replace(number, **dict.fromkeys(deal.facts) | facts)
        hands = {seat_after(seat, steps): deal.hands[seat] for seat in SEATS}
        return self.game.make_deal(hands, number).replace(**facts)

    def _turned(self, facts: dict[str, Any], steps: int, number: int) -> dict[str, Any]:
        self._drop_tags(facts, number, _BY_SEAT)
        turned = facts | {
            f"{seat_after(seat, steps)}_player": facts.get(f"{seat}_player") for seat in SEATS
        }
        if tricks := tricks_of(facts):
            turned["tricks"] = {seat: tricks[seat_after(seat, -steps)] for seat in SEATS}
        if facts.get("leader") in SEATS:
            turned["leader"] = seat_after(facts["leader"], steps)
        if "declarer" in facts:
            turned["declarer"] = _turned_words(str(facts["declarer"]), steps)
        if "result" in facts:
            turned["result"] = _turned_words(str(facts["result"]), steps)
        if tags := tags_of(facts):
            turned["tags"] = [_turned_tag(*it, steps) for it in tags]
        return turned

    def _drop_tags(self, facts: dict[str, Any], number: int, names: re.Pattern[str]) -> None:
        if stale := {name for name, _, _ in tags_of(facts) if names.fullmatch(name)}:
            facts["tags"] = [it for it in facts["tags"] if it["name"] not in stale] or ""
            for name in sorted(stale):
                self._count(f"the {name[:30]} tag no longer fits, and is left out", number)

    def _drop(self, facts: dict[str, Any], number: int, *names: str) -> None:
        had = [facts.pop(name) for name in names if name in facts]
        if had and not (self.solves and "par" in names):
            self._count(_ADVICE[names[0]], number)

    def _count(self, what: str, number: int) -> None:
        first, count = self._dropped.get(what, (number, 0))
        self._dropped[what] = (first, count + 1)

    def say_what_was_dropped(self) -> None:
        for what, (first, count) in self._dropped.items():
            warn(f"board {first}{f' and {count - 1:,} more' * (count > 1)}: {what}")


def _turned_words(text: str, steps: int) -> str:
    """Such as "S" or "NS 620"."""

    def turned(found: re.Match[str]) -> str:
        if found[0].lower() in SEAT_WORDS:
            seat = seat_after(SEAT_WORDS[found[0].lower()], steps)
            return seat.capitalize()[: None if found[0][1:] else 1]
        return _OTHER_SIDE.get(found[0], found[0]) if steps % 2 else found[0]

    return re.sub(r"[A-Za-z]+", turned, text)


def _turned_tag(name: str, value: str, lines: list[str], steps: int) -> dict[str, Any]:
    """A tag may have a seat in its name, as NorthType and PairNS do, or in its value."""
    seats = r"^(?:North|East|South|West)(?=[A-Z])|(?<=[a-z])(?:NS|EW)$"
    name = re.sub(seats, lambda it: _turned_words(it[0], steps), name)
    if name.lower() == "hidden":
        value = "".join(_turned_words(letter, steps) for letter in value)
    elif name.lower().startswith("score"):
        value = _turned_words(value, steps)
    return {"name": name, "value": value, "lines": lines}
