"""What the readers of deck lists share."""

import re
import warnings
from collections.abc import Callable, Iterator

from cardkit import CardkitWarning, InputError, translate

#: Gives the place of a line, from its number, as a message should name it.
Where = Callable[[int], str]
#: The patterns for a line are quick only up to some length, and no card's line comes near it.
LONGEST_LINE = 500

#: The headings of each part of a list, in the languages of Magic's Arena. The deck itself is "".
_PARTS = {
    "": "deck, main, maindeck, mainboard, decklist, mazo, mazzo, baralho, колода, デッキ, 덱, "
    "套牌, 主牌, 卡组, 主卡组",
    "sideboard": "sideboard, side, sidedeck, banquillo, réserve, reserve, reserva, сайдборд, "
    "サイドボード, 사이드보드, 备牌, 備牌, 副卡组",
    "maybeboard": "maybeboard, maybe, considering, scratchpad",
    "commander": "commander, commanders, comandante, commandant, kommandeur, командир, 統率者, "
    "커맨더, 사령관, 指挥官, 指揮官, 主将",
    "companion": "companion, compañero, compagnon, gefährte, compagno, companheiro, спутник, 相棒, "
    "단짝, 行侣, 行侶",
    "leader": "leader",
    "tokens": "token, tokens",
    "extra": "extra, extradeck, 额外卡组",
}
_PART_OF = {word: part for part, words in _PARTS.items() for word in words.split(", ")}


def part_named(heading: str) -> str | None:
    """Return the part of a list that a heading names, which is "" for the deck, or else None."""
    return _PART_OF.get(re.sub(r"[\s_-]", "", heading).casefold())


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield each line with its number, and with its runs of spaces made single."""
    for number, line in enumerate(text.split("\n"), 1):
        yield number, " ".join(line.split())[: LONGEST_LINE + 1]


def warn(where: str, message: str) -> None:
    warnings.warn(f"{where}: {message}", CardkitWarning, stacklevel=2)


def unreadable(line: str, where: str) -> InputError:
    message = translate(
        "cannot read {!r}; write a count and a name, as in `4 Mountain`, or start a comment with #",
        line[:60],
    )
    return InputError(message, where)
