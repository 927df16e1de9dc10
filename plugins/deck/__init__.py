"""Deck lists as trading-card programs export them, and a deck builder's questions."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from cardkit import Registry, hookimpl


# These import what they register, so that a game without a list loads none of it.
def _readers() -> Mapping[str, Any]:
    """Return the reader of each deck list format, by name."""
    from .exports import read_forge, read_hearthstone, read_one_piece, read_ydk
    from .pokemon import read_pokemon
    from .spreadsheet import read_csv
    from .text import read_text
    from .xml_lists import read_xml

    # A later reader is asked first. The first one takes whatever is left.
    return {
        "text": read_text,
        "pokemon": read_pokemon,
        "one-piece": read_one_piece,
        "hearthstone": read_hearthstone,
        "ydk": read_ydk,
        "forge": read_forge,
        "csv": read_csv,
        "xml": read_xml,
    }


def _commands() -> Mapping[str, Any]:
    from .commands import deck

    return {"deck": deck}


def _questions() -> Mapping[str, Any]:
    from .page import ByTurn

    return {"turns": ByTurn}


@dataclass(frozen=True)
class Deck:
    """Read deck lists in many formats, and add the command `deck`."""

    @hookimpl
    def cardkit_register(self, registry: Registry) -> None:
        registry.add("deck_lists", _readers)
        registry.add("commands", _commands)
        registry.add("questions", _questions)
