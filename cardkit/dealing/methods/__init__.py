"""The methods of dealing, and the parser of `--shuffle` and `--generator`."""

import re
from collections.abc import Callable, Mapping, Sequence

from ...model.randomness import Shuffle
from ...plugging.discovery import find_entry
from ...plugging.registry import Entry
from ...plugging.releases import came_later
from ...support.errors import InputError, PluginError, quote, unknown
from ...support.translation import translate
from .base import Method, Sampler
from .chain import SHUFFLES, BuiltIn, Chain, ChainLink
from .direct import Direct
from .stacked import Stacked

__all__ = ["METHODS", "PARTIAL", "Method", "Sampler", "parse_method"]

#: The methods that stand alone. Any other name is a link of a chain.
METHODS: Mapping[str, Callable[[], Method]] = {cls.name: cls for cls in (Direct, Stacked)}
#: It draws only the cards that some statistics read, and so is no method. See analysis/sampling.py.
PARTIAL = "partial"
GENERATORS = ("chacha20", "glibc", "msvc")
MAX_SHUFFLES = 10_000
_LINK = re.compile(r"([^()*]+?) *(?:\( *(\d{1,9}) *\))? *(?:\* *(\d{1,9}))?")


def parse_method(
    chain: Sequence[str], generator: str | None, added: Mapping[str, Entry]
) -> Method | None:
    """Return the method that some names of shuffles stand for, or None for `partial`."""
    known = {name.replace("_", "-"): entry for name, entry in added.items()}
    alone = dict.fromkeys((*METHODS, PARTIAL), BuiltIn())
    for name, shuffle in (SHUFFLES | alone).items():
        if not (came_later("shuffle", name) and name in known):
            known[name] = Entry(shuffle)
    links = [_parse_link(part.strip(), known) for text in chain for part in text.split(",")]
    if (count := sum(link.repeats for link in links)) > MAX_SHUFFLES:
        raise InputError(translate("a chain may have at most {:,} shuffles", MAX_SHUFFLES))
    if generator is not None and (generator := generator.strip().lower()) not in GENERATORS:
        raise InputError(unknown("generator", generator, GENERATORS))
    standalone = [link.name for link in links if link.name in alone and not link.plugin]
    if not standalone:
        return Chain(links, generator)
    name = standalone[0]
    if count > 1:
        raise InputError(
            translate("{} puts no pack in order, so it cannot be part of a chain", name)
        )
    if generator not in (None, Method.generator):
        raise InputError(translate("{} works only with the {} generator", name, Method.generator))
    return METHODS[name]() if name in METHODS else None


def _parse_link(text: str, known: dict[str, Entry]) -> ChainLink:
    """Parse one shuffle of a chain, such as `overhand(5)*3`."""
    if not (found := _LINK.fullmatch(text[:200])):
        raise InputError(
            translate("cannot read the shuffle {}; write it like riffle*7,cut", quote(text))
        )
    name = re.sub(r"[\s_]+", "-", found[1].lower())
    shuffle, plugin = find_entry("shuffles", name, known)
    if plugin and not (isinstance(shuffle, Shuffle) and shuffle.generator in (None, *GENERATORS)):
        raise PluginError(f"plugin {plugin!r}: {name} is not a valid cardkit.Shuffle")
    usual = 0 if plugin else shuffle.parameter
    if found[2] and not usual:
        raise InputError(
            translate(
                "{} takes no number in brackets; to repeat it, write {}*{}", name, name, found[2]
            )
        )
    if any(number and not int(number) for number in found.group(2, 3)):
        raise InputError(translate("the numbers in {} must be at least 1", quote(text)))
    return ChainLink(name, shuffle, plugin, int(found[2] or usual), int(found[3] or 1))
