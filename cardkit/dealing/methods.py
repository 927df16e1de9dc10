"""What `--shuffle` and `--generator` name."""

import re
import warnings
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..model.randomness import RUNTIME_SEEDS, Seed, Shuffle, numbered_seed, text_seed
from ..plugging.discovery import find_entry
from ..plugging.registry import Entry
from ..support.errors import CardkitWarning, InputError, PluginError, quote, unknown

GENERATORS = ("chacha20", "glibc", "msvc")
MAX_SHUFFLES = 10_000
_UNIFORM = ("placement", "fisher-yates", "direct", "stacked")
_BUILT_IN = (*_UNIFORM, "naive-swap", "riffle", "overhand", "cut")
_OVERHAND_ONE_IN = 5
_LINK = re.compile(r"([^()*]+?) *(?:\( *(\d{1,9}) *\))? *(?:\* *(\d{1,9}))?")


class Link(NamedTuple):
    """One shuffle of a chain."""

    name: str
    parameter: int
    repeats: int
    #: A plugin's Shuffle; the built-in ones have none.
    entry: Entry

    @property
    def text(self) -> str:
        parameter = f"({self.parameter})" * (self.parameter not in (0, _OVERHAND_ONE_IN))
        return self.name + parameter + f"*{self.repeats}" * (self.repeats > 1)


class Method(NamedTuple):
    links: tuple[Link, ...]
    generator: str
    #: The numbers that it takes as seeds, if it takes no text.
    seeds: range | None

    @property
    def name(self) -> str:
        return ",".join(link.text for link in self.links)

    @property
    def in_python(self) -> bool:
        return any(link.entry.value for link in self.links)

    @property
    def uniform(self) -> bool:
        """A plugin's biased shuffle might look at the cards, so it undoes a fair one."""
        uniform = False
        for link in self.links:
            custom = link.entry.value
            uniform = custom.uniform if custom else uniform or link.name in _UNIFORM
        return uniform and self.generator == "chacha20"

    @property
    def title(self) -> str:
        return self.name + f" with the {self.generator} generator" * (self.generator != "chacha20")

    def seed(self, seed: object) -> Seed:
        if isinstance(seed, Seed):
            return seed
        if self.seeds is None:
            return Seed(*text_seed(seed))
        return numbered_seed(seed, self.seeds, self.title)

    def require_uniform(self, user: str) -> None:
        if not self.uniform:
            raise InputError(f"{user} needs an exactly fair shuffle, and {self.title} is not one")

    def warn_if_biased(self) -> None:
        if any(link.name == "naive-swap" for link in self.links) and not self.uniform:
            message = "naive-swap is biased; for fair deals use placement or fisher-yates"
            warnings.warn(message, CardkitWarning, stacklevel=2)


def parse_method(chain: Sequence[str], generator: str | None, added: Mapping[str, Entry]) -> Method:
    links = tuple(_link(part.strip(), added) for text in chain for part in text.split(","))
    if sum(link.repeats for link in links) > MAX_SHUFFLES:
        raise InputError(f"a chain may have at most {MAX_SHUFFLES:,} shuffles")
    if generator is not None and (generator := generator.strip().lower()) not in GENERATORS:
        raise InputError(unknown("generator", generator, GENERATORS))
    seeds = None
    for link in links:
        if (custom := link.entry.value) and custom.generator:
            if generator not in (None, custom.generator):
                raise InputError(f"{link.name} works only with the {custom.generator} generator")
            generator, seeds = custom.generator, custom.seeds
    generator = generator or "chacha20"
    for link in links:
        if link.name in ("direct", "stacked") and (len(links) > 1 or link.repeats > 1):
            raise InputError(f"{link.name} puts no pack in order, so it cannot be part of a chain")
        if link.name in ("direct", "stacked") and generator != "chacha20":
            raise InputError(f"{link.name} works only with the chacha20 generator")
    return Method(links, generator, None if generator == "chacha20" else seeds or RUNTIME_SEEDS)


def _link(text: str, added: Mapping[str, Entry]) -> Link:
    if not (found := _LINK.fullmatch(text[:200])):
        raise InputError(f"cannot read the shuffle {quote(text)}; write it like riffle*7,cut")
    name = re.sub(r"[\s_]+", "-", found[1].lower())
    built_in = dict.fromkeys(_BUILT_IN, Entry(None))
    entry = find_entry(
        "shuffles", name, {key.replace("_", "-"): it for key, it in added.items()} | built_in
    )
    if entry.plugin and not (
        isinstance(entry.value, Shuffle) and entry.value.generator in (None, *GENERATORS)
    ):
        raise PluginError(f"plugin {entry.plugin!r}: {name} is not a valid cardkit.Shuffle")
    if found[2] and name != "overhand":
        raise InputError(
            f"{name} takes no number in brackets; to repeat it, write {name}*{found[2]}"
        )
    parameter, repeats = int(found[2] or _OVERHAND_ONE_IN), int(found[3] or 1)
    if not parameter or not repeats:
        raise InputError(f"the numbers in {quote(text)} must be at least 1")
    return Link(name, parameter * (name == "overhand"), repeats, entry)
