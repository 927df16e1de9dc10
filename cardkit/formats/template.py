"""Text for a whole batch, filled in by the C library."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from ..core.library import constant
from ..core.renderer import Renderer
from ..model.batch import Batch, batch_data
from ..model.cards import Card, matching_copies
from ..model.table import Table, require_same, table_data


class Template:
    """A pattern for the text of one deal, which is filled in quickly for a whole batch.

    Each method but `render` adds a part and returns the template, so calls can be chained.
    """

    def __init__(self, table: Table) -> None:
        self._table = table
        self._parts: list[tuple[int, int, int, int]] = []
        self._variants = [0]
        self._texts: list[tuple[int, int, int]] = []
        self._lists: dict[tuple[tuple[str, int], ...], int] = {}
        self._content = bytearray()
        self._longest = [0]
        self._columns = [0]

    def text(self, text: str) -> "Template":
        """Add some text that is the same for every deal."""
        if len(self._parts) > self._variants[-1] and self._parts[-1][0] == constant("text"):
            start, size, _ = self._texts[self._parts.pop()[2]]  # one copy is faster than two
            self._longest[-1] -= size
            text = self._content[start : start + size].decode() + text
        return self._add("text", 0, [(text, 0)], 1)

    def number(self) -> "Template":
        """Add the deal's number."""
        self._longest[-1] += 20
        return self._add("number", 0, [], 0)

    def cards(
        self, place: str, spell: Callable[[Card], str], hidden: str = "", face_up: bool = False
    ) -> "Template":
        """Add the cards of a seat or pile in its own order, each written as `spell(card)`.

        A card that a view hides is written as `hidden`. With `face_up`, only the cards that lie
        face up are written.
        """
        texts = [(spell(card), 0) for card in self._table.deck] + [(hidden, 0)]
        return self._add("shown" if face_up else "hand", self._place(place), texts, len(texts))

    def held(self, place: str, cards: Iterable[Card], spell: Callable[[Card], str]) -> "Template":
        """Add those of `cards` that a seat or pile holds, in the order given, as `spell(card)`."""
        meant = (copy for card in cards for copy in matching_copies(self._table.deck, card))
        texts = [(spell(card), card.index) for card in meant]
        return self._add("held", self._place(place), texts, len(texts))

    def column(self) -> "Template":
        """Add text that varies by deal, from the next of the `columns` that `render` is given."""
        self._columns[-1] += 1
        return self._add("column", self._columns[-1] - 1, [], 0)

    def trim(self, text: str) -> "Template":
        """Remove `text` from the end of the deal's text so far, if it is there.

        Use this to drop the separator after the last card.
        """
        return self._add("trim", 0, [(text, 0)], 0)

    def variant(self) -> "Template":
        """Start another version of the whole text, for `render` to choose. They count from 0."""
        self._add("end", 0, [], 0)
        self._variants.append(len(self._parts))
        self._longest.append(0)
        self._columns.append(0)
        return self

    def render(
        self,
        batch: Batch,
        columns: Sequence[Sequence[str]] = (),
        variants: Sequence[int] | None = None,
    ) -> bytes:
        """Return the text of all the deals in a batch, encoded as UTF-8.

        Each of `columns` has one string for each deal. `variants` has the number of the version to
        use for each deal.
        """
        require_same(self._table, batch.table)
        choices = None if variants is None else bytes(iter(variants))
        valid = bytes(range(min(len(self._variants), 256)))
        if choices is not None and (len(choices) != len(batch) or choices.translate(None, valid)):
            raise ValueError("each deal needs the index of a variant")
        joined = ["\0".join([*column, ""]).encode() for column in columns]
        if set(self._columns) != {len(joined)} or any(
            column.count(b"\0") != len(batch) for column in joined
        ):
            raise ValueError("each column needs a text for each deal, with no NUL in it")
        return self._renderer.render(batch_data(batch), choices, joined)

    def _place(self, name: str) -> int:
        return self._table.places.index(self._table.place(name))

    def _add(self, kind: str, source: int, texts: list[tuple[str, int]], most: int) -> "Template":
        """Add a part of some kind, which writes at most `most` of its `texts` for a deal.

        `source` is the index of its place or column. Each text comes with the index of its card.
        """
        self.__dict__.pop("_renderer", None)
        if (key := tuple(texts)) not in self._lists:
            self._lists[key] = len(self._texts)
            for text, card in texts:
                self._texts.append((len(self._content), len(text.encode()), card))
                self._content += text.encode()
        first = self._lists[key]
        self._parts.append((constant(kind), source, first, len(texts)))
        longest = max((size for _, size, _ in self._texts[first : first + len(texts)]), default=0)
        self._longest[-1] += most * longest
        return self

    @cached_property
    def _renderer(self) -> Renderer:
        return Renderer(
            table_data(self._table).codec,
            [*self._parts, (constant("end"), 0, 0, 0)],
            self._variants,
            self._texts,
            bytes(self._content),
            max(self._longest),
        )
