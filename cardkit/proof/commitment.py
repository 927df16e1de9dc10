"""Commit and reveal. docs/fairness.md gives the protocol and the files' formats."""

import hmac
import json
import os
from collections.abc import Mapping
from hashlib import sha256
from typing import Any, Unpack

from ..dealing.deals import Deals, deal_numbers
from ..dealing.job import Job, Request
from ..formats.output import show
from ..game import Game, How, request_of
from ..model.randomness import Seed, text_seed
from ..plugging.discovery import DISTRIBUTION
from ..rulefiles.blueprint import restore
from ..support.errors import InputError, PluginError, quote
from ..support.files import Path, reading, reporting
from .comparison import MOST_DIFFERENCES, changes, compare
from .public_value import canonical

VERSION = 1
_MAX_BYTES = 2**23
_TERMS = {"rules": dict, "plugins": dict, "first": int, "count": int, "public_is": str}
#: Keys of a rule file that have no say in the cards.
_COSMETIC = ("title", "description", "format", "lang", "names", "seed")


def _rules(game: Game, request: Request) -> dict[str, Any]:
    """The rule file that has the request written into it."""
    document = game._blueprint.rules.document() | {"seed": None, "lang": game.table.lang}
    if not isinstance(request.where, str | None):
        raise InputError("a commitment needs its condition as text")
    if request.where is not None:
        own = document["where"] if document["kinds"] else ""
        document["where"] = f"({own}\n) and ({request.where}\n)" if own else request.where
    if request.give is not None:
        cards = {k: v.split(",") if isinstance(v, str) else v for k, v in request.give.items()}
        document["give"] = {seat: list(map(str, it)) for seat, it in cards.items()}
    if method := Job(game._blueprint, request, "deals").named:
        document |= {"shuffle": [method.name], "generator": method.generator}
    plain: dict[str, Any] = json.loads(json.dumps(document))
    return plain


def _outside_plugins(game: Game) -> dict[str, str]:
    plugins = game._blueprint.rules.plugins.values()
    return {it.distribution: it.version for it in plugins if it.distribution != DISTRIBUTION}


def _digest(secret: str, terms: Mapping[str, Any]) -> str:
    text = json.dumps(terms, sort_keys=True, separators=(",", ":"))
    return sha256(
        f"cardkit commitment {VERSION}\n{secret}\n{text}".encode(errors="replace")
    ).hexdigest()


def commit(
    game: Game, count: int, name: Path, *, public_is: str, first: int = 1, **how: Unpack[How]
) -> str:
    """Write NAME.secret and NAME.commitment, and return the commitment's digest."""
    if not isinstance(game, Game):
        raise InputError("commit takes a game, from cardkit.load")
    blueprint, request = game._blueprint, request_of(how)
    if blueprint.rules.supplied:
        raise InputError("a commitment cannot bind code from --load; install the plugin instead")
    if blueprint.rules.settings.seed is not None:
        raise InputError(
            "the secret decides the deals; remove the seed", blueprint.rules.places["seed"]
        )
    if not public_is.strip():
        raise InputError("say which public value will be used, such as an index on a given day")
    job = Job(blueprint, request, "deals")
    method = job.named or job.parse(["placement" if job.conditions[0].always else "direct"])
    method.require_uniform("a commitment")
    if method.name == "stacked":
        raise InputError("a later version may stack other deals, so commit with --shuffle direct")
    if any(it.entry.plugin not in ("", *blueprint.rules.plugins) for it in method.links):
        raise InputError("name the shuffle's plugin in the rule file, so that its version is bound")
    rules = _rules(game, request) | {"shuffle": [method.name], "generator": method.generator}
    numbers = deal_numbers(first, count)
    if not numbers:
        raise InputError("a commitment needs at least one deal")
    terms = {"rules": rules, "plugins": _outside_plugins(game), "public_is": public_is.strip()}
    terms |= {"first": numbers.start, "count": len(numbers)}
    _game(terms, "the rules", None).deals(0)  # find an impossible condition now, not at the table

    secret = os.urandom(32).hex()
    public = {"version": VERSION, "digest": _digest(secret, terms), "terms": terms}
    paths = [f"{os.fspath(name)}.{kind}" for kind in ("secret", "commitment")]
    for path in filter(os.path.lexists, paths):
        raise InputError("already exists, and is never overwritten; pick another name", path)
    _create(paths[0], 0o600, {"format": "cardkit secret", "secret": secret} | public)
    _create(paths[1], 0o644, {"format": "cardkit commitment"} | public)
    return str(public["digest"])


