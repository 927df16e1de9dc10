"""The small things that a script's statements and actions are made of."""

import re
from collections.abc import Iterator, Sequence

from cardkit import Parser

_INSTEAD = {
    "startboard": "save the boards with -o, and renumber them with `bridge convert --first N`",
    "parcontract": "to get each board's par contract, save the boards with -o and --set solve=true",
    "rnd(0)": "in DealerV2 it counts the deals so far, and printall and printpbn number them here",
}


class Reader:
    def __init__(self, parser: Parser) -> None:
        self.parser = parser
        #: The script's own names, which win over any word that dealer did not have.
        self.defined: set[str] = set()

    def one_of(self, words: Sequence[str]) -> str:
        if self.parser.peek().lower() not in words:
            raise self.parser.expected(", ".join(words[:-1]) + " or " + words[-1])
        return self.parser.take().lower()

    def at_number(self) -> bool:
        return bool(re.fullmatch("[0-9]{1,14}", self.parser.peek(self.parser.peek() == "-")))

    def number(self, signed: bool = False) -> int:
        if not self.at_number() or (self.parser.peek() == "-" and not signed):
            raise self.parser.expected("a whole number")
        return (-1 if self.parser.accept("-") else 1) * int(self.parser.take())

    def string(self) -> str | None:
        """If one comes next. It may lay text out, but not command the terminal."""
        if not self.parser.peek().startswith('"'):
            return None
        return re.sub("[\x00-\x08\x0b\x0d-\x1f\x7f-\x9f]", "\ufffd", self.parser.take()[1:-1])

    def arguments(self) -> Iterator[None]:
        """Stops before each argument in a pair of brackets, for the caller to take it."""
        self.parser.expect("(")
        yield
        while self.parser.accept(","):
            yield
        self.parser.expect(")")


def refusal(word: str) -> str:
    """Say that one of DealerV2's forms is not supported, and why or what to do instead."""
    if word in _INSTEAD:
        return f"{word} is not supported; {_INSTEAD[word]}"
    return f"{word} is not supported, since it needs one of DealerV2's outside programs or reports"
