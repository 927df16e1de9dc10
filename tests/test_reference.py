"""docs/reference.md names everything public, and there is a docstring for it to show."""

import inspect
import re
from functools import cached_property
from pkgutil import resolve_name

import pytest
from cardkit.plugins import bridge, poker
from helpers import DATA, ROOT

import cardkit
from cardkit import commands, page, testing
from cardkit.plugging.hooks import HOOKS

PAGE = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
SHOWN = re.findall(r"(?m)^\.\. auto(?:class|exception|function):: ([\w.]+)", PAGE)
METHODS = (property, cached_property, classmethod, staticmethod)


def has_docstring(value):
    """A dataclass that has none is given its signature instead."""
    return bool(value.__doc__) and not value.__doc__.startswith(
        f"{getattr(value, '__name__', '')}("
    )


def test_every_public_name_is_in_the_reference():
    modules = (cardkit, commands, page, testing, bridge, poker)
    public = {f"{module.__name__}.{name}" for module in modules for name in module.__all__}
    public |= {f"cardkit.plugging.hookspecs.{name}" for name in HOOKS}
    public.add("cardkit.dealing.request.Request")
    assert public - set(SHOWN) == {"cardkit.hookimpl"}
    assert ".. py:decorator:: hookimpl" in PAGE


def test_every_pinned_class_is_in_the_reference():
    pinned = re.findall(r"(?m)^[A-Z]\w+", (DATA / "surface.txt").read_text(encoding="utf-8"))
    assert set(pinned) - {name.rpartition(".")[2] for name in SHOWN} == set()


@pytest.mark.parametrize("name", SHOWN)
def test_it_has_a_docstring_and_so_have_its_methods(name):
    value = resolve_name(name)
    parts = {name: value} | {
        f"{name}.{key}": getattr(value, key)
        for cls in getattr(value, "__mro__", ())
        if cls.__module__.startswith("cardkit")
        for key, member in vars(cls).items()
        if not key.startswith("_") and (inspect.isfunction(member) or isinstance(member, METHODS))
    }
    assert [key for key, part in parts.items() if not has_docstring(part)] == []