def _create(path: str, mode: int, content: Mapping[str, Any]) -> None:
    with (
        reporting(path, "written"),
        open(path, "xb", opener=lambda p, flags: os.open(p, flags, mode)) as file,
    ):
        file.write(json.dumps(content, indent=2).encode() + b"\n")


def _open(path: Path, kind: str) -> dict[str, Any]:
    with reading(path) as file:
        try:
            content = json.loads(file.read(_MAX_BYTES))
        except (ValueError, RecursionError) as error:
            message = f"this is not a cardkit {kind}, or is damaged: {error}"
            raise InputError(message, os.fspath(path)) from None
    if not isinstance(content, dict) or content.get("format") != f"cardkit {kind}":
        raise InputError(f"this is not a cardkit {kind}", os.fspath(path))
    if content.get("version") != VERSION:
        message = f"this has format version {quote(content.get('version'))}; upgrade cardkit"
        raise InputError(message, os.fspath(path))
    terms, texts = content.get("terms"), ("digest", "secret")[: 1 + (kind == "secret")]
    if not isinstance(terms, dict) or not all(isinstance(content.get(it), str) for it in texts):
        raise InputError(f"this {kind} is damaged", os.fspath(path))
    return content


def _game(terms: Mapping[str, Any], name: str, lang: str | None) -> Game:
    if not all(isinstance(terms.get(key), kind) for key, kind in _TERMS.items()):
        raise InputError("the terms are damaged", name)
    lang = lang or str(terms["rules"].get("lang") or "en")
    game = Game(restore(name, json.dumps(terms["rules"]), (), lang, show))
    if (installed := _outside_plugins(game)) != terms["plugins"]:
        raise PluginError(
            f"committed with the plugins {terms['plugins']}, but {installed} are installed"
        )
    return game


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
    **how: Unpack[How],
) -> tuple[Game, Deals]:
    """The committed game and its deals, or some of them.

    The secret file holds the rules. A `game` or other arguments are only checked against it.
    """
    content, name = _open(secret, "secret"), os.fspath(secret)
    terms = content["terms"]
    if _digest(content["secret"], terms) != content["digest"]:
        raise InputError("this secret file has been changed since it was made", name)
    committed = _game(terms, name, lang)
    asked, bound = _rules(game or committed, request_of(how)), _rules(committed, Request())
    stated = {key: value for key, value in asked.items() if value and key not in _COSMETIC}
    for change in changes({key: bound[key] for key in stated}, stated):
        raise InputError(f"this differs from the commitment in {change}")
    whole = deal_numbers(terms["first"], terms["count"])
    first = whole.start if first is None else first
    numbers = deal_numbers(first, max(whole.stop - first, 1) if count is None else count)
    if numbers.start < whole.start or numbers.stop > whole.stop:
        raise InputError(f"the commitment covers only deals {whole[0]} to {whole[-1]}")
    job = committed._job({"max_tries": how.get("max_tries")})
    return committed, Deals(job, _seed(content, public), numbers, jobs)


def verify(commitment: Path, secret: Path, public: str, *deals: Path) -> list[str]:
    """What differs from the commitment. An empty list means that the deals are its deals."""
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
        game = _game(terms, os.fspath(commitment), None)
    except PluginError as error:
        return [str(error)]
    return compare(game, seed, deal_numbers(terms["first"], terms["count"]), deals)
