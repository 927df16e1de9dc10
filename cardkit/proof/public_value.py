"""The one spelling of a public value, so that a dealer cannot try several."""

import re
import unicodedata
from collections.abc import Sequence
from hashlib import sha256

from ..support.errors import InputError, quote, whole_number

#: One value that nobody knew, or a seed from each player.
Public = str | Sequence[str]
MOST_SEEDS = 1000

_NUMBER = re.compile(r"([+-]?)([0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+)(?:\.([0-9]*))?")
_HASH = re.compile(r"(?:0x)?([0-9a-f]{32,128})")
_WORDS = re.compile(r"[a-z]+( [a-z]+)*")


def as_bound(public: Public, seeds: object) -> str:
    """`seeds` is how many the commitment takes, or None if it takes one value."""
    is_list = isinstance(public, Sequence) and not isinstance(public, str | bytes)
    if seeds is None:
        if is_list:
            raise InputError("this commitment takes one public value, and not the players' seeds")
        return canonical(str(public))
    seeds = whole_number("the number of seeds", seeds, 1, MOST_SEEDS)
    if not is_list or len(public) != seeds:
        given = f"not {len(public)}" if is_list else "as a list, and no public value"
        raise InputError(f"this commitment takes {seeds} seeds from the players, {given}")
    # Hashes are all one length, so no seed can pass for two, or for part of the next.
    return "\n".join(["seeds", *map(_hashed, public)])


def _hashed(seed: object) -> str:
    """Exactly as it was given. If two spellings were one seed, a player could not tell."""
    if not isinstance(seed, str):
        raise InputError(f"a player's seed is text, not {type(seed).__name__}")
    return sha256(seed.encode(errors="surrogatepass")).hexdigest()


def canonical(value: str) -> str:
    text = " ".join(unicodedata.normalize("NFKC", str(value)).casefold().split())
    if number := _NUMBER.fullmatch(text):
        whole, fraction = number[2].replace(",", "").lstrip("0"), (number[3] or "").rstrip("0")
        sign = "-" if number[1] == "-" and (whole or fraction) else ""
        return sign + (whole or "0") + (f".{fraction}" if fraction else "")
    if digest := _HASH.fullmatch(text):
        return digest[1].lstrip("0") or "0"
    if _WORDS.fullmatch(text):
        return text.replace(" ", "")
    raise InputError(
        f"the public value {quote(value)} has no single spelling; "
        "give one number such as 43275.91, a hexadecimal hash, or plain letters"
    )
