"""The files that a browser loads, whether the local server sends them or a static site does."""

import re
from collections.abc import Mapping
from dataclasses import asdict

from ..formats.page import scoped_style
from ..plugging.blame import blaming
from ..support.translation import speaking, translate
from .forms import DocumentKind
from .rendering import FOLDER, render_own, scoped
from .screens import all_screens

PAGES = {"en": "index.html", "zh": "zh.html"}


def site_files(engine: str) -> dict[str, bytes]:
    """Return the content of each file of the site, by name.

    `engine` says where the page sends its requests, and is "server" or "browser".
    """
    files = {path.name: path.read_bytes() for path in sorted((FOLDER / "static").iterdir())}
    files["table.css"] = scoped_style().encode()
    modules = _imported_by("main", files)
    for lang, name in PAGES.items():
        with speaking(lang):
            files[name] = _page(engine, modules).encode()
    return files


def _imported_by(module: str, files: Mapping[str, bytes]) -> list[str]:
    """Return the scripts that a module needs, so that a browser can fetch them all at once."""
    found = [module]
    for name in found:
        imports = re.findall(r'from "\./([\w-]+)\.js"', files[f"{name}.js"].decode())
        found += [other for other in imports if other not in found]
    return found[1:]


def _page(engine: str, modules: list[str]) -> str:
    screens, kinds, claimed = [], dict[str, object](), dict[str, DocumentKind]()
    for name, (screen, plugin) in all_screens().items():
        with blaming(plugin, f"drawing its screen {name}"), scoped(name):
            screens.append((name, screen.title, list(screen.documents), screen.html()))
            for key, kind in screen.documents.items():
                if claimed.setdefault(key, kind) != kind:
                    raise ValueError(f"another screen has a kind of document called {key}")
                title = translate(kind.title)
                kinds.setdefault(key, asdict(kind) | {"title": title, "screen": name})
    names = {"pages": PAGES, "engine": engine, "modules": modules}
    return render_own("page", screens=screens, kinds=kinds, **names)
