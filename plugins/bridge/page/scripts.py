"""Runs a script for `dealer` on the page."""

from collections import deque
from io import StringIO
from itertools import chain
from secrets import token_hex
from typing import Any

import cardkit
from cardkit import Deal, InputError, NoMatchError, translate
from cardkit.page import Form

from ..scripts.run import Run
from ..scripts.statements import Script
from ..sets import convert
from ..vocabulary import warn
from .board_set import MOST_BOARDS, USUAL_COUNT

SCRIPT_FILE = "script.dlr"
_MOST_PRINTED = 2**20


class _Printed(StringIO):
    def write(self, text: str) -> int:
        if self.tell() + len(text) > _MOST_PRINTED:
            raise InputError(
                translate("this prints more than the page can show; ask for fewer deals")
            )
        return super().write(text)


def _read(form: Form) -> tuple[cardkit.Game, Script, str]:
    """Return the game, the form's script, and the seed to run it with."""
    form.required("script")
    game = cardkit.load("bridge")
    script = Script(game.parser(form.verbatim("script"), SCRIPT_FILE))
    return game, script, form["seed"] or script.seed or token_hex(16)


def deal_script(form: Form, count: int | None) -> tuple[list[Deal], dict[str, str], str]:
    """Return a script's boards, the seed and the heading that it chose, and what it printed."""
    game, script, seed = _read(form)
    if (count := count or script.limits.get("produce") or USUAL_COUNT) > MOST_BOARDS:
        message = translate("the page takes up to {} boards, not {:,}", MOST_BOARDS, count)
        raise InputError(message, "count")
    actions = script.actions if script.has_actions else []
    run = Run(game, script, actions, {"produce": count}, True, seed=seed, jobs=None, shuffle=None)
    printed, heading = _Printed(), script.heading
    chosen: dict[str, Any] = {"dealer": heading.dealer, "vulnerable": heading.vulnerable}
    deals = chain.from_iterable(run.deal(printed.write))
    boards = list(convert(deals, first=1, event=heading.title, **chosen))
    if not boards:
        raise NoMatchError(translate("No deal met the condition."))
    if len(boards) < count:
        message = "The script found only {} of {} boards in its {:,} tries."
        warn(translate(message, len(boards), count, run.generated))
    printed.write(run.ending() if actions else "")
    kept = {name: value or "" for name, value in chosen.items()}
    return boards, {"seed": seed, **kept}, printed.getvalue()


def run_script(form: Form) -> tuple[str, str]:
    """Run the script as it is written, and return what it printed and its seed."""
    game, script, seed = _read(form)
    run = Run(game, script, script.actions, {}, False, seed=seed, jobs=None, shuffle=None)
    printed = _Printed()
    if run.needs_deals:
        deque(run.deal(printed.write), maxlen=0)
    else:
        run.simulate()
    return printed.getvalue() + run.ending(), seed
