"""The play of a board. As in PBN, each trick lists its cards from the opening leader on."""

from collections.abc import Iterator, Mapping, Sequence

from cardkit import InputError, translate

from .annotated import Item, read_items
from .auction import UNFINISHED
from .vocabulary import CODES, RANKS, seat_after, steps_between

#: A card that was not played, or is not known.
BLANK = "-"


def _spell_card(word: str) -> Iterator[str]:
    card = word.upper().replace("10", "T")
    if card[::-1] not in CODES and card.strip(BLANK) not in ("", *UNFINISHED):
        raise InputError(translate("{!r} is not a card such as HA", word[:20]))
    yield card.strip(BLANK) or BLANK


def is_card(item: Item) -> bool:
    """Return whether an item is a card, and not a blank or a sign that the play breaks off."""
    return len(item.word) > 1


def read_play(text: str) -> list[Item]:
    return read_items(text, _spell_card)


def check_play(cards: Sequence[Item], leader: str, hands: Mapping[str, Sequence[str]]) -> None:
    """Raise `InputError` unless each card is played once, by the seat that holds it."""
    played = [(at, card.word) for at, card in enumerate(cards) if is_card(card)]
    for at, card in played:
        if card[::-1] not in hands[seat := seat_after(leader, at)]:
            raise InputError(translate("{} does not hold {}", translate(seat), card))
    if len({card for _, card in played}) < len(played):
        raise InputError(translate("a card is played twice"))


def arrange_by_seat(
    cards: Sequence[Item], hands: Mapping[str, Sequence[str]]
) -> tuple[str, list[Item]]:
    """Return the opening leader, and the cards rearranged from playing order into PBN's."""
    holders = {code[::-1]: seat for seat, hand in hands.items() for code in hand}
    if strays := [card.word for card in cards if card.word not in holders]:
        raise InputError(translate("nobody holds {}", strays[0]))
    leader, columns = holders[cards[0].word], list[Item]()
    for start in range(0, len(cards), 4):
        trick = {
            steps_between(leader, holders[card.word]): card for card in cards[start : start + 4]
        }
        if len(trick) < len(cards[start : start + 4]):
            raise InputError(translate("one hand plays twice to trick {}", start // 4 + 1))
        columns += [trick.get(at, Item(BLANK)) for at in range(4)]
    return leader, columns if len(cards) == len(holders) else [*columns, Item("*")]


def in_playing_order(cards: Sequence[Item], strain: str | None) -> list[Item]:
    """Return the cards as they were played, for as long as that can be told.

    Without a strain, it can be told only for the first trick.
    """
    trump, played, start = (strain or "notrump")[0].upper(), list[Item](), 0
    for at in range(0, len(cards) if strain else 1, 4):
        trick = [*cards[at : at + 4], *[Item(BLANK)] * 4][:4]
        for card in trick[start:] + trick[:start]:
            if not is_card(card):
                return played
            played.append(card)
        led = trick[start].word[0]
        strengths = [
            (card.word[0] == trump, card.word[0] == led, -RANKS.index(card.word[1]))
            for card in trick
        ]
        start = strengths.index(max(strengths))
    return played
