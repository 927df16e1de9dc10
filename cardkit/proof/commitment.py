"""Commit and reveal. docs/fairness.md gives the protocol and the files' formats."""

import json
import os
from dataclasses import replace
from secrets import token_hex
from typing import Any, Unpack

from ..dealing.choice import COMMITTING
from ..dealing.deals import Deals, deal_numbers, numbered
from ..dealing.job import resolve
from ..dealing.pipeline import Run
from ..dealing.request import MAX_TRIES, Request, settle
from ..game import Game, blueprint_of
from ..support.errors import InputError, PluginError
from ..support.files import Path, reading
from ..support.targets import create_all
from .comparison import MOST_DIFFERENCES, Comparison, changes
from .terms import VERSION, digest_of, job_of, opened, order_of, outside_plugins, rules_of, seed_of

#: Keys of a rule file that have no say in the cards.
_COSMETIC = ("title", "description", "format", "lang", "names", "seed")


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
    rules = rules_of(blueprint, how) | {"shuffle": [method.name], "generator": method.generator}
    numbers = deal_numbers(first, count)
    if not numbers:
        raise InputError("a commitment needs at least one deal")
    terms = {"rules": rules, "plugins": outside_plugins(blueprint), "public_is": public_is.strip()}
    terms |= {"first": numbers.start, "count": len(numbers)}
    terms["order"] = order_of(rules)
    job_of(terms, "the rules", None)  # what is written down must open again

    secret = token_hex(32)
    public = {"version": VERSION, "digest": digest_of(secret, terms), "terms": terms}
    paths = [f"{os.fspath(name)}.{kind}" for kind in ("secret", "commitment")]
    for path in filter(os.path.lexists, paths):
        raise InputError("already exists, and is never overwritten; pick another name", path)
    contents = ({"format": "cardkit secret", "secret": secret}, {"format": "cardkit commitment"})
    texts = [json.dumps(it | public, indent=2).encode() + b"\n" for it in contents]
    create_all(list(zip(paths, (0o600, 0o644), texts, strict=True)))
    return str(public["digest"])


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
    content, name = opened(secret, "secret"), os.fspath(secret)
    terms = content["terms"]
    if digest_of(content["secret"], terms) != content["digest"]:
        raise InputError("this secret file has been changed since it was made", name)
    job = job_of(terms, name, lang, how.get("max_tries"))
    asked_of = job.blueprint if game is None else blueprint_of(game)
    settle(asked_of, how)
    asked, bound = rules_of(asked_of, how), rules_of(job.blueprint, {})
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
    return Game(job.blueprint), numbered(Run(job, seed_of(content, public), jobs), numbers)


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
    promised, revealed = opened(commitment, "commitment"), opened(secret, "secret")
    terms = promised["terms"]
    changed = [
        f"the commitment and the secret differ in {it}" for it in changes(terms, revealed["terms"])
    ]
    if changed or not promised["digest"] == revealed["digest"] == digest_of(
        revealed["secret"], terms
    ):
        return changed[:MOST_DIFFERENCES] or [
            "the secret and the terms do not give the commitment's digest"
        ]
    seed = seed_of(revealed, public)
    for path in deals:
        reading(path).close()  # a file that cannot be opened is bad input, not a difference
    try:
        job = job_of(terms, os.fspath(commitment), None, max_tries or MAX_TRIES)
    except PluginError as error:
        return [str(error)]
    numbers = deal_numbers(terms["first"], terms["count"])
    return Comparison(Run(job, seed, None), numbers, first).differences(deals)
