"""Reads the XML lists of Magic Online and Cockatrice."""

from typing import NoReturn

from cardkit import InputError, ListedCard, translate

from .lines import Where, part_named

#: For each root element: the element of a card, and its attribute for the count.
_FORMATS = {"deck": ("cards", "quantity"), "cockatrice_deck": ("card", "number")}
_DEEPEST = 32


def read_xml(text: str, where: Where) -> list[ListedCard] | None:
    """Read a Magic Online or Cockatrice deck, or return None if the text is not XML."""
    if not (content := text.lstrip()).startswith("<"):
        return None
    from xml.parsers import expat

    parser, skipped = expat.ParserCreate(), text[: len(text) - len(content)].count("\n")
    cards: list[ListedCard] = []
    #: Each element that is open, with its attributes.
    path: list[tuple[str, dict[str, str]]] = []

    def refuse(message: str) -> NoReturn:
        raise InputError(message, where(parser.CurrentLineNumber + skipped))

    def start(tag: str, attributes: dict[str, str]) -> None:
        """Record an opening XML tag in `path`, and add its card to `cards` if it is one."""
        path.append(
            (tag.lower(), {key.lower(): value.strip() for key, value in attributes.items()})
        )
        if path[0][0] not in _FORMATS or len(path) > _DEEPEST:
            refuse(translate("this XML is not a deck of Magic Online or Cockatrice"))
        (element, count), card = _FORMATS[path[0][0]], path[-1][1]
        if tag.lower() == element:
            if not (card.get("name") and card.get(count, "").isdecimal() and len(card[count]) < 10):
                refuse(translate("this card needs a name and a {}", count))
            zone = next((zone.get("name", "") for name, zone in path if name == "zone"), "main")
            zone = "sideboard" if card.get("sideboard", "").lower() == "true" else zone
            part = zone if (known := part_named(zone)) is None else known
            line = where(parser.CurrentLineNumber + skipped)
            cards.append(ListedCard(card["name"], int(card[count]), line, left_out=part))

    parser.StartElementHandler, parser.EndElementHandler = start, lambda _: path.pop()
    # Entities can be declared only in a DTD, and can make a small file huge.
    parser.StartDoctypeDeclHandler = lambda *_: refuse(
        translate("XML with a DTD or entities is not read")
    )
    try:
        parser.Parse(content, True)
    except expat.ExpatError as error:
        message = translate("this XML is damaged: {}", expat.ErrorString(error.code))
        raise InputError(message, where(error.lineno + skipped)) from None
    return cards
