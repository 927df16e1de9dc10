"""Translates messages and names, from the gettext catalogues of cardkit and of its plugins.

A package keeps its catalogues in `locale/LANG/LC_MESSAGES/`. `messages.mo` has its sentences, and
`names.mo` has the names of the seats, piles, facts and cards of its games.
"""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations

OWN_FOLDER = os.path.dirname(os.path.dirname(__file__))
#: The language of the person for whom this thread is working.
language = ContextVar("language", default="en")
#: The packages whose messages may be needed, in the order in which they were loaded.
_folders = [OWN_FOLDER]


def translate(message: str, /, *values: object) -> str:
    """Return an English message in the user's language, with the `values` in place of its `{}`.

    The translation comes from cardkit's gettext catalogues, or from those of a loaded plugin. A
    message that has none stays in English.
    """
    if (lang := language.get()) != "en":
        found = (catalogues(folder, "messages").get(lang, {}).get(message) for folder in _folders)
        message = next(filter(None, found), message)
    return message.format(*values) if values else message


@contextmanager
def speaking(lang: str) -> Iterator[None]:
    """Make `translate` use a language until the block ends."""
    before = language.set(lang)
    try:
        yield
    finally:
        language.reset(before)


def add_catalogues(folder: str) -> None:
    """Let `translate` use the catalogues of the package in a folder."""
    if folder not in _folders:
        _folders.append(folder)


@cache
def catalogues(folder: str, domain: str) -> Mapping[str, Mapping[str, str]]:
    """Return a package's translations of "messages" or "names", by language and then by English."""
    root, found = os.path.join(folder, "locale"), {}
    for lang in sorted(os.listdir(root)) if os.path.isdir(root) else ():
        if os.path.isfile(path := os.path.join(root, lang, "LC_MESSAGES", f"{domain}.mo")):
            with open(path, "rb") as file:
                entries = vars(GNUTranslations(file))["_catalog"]  # gettext cannot list them
            found[lang.lower()] = {english: text for english, text in entries.items() if english}
    return found
