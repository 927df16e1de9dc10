"""Carries out a script."""

import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from functools import cache, lru_cache, partial
from itertools import chain, islice
from typing import Any

import cardkit
from cardkit import Batch, Game, InputError, Output, Table, Template

from ..boards import SEATS, VULNERABILITIES, dealer_of, vulnerability_of
from ..files.writing import BoardFormat
from . import layouts
from .statements import Action, Script

_MAX_BYTES = 2**20
#: What follows each hand, in the actions that scripts use for deals by the million.
_SEPARATORS = {"printoneline": " ", "printcompact": "\n"}
_GENERATE, _PRODUCE = 10_000_000, 40


def _read(name: str) -> str:
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else open(name, "rb") as file:
            content = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", name) from None
    if len(content) > _MAX_BYTES:
        raise InputError("a script may be at most 1 MiB", name)
    if b"\0" in content:
        raise InputError("this is not UTF-8 text; save it as UTF-8", name)
    # Old scripts have Latin-1 in their comments, where it does no harm.
    return content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n").replace("\r", "\n")


def _pairs(flags: Sequence[str]) -> list[tuple[str, str]]:
    if lone := [flag for flag in flags if "=" not in flag]:
        raise InputError(f"expected NAME=VALUE, not {lone[0]!r}")
    return [(name.strip().lower(), value) for name, _, value in (it.partition("=") for it in flags)]


@lru_cache(maxsize=4)
def _compact_template(table: Table, name: str, has_value: bool) -> Template:
    writer, template = BoardFormat(table, Output()), Template(table)
    for seat in SEATS:
        writer.add_hand(template, seat, (f"{seat[0]} ", ".", ".", "."))
        template.text(_SEPARATORS[name])
    if has_value:
        template.column()
    if has_value or name == "printoneline":
        template.text("\n")
    return template.text("\0")


def run_script(arguments: Namespace) -> int:
    options: dict[str, Any] = dict(_pairs(arguments.set))
    game = cardkit.load("bridge", load=arguments.load, **options)
    name = "script" if arguments.script == "-" else arguments.script
    script = Script(game.parser(_read(arguments.script), name))
    for seat, cards in _pairs(arguments.give):
        script.given.setdefault(seat, []).append(cards)
    run = _Run(game, script, arguments)
    needs_deals = run.prints or any(len(action.ranges) > 1 for action in script.actions)
    generated, produced = run.deal() if needs_deals else run.simulate()
    for text in run.endings():
        sys.stdout.write(text)
    sys.stdout.write(f"Generated {generated} hands\nProduced {produced} hands\n")
    if not produced:
        print("cardkit: no deal met the condition", file=sys.stderr)
    return int(not produced)


