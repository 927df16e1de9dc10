"""What a commitment binds, and how deals follow from it. docs/fairness.md has the formats."""

import hmac
import json
import os
from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from typing import Any

from ..dealing.choice import COMMITTING
from ..dealing.given import written_out
from ..dealing.job import Job, resolve
from ..dealing.request import Request, named_method, settle
from ..model.randomness import Seed, text_seed
from ..plugging.discovery import DISTRIBUTION
from ..rulefiles.blueprint import Blueprint, restore
from ..support.errors import InputError, PluginError, quote
from ..support.files import Path, reading
from ..support.jsontext import loads
from .public_value import canonical

VERSION = 1
_MAX_BYTES = 2**23
_TERMS = {"rules": dict, "plugins": dict, "first": int, "count": int, "public_is": str}


def rules_of(blueprint: Blueprint, request: Request) -> dict[str, Any]:
    """The rule file that has the request written into it."""
    document = blueprint.rules.document() | {"seed": None, "lang": blueprint.table.lang}
    if not isinstance(where := request.get("where"), str | None):
        raise InputError("a commitment needs its condition as text")
    if where is not None:
        own = document["where"] if document["kinds"] else ""
        document["where"] = f"({own}\n) and ({where}\n)" if own else where
    if (give := request.get("give")) is not None:
        document["give"] = {seat: written_out(cards) for seat, cards in give.items()}
    if method := named_method(blueprint, request):
        document |= {"shuffle": [method.name], "generator": method.generator}
    plain: dict[str, Any] = json.loads(json.dumps(document))
    return plain


def outside_plugins(blueprint: Blueprint) -> dict[str, str]:
    plugins = blueprint.rules.plugins.values()
    return {it.distribution: it.version for it in plugins if it.distribution != DISTRIBUTION}


def order_of(rules: Mapping[str, Any]) -> str:
    """The digest sorts keys, but the order of a deck list or of the piles decides the deals."""
    return sha256(json.dumps(rules, separators=(",", ":")).encode()).hexdigest()


def digest_of(secret: str, terms: Mapping[str, Any]) -> str:
    text = json.dumps(terms, sort_keys=True, separators=(",", ":"))
    return sha256(
        f"cardkit commitment {VERSION}\n{secret}\n{text}".encode(errors="replace")
    ).hexdigest()


def opened(path: Path, kind: str) -> dict[str, Any]:
    with reading(path) as file:
        stored = file.read(_MAX_BYTES + 1)
    try:
        if len(stored) > _MAX_BYTES:
            raise InputError("it is larger than the limit of 8 MiB")
        content = loads(stored.decode(json.detect_encoding(stored)))
    except ValueError as error:
        message = f"this is not a cardkit {kind}, or is damaged: {error}"
        raise InputError(message, os.fspath(path)) from None
    if not isinstance(content, dict) or content.get("format") != f"cardkit {kind}":
        raise InputError(f"this is not a cardkit {kind}", os.fspath(path))
    if content.get("version") != VERSION:
        message = f"this has format version {quote(content.get('version'))}; upgrade cardkit"
        raise InputError(message, os.fspath(path))
    terms, texts = content.get("terms"), ("digest", "secret") if kind == "secret" else ("digest",)
    if not isinstance(terms, dict) or not all(isinstance(content.get(it), str) for it in texts):
        raise InputError(f"this {kind} is damaged", os.fspath(path))
    return content


def job_of(
    terms: Mapping[str, Any], name: str, lang: str | None, max_tries: int | None = None
) -> Job:
    if not all(isinstance(terms.get(key), kind) for key, kind in _TERMS.items()):
        raise InputError("the terms are damaged", name)
    blueprint = restore(name, json.dumps(terms["rules"]), (), lang)
    if (installed := outside_plugins(blueprint)) != terms["plugins"]:
        raise PluginError(
            f"committed with the plugins {terms['plugins']}, but {installed} are installed"
        )
    wanted = settle(blueprint, {"max_tries": max_tries})
    if "order" not in terms:  # 1.0.0 dealt as if no void had been given, and let hooks move cards
        wanted = replace(wanted, given=wanted.given._replace(lacks={}), keeps_given=False)
    elif terms["order"] != order_of(terms["rules"]):
        raise InputError("the rules have been put in another order, which changes the deals", name)
    return resolve(wanted, COMMITTING)


def seed_of(secret: Mapping[str, Any], public: str) -> Seed:
    message = f"{secret['digest']}\n{canonical(public)}".encode()
    derived = hmac.new(secret["secret"].encode(errors="replace"), message, sha256).hexdigest()
    return Seed(None, text_seed(derived)[1])
