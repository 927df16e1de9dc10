"""The play of a board. As in PBN, each trick lists its cards from the opening leader on."""

from collections.abc import Iterator, Mapping, Sequence

from cardkit import InputError

from .annotated import Item, read_items
from .auction import UNFINISHED
from .boards import CODES, RANKS, seat_after, steps_between

#: A card that was not played, or is not known.
BLANK = "-"


def _cards(word: str) -> Iterator[str]:
    card = word.upper().replace("10", "T")
    if card[::-1] not in CODES and card.strip(BLANK) not in ("", *UNFINISHED):
        raise InputError(f"{word[:20]!r} is not a card such as HA")
    yield card.strip(BLANK) or BLANK


def read_play(text: str) -> list[Item]:
    return read_items(text, _cards)


def check_play(cards: Sequence[Item], leader: str, hands: Mapping[str, Sequence[str]]) -> None:
    played = [(at, it.word) for at, it in enumerate(cards) if it.word[1:]]
    for at, card in played:
        if card[::-1] not in hands[seat := seat_after(leader, at)]:
            raise InputError(f"{seat} does not hold {card}")
    if len({card for _, card in played}) < len(played):
        raise InputError("a card is played twice")


def by_seat(cards: Sequence[Item], hands: Mapping[str, Sequence[str]]) -> tuple[str, list[Item]]:
    """From cards in the order of play. Returns the opening leader too."""
    holders = {code[::-1]: seat for seat, hand in hands.items() for code in hand}
    for card in (it.word for it in cards if it.word not in holders):
        raise InputError(f"nobody holds {card}")
    leader, columns = holders[cards[0].word], list[Item]()
    for start in range(0, len(cards), 4):
        trick = {steps_between(leader, holders[it.word]): it for it in cards[start : start + 4]}
        if len(trick) < len(cards[start : start + 4]):
            raise InputError(f"one hand plays twice to trick {start // 4 + 1}")
        columns += [trick.get(at, Item(BLANK)) for at in range(4)]
    return leader, columns if len(cards) == len(holders) else [*columns, Item("*")]


def in_order(cards: Sequence[Item], strain: str | None) -> list[Item]:
    """As they were played, for as long as that can be told. Without a strain it is one trick."""
    trump, played, start = (strain or "notrump")[0].upper(), list[Item](), 0
    for at in range(0, len(cards) if strain else 1, 4):
        trick = [*cards[at : at + 4], *[Item(BLANK)] * 4][:4]
        for card in trick[start:] + trick[:start]:
            if not card.word[1:]:
                return played
            played.append(card)
        led = trick[start].word[0]
        strengths = [
            (it.word[0] == trump, it.word[0] == led, -RANKS.index(it.word[1])) for it in trick
        ]
        start = strengths.index(max(strengths))
    return played
