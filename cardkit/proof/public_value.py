"""The one spelling of a public value, so that a dealer cannot try several."""

import re
import unicodedata
from collections.abc import Sequence
from hashlib import sha256

from ..support.errors import InputError, quote, whole_number
from ..support.translation import translate

#: One value that nobody knew, or a seed from each player.
Public = str | Sequence[str]
MOST_SEEDS = 1000

_NUMBER = re.compile(r"([+-]?)([0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+)(?:\.([0-9]*))?")
_HASH = re.compile(r"(?:0x)?([0-9a-f]{32,128})")
_WORDS = re.compile(r"[a-z]+( [a-z]+)*")


def public_text(public: Public, seeds: object) -> str:
    """Return the text that stands for a public value, or the players' seeds, in the key.

    `seeds` is how many seeds the commitment takes, or `None` if it takes one value.
    """
    is_list = isinstance(public, Sequence) and not isinstance(public, str | bytes)
    if seeds is None:
        if is_list:
            raise InputError(
                translate("this commitment takes one public value, and not the players' seeds")
            )
        return canonical(str(public))
    seeds = whole_number("the number of seeds", seeds, 1, MOST_SEEDS)
    if not is_list:
        raise InputError(
            translate(
                "this commitment takes {} seeds from the players, as a list, and no public value",
                seeds,
            )
        )
    if len(public) != seeds:
        raise InputError(
            translate("this commitment takes {} seeds from the players, not {}", seeds, len(public))
        )
    # Hashes are all one length, so no seed can pass for two, or for part of the next.
    return "\n".join(["seeds", *map(_hash_seed, public)])


def read_seed_hashes(hashes: object) -> list[str]:
    """Check the hashes by which the players have committed to their seeds, and return them."""
    if isinstance(hashes, list | tuple):
        listed = [str(text).strip().lower() for text in hashes]
        if all(re.fullmatch("[0-9a-f]{64}", text) for text in listed):
            return listed
    raise InputError(
        translate("seed_hashes lists the SHA-256 of each player's seed, as 64 hexadecimal digits")
    )


def changed_seeds(public: Public, hashes: object) -> list[str]:
    """Return a sentence for each seed that does not fit its hash, if there are hashes."""
    pairs = zip(public, () if hashes is None else read_seed_hashes(hashes), strict=False)
    return [
        translate("seed {} is not the one that its player committed to", number)
        for number, (seed, promised) in enumerate(pairs, 1)
        if _hash_seed(seed) != promised
    ]


def _hash_seed(seed: object) -> str:
    """Return the hash of a player's seed, exactly as it was given.

    It is not normalised, because a player could not tell which spellings count as one seed.
    """
    if not isinstance(seed, str):
        raise InputError(translate("a player's seed is text, not {}", type(seed).__name__))
    return sha256(seed.encode(errors="surrogatepass")).hexdigest()


def canonical(value: str) -> str:
    """Return the one spelling of a number, a hexadecimal hash or some words."""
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
        translate(
            "the public value {} has no single spelling; "
            "give one number such as 43275.91, a hexadecimal hash, or plain letters",
            quote(value),
        )
    )
