"""Gives cards their tags, labels and colours."""

from dataclasses import replace

from cardkit import Card, Deck, InputError, translate

from .options import DeckOptions, blame_option

_MOST_TAGS = 1000


def apply_marks(cards: list[Card], options: DeckOptions, path: str) -> list[Card]:
    """Return the cards with the tags, labels and colours that the options give them.

    A tag may use the tags above it, and replaces a list's category of the same name.
    Of two labels or colours for a card, the later wins.
    """
    if not (options.tags or options.labels or options.colours):
        return cards
    if len(options.tags) > _MOST_TAGS:
        raise InputError(
            translate("a deck may have at most {:,} tags", _MOST_TAGS), option=f"{path}tags"
        )
    deck, tagged = Deck(cards), dict[str, frozenset[Card]]()

    def select(word: str) -> frozenset[Card]:
        return tagged[word.casefold()] if word.casefold() in tagged else deck.select(word)

    tags: dict[Card, list[str]] = {card: [] for card in deck}
    for tag, listed in options.tags.items():
        with blame_option(f"{path}tags/{tag}"):
            if _is_name_taken(deck, tag):
                raise InputError(translate("a card, a rank or a suit has this name already"))
            words = deck.split(listed) if isinstance(listed, str) else listed
            if not (chosen := frozenset[Card]().union(*map(select, dict.fromkeys(words)))):
                raise InputError(translate("list the cards that have this tag"))
            tagged[tag.casefold()] = chosen
            for card in chosen:
                tags[card].append(tag)

    labels, colours = dict[Card, str](), dict[Card, str]()
    for word, label in options.labels.items():
        with blame_option(f"{path}labels/{word}"):
            labels |= dict.fromkeys(select(word), label)
    for word, colour in options.colours.items():
        with blame_option(f"{path}colours/{word}"):
            if not colour:
                raise InputError(
                    translate("name a colour; put quotes round one that starts with #")
                )
            colours |= dict.fromkeys(select(word), Card("", colour=colour).colour)
    return [
        replace(
            card,
            tags=(*(tag for tag in card.tags if tag.casefold() not in tagged), *tags[card]),
            label=labels.get(card, card.label),
            colour=colours.get(card, card.colour),
        )
        for card in cards
    ]


def _is_name_taken(deck: Deck, name: str) -> bool:
    for read in (deck.card, deck.rank, deck.suit):
        try:
            return bool(read(name))
        except InputError:
            continue
    return False
