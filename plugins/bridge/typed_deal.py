"""A deal that is typed in, such as `5=N:AK2.J85.93.Q974 ...`, with its hands in any notation."""

import re
from collections.abc import Iterator, Mapping

from cardkit import InputError, translate

from .hands import SMALL_RANKS, VOID, Holdings, read_hand
from .vocabulary import SEATS, SYMBOLS, normalise_typed, seat_after, seat_named, warn

_NUMBER = re.compile(r"\s*([0-9]{1,14})\s*=")
_SEAT = r"NORTH|EAST|SOUTH|WEST|[NEW北东南西]"
_HAND_SIGNS = r"[-\s.,:/|;0-9AKQJTXSHDC]"
_ADVICE = "cannot tell where one hand ends; put a / between the hands"


def is_typed_deal(text: str) -> bool:
    """Return whether a text that names no file has the look of a deal."""
    typed = normalise_typed(_NUMBER.sub("", text, 1)).strip()
    if re.search(r"\\|://", typed) or (re.fullmatch(r"\S+", typed) and typed.count(".") < 3):
        return False
    has_seat = re.match(rf"(?:{_SEAT}|S)\s*:(?!/)|(?:NORTH|EAST|SOUTH|WEST)\s", typed)
    # A slip such as a B for an 8 must not make it a file's name.
    return bool(has_seat) or len(re.findall(_HAND_SIGNS, typed)) > 0.9 * len(typed)


def read_deal(text: str) -> tuple[str, str]:
    """Return the board's number, and its hands as PBN's Deal tag has them.

    The hands go clockwise from the seat that is named before them, or from North. An error that
    is about one hand names its seat as the `option`.
    """
    number = _NUMBER.match(text)
    hands: dict[str, Holdings] = {}
    for seat, typed in _split_by_seat(normalise_typed(text[number.end() if number else 0 :])):
        if seat in hands:
            raise InputError(
                translate("{} has two hands; a deal has four, clockwise", translate(seat)),
                option=seat,
            )
        try:
            hands[seat] = read_hand(typed) if typed.strip("- ") else ()
        except InputError as error:
            raise InputError(f"{translate(seat)}: {error.message}", option=seat) from None
    named = _name_small_cards(hands)
    written = (".".join(named.get(seat, ())).replace(VOID, "") or VOID for seat in SEATS)
    return number[1] if number else "1", "N:" + " ".join(written)


def _split_by_seat(typed: str) -> Iterator[tuple[str, str]]:
    """Yield each seat with the text of its hand."""
    # Where other suits are marked as in H:, an S: marks spades and not South.
    seats = _SEAT if re.search(r"(?<![A-Z])[HDC]\s*:", typed) else f"{_SEAT}|S"
    typed = re.sub(r"\b(NORTH|EAST|SOUTH|WEST)\b(?!\s*:)", r"\1:", typed)
    unnamed, *parts = re.split(rf"(?<![^\s/|;,])({seats})\s*:", typed)
    for word, hands in zip(["north", *parts[::2]], [unnamed, *parts[1::2]], strict=True):
        pieces = (piece.strip(" \t\r\n,") for piece in re.split("[/|;]", hands))
        listed = (hand for piece in pieces if piece for hand in _split_hands(piece))
        yield from (
            (seat_after(seat_named(word), steps), hand) for steps, hand in enumerate(listed)
        )


def _split_hands(typed: str) -> list[str]:
    """Split a text that may hold several hands with only spaces between them."""
    words = [word.strip(",") for word in typed.split()]
    if all(word.count(".") == 3 or not word.strip(VOID) for word in words):
        return words
    if marks := re.findall("[SHDC]", typed):
        if len(set(marks)) == len(marks):
            return [typed]
        # A dash after a suit's cards is a hand that is left out.
        hands = re.findall(r"(?:[SHDC]:?(?:\s*-+|[^-SHDC]*)\s*){4}|-+|\S", typed)
        if all(set(SYMBOLS) <= set(hand) or not hand.strip(VOID) for hand in hands):
            return hands
    elif "." in typed or "," in typed:
        if "." not in typed and all(word.count(",") == 3 or word == VOID for word in typed.split()):
            return typed.split()
        if typed.count(".") > 3 and "." not in words:
            return words  # one of them is wrong, and reading it will say how
    elif len(words) % 4 == 0:
        return [" ".join(words[start : start + 4]) for start in range(0, len(words), 4)]
    if len(typed.replace(" ", "")) > 30:
        raise InputError(translate(_ADVICE))
    return [typed]


def _name_small_cards(hands: Mapping[str, Holdings]) -> dict[str, list[str]]:
    """Replace each x by the lowest card of its suit that no hand names, and say so."""
    named, chosen = {seat: list(hand) for seat, hand in hands.items() if hand}, []
    for suit, sign in enumerate(SYMBOLS.values()):
        free = [
            rank for rank in SMALL_RANKS if all(rank not in held[suit] for held in named.values())
        ]
        for seat, hand in named.items():
            if (count := hand[suit].count("X")) > len(free):
                message = translate(
                    "{} has an x in {}, and no small card of that suit is left",
                    translate(seat),
                    sign,
                )
                raise InputError(message, option=seat)
            if count:
                free, small = free[:-count], "".join(free[-count:])
                hand[suit] = hand[suit].replace("X", "") + small
                chosen.append(f"{translate(seat)} {sign}{small}")
    if chosen:
        warn(translate("each x is taken as the lowest card left: {}", ", ".join(chosen)))
    return named
