"""Commit and reveal. docs/fairness.md gives the protocol and the files' formats."""

import hmac
import json
import os
from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from secrets import token_hex
from typing import Any, Unpack

from ..dealing.choice import COMMITTING
from ..dealing.deals import Deals, deal_numbers, numbered
from ..dealing.given import written_out
from ..dealing.job import Job, resolve
from ..dealing.pipeline import Run
from ..dealing.request import MAX_TRIES, Request, named_method, settle
from ..game import Game, blueprint_of
from ..model.randomness import Seed, text_seed
from ..plugging.discovery import DISTRIBUTION
from ..rulefiles.blueprint import Blueprint, restore
from ..support.errors import InputError, PluginError, quote
from ..support.files import Path, reading
from ..support.jsontext import loads
from ..support.targets import create_all
from .comparison import MOST_DIFFERENCES, Comparison, changes
from .public_value import canonical

VERSION = 1
_MAX_BYTES = 2**23
_TERMS = {"rules": dict, "plugins": dict, "first": int, "count": int, "public_is": str}
#: Keys of a rule file that have no say in the cards.
_COSMETIC = ("title", "description", "format", "lang", "names", "seed")


def _rules(blueprint: Blueprint, request: Request) -> dict[str, Any]:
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


def _outside_plugins(blueprint: Blueprint) -> dict[str, str]:
    plugins = blueprint.rules.plugins.values()
    return {it.distribution: it.version for it in plugins if it.distribution != DISTRIBUTION}


def _order_of(rules: Mapping[str, Any]) -> str:
    """The digest sorts keys, but the order of a deck list or of the piles decides the deals."""
    return sha256(json.dumps(rules, separators=(",", ":")).encode()).hexdigest()


def _without_newer(value: Any, restored: Any, stored: Any) -> Any:
    """Keys that restoring a secret had to fill in are newer than it is, and have no say."""
    if all(isinstance(it, dict) for it in (value, restored, stored)):
        return {
            key: _without_newer(item, restored.get(key), stored.get(key))
            for key, item in value.items()
            if key in stored or key not in restored
        }
    if all(isinstance(it, list) and len(it) == len(value) for it in (value, restored, stored)):
        return list(map(_without_newer, value, restored, stored))
    return value


def _digest(secret: str, terms: Mapping[str, Any]) -> str:
    text = json.dumps(terms, sort_keys=True, separators=(",", ":"))
    return sha256(
        f"cardkit commitment {VERSION}\n{secret}\n{text}".encode(errors="replace")
    ).hexdigest()


def commit(
    game: Game, count: int, name: Path, *, public_is: str, first: int = 1, **how: Unpack[Request]
) -> str:
    """Write NAME.secret and NAME.commitment, and return the commitment's digest."""
    blueprint = blueprint_of(game)
    if blueprint.rules.supplied:
        raise InputError("a commitment cannot bind code from --load; install the plugin instead")
    if blueprint.rules.settings.seed is not None:
        raise InputError(
            "the secret decides the deals; remove the seed", blueprint.rules.locations["seed"]
        )
    if not public_is.strip():
        raise InputError("say which public value will be used, such as an index on a given day")
    wanted = settle(blueprint, how)
    # This finds an impossible condition now, and not at the table.
    method = resolve(wanted, COMMITTING).method
    method.require_uniform("a commitment")
    if wanted.named:  # then nothing has been counted yet
        resolve(replace(wanted, named=None), COMMITTING)
    if not method.plugins <= blueprint.rules.plugins.keys():
        raise InputError("name the shuffle's plugin in the rule file, so that its version is bound")
    rules = _rules(blueprint, how) | {"shuffle": [method.name], "generator": method.generator}
    numbers = deal_numbers(first, count)
    if not numbers:
        raise InputError("a commitment needs at least one deal")
    terms = {"rules": rules, "plugins": _outside_plugins(blueprint), "public_is": public_is.strip()}
    terms |= {"first": numbers.start, "count": len(numbers)}
    terms["order"] = _order_of(rules)
    _job(terms, "the rules", None)  # what is written down must open again

    secret = token_hex(32)
    public = {"version": VERSION, "digest": _digest(secret, terms), "terms": terms}
    paths = [f"{os.fspath(name)}.{kind}" for kind in ("secret", "commitment")]
    for path in filter(os.path.lexists, paths):
        raise InputError("already exists, and is never overwritten; pick another name", path)
    contents = ({"format": "cardkit secret", "secret": secret}, {"format": "cardkit commitment"})
    texts = [json.dumps(it | public, indent=2).encode() + b"\n" for it in contents]
    create_all(list(zip(paths, (0o600, 0o644), texts, strict=True)))
    return str(public["digest"])


