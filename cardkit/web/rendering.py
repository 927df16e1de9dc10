"""The page's templates, and its words in each language."""

import json
from functools import cache, partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

FOLDER = Path(__file__).parent
LANGUAGES = ("en", "zh")


@cache
def translations(lang: str) -> dict[str, str]:
    """By their English."""
    return {} if lang == "en" else json.loads((FOLDER / f"{lang}.json").read_bytes())


def say(lang: str, english: str, *values: object) -> str:
    text = translations(lang).get(english, english)
    return text.format(*values) if values else text


@cache
def _templates() -> Environment:
    return Environment(
        loader=FileSystemLoader(FOLDER / "templates"),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def render(template: str, lang: str, /, **values: Any) -> str:
    found = _templates().get_template(f"{template}.html.jinja")
    return found.render(values, lang=lang, _=partial(say, lang))
