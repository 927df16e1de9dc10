"""Parses the words, numbers, strings and argument lists of a script."""

import re
from collections.abc import Iterator, Sequence

from cardkit import Parser, translate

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
        """Take the next word, which must be one of `words`, and return it in lower case."""
        if self.parser.peek().lower() not in words:
            raise self.parser.expected(translate("{} or {}", ", ".join(words[:-1]), words[-1]))
        return self.parser.take().lower()

    def at_number(self) -> bool:
        return bool(re.fullmatch("[0-9]{1,14}", self.parser.peek(self.parser.peek() == "-")))

    def number(self, signed: bool = False) -> int:
        if not self.at_number() or (self.parser.peek() == "-" and not signed):
            raise self.parser.expected(translate("a whole number"))
        return (-1 if self.parser.accept("-") else 1) * int(self.parser.take())

    def string(self) -> str | None:
        """Take a quoted string and return its text, or return None if none comes next.

        Control characters are replaced, except those that lay text out.
        """
        if not self.parser.peek().startswith('"'):
            return None
        return re.sub("[\x00-\x08\x0b\x0d-\x1f\x7f-\x9f]", "\ufffd", self.parser.take()[1:-1])

    def arguments(self) -> Iterator[None]:
        """Yield before each argument in a pair of brackets, so that the caller can parse it."""
        self.parser.expect("(")
        yield
        while self.parser.accept(","):
            yield
        self.parser.expect(")")


def unsupported_message(word: str) -> str:
    """Say that one of DealerV2's forms is not supported, and why or what to do instead."""
    if word in _INSTEAD:
        return translate("{} is not supported; {}", word, translate(_INSTEAD[word]))
    return translate(
        "{} is not supported, since it needs one of DealerV2's outside programs or reports", word
    )
