"""The one spelling of a public value, so that a dealer cannot try several."""

import re
import unicodedata

from ..support.errors import InputError, quote

_NUMBER = re.compile(r"([+-]?)([0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+)(?:\.([0-9]*))?")
_HASH = re.compile(r"(?:0x)?([0-9a-f]{32,128})")
_WORDS = re.compile(r"[a-z]+( [a-z]+)*")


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
