"""The player's side of the Fairness screen: check deals against a commitment and its secret."""

import json
import re
import warnings
from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping
from contextlib import chdir, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from ...game import TOURNAMENT_GAME, load
from ...proof.commitment import committed_deals, file_of, secret_for, verify
from ...proof.comparison import WRONG_SEEDS, WRONG_VALUE
from ...proof.public_value import public_text
from ...proof.secret import commitment_of
from ...proof.stored import read_with_terms
from ...proof.terms import digest_of
from ...support.errors import InputError
from ...support.jsontext import loads
from ...support.translation import translate
from ..forms import Answer, Form
from ..page_words import in_page_words, notes_of
from ..rendering import page_language, render_own
from ..results import Result, StoredResult
from ..saving import file_of_deals
from .terms import describe_terms

_KINDS = {"cardkit commitment": "commitment", "cardkit secret": "secret", "cardkit play": "play"}
_EXAMPLE_IS, _EXAMPLE_VALUE = "the Dow at the close on 8 January 2027", "43275.91"


class _File(NamedTuple):
    name: str
    content: bytes
    #: "commitment", "secret", "play" or "deals", and for the first three what the file holds.
    kind: str = "deals"
    parsed: Any = None


def _recognised(name: str, content: bytes) -> _File:
    with suppress(ValueError, RecursionError):
        parsed = loads(content.decode(json.detect_encoding(content)))
        if isinstance(parsed, dict) and (kind := _KINDS.get(str(parsed.get("format")))):
            return _File(name, content, kind, parsed)
    # A damaged one is still known by its name, and is then refused as what it was meant to be.
    extension = name.rpartition(".")[2].lower()
    return (
        _File(name, content, extension, {})
        if extension in _KINDS.values()
        else _File(name, content)
    )


def _files(form: Form) -> list[_File]:
    try:
        given = form.under("file").items()
        return [_recognised(name, b64decode(text)) for name, text in given if text]
    except ValueError:
        raise InputError(translate("the file did not arrive whole")) from None


def _of_kind(files: list[_File], *kinds: str) -> list[_File]:
    return [file for file in files if file.kind in kinds]


def _missing(files: list[_File], public: str) -> Iterator[str]:
    """Yield a sentence for each thing that a check still needs."""
    if len(_of_kind(files, "commitment")) != 1:
        yield translate("Add one commitment: the file that was published before play.")
    if len(_of_kind(files, "secret")) != 1:
        yield translate("Add one secret: the file that was published after play.")
    if not _of_kind(files, "deals", "play"):
        yield translate("Add the deals that were played, or a saved play.")
    if not public.strip():
        yield translate("Type the public value, or the players' seeds.")


def _digest(form: Form) -> str:
    asked = (sorted(form.under("file").items()), form.verbatim("public"), page_language())
    return sha256(repr(asked).encode()).hexdigest()


def draw(form: Form) -> Answer:
    """Draw the files and the verdict on them, or the example if there are no files."""
    files, stored = _files(form), StoredResult.parse(form["verdict"])
    missing, terms = list(_missing(files, form["public"])), list[str]()
    for file in _of_kind(files, "commitment")[:1]:
        with suppress(InputError):  # the check says what is wrong with it
            terms = list(describe_terms(read_with_terms(file.parsed, "commitment")))
    if not files:
        example, stored = _example(page_language())
        links = {file.name: b64encode(file.content).decode() for file in example}
        verdict = render_own("verdict", stored=stored, example=links, value=_EXAMPLE_VALUE)
    else:
        stored = stored if stored and stored.asked == _digest(form) else None
        verdict = render_own("verdict", stored=stored, missing=missing, terms=terms)
    parts = {"fairness-files": render_own("given_files", files=files), "fairness-verdict": verdict}
    return Answer(parts)


def remove_file(form: Form) -> Answer:
    return Answer(fields={f"file.{form.verbatim('at')}": ""})


def check(form: Form) -> Answer:
    if missing := list(_missing(files := _files(form), form["public"])):
        raise InputError("\n".join(missing))
    stored = _verdict(files, form.verbatim("public"), _digest(form))
    return Answer(fields={"verdict": str(stored)}, announcement=stored.result.headline)


def _public_value(text: str, terms: Mapping[str, Any]) -> tuple[str | list[str], str]:
    """Return the public value or the players' seeds, and a sentence on how they were read."""
    seeds = terms.get("seeds")
    public = text.strip() if seeds is None else [line for line in text.splitlines() if line]
    try:
        spelled = public_text(public, seeds)
    except InputError as error:
        raise InputError(error.message, "public") from None
    if seeds is None:
        return public, translate("The public value was read as {}.", spelled)
    return public, translate("The seeds were read as {}.", ", ".join(map(repr, public)))


def _verdict(files: list[_File], typed: str, asked: str) -> StoredResult:
    promised, revealed = (
        _with_terms(_of_kind(files, kind)[0]) for kind in ("commitment", "secret")
    )
    public, understood = _public_value(typed, promised["terms"])
    plays = [file.parsed for file in _of_kind(files, "play")]
    with (
        TemporaryDirectory() as folder,
        chdir(folder),
        warnings.catch_warnings(record=True) as caught,
    ):
        paths = []
        for number, file in enumerate(_of_kind(files, "deals"), 1):
            # Its own name could be a path, or that of another file.
            paths.append(f"{number}-" + re.sub(r"[^\w.-]", "_", file.name)[-60:])
            Path(paths[-1]).write_bytes(file.content)
        differences = verify(promised, revealed, public, *paths, *plays)
    if differences and differences[0] in map(translate, (WRONG_VALUE, WRONG_SEEDS)):
        del differences[1:]  # to list the cards would tell nothing more
    if differences:
        headline = translate("These are not the committed deals.")
    elif plays:
        headline = translate("Verified: these are the committed deals and shuffles.")
    else:
        headline = translate("Verified: these are the committed deals.")
    result = Result(
        headline,
        list(map(in_page_words, differences)),
        understood=[*describe_terms(promised), understood],
    )
    return StoredResult(result, asked, notes=notes_of(caught))


def _with_terms(file: _File) -> dict[str, Any]:
    try:
        return read_with_terms(file.parsed, file.kind)
    except InputError as error:
        raise InputError(translate("“{}”: {}", file.name, error.message)) from None


@cache
def _example(lang: str) -> tuple[list[_File], StoredResult]:
    """Return the three files of a small event, and the verdict of a real check on them."""
    secret = secret_for(load(TOURNAMENT_GAME), range(1, 5), translate(_EXAMPLE_IS), {})
    secret["secret"] = "0" * 64  # so that the files are the same at each visit
    secret["digest"] = digest_of(secret["secret"], secret["terms"])
    contents = {
        "example.commitment": file_of(commitment_of(secret)),
        "example.secret": file_of(secret),
    }
    contents |= [file_of_deals(*committed_deals(secret, _EXAMPLE_VALUE), "example", "json")]
    files = [_recognised(name, content) for name, content in contents.items()]
    return files, _verdict(files, _EXAMPLE_VALUE, "")
