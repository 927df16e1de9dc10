"""The files that a browser loads, whether the local server sends them or a static site does."""

from ..support.translation import speaking
from .games import OWN, listed_games
from .rendering import FOLDER, render
from .screens.ask import AS_DEALT
from .screens.board_sources import EXTENSIONS, MEASURES, SEATS
from .screens.sheets import FORMATS

PAGES = {"en": "index.html", "zh": "zh.html"}


def site_files(engine: str) -> dict[str, bytes]:
    """Return the content of each file of the site, by name.

    `engine` says where the page sends its requests, and is "server" or "browser".
    """
    files = {path.name: path.read_bytes() for path in sorted((FOLDER / "static").iterdir())}
    names = {
        "own": OWN,
        "as_dealt": AS_DEALT,
        "seats": SEATS,
        "measures": MEASURES,
        "extensions": EXTENSIONS,
        "formats": FORMATS,
        "pages": PAGES,
        "engine": engine,
    }
    for lang, name in PAGES.items():
        with speaking(lang):
            files[name] = render("page", games=listed_games(lang), **names).encode()
    return files
