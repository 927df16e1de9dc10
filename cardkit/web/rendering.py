"""The page's templates, and its words in each language."""

import json
from functools import cache, partial
from pathlib import Path
from typing import Any

from ..formats.templates import template
from ..support.figures import percent

FOLDER = Path(__file__).parent
LANGUAGES = ("en", "zh")


@cache
def translations(lang: str) -> dict[str, str]:
    """By their English."""
    return {} if lang == "en" else json.loads((FOLDER / f"{lang}.json").read_bytes())


def say(lang: str, english: str, *values: object) -> str:
    text = translations(lang).get(english, english)
    return text.format(*values) if values else text


def render(name: str, lang: str, /, **values: Any) -> str:
    found = template(__package__, f"{name}.html.jinja", "templates")
    return found.render(values, lang=lang, percent=percent, _=partial(say, lang))
