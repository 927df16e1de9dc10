"""What the formats for paper share."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any

from cardkit import Batch

from ..vocabulary import SYMBOLS
from .diagrams import BIDDERS, Diagram, PrintedFormat
from .emphasis import Paragraph


@cache
def templates() -> Any:
    from jinja2 import Environment, PackageLoader
    from markupsafe import Markup, escape

    def coloured(text: str) -> Markup:
        safe = escape(text)
        for sign in "♥♦":
            safe = safe.replace(sign, Markup(f'<span class="red">{sign}</span>'))
        return safe

    def styled(paragraph: Paragraph) -> Markup:
        parts = []
        for text, styles in paragraph:
            part = coloured(text)
            for element in styles:
                part = Markup("<{0}>{1}</{0}>").format(element, part)
            parts.append(part)
        return Markup().join(parts)

    loader = PackageLoader(__package__, "")
    environment = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"coloured": coloured, "styled": styled}
    return environment


class PagedFormat(PrintedFormat):
    """A format that puts boards on pages of HTML.

    Its template has the macros `start(title)` and `page(title, boards, number)`.
    """

    template = ""
    _pages = 0

    def fit_a_page(self, boards: Sequence[Diagram]) -> bool:
        raise NotImplementedError

    @cached_property
    def macros(self) -> Any:
        symbols = "".join(SYMBOLS.values())
        names = {"table": self.table, "symbols": symbols, "bidders": BIDDERS, "format": self}
        return templates().get_template(self.template).make_module(names)

    @cached_property
    def _waiting(self) -> list[Diagram]:
        return []

    def write(self, batch: Batch) -> str:
        return "".join(map(self.add, self.diagrams(batch)))

    def add(self, diagram: Diagram) -> str:
        """Add a board, and return the finished page before it if it starts a new one."""
        page, text = self._waiting, ""
        if page and (page[0].title != diagram.title or not self.fit_a_page([*page, diagram])):
            text = self._flush_page()
        page.append(diagram)
        return text

    def ending(self) -> str:
        """Return any HTML that follows the last page of boards."""
        return ""

    def finish(self) -> str:
        self.warn_of_omissions()
        return f"{self._flush_page()}{self.ending()}</body>\n</html>\n"

    def _flush_page(self) -> str:
        boards = self._waiting.copy()
        self._waiting.clear()
        self._pages += 1
        title = boards[0].title if boards else ""
        start = self.macros.start(title) if self._pages == 1 else ""
        return f"{start}{self.macros.page(title, boards, self._pages)}"
