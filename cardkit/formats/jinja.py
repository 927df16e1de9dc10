"""Loads Jinja templates, with the settings that all of our pages use."""

import os
from functools import cache

from jinja2 import Environment, FileSystemBytecodeCache, PackageLoader, Template

#: Only the static site has this folder. In a browser, compiling would hold up the first deal.
_COMPILED = os.path.join(os.path.dirname(__file__), "compiled")


@cache
def _environment(package: str, folder: str) -> Environment:
    return Environment(
        loader=PackageLoader(package, folder),
        bytecode_cache=FileSystemBytecodeCache(_COMPILED) if os.path.isdir(_COMPILED) else None,
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def template(package: str, name: str, folder: str = "") -> Template:
    return _environment(package, folder).get_template(name)
