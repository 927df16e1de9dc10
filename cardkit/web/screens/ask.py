"""The Ask screen: odds, a distribution, poker equity, a lead or a contract."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Any

from ...model.cards import SUIT_SYMBOLS
from ...support.errors import InputError, unknown
from ...support.translation import translate
from ..command_line import Command, Outcome
from ..forms import Answer, Form, Jobs, render_command
from ..games import installed_game, with_game
from ..rendering import render

#: What the form calls the game that is set up on the Deal screen.
AS_DEALT = "/deal"
_MOST_DEALS, _USUAL_DEALS, _MOST_BARS = 100_000, 100, 500
_SIGNS = {suit[0].upper(): sign for suit, sign in SUIT_SYMBOLS.items()}
#: A command's outcome, and the HTML that shows it.
Result = tuple[Outcome, str]


@contextmanager
def _flag_errors_at(field: str, flag: str) -> Iterator[None]:
    """Point any error in the flag's text at the field that it was typed in."""
    try:
        yield
    except InputError as error:
        raise InputError(
            error.message, re.sub(f"^{flag}", field, error.where), error.option
        ) from None


def _run_odds(form: Form, command: Command) -> Result:
    from ...analysis.chances import headline_of, report_of  # these would hold up the first deal
    from ...cli.odds import odds_of

    if form["game"] == AS_DEALT:
        command = with_game(command, Form(form.under("deal"), form.lang))
    else:
        command = form.in_language(command.flag("--rules", installed_game(form, "game")))
    outcome = command.flag("--assume", form["assume"]).flag("--seed", form["seed"]).run(odds_of)
    odds = outcome.value
    if any(len(table.chances) > _MOST_BARS for table in odds.frequencies):
        raise InputError(translate("This has too many values to draw."), "frequency")
    shown = {"question": form["where"], "odds": odds, "report": report_of(odds)}
    return outcome, render("odds", headline=headline_of(odds), **shown)


def _chance(form: Form) -> Result:
    return _run_odds(form, Command.of("odds").flag("--where", form.required("where")))


def _distribution(form: Form) -> Result:
    measure = form.required("frequency")
    command = Command.of("odds").flag("--frequency", measure).flag("--average", measure)
    with _flag_errors_at("frequency", "average"):
        return _run_odds(form, command)


def _run_for_json(form: Form, command: Command) -> tuple[Outcome, Any]:
    """Run a command with the form's seed and `--format json`, and return its outcome and JSON.

    The outcome's command lacks that flag, since a person who copies it would rather read a table.
    """
    command = command.flag("--seed", form["seed"])
    outcome = command.flag("--format", "json").run()
    shown = command.flag("--seed", outcome.seed)
    return outcome._replace(command=shown), json.loads(outcome.printed)


def _equity(form: Form) -> Result:
    form.required("hands")
    hands = [line.strip() for line in form["hands"].splitlines() if line.strip()]
    command = (
        Command.of("poker equity").operands(*hands).flag("--rules", installed_game(form, "poker"))
    )
    outcome, result = _run_for_json(
        form, command.flag("--board", form["board"]).flag("--dead", form["dead"])
    )
    return outcome, render("equity", result=result, question=outcome.notes)


def _run_ranking(form: Form, command: Command, where: str) -> tuple[Outcome, Any]:
    """Run a command that ranks leads or contracts. `where` names the field of its condition."""
    command = command.flag("--where", form[where]).flag("--vulnerable", form["vulnerable"])
    count = form.whole_number("count", 1, _MOST_DEALS) or _USUAL_DEALS
    with _flag_errors_at(where, "where"):
        return _run_for_json(form, command.flag("--scoring", form["scoring"]).flag("-n", count))


@contextmanager
def _argument_errors_at(**fields: str) -> Iterator[None]:
    """Point any error in a command's argument at the field that `fields` gives for it."""
    try:
        yield
    except InputError as error:
        raise InputError(error.message, error.where or fields.get(error.option, "")) from None


def _lead(form: Form) -> Result:
    command = Command.of("bridge lead").operands(form.required("contract"))
    command = command.flag("--hand", form.required("holding"))
    with _argument_errors_at(contract="contract", hand="holding"):
        outcome, result = _run_ranking(form, command, "bidding")
    # Cards of one suit that did the same on every deal share a row.
    rows = []
    for _, alike in groupby(result["leads"], lambda lead: lead | {"card": lead["card"][1]}):
        first, *others = alike
        ranks = "".join(lead["card"][0] for lead in (first, *others))
        rows.append(first | {"name": _SIGNS[first["card"][1]] + ranks})
    return outcome, render(
        "ranking", result=result, rows=rows, success="sets", question=outcome.notes
    )


def _contracts(form: Form) -> Result:
    command = Command.of("bridge compare").operands(form.required("contracts"))
    with _argument_errors_at(contract="contracts"):
        outcome, result = _run_ranking(form, command, "known")
    rows = [row | {"name": row["contract"]} for row in result["contracts"]]
    return outcome, render(
        "ranking", result=result, rows=rows, success="makes", question=outcome.notes
    )


_QUESTIONS: dict[str, Callable[[Form], Result]] = {
    "odds": _chance,
    "distribution": _distribution,
    "equity": _equity,
    "lead": _lead,
    "contracts": _contracts,
}


def ask(form: Form) -> Answer:
    if form["question"] not in _QUESTIONS:
        raise InputError(unknown("question", form["question"], _QUESTIONS))
    outcome, html = _QUESTIONS[form["question"]](form)
    parts = {"ask-answer": html, "ask-command": render_command(outcome.command)}
    return Answer(parts, {"drawn": outcome.seed}, summary=translate("The answer is ready."))


JOBS: Jobs = {"ask": ask}
