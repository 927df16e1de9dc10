"""Lays a count out for the C library, which draws a deal by walking back through it."""

from collections.abc import Collection

from ..core.dealer import Stack
from .blocks import Move
from .by_block import BlockCount, State

#: How many numbers each structure has.
_FIELDS = {"ends": 2, "states": 6, "marks": 3, "edges": 3, "rises": 3, "shares": 2}


class Walk:
    """A count as a `ck_stack`, with only the states that lead on to some matching deal."""

    def __init__(self, count: BlockCount) -> None:
        self._count, self._limbs = count, -(-count.width // 4)
        self._numbers, self._quotas = bytearray(), bytearray()
        self._tables: dict[str, list[int]] = {table: [] for table in _FIELDS}
        self._rises_of: dict[Move, tuple[int, int]] = {}
        for ways in count.end_weights:
            self._add_number(ways)

        layer = {
            state: at for at, state in enumerate(dict.fromkeys(state for state, _ in count.ends))
        }
        for state, level in count.ends:
            self._tables["ends"] += (layer[state], level)
        for block in reversed(range(-1, len(count.classes))):
            layer = self._add_layer(block, layer)
        self.stack = Stack(
            self._limbs,
            self._numbers,
            bytes(self._quotas),
            count.seats,
            count.classes[::-1],
            **self._tables,
        )

    def _next_index(self, table: str) -> int:
        """Return the index that the next structure added to a table will have."""
        return len(self._tables[table]) // _FIELDS[table]

    def _add_layer(self, block: int, layer: Collection[State]) -> dict[State, int]:
        """Add the states after a block, and return those that lead to them with their indices."""
        count, tables = self._count, self._tables
        first, earlier = self._next_index("states") + len(layer), dict[State, int]()
        for state in layer:
            edge, mark = self._next_index("edges"), self._next_index("marks")
            for move, sources in count.ways_in[block][state].items() if block >= 0 else ():
                if (so_far := count.marks[block].get((state, move))) is not None:
                    tables["marks"] += (*self._add_polynomial(so_far), self._next_index("edges"))
                rise, rises = self._rises_of.get(move) or self._add_move(move)
                for source in sources:
                    tables["edges"] += (
                        earlier.setdefault(source, first + len(earlier)),
                        rise,
                        rises,
                    )
            tables["states"] += self._add_polynomial(count.layers[block + 1][state])
            tables["states"] += (
                edge,
                self._next_index("edges") - edge,
                mark,
                self._next_index("marks") - mark,
            )
        return earlier

    def _add_number(self, number: int) -> int:
        """Store a long number, and return its index."""
        self._numbers += number.to_bytes(4 * self._limbs, "little")
        return len(self._numbers) // (4 * self._limbs) - 1

    def _add_polynomial(self, polynomial: int) -> tuple[int, int]:
        """Store a polynomial, and return the index of its first coefficient and their number."""
        width, size = self._count.width, 4 * self._limbs
        levels = -(-polynomial.bit_length() // (8 * width))
        packed, widened = polynomial.to_bytes(levels * width, "little"), bytearray(levels * size)
        for byte in range(width):
            widened[byte::size] = packed[byte::width]
        self._numbers += widened
        return len(self._numbers) // size - levels, levels

    def _add_move(self, move: Move) -> tuple[int, int]:
        """Store a move, and return the index of its first rise and the number of its rises."""
        terms = self._count.terms(move)
        for levels, shares in terms:
            ways = self._add_number(sum(share.ways for share in shares))
            self._tables["rises"] += (levels, ways, self._next_index("shares"))
            for share in shares:
                self._tables["shares"] += (self._add_number(share.ways), len(self._quotas) // 2)
                self._quotas += share.quotas
        return self._rises_of.setdefault(move, (self._next_index("rises") - len(terms), len(terms)))
