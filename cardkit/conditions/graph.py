"""Walks over expressions. None recurses, since a script may chain thousands of definitions."""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce

from .nodes import (
    FALSE,
    SMALLEST,
    SUPPLIED,
    TRUE,
    Node,
    both,
    choose,
    constant_node,
    either,
    equal,
    intern,
    less,
    negation,
    random_below,
    rebuild,
    truth,
)


def operands_first(roots: Iterable[Node]) -> list[Node]:
    """Return every node of the expressions once, each after its operands."""
    order: list[Node] = []
    seen: set[Node] = set()
    stack = [(root, False) for root in reversed(list(roots))]
    while stack:
        node, ready = stack.pop()
        if ready:
            order.append(node)
        elif node not in seen:
            seen.add(node)
            stack.append((node, True))
            stack += [(arg, False) for arg in reversed(node.args)]
    return order


def nodes_of(op: str, roots: Iterable[Node]) -> list[Node]:
    """Return the nodes of the expressions that have this operation."""
    return [node for node in operands_first(roots) if node.op == op]


def needs_whole_deals(roots: Iterable[Node]) -> bool:
    """Return whether the expressions read more than which place holds each card."""
    return any(node.op in ("random", *SUPPLIED) for node in operands_first(roots))


def substitute(order: Sequence[Node], replacements: Mapping[Node, Node]) -> Node:
    """Return the last node of an `operands_first` list, with some nodes replaced."""
    return _rebuild_dependents(order, replacements).get(order[-1], order[-1])


def substitute_in(roots: Sequence[Node], replacements: Mapping[Node, Node]) -> list[Node]:
    """Return the expressions with some of their nodes replaced."""
    real = {old: new for old, new in replacements.items() if new is not old}
    changed = _rebuild_dependents(operands_first(roots), real) if real else {}
    return [changed.get(root, root) for root in roots]


def _rebuild_dependents(
    order: Sequence[Node], replacements: Mapping[Node, Node]
) -> dict[Node, Node]:
    """Map each node that is replaced, or depends on one that is, to its new node."""
    changed = dict(replacements)
    for node in order:
        if node not in changed and not changed.keys().isdisjoint(node.args):
            changed[node] = rebuild(node, [changed.get(arg, arg) for arg in node.args])
    return changed


def conjuncts(condition: Node) -> list[Node]:
    """Return the parts of a condition that must all hold, from left to right."""
    parts: list[Node] = []
    seen: set[Node] = set()
    stack = [truth(condition)]
    while stack:
        if (node := stack.pop()) in seen:
            continue
        seen.add(node)
        if node.op == "and":
            stack += reversed(node.args)
        elif node is not TRUE:
            parts.append(node)
    return parts


def all_of(parts: Iterable[Node]) -> Node:
    return reduce(both, parts, TRUE)


def rnd_uses(roots: Iterable[Node]) -> frozenset[int]:
    """Return the numbers of the uses of rnd() in the expressions."""
    return frozenset(node.data for node in nodes_of("random", roots))


def renumber_rnd(root: Node, by: int) -> dict[Node, Node]:
    """Map each node to a copy in which the number of each use of rnd() is higher by `by`."""
    moved: dict[Node, Node] = {}
    for node in operands_first([root]):
        args = [moved[arg] for arg in node.args]
        if node.op == "random":
            moved[node] = random_below(args[0], node.data + by)
        else:
            moved[node] = node if tuple(args) == node.args else rebuild(node, args)
    return moved


def fault_of(root: Node, sites: list[Node]) -> Node:
    """Return a node that says which operation fails first, and is 0 if none does.

    The operations that may fail are appended to `sites`, and the node's value is 1 + an index
    there. The C code works out both sides of `and`, `or` and `?:`, so their short-circuits live
    here.
    """
    faults: dict[Node, Node] = {}
    for node in operands_first([root]):
        if not node.risky:
            continue
        inner = [faults.get(arg, FALSE) for arg in node.args]
        if node.op == "and":
            inner[1] = choose(node.args[0], inner[1], FALSE)
        elif node.op == "or":
            inner[1] = choose(node.args[0], FALSE, inner[1])
        elif node.op == "choose":
            inner[1:] = [choose(node.args[0], *inner[1:])]
        fault = FALSE
        if (fails := _failure_test(node)) is not FALSE:
            sites.append(node)
            fault = choose(fails, constant_node(len(sites)), FALSE)
        for earlier in reversed(inner):
            fault = earlier if fault is FALSE else choose(earlier, earlier, fault)
        faults[node] = fault
    return faults.get(root, FALSE)


def _failure_test(node: Node) -> Node:
    """Return a test of whether this operation itself fails, as by overflow or division by zero."""
    if node.op in ("add", "subtract", "multiply") and node.high - node.low == 2**32 - 1:
        return intern(f"{node.op}_overflows", node.args, None, 0, 1)
    if node.op == "divide":
        top, bottom = node.args
        return either(
            negation(bottom),
            both(equal(bottom, constant_node(-1)), equal(top, constant_node(SMALLEST))),
        )
    if node.op == "remainder":
        return negation(node.args[1])
    return less(node.args[0], TRUE) if node.op == "random" else FALSE


def screen_of(condition: Node) -> Node:
    """Return a test that needs only bit sets, and passes every deal that could match."""
    could: dict[Node, Node] = {}

    def could_hold(node: Node) -> Node:
        return could[node] if node in could else truth(node)

    for node in operands_first([condition]):
        if node.op not in SUPPLIED and could.keys().isdisjoint(node.args):
            continue
        if node.op in ("and", "or"):
            could[node] = rebuild(node, map(could_hold, node.args))
        elif node.op == "choose":
            test, yes, no = node.args
            could_fail = TRUE if test in could else negation(test)
            could[node] = either(
                both(could_hold(test), could_hold(yes)), both(could_fail, could_hold(no))
            )
        elif node.op == "within" and not node.data[0] <= 0 <= node.data[1]:
            could[node] = could_hold(node.args[0])
        else:
            could[node] = TRUE
    return could_hold(condition)
