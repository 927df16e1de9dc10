"""The methods, a file each, and what `--shuffle` and `--generator` name."""

import re
from collections.abc import Callable, Mapping, Sequence

from ...model.randomness import Shuffle
from ...plugging.discovery import find_entry
from ...plugging.registry import Entry
from ...plugging.releases import came_later
from ...support.errors import InputError, PluginError, quote, unknown
from .base import Method, Sampler
from .chain import SHUFFLES, BuiltIn, Chain, Link
from .direct import Direct
from .stacked import Stacked

__all__ = ["METHODS", "PARTIAL", "Method", "Sampler", "parse_method"]

#: Those that stand alone. Any other name is a link of a chain.
METHODS: Mapping[str, Callable[[], Method]] = {it.name: it for it in (Direct, Stacked)}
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
    links = [_link(part.strip(), known) for text in chain for part in text.split(",")]
    if (count := sum(link.repeats for link in links)) > MAX_SHUFFLES:
        raise InputError(f"a chain may have at most {MAX_SHUFFLES:,} shuffles")
    if generator is not None and (generator := generator.strip().lower()) not in GENERATORS:
        raise InputError(unknown("generator", generator, GENERATORS))
    standalone = [link.name for link in links if link.name in alone and not link.plugin]
    if not standalone:
        return Chain(links, generator)
    name = standalone[0]
    if count > 1:
        raise InputError(f"{name} puts no pack in order, so it cannot be part of a chain")
    if generator not in (None, Method.generator):
        raise InputError(f"{name} works only with the {Method.generator} generator")
    return METHODS[name]() if name in METHODS else None


def _link(text: str, known: dict[str, Entry]) -> Link:
    if not (found := _LINK.fullmatch(text[:200])):
        raise InputError(f"cannot read the shuffle {quote(text)}; write it like riffle*7,cut")
    name = re.sub(r"[\s_]+", "-", found[1].lower())
    shuffle, plugin = find_entry("shuffles", name, known)
    if plugin and not (isinstance(shuffle, Shuffle) and shuffle.generator in (None, *GENERATORS)):
        raise PluginError(f"plugin {plugin!r}: {name} is not a valid cardkit.Shuffle")
    usual = 0 if plugin else shuffle.parameter
    if found[2] and not usual:
        raise InputError(
            f"{name} takes no number in brackets; to repeat it, write {name}*{found[2]}"
        )
    if any(number and not int(number) for number in found.group(2, 3)):
        raise InputError(f"the numbers in {quote(text)} must be at least 1")
    return Link(name, shuffle, plugin, int(found[2] or usual), int(found[3] or 1))
