"""What a commitment binds, and how deals follow from it. docs/fairness.md has the formats."""

import hmac
import json
from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from typing import Any

from ..dealing.choice import COMMITTING
from ..dealing.deals import deal_numbers
from ..dealing.given import card_texts
from ..dealing.job import Job, job_for
from ..dealing.request import Request, named_method, spec_for
from ..link import GameLink
from ..model.randomness import Seed, text_seed
from ..plugging.packages import DISTRIBUTION
from ..rulefiles.blueprint import Blueprint, restore
from ..support.errors import InputError, PluginError
from ..support.jsontext import loads
from ..support.translation import translate
from .public_value import Public, changed_seeds, public_text

VERSION = 1
_TERMS = {"plugins": dict, "first": int, "count": int, "public_is": str}


def rules_of(blueprint: Blueprint, request: Request) -> dict[str, Any]:
    """Return the game's rule file as plain JSON, with the request written into it."""
    document = blueprint.rules.document() | {"seed": None, "lang": blueprint.table.lang}
    if not isinstance(where := request.get("where"), str | None):
        raise InputError(translate("a commitment needs its condition as text"))
    if where is not None:
        own = document["where"] if document["kinds"] else ""
        document["where"] = f"({own}\n) and ({where}\n)" if own else where
    if (give := request.get("give")) is not None:
        document["give"] = {seat: card_texts(cards) for seat, cards in give.items()}
    if method := named_method(blueprint, request):
        document |= {"shuffle": [method.name], "generator": method.generator}
    plain: dict[str, Any] = json.loads(json.dumps(document))
    return plain


def outside_plugins(blueprint: Blueprint) -> dict[str, str]:
    """Return the version of each package but cardkit that gives the game a plugin."""
    plugins = blueprint.rules.plugins.values()
    return {
        plugin.distribution: plugin.version
        for plugin in plugins
        if plugin.distribution != DISTRIBUTION
    }


def order_of(rules: Mapping[str, Any]) -> str:
    """Return a hash of the rules that depends on the order of their keys.

    The digest sorts keys, but the order of a deck list or of the piles decides the deals.
    """
    return sha256(json.dumps(rules, separators=(",", ":")).encode()).hexdigest()


def digest_of(secret: str, terms: Mapping[str, Any]) -> str:
    """Return the hash that is published, which binds the secret and the terms."""
    text = json.dumps(terms, sort_keys=True, separators=(",", ":"))
    return sha256(
        f"cardkit commitment {VERSION}\n{secret}\n{text}".encode(errors="replace")
    ).hexdigest()


def require_intact(secret: Mapping[str, Any], name: str) -> None:
    """Raise `InputError`, located at `name`, if a secret no longer matches its own digest."""
    if digest_of(secret["secret"], secret["terms"]) != secret["digest"]:
        raise InputError(translate("this secret has been changed since it was made"), name)


def rules_in(terms: Mapping[str, Any], name: str) -> dict[str, Any]:
    """Return the rules in some terms. A `Secret` keeps them as text, and a file as an object."""
    rules = loads(terms["rules"]) if isinstance(terms.get("rules"), str) else terms.get("rules")
    if not isinstance(rules, dict):
        raise InputError(translate("the terms are damaged"), name)
    return rules


def numbers_among(terms: Mapping[str, Any], first: int | None, count: int | None) -> range:
    """Return `count` committed numbers from `first` on. By default, return all there are."""
    whole = deal_numbers(terms["first"], terms["count"])
    first = whole.start if first is None else deal_numbers(first, 0).start
    numbers = deal_numbers(first, max(whole.stop - first, 1) if count is None else count)
    if numbers.start < whole.start or numbers.stop > whole.stop:
        raise InputError(
            translate("the commitment covers only deals {} to {}", whole[0], whole[-1])
        )
    return numbers


def job_of(
    terms: Mapping[str, Any], name: str, lang: str | None, max_tries: int | None = None
) -> Job:
    """Return the job that makes the deals of some terms. Errors call the terms `name`."""
    if not all(isinstance(terms.get(key), kind) for key, kind in _TERMS.items()):
        raise InputError(translate("the terms are damaged"), name)
    rules = rules_in(terms, name)
    blueprint = restore(name, json.dumps(rules), (), lang, GameLink)
    if (installed := outside_plugins(blueprint)) != terms["plugins"]:
        raise PluginError(
            translate(
                "committed with the plugins {}, but {} are installed", terms["plugins"], installed
            )
        )
    spec = spec_for(blueprint, {"max_tries": max_tries})
    if "order" not in terms:  # 1.0.0 dealt as if no void had been given, and let hooks move cards
        spec = replace(spec, given=spec.given._replace(lacks={}), keeps_given=False)
    elif terms["order"] != order_of(rules):
        raise InputError(
            translate("the rules have been put in another order, which changes the deals"), name
        )
    return job_for(spec, COMMITTING)


def seed_of(secret: Mapping[str, Any], public: Public) -> Seed:
    """Return the seed that a secret and its public value give together."""
    message = f"{secret['digest']}\n{public_text(public, secret['terms'].get('seeds'))}".encode()
    if changed := changed_seeds(public, secret["terms"].get("seed_hashes")):
        raise InputError(changed[0])
    derived = hmac.new(secret["secret"].encode(errors="replace"), message, sha256).hexdigest()
    return Seed(None, text_seed(derived)[1])
