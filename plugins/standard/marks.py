"""Gives cards their tags, labels and colours."""

from dataclasses import replace

from cardkit import Card, Deck, InputError

from .options import DeckOptions, reading

_MOST_MARKS = 1000


def marked(cards: list[Card], options: DeckOptions, path: str) -> list[Card]:
    """A tag may use the tags above it. Of two labels or colours for a card, the later wins."""
    if not (options.tags or options.labels or options.colours):
        return cards
    if len(options.tags) > _MOST_MARKS:
        raise InputError(f"a deck may have at most {_MOST_MARKS:,} tags", option=f"{path}tags")
    deck, sets = Deck(cards), dict[str, frozenset[Card]]()

    def select(word: str) -> frozenset[Card]:
        return sets[word.casefold()] if word.casefold() in sets else deck.select(word)

    tags: dict[Card, list[str]] = {card: [] for card in deck}
    for tag, listed in options.tags.items():
        with reading(f"{path}tags/{tag}"):
            if _is_taken(deck, tag):
                raise InputError("a card, a rank or a suit has this name already")
            words = deck.split(listed) if isinstance(listed, str) else listed
            if not (chosen := frozenset[Card]().union(*map(select, dict.fromkeys(words)))):
                raise InputError("list the cards that have this tag")
            sets[tag.casefold()] = chosen
            for card in chosen:
                tags[card].append(tag)

    labels, colours = dict[Card, str](), dict[Card, str]()
    for word, label in options.labels.items():
        with reading(f"{path}labels/{word}"):
            labels |= dict.fromkeys(select(word), label)
    for word, colour in options.colours.items():
        with reading(f"{path}colours/{word}"):
            if not colour:
                raise InputError("name a colour; put quotes round one that starts with #")
            colours |= dict.fromkeys(select(word), Card("", colour=colour).colour)
    return [
        replace(
            card,
            tags=(*card.tags, *tags[card]),
            label=labels.get(card, card.label),
            colour=colours.get(card, card.colour),
        )
        for card in cards
    ]


def _is_taken(deck: Deck, name: str) -> bool:
    for read in (deck.card, deck.rank, deck.suit):
        try:
            return bool(read(name))
        except InputError:
            continue
    return False
