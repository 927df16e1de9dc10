"""JSON: an object for each deal, on lines of their own or in one array."""

from collections.abc import Sequence
from functools import cached_property

from ..model.batch import Batch
from ..model.table import table_data
from ..support.jsontext import dumps
from .base import Format
from .template import Template


class JsonLines(Format):
    keeps_seed = True
    _before, _after = "", "\n"

    @cached_property
    def _templates(self) -> dict[tuple[object, ...], Template]:
        return {}

    def _template(self, seed: str | None, shuffle: str | None, has_facts: bool) -> Template:
        template = Template(self.table).text(self._before + '{"number": ').number()
        template.text(f', "seed": {dumps(seed)}, "shuffle": {dumps(shuffle)}')
        self._add_places(template, "hands", self.table.seats)
        self._add_places(template, "piles", self.table.piles)
        if table_data(self.table).codec.any_face_up:
            self._add_places(template, "face_up", self.table.places)
            template.trim(', "face_up": {}')
        return (template.column() if has_facts else template).text("}" + self._after)

    def _add_places(self, template: Template, key: str, names: Sequence[str]) -> None:
        """Add an object under `key` to the template, with the cards of each named place."""
        spellings = {card: dumps(card.code) + ", " for card in self.table.deck}
        template.text(f', "{key}": {{')
        for name in names:
            opening = f"{dumps(name)}: ["
            template.text(opening).cards(name, spellings.__getitem__, "null, ", key == "face_up")
            template.trim(", ").text("], ")
            if key == "face_up":
                template.trim(opening + "], ")
        template.trim(", ").text("}")

    def write(self, batch: Batch) -> bytes:
        heading = (batch.seed, batch.shuffle, bool(batch.facts))
        if heading not in self._templates:
            self._templates.clear()
            self._templates[heading] = self._template(*heading)
        return self._templates[heading].render(batch, [_facts_column(batch)] if batch.facts else [])


def _facts_column(batch: Batch) -> list[str]:
    """Return each deal's `"facts"` member as text, which is empty if it has none."""
    rows = zip(*(fact.values for fact in batch.facts.values()), strict=True)
    known = ({k: v for k, v in zip(batch.facts, row, strict=True) if v is not None} for row in rows)
    return [f', "facts": {dumps(facts)}' if facts else "" for facts in known]


class Json(JsonLines):
    _before, _after = ",\n", ""
    _started = False

    def start(self) -> str:
        return "["

    def write(self, batch: Batch) -> bytes:
        text = super().write(batch)
        started, self._started = self._started, True
        return text if started else text[1:]

    def finish(self) -> str:
        return "\n]\n"
