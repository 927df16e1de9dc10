"""Writes LIN, and links to Bridge Base Online's viewer."""

from collections.abc import Iterator, Mapping
from typing import Any

from cardkit import Batch, Template

from ..annotated import ALERT
from ..auction import UNFINISHED
from ..board import Board
from ..cardplay import in_playing_order, is_card
from ..vocabulary import SEATS, one_line
from .writing import (
    BoardFormat,
    board_names,
    board_numbers,
    dealers,
    vulnerabilities,
)

VIEWER = "https://www.bridgebase.com/tools/handviewer.html?lin="
#: The order of the hands, and of the digits from 1 that stand for the dealer.
LIN_SEATS = ("south", "west", "north", "east")
_DEALERS, _SIDES = "3412", "0neb"
_CALLS = {"Pass": "p", "X": "d", "XX": "r"}
CLOSED_ROOM = {"name": "Room", "value": "Closed", "lines": []}
_WRITTEN = ("tags", "contract", "auction", "play", "note", *(f"{seat}_player" for seat in SEATS))


def _format_value(text: object) -> str:
    return one_line(text).replace("|", " ")


class Lin(BoardFormat):
    title, holds = "LIN", ("auctions", "play", "comments", "players' names", "other tags")

    def write(self, batch: Batch) -> bytes:
        self.record_omissions(batch)
        hidden = self.hidden_seats(batch)
        names, hands, endings = [""] * len(batch), list[list[str]](), [""] * len(batch)
        sides, labels = _SIDES, [f"o{number}" for number in board_numbers(batch)]
        if "auction" in batch.facts:
            sides = sides.replace("0", "o")  # BigDeal writes 0 in bare deals, and BBO writes o
        if any(name in batch.facts for name in _WRITTEN):
            for row, board in enumerate(self.boards(batch)):
                names[row] = _format_names(board.facts)
                labels[row] = self._room(board) + labels[row][1:]
                endings[row] = "".join(self._pairs(board))
        template = Template(self.table).text("qx|").column().text("|").column().text("md|").column()
        if self.has_part_deals(batch):
            hands.append([_format_hands(board.holdings) for board in self.boards(batch)])
            template.column()
        else:
            for seat in LIN_SEATS if hidden else LIN_SEATS[:3]:  # East follows from the others
                if seat not in hidden:
                    self.add_hand(template, seat, "SHDC")
                template.text(",")
        template.trim(",").text("|rh||ah|Board ").column().text("|sv|").column().text("|")
        before = [labels, names, dealers(batch, _DEALERS)]
        after = [
            list(map(_format_value, board_names(batch))),
            vulnerabilities(batch, sides),
            endings,
        ]
        return template.column().text("pg||\n").render(batch, [*before, *hands, *after])

    def _room(self, board: Board) -> str:
        """Return the letter of a board's room: c for closed, or o for open."""
        tags = {name.lower(): value.lower() for name, value, _ in board.tags}
        if tags.keys() - {"room"}:
            self.leave_out("other tags")
        return "c" if tags.get("room") == "closed" else "o"

    def _pairs(self, board: Board) -> Iterator[str]:
        """Yield the LIN of a board's auction, comments, play and result."""
        calls, cards, facts = board.auction, board.play, board.facts
        for call in calls:
            if call.word in UNFINISHED:
                continue
            yield f"mb|{_CALLS.get(call.word, call.word[:2])}{'!' * bool(call.notes)}|"
            if call.notes not in ((), (ALERT,)):
                yield f"an|{_format_value('; '.join(call.notes))}|"
        if "note" in facts:
            yield from (f"nt|{_format_value(paragraph)}|" for paragraph in board.note.split("\n\n"))
        contract, strain = board.contract, board.strain
        played = in_playing_order(cards, strain)
        yield from (f"pc|{card.word}|" for card in played)
        if (contract or not strain) and str(facts.get("result")) in map(str, range(14)):
            yield f"mc|{facts['result']}|"
        if not contract and strain:
            self.leave_out("a contract and result that no auction leads to")
        if any(item.marks for item in (*calls, *cards)) or any(item.notes for item in cards):
            self.leave_out("marks such as ! and ?, and notes on the play")
        if len(played) < sum(map(is_card, cards)):
            self.leave_out("play whose order cannot be told")


def _format_names(facts: Mapping[str, Any]) -> str:
    names = [_format_value(facts.get(f"{seat}_player", "")).replace(",", " ") for seat in LIN_SEATS]
    return f"pn|{','.join(names)}|" if any(names) else ""


def _format_hands(hands: Mapping[str, list[str]]) -> str:
    suits = (zip("SHDC", hands.get(seat, ()), strict=False) for seat in LIN_SEATS)
    return ",".join("".join(map("".join, hand)) for hand in suits)


def lin_of(hands: Mapping[str, list[str]], name: str, dealer: int, vulnerable: int) -> str:
    """Return the LIN of one board's cards and heading.

    `dealer` is an index into `SEATS`, and `vulnerable` into `VULNERABILITIES`.
    """
    cards = f"md|{_DEALERS[dealer]}{_format_hands(hands)}|"
    return f"{cards}ah|Board {_format_value(name)}|sv|{_SIDES[vulnerable]}|"


def link_to(board: bytes) -> str:
    from urllib.parse import quote

    return VIEWER + quote(board, safe="")


class Links(Lin):
    def write(self, batch: Batch) -> bytes:
        return "".join(f"{link_to(line)}\n" for line in super().write(batch).splitlines()).encode()
