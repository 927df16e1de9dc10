"""Fills in the page's templates."""

import shlex
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

from ..formats.jinja import template
from ..support.translation import language, translate

FOLDER = Path(__file__).parent
LANGUAGES = ("en", "zh")
#: What the ids of the controls that are being drawn start with.
_scope = ContextVar("scope", default="")


def page_language() -> str:
    """Return the language of the page that is being answered, as `cardkit.load` takes it."""
    return language.get()


@contextmanager
def scoped(name: str) -> Iterator[None]:
    """Give the controls that the block draws ids of their own, such as `deal:seed`."""
    before = _scope.set(name)
    try:
        yield
    finally:
        _scope.reset(before)


@cache
def _controls() -> Any:
    names = {
        "_": lambda *words: translate(*words),
        "id_of": lambda name: f"{_scope.get()}:{name}",
        "shell": shlex.join,
        "base64": lambda text: b64encode(text.encode()).decode(),
    }
    return template(__package__, "controls.html.jinja", "templates").make_module(names)


def render(package: str, name: str, /, **values: Any) -> str:
    """Return the HTML of a Jinja template in a package, with every value escaped.

    Besides the `values`, the template has `_`, which is `cardkit.translate`, and `control`, whose
    macros draw the page's fields.
    """
    names = {"lang": language.get(), "_": translate, "control": _controls()}
    return template(package, name).render(names | values)


def render_own(name: str, /, **values: Any) -> str:
    return render(__package__, f"templates/{name}.html.jinja", **values)
