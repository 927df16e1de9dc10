"""Says in sentences what a commitment binds."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...proof.terms import rules_in
from ...support.translation import language, translate

#: The keys of a rule file by which a dealer could favour a seat.
_CHOOSING = ("where", "give", "kinds", "redeal")


def describe_terms(content: Mapping[str, Any]) -> Iterator[str]:
    """Yield lines on a commitment or a secret, whose terms may be anything that JSON holds."""
    terms = content["terms"]
    rules = rules_in(terms, "")
    title, names = str(rules.get("title") or ""), rules.get("names")
    words = names.get(language.get()) if isinstance(names, dict) else None
    yield translate("Game: {}", words.get(title, title) if isinstance(words, dict) else title)
    yield translate("Deals: {}, numbered from {}", terms.get("count"), terms.get("first"))
    if "seeds" in terms:
        yield translate("The deals also depend on {} seeds from the players.", terms["seeds"])
    else:
        yield translate("The public value is: {}", terms.get("public_is"))
    if chosen := [f"{key}: {rules[key]}"[:300] for key in _CHOOSING if rules.get(key)]:
        yield translate(
            "These rules choose among the deals, and may favour a seat: {}", "; ".join(chosen)
        )
    yield translate("Fingerprint: {}", content["digest"])
