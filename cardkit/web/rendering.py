"""Fills in the page's templates."""

from pathlib import Path
from typing import Any

from ..formats.jinja import template
from ..support.figures import percent
from ..support.translation import language, translate

FOLDER = Path(__file__).parent
LANGUAGES = ("en", "zh")


def render(name: str, /, **values: Any) -> str:
    """Return the HTML of a template, in the current language."""
    found = template(__package__, f"{name}.html.jinja", "templates")
    return found.render(values, lang=language.get(), percent=percent, _=translate)