class _Run:
    def __init__(self, game: Game, script: Script, arguments: Namespace) -> None:
        self.game, self.script, self.arguments = game, script, arguments
        self.prints = any(action.prints for action in script.actions)
        self.generate = arguments.generate or script.limits.get("generate") or _GENERATE
        usual = _PRODUCE if self.prints else None
        self.produce = arguments.produce or script.limits.get("produce") or usual
        self.how = {name: getattr(arguments, name) for name in ("seed", "jobs", "shuffle")}
        self.how |= {"where": script.conditions, "give": script.given, "matches": self.produce}
        self.means: list[float | None] = []
        self.tables = [Counter[tuple[int, ...]]() for _ in self._named("frequency")]
        self.pages: dict[str, list[str]] = {s: [] for it in script.actions for s in it.seats}

    def _named(self, name: str) -> list[Action]:
        return [action for action in self.script.actions if action.name == name]

    def _report(self, seed: str | None, shuffle: str) -> None:
        if self.arguments.seed is None:
            print(f"seed: {seed}", file=sys.stderr)
        if shuffle == "stacked":
            print(
                "shuffle: stacked, so Generated counts draws and not plain tries", file=sys.stderr
            )

    def simulate(self) -> tuple[int, int]:
        frequencies = self._named("frequency")
        result = self.game.simulate(
            self.generate,
            averages=[action.formulas[0] for action in self._named("average")],
            frequencies=[action.formulas[0] for action in frequencies],
            **self.how,
        )
        self._report(result.seed, result.shuffle)
        self.means = [average.mean for average in result.averages]
        for action, table, found in zip(frequencies, self.tables, result.frequencies, strict=True):
            for value, count in found.counts.items():
                table[layouts.bin_of(value, action.ranges[0]),] += count
        return result.generated, result.matched

    def deal(self) -> tuple[int, int]:
        actions = self.script.actions
        how = self.how if self.prints else self.how | {"shuffle": self.how["shuffle"] or "direct"}
        evaluate = self.game.evaluator([formula for it in actions for formula in it.formulas])
        deals = self.game.tries(self.generate, **how)
        self._report(deals.seed, deals.shuffle)
        sums, produced, last = [0] * len(self._named("average")), 0, 0
        for batch in deals.batches():
            rows, tables = iter(evaluate(batch)), iter(self.tables)
            averages = iter(range(len(sums)))
            hands, columns = cache(partial(self._hands, batch)), []
            for action in actions:
                values = list(islice(rows, len(action.formulas)))
                if action.name == "average":
                    sums[next(averages)] += sum(values[0])
                elif action.name == "frequency":
                    table = next(tables)
                    for cell, count in Counter(zip(*values, strict=True)).items():
                        table[tuple(map(layouts.bin_of, cell, action.ranges))] += count
                elif action.name in _SEPARATORS:
                    columns.append(self._compact(batch, action.name, values))
                else:
                    each = zip(*values, strict=True) if values else [()] * len(batch)
                    boards = enumerate(zip(hands(), each, strict=True), produced + 1)
                    columns.append([self._text(action, number, *it) for number, it in boards])
            for seat, page in self.pages.items():
                page += [board[SEATS.index(seat)] for board in hands()]
            sys.stdout.write("".join(chain.from_iterable(zip(*columns, strict=True))))
            produced, last = produced + len(batch), batch.numbers[-1]
        self.means = [total / produced if produced else None for total in sums]
        return last if produced == self.produce else self.generate, produced

    def _hands(self, batch: Batch) -> list[list[str]]:
        writer, template = BoardFormat(batch.table, Output()), Template(batch.table)
        for seat in SEATS:
            writer.add_hand(template, seat, (" ", ".", ".", "."))
        return [line.split() for line in template.text("\n").render(batch).decode().splitlines()]

    def _compact(self, batch: Batch, name: str, values: Sequence[Sequence[int]]) -> list[str]:
        template = _compact_template(batch.table, name, bool(values))
        text = template.render(batch, [list(map(str, it)) for it in values])
        return text.decode().split("\0")[:-1]

    def _text(self, action: Action, number: int, hands: list[str], values: Sequence[int]) -> str:
        match action.name:
            case "printall":
                return f"{number:4}.\n" + layouts.side_by_side([it.split(".") for it in hands])
            case "printew":
                return layouts.side_by_side([hands[3].split("."), hands[1].split(".")])
            case "printes":
                numbers = iter(values)
                return "".join(
                    it if isinstance(it, str) else str(next(numbers)) for it in action.items
                )
            case "printpbn" if not self.arguments.quiet:
                sides = VULNERABILITIES[self.script.vulnerable or vulnerability_of(number)]
                return layouts.pbn(number, self.script.dealer or dealer_of(number), sides, hands)
        return ""

    def endings(self) -> Iterator[str]:
        means, tables = iter(self.means), iter(self.tables)
        for action in self.script.actions:
            if action.name == "print":
                yield from layouts.pages({seat: self.pages[seat] for seat in action.seats})
            elif action.name == "average":
                yield layouts.average(action.label, next(means))
            elif action.name == "frequency":
                yield layouts.frequency(action.label, action.ranges, next(tables))