def _open(path: Path, kind: str) -> dict[str, Any]:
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


def _job(
    terms: Mapping[str, Any], name: str, lang: str | None, max_tries: int | None = None
) -> Job:
    if not all(isinstance(terms.get(key), kind) for key, kind in _TERMS.items()):
        raise InputError("the terms are damaged", name)
    blueprint = restore(name, json.dumps(terms["rules"]), (), lang)
    if (installed := _outside_plugins(blueprint)) != terms["plugins"]:
        raise PluginError(
            f"committed with the plugins {terms['plugins']}, but {installed} are installed"
        )
    wanted = settle(blueprint, {"max_tries": max_tries})
    if "order" not in terms:  # 1.0.0 dealt as if no void had been given, and let hooks move cards
        wanted = replace(wanted, given=wanted.given._replace(lacks={}), keeps_given=False)
    elif terms["order"] != _order_of(terms["rules"]):
        raise InputError("the rules have been put in another order, which changes the deals", name)
    return resolve(wanted, COMMITTING)


def _seed(secret: Mapping[str, Any], public: str) -> Seed:
    message = f"{secret['digest']}\n{canonical(public)}".encode()
    derived = hmac.new(secret["secret"].encode(errors="replace"), message, sha256).hexdigest()
    return Seed(None, text_seed(derived)[1])


def committed_deals(
    secret: Path,
    public: str,
    count: int | None = None,
    *,
    first: int | None = None,
    game: Game | None = None,
    lang: str | None = None,
    jobs: int | None = None,
    **how: Unpack[Request],
) -> tuple[Game, Deals]:
    """The committed game and its deals, or some of them.

    The secret file holds the rules. A `game` or other arguments are only checked against it.
    """
    content, name = _open(secret, "secret"), os.fspath(secret)
    terms = content["terms"]
    if _digest(content["secret"], terms) != content["digest"]:
        raise InputError("this secret file has been changed since it was made", name)
    job = _job(terms, name, lang, how.get("max_tries"))
    asked_of = job.blueprint if game is None else blueprint_of(game)
    settle(asked_of, how)
    asked, bound = _rules(asked_of, how), _rules(job.blueprint, {})
    stored, restored = terms["rules"].get("options", {}), bound["options"]
    for rules in (asked, bound):
        older = {key: value for key, value in rules["options"].items() if key in stored}
        rules["options"] = _without_newer(older, restored, stored)
    stated = {key: value for key, value in asked.items() if value and key not in _COSMETIC}
    stated["options"] = asked["options"]
    for change in changes({key: bound[key] for key in stated}, stated):
        raise InputError(f"this differs from the commitment in {change}")
    whole = deal_numbers(terms["first"], terms["count"])
    first = whole.start if first is None else first
    numbers = deal_numbers(first, max(whole.stop - first, 1) if count is None else count)
    if numbers.start < whole.start or numbers.stop > whole.stop:
        raise InputError(f"the commitment covers only deals {whole[0]} to {whole[-1]}")
    return Game(job.blueprint), numbered(Run(job, _seed(content, public), jobs), numbers)


def verify(
    commitment: Path,
    secret: Path,
    public: str,
    *deals: Path,
    first: int | None = None,
    max_tries: int | None = None,
) -> list[str]:
    """What differs from the commitment. An empty list means that the deals are its deals.

    `first` numbers a file that has no numbers. A search goes on for as long as the dealer's did,
    unless `max_tries` stops it.
    """
    promised, revealed = _open(commitment, "commitment"), _open(secret, "secret")
    terms = promised["terms"]
    changed = [
        f"the commitment and the secret differ in {it}" for it in changes(terms, revealed["terms"])
    ]
    if changed or not promised["digest"] == revealed["digest"] == _digest(
        revealed["secret"], terms
    ):
        return changed[:MOST_DIFFERENCES] or [
            "the secret and the terms do not give the commitment's digest"
        ]
    seed = _seed(revealed, public)
    for path in deals:
        reading(path).close()  # a file that cannot be opened is bad input, not a difference
    try:
        job = _job(terms, os.fspath(commitment), None, max_tries or MAX_TRIES)
    except PluginError as error:
        return [str(error)]
    numbers = deal_numbers(terms["first"], terms["count"])
    return Comparison(Run(job, seed, None), numbers, first).differences(deals)
