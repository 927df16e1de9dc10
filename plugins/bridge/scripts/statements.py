"""Reads a script's statements. cardkit's parser reads the expressions in them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import NoReturn

from cardkit import Formula, Function, InputError, Parser, translate

from ..functions import COUNTS, FUNCTIONS, par_function, point_count, with_singulars
from ..vocabulary import RANKS, SEATS, SUITS, VULNERABILITIES, vulnerability_named
from . import counting, printing
from .piece import Action, Heading
from .reader import Reader, unsupported_message

_HOLDING = re.compile(f"[SHDC][{RANKS}]*")
_ACTIONS: Mapping[str, Callable[[Reader], Action]] = {
    "printall": printing.All,
    "printew": partial(printing.Side, side="ew"),
    "printns": partial(printing.Side, side="ns"),
    "printside": printing.Side,
    "printpbn": printing.Pbn,
    "printcompact": partial(printing.Compact, after_each_hand="\n"),
    "printoneline": partial(printing.Compact, after_each_hand=" "),
    "printes": printing.Strings,
    "print": printing.Pages,
    "printrpt": printing.Report,
    "csvrpt": printing.Report,
    "average": counting.Average,
    "frequency": counting.Frequency,
    "evalcontract": counting.Contract,
}
_REFUSED_WORDS = ("export", "bktfreq", "startboard")
_REFUSED_FUNCTIONS = ("opc", "usereval", "parcontract")
#: Words that dealer did not have, and so that a script may use as its own names.
_NEWER = {"title", "seed", "opener", "printns", "printside", "printrpt", "csvrpt", *_REFUSED_WORDS}
_NEWER_AS_STATEMENTS = {*_NEWER, "average", "frequency"}


def _refuse(word: str, *arguments: object) -> NoReturn:
    raise InputError(unsupported_message(word))


class Script:
    def __init__(self, parser: Parser, par_vulnerable: str | None = None) -> None:
        """Read a whole script. For `par`, a `par_vulnerable` replaces the script's own."""
        self._reader = reader = Reader(parser)
        self.limits: dict[str, int] = {}
        self.heading = Heading()
        self.seed: str | None = None
        self.given: dict[str, list[str]] = {}
        #: The actions after the word `action`, if it is there, and the actions that stand alone.
        self._listed: list[Action] | None = None
        self._alone: list[Action] = []
        #: Where the statement that is being read began.
        self._start = 0
        self._condition: list[Formula] = []
        self._lengths: list[Formula] = []
        for name in _REFUSED_FUNCTIONS:
            parser.functions.setdefault(
                name, Function(("text",), partial(_refuse, name), gives_way=True)
            )
        if not parser.peek():
            parser.warn(translate("the script is empty, so any deal will do"), 0)
        while parser.peek():
            self._statement()
        if parser.functions["par"] is FUNCTIONS["par"]:  # no plugin has replaced it
            vulnerable = par_vulnerable or self.heading.vulnerable or "none"
            heading = (self.heading.dealer or "north", vulnerable)
            parser.functions["par"] = par_function(lambda number: heading)
        self.has_actions = self._listed is not None or bool(self._alone)
        self.actions = (
            [*(self._listed or ()), *self._alone] if self.has_actions else [printing.All(reader)]
        )

    @property
    def conditions(self) -> list[Formula]:
        return self._lengths + self._condition

    def _statement(self) -> None:
        parser, name = self._reader.parser, self._reader.parser.peek()
        if parser.definition():
            self._reader.defined.add(name)
        elif word := self._take_keyword(_STATEMENTS, _NEWER_AS_STATEMENTS):
            _STATEMENTS[word](self)
        elif not parser.accept(";"):
            self.condition()

    def _take_keyword(self, known: Mapping[str, object], newer: set[str]) -> str:
        """Take and return the next word if it is in `known`, or else return an empty string.

        A word in `newer` is left alone if the script or a plugin uses it as a name.
        """
        parser, self._start = self._reader.parser, self._reader.parser.position
        word = parser.peek().lower()
        if word in newer and (
            parser.peek() in self._reader.defined
            or word in parser.functions
            or parser.peek(1) == "="
        ):
            return ""
        if word in _REFUSED_WORDS:
            raise parser.error(unsupported_message(word))
        return parser.take().lower() if word in known else ""

    def condition(self) -> None:
        formula = self._reader.parser.expression()
        if self._condition:
            message = translate("this condition replaces the one before it; join them with `and`")
            self._reader.parser.warn(message, self._start)
        self._condition = [formula]

    def limit(self, name: str) -> None:
        self.limits.setdefault(name, self._reader.number())

    def dealer(self) -> None:
        self.heading = replace(self.heading, dealer=self._reader.one_of(SEATS))

    def vulnerable(self) -> None:
        sides = vulnerability_named(self._reader.one_of([*VULNERABILITIES, "both"]))
        self.heading = replace(self.heading, vulnerable=sides)

    def opener(self) -> None:
        """Read the seat and drop it, since it matters only to `opc`."""
        self._reader.one_of(SEATS)

    def title(self) -> None:
        if (title := self._reader.string()) is None:
            raise self._reader.parser.expected(translate("a title in double quotes"))
        self.heading = replace(self.heading, title=" ".join(title.split()))

    def seed_statement(self) -> None:
        if not re.fullmatch("[0-9]+", self._reader.parser.peek()):
            raise self._reader.parser.expected(translate("a whole number"))
        self.seed = self._reader.parser.take().lstrip("0") or None

    def altcount(self) -> None:
        number = int(self._reader.one_of(tuple("0123456789")))
        self.define_count(f"pt{number}", list(COUNTS)[number])

    def define_count(self, *names: str) -> None:
        """Read points for the ranks from the ace down, and define functions that add them up."""
        reader, scale = self._reader, list[int]()
        while reader.at_number():
            if len(scale) == len(RANKS):
                raise reader.parser.error(translate("there are only 13 ranks to give points to"))
            scale.append(reader.number(signed=True))
        reader.parser.functions.update(with_singulars(dict.fromkeys(names, point_count(scale))))

    def predeal(self) -> None:
        parser = self._reader.parser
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
                        raise parser.expected(translate("a holding such as SAKQ"))
                    cards += [rank + holding[0] for rank in holding[1:]]
                    given = [card for hand in self.given.values() for card in hand]
                    if len(set(given)) < len(given):
                        raise parser.expected(translate("cards that are not predealt already"))
                    if len(cards) > 13:
                        raise parser.expected(translate("at most 13 cards for a seat"))
                    parser.take()
                    if not parser.accept(",") or parser.peek().lower() in SEATS:
                        break
            else:
                return

    def action_list(self) -> None:
        parser = self._reader.parser
        if self._listed is not None:
            parser.warn(translate("this list of actions replaces the one before it"), self._start)
        self._listed = []
        while word := self._take_keyword(_ACTIONS, _NEWER):
            self._listed.append(_ACTIONS[word](self._reader))
            if not parser.accept(","):
                return
        if parser.peek().lower().startswith("print"):
            raise parser.expected(
                translate(" or ").join(name for name in _ACTIONS if name.startswith("print"))
            )

    def lone_action(self, name: str) -> None:
        self._alone.append(_ACTIONS[name](self._reader))
        self._reader.parser.accept(",")


_STATEMENTS: Mapping[str, Callable[[Script], None]] = {
    **{name: partial(Script.limit, name=name) for name in ("generate", "produce")},
    "dealer": Script.dealer,
    "vulnerable": Script.vulnerable,
    "opener": Script.opener,
    "title": Script.title,
    "seed": Script.seed_statement,
    "predeal": Script.predeal,
    "pointcount": lambda script: script.define_count("hcps"),
    "altcount": Script.altcount,
    "condition": Script.condition,
    "action": Script.action_list,
    **{
        name: partial(Script.lone_action, name=name)
        for name in ("average", "frequency", "evalcontract")
    },
}
