"""Carries out a script."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from cardkit import Batch, Game, translate
from cardkit.commands import note, progress_bar

from .piece import Action, Piece
from .statements import Script

_GENERATE, _PRODUCE = 10_000_000, 40


class Run:
    def __init__(
        self,
        game: Game,
        script: Script,
        actions: Sequence[Action],
        limits: dict[str, int],
        keeps_deals: bool,
        **how: Any,
    ) -> None:
        """Prepare a run. `limits` and `how` come from flags, which override the script."""
        self._game, self._script, self._actions = game, script, actions
        self._shows_deals = keeps_deals or any(action.prints for action in script.actions)
        self.needs_deals = self._shows_deals or any(action.needs_deals for action in actions)
        limits = script.limits | limits
        self._generate = limits.get("generate") or _GENERATE
        self._produce = limits.get("produce") or (_PRODUCE if self._shows_deals else None)
        self._how: dict[str, Any] = how | {
            "where": script.conditions,
            "give": script.given,
            "matches": self._produce,
        }
        if how["seed"] is None:
            self._how["seed"] = script.seed
        self.generated = self.produced = 0

    def _note_method(self, seed: str | None, shuffle: str) -> None:
        if self._how["seed"] is None:
            note(f"seed: {seed}")
        if shuffle == "stacked":
            note(translate("shuffle: stacked, so Generated counts draws and not plain tries"))

    def simulate(self) -> None:
        """Answer the actions with a simulation, for a run in which none needs the deals."""

        def formulas(averaged: bool) -> list[Any]:
            return [
                formula
                for action in self._actions
                if action.averages == averaged
                for formula in action.formulas
            ]

        measures: dict[str, Any] = {"averages": formulas(True), "frequencies": formulas(False)}
        with progress_bar(self._generate) as progress:
            result = self._game.simulate(self._generate, progress=progress, **measures, **self._how)
        self._note_method(result.seed, result.shuffle)
        averages, frequencies = iter(result.averages), iter(result.frequencies)
        for action in self._actions:
            results = averages if action.averages else frequencies
            action.take_results(list(islice(results, len(action.formulas))))
        self.generated, self.produced = result.generated, result.matched

    def deal(self, write: Callable[[str], object]) -> Iterator[Batch]:
        """Yield each batch of deals, after passing the actions' output for it to `write`."""
        how = dict(self._how)
        if not self._shows_deals:
            how["shuffle"] = how["shuffle"] or "direct"
        evaluate = self._game.evaluator(
            [formula for action in self._actions for formula in action.formulas]
        )
        deals, last = self._game.tries(self._generate, **how), 0
        self._note_method(deals.seed, deals.shuffle)
        for batch in deals.batches():
            piece, rows = Piece(batch, self.produced, self._script.heading), iter(evaluate(batch))
            columns = [
                action.take(piece, list(islice(rows, len(action.formulas))))
                for action in self._actions
            ]
            write("".join(chain.from_iterable(zip(*filter(None, columns), strict=True))))
            self.produced, last = self.produced + len(batch), batch.numbers[-1]
            yield batch
        self.generated = last if self.produced == self._produce else self._generate

    def ending(self) -> str:
        title = f"{self._script.heading.title}\n" if self._script.heading.title else ""
        counts = f"Generated {self.generated} hands\nProduced {self.produced} hands\n"
        return "".join(action.ending() for action in self._actions) + title + counts
