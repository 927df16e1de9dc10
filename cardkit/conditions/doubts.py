"""Warnings about expressions that are valid, but seldom mean what their writers think."""

import re

from .nodes import Node, is_constant
from .tokens import Span

_PLAIN_NUMBER = re.compile(r"[-+*/%()\d\s]+")
_DIFFERENCE = re.compile(r"(\d+) ?- ?(\d+)")


def warn_if_not_a_test(node: Node, span: Span, in_script: bool) -> None:
    """Warn if a number is used as a condition, as the 3 is in `spades(east) == 2 or 3`.

    Scripts often use a count to mean "at least one", so there only a plain number gets a warning.
    """
    text = span.text[:60]
    if is_constant(node) and _PLAIN_NUMBER.fullmatch(text):
        outcome = "always holds" if node.low else "never holds"
        message = f"the plain number `{text}` is used as a condition, and {outcome}"
        span.warn(f"{message}; compare something with it, as in `x == 2 or x == 3`")
    elif not (in_script or is_constant(node)) and (node.low < 0 or node.high > 1):
        span.warn(f"the number `{text}` is used as a condition, and is read as `{text} != 0`")


def warn_if_meant_as_a_range(span: Span) -> None:
    """Warn if something is compared with a subtraction such as `15-17`."""
    if found := _DIFFERENCE.fullmatch(span.text[:30]):
        first, second = map(int, found.groups())
        advice = f"for a range, write `in {min(first, second)}..{max(first, second)}`"
        span.warn(f"`{found[0]}` is a subtraction, which gives {first - second}; {advice}")
