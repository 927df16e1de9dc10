"""Takes a `matching(...)` out of a condition as one word, which the deck then reads."""

from collections.abc import Sequence

from ..model.matching import column_values
from ..support.translation import translate
from .expand import Scope
from .nodes import is_constant
from .tokens import Tokens, in_quotes


def is_at_matching(tokens: Tokens, scope: Scope) -> bool:
    word = tokens.peek()
    return word.lower() == "matching" and tokens.peek(1) == "(" and word not in scope.definitions


def take_matching(tokens: Tokens, scope: Scope, parameters: Sequence[str] = ()) -> list[str | int]:
    """Return the tokens up to its closing bracket, with each definition written out.

    One of the `parameters` is given by its index, since its value is not known yet.
    """
    parts: list[str | int] = [tokens.take() + tokens.take()]
    rows, depth = [card.columns for card in scope.table.deck], 1
    while depth:
        if not (token := tokens.peek()):
            raise tokens.expected(translate("')' to end {}", "matching(...)"))
        depth += (token == "(") - (token == ")")
        definition = scope.definitions.get(token)
        if token in parameters:
            parts.append(parameters.index(token))
        elif token in scope.card_sets:
            cards = sorted(card.code for card in scope.cards(scope.card_sets[token]))
            parts.append("(" + " or ".join(map(in_quotes, cards) if cards else "0") + ")")
        elif definition and column_values(rows, token) is None:
            is_number = not (definition.parameters or definition.is_seat)
            if not (is_number and is_constant(value := scope.expand(definition.code).node)):
                raise tokens.error(
                    translate("matching() needs numbers that do not depend on the deal")
                )
            parts.append(str(value.low))
        else:
            parts.append(token)
        tokens.take()
    return parts
