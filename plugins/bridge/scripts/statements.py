"""Reads a script's statements. cardkit's parser reads the expressions in them."""

import re
from dataclasses import dataclass, field

from cardkit import Formula, Parser

from ..boards import RANKS, SEATS, SUITS, VULNERABILITIES
from ..functions import COUNTS, point_count, with_singulars

_HOLDING = re.compile(f"[SHDC][{RANKS}]*")
_MAX_CELLS = 100_000
_PRINTS = ("printall", "printew", "printpbn", "printcompact", "printoneline", "printes", "print")


def _text_of(string: str) -> str:
    """A script's strings may lay text out, but not command the terminal."""
    return re.sub("[\x00-\x08\x0b\x0d-\x1f\x7f-\x9f]", "\ufffd", string[1:-1])


@dataclass
class Action:
    name: str
    label: str | None = None
    #: What it works out, with the strings of printes among them.
    items: list[Formula | str] = field(default_factory=list)
    seats: list[str] = field(default_factory=list)
    #: The rows of a frequency table, and its columns if it has any.
    ranges: list[range] = field(default_factory=list)

    @property
    def formulas(self) -> list[Formula]:
        return [item for item in self.items if isinstance(item, Formula)]

    @property
    def prints(self) -> bool:
        return self.name in _PRINTS


class Script:
    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        self.limits: dict[str, int] = {}
        self.dealer: str | None = None
        self.vulnerable: str | None = None
        self.given: dict[str, list[str]] = {}
        self.actions = [Action("printall")]
        self._condition: list[Formula] = []
        self._lengths: list[Formula] = []
        self._has_actions = False
        if not parser.peek():
            parser.warn("the script is empty, so any deal will do", 0)
        while parser.peek():
            self._statement()

    @property
    def conditions(self) -> list[Formula]:
        return self._lengths + self._condition

    def _statement(self) -> None:
        parser, start, word = self._parser, self._parser.position, self._parser.peek().lower()
        if parser.definition() or parser.accept(";"):
            return
        if word in ("generate", "produce"):
            parser.take()
            self.limits.setdefault(word, self._number())
        elif self._keyword("dealer"):
            self.dealer = self._one_of(SEATS)
        elif self._keyword("vulnerable"):
            self.vulnerable = self._one_of(tuple(VULNERABILITIES))
        elif self._keyword("predeal"):
            self._predeal()
        elif self._keyword("pointcount"):
            self._count("hcps")
        elif self._keyword("altcount"):
            number = int(self._one_of(tuple("0123456789")))
            self._count(f"pt{number}", list(COUNTS)[number])
        elif self._keyword("action"):
            if self._has_actions:
                parser.warn("this list of actions replaces the one before it", start)
            self.actions, self._has_actions = self._actions(), True
        else:
            self._keyword("condition")
            self._refuse_evalcontract()
            formula = parser.expression()
            if self._condition:
                parser.warn(
                    "this condition replaces the one before it; join them with `and`", start
                )
            self._condition = [formula]

    def _keyword(self, word: str) -> bool:
        return self._parser.peek().lower() == word and bool(self._parser.take())

    def _one_of(self, words: tuple[str, ...]) -> str:
        if self._parser.peek().lower() not in words:
            raise self._parser.expected(", ".join(words[:-1]) + " or " + words[-1])
        return self._parser.take().lower()

    def _at_number(self) -> bool:
        return bool(re.fullmatch("[0-9]{1,14}", self._parser.peek(self._parser.peek() == "-")))

    def _number(self, signed: bool = False) -> int:
        if not self._at_number() or (self._parser.peek() == "-" and not signed):
            raise self._parser.expected("a whole number")
        return (-1 if self._parser.accept("-") else 1) * int(self._parser.take())

    def _count(self, *names: str) -> None:
        scale: list[int] = []
        while self._at_number():
            if len(scale) == len(RANKS):
                raise self._parser.error("there are only 13 ranks to give points to")
            scale.append(self._number(signed=True))
        self._parser.functions.update(with_singulars(dict.fromkeys(names, point_count(scale))))

    def _predeal(self) -> None:
        parser = self._parser
        while True:
            if parser.peek().removesuffix("s") + "s" in SUITS and parser.peek(4) == "==":
                self._lengths.append(parser.expression())
                parser.accept(",")
            elif parser.peek().lower() in SEATS:
                cards = self.given.setdefault(parser.take().lower(), [])
                parser.accept(",")
                while True:
                    holding = parser.peek().upper().replace("10", "T")
                    if not _HOLDING.fullmatch(holding):
                        raise parser.expected("a holding such as SAKQ")
                    cards += [rank + holding[0] for rank in holding[1:]]
                    parser.take()
                    if not parser.accept(",") or parser.peek().lower() in SEATS:
                        break
            else:
                return

    def _refuse_evalcontract(self) -> None:
        if self._parser.peek().lower() == "evalcontract":
            raise self._parser.error("evalcontract is not supported; use tricks() and score()")

    def _actions(self) -> list[Action]:
        actions: list[Action] = []
        while True:
            self._refuse_evalcontract()
            if self._parser.peek().lower() not in (*_PRINTS, "average", "frequency"):
                if self._parser.peek().lower().startswith("print"):
                    raise self._parser.expected(" or ".join(_PRINTS))
                return actions
            actions.append(self._action(Action(self._parser.take().lower())))
            if not self._parser.accept(","):
                return actions

    def _action(self, action: Action) -> Action:
        parser = self._parser
        if not action.prints and parser.peek().startswith('"'):
            action.label = _text_of(parser.take())
        if action.name == "average":
            action.items.append(parser.expression())
        elif action.name in ("printcompact", "printoneline") and parser.accept("("):
            action.items.append(parser.expression())
            parser.expect(")")
        elif action.name in ("print", "printes", "frequency"):
            parser.expect("(")
            self._argument(action)
            while len(action.ranges) < 2 and parser.accept(","):
                self._argument(action)
            parser.expect(")")
        return action

    def _argument(self, action: Action) -> None:
        parser = self._parser
        if action.name == "print":
            action.seats.append(self._one_of(SEATS))
        elif action.name == "printes" and parser.peek().startswith(('"', "\\n")):
            action.items.append("\n" if parser.accept("\\n") else _text_of(parser.take()))
        else:
            action.items.append(parser.expression())
        if action.name == "frequency":
            parser.expect(",")
            start, low = parser.position, self._number(signed=True)
            parser.expect(",")
            action.ranges.append(range(low, self._number(signed=True) + 1))
            cells = len(action.ranges[-1]) * (len(action.ranges[0]) if action.ranges[1:] else 1)
            if not 0 < cells <= _MAX_CELLS:
                raise parser.error(
                    f"a table has from 1 to {_MAX_CELLS:,} cells, low to high", start
                )
