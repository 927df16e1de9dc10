"""A slow version of docs/shuffles.md, which shares no code with cardkit."""

import hashlib
import struct
from functools import cache
from itertools import count
from math import prod

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms


def key_of(seed):
    return hashlib.sha256(str(seed).encode()).digest()


class ChaCha:
    def __init__(self, key, number, attempt=0, purpose=0, block=0):
        nonce = number.to_bytes(6, "little") + attempt.to_bytes(5, "little") + bytes([purpose])
        cipher = algorithms.ChaCha20(key, struct.pack("<I", block) + nonce)
        self._cipher = Cipher(cipher, None).encryptor()
        self.rejections = 0

    def word(self):
        return int.from_bytes(self._cipher.update(bytes(4)), "little")

    def below(self, n):
        while True:
            high, low = divmod(self.word() * n, 2**32)
            if low >= 2**32 % n:
                return high


class Runtime:
    def __init__(self, name, seed):
        self._outputs = {"msvc": self._msvc, "glibc": self._glibc}[name](seed % 2**32)

    def below(self, n):
        return next(self._outputs) % n

    @staticmethod
    def _msvc(state):
        while True:
            state = (state * 214013 + 2531011) % 2**32
            yield state >> 16 & 0x7FFF

    @staticmethod
    def _glibc(seed):
        r = [(seed or 1) - 2**32 * (seed >= 2**31)]
        for _ in range(30):
            r.append(16807 * r[-1] % (2**31 - 1))
        r += r[:3]
        for i in count(34):
            r.append((r[i - 31] + r[i - 3]) % 2**32)
            if i >= 344:
                yield r[i] >> 1


def placement(pack, stream):
    columns = -(-len(pack) // 4)
    width = 1 << (columns - 1).bit_length()
    grid = {divmod(at, columns): card for at, card in enumerate(pack)}
    dealt = []
    while len(grid) > 1:
        if isinstance(stream, Runtime):
            cells = [(stream.below(4), stream.below(columns))]
        else:
            parts = struct.unpack(
                "<4B" if 4 * width <= 256 else "<2H", struct.pack("<I", stream.word())
            )
            cells = [divmod(part % (4 * width), width) for part in parts]
        dealt += [grid.pop(cell) for cell in cells if cell in grid]
    return dealt + list(grid.values())


def _swapped(pack, pairs):
    pack = list(pack)
    for i, j in pairs:
        pack[i], pack[j] = pack[j], pack[i]
    return pack


def fisher_yates(pack, stream):
    return _swapped(pack, [(i, i + stream.below(len(pack) - i)) for i in range(len(pack) - 1)])


def naive_swap(pack, stream):
    return _swapped(pack, [(i, stream.below(len(pack))) for i in range(len(pack))])


def riffle(pack, stream):
    draws = [stream.below(256) for _ in range(0, len(pack), 8)]
    bits = [draws[at // 8] >> at % 8 & 1 for at in range(len(pack))]
    halves = iter(pack[: bits.count(0)]), iter(pack[bits.count(0) :])
    return [next(halves[bit]) for bit in bits]


def overhand(pack, stream, one_in=5):
    packets = [[pack[0]]]
    for card in pack[1:]:
        if stream.below(one_in) == 0:
            packets.append([])
        packets[-1].append(card)
    return [card for packet in reversed(packets) for card in packet]


def cut(pack, stream):
    lifted = 1 + stream.below(len(pack) - 1)
    return pack[lifted:] + pack[:lifted]


SHUFFLES = {
    "placement": [placement],
    "fisher-yates": [fisher_yates],
    "naive-swap": [naive_swap],
    "riffle*3,cut": [riffle, riffle, riffle, cut],
    "overhand,overhand(2)": [overhand, lambda pack, stream: overhand(pack, stream, 2)],
    "placement,riffle,placement": [placement, riffle, placement],
}


def shuffled(name, pack, stream):
    for shuffle in SHUFFLES[name] if len(pack) > 1 else ():
        pack = shuffle(pack, stream)
    return pack


def direct(pack, rooms, key, number, attempt=0):
    """Each pile in order, and how many words were rejected."""
    stream, draws = ChaCha(key, number, attempt), []
    bounds = list(range(len(pack), 0, -1))
    while bounds:
        size = 1
        while size < len(bounds) and prod(bounds[: size + 1]) <= 2**22:
            size += 1
        word, group = stream.word(), []
        for bound in bounds[:size]:
            draw, word = divmod(word * bound, 2**32)
            group.append(draw)
        if word < 2**32 % prod(bounds[:size]):
            stream.rejections += 1
        else:
            draws, bounds = draws + group, bounds[size:]
    piles = [[] for _ in rooms]
    for card, draw in zip(pack, draws, strict=True):
        for pile, room in zip(piles, rooms, strict=True):
            if (draw := draw - room + len(pile)) < 0:
                pile.append(card)
                break
    streams = (ChaCha(key, number, attempt, 1, 65536 * at) for at in range(len(piles)))
    return list(map(fisher_yates, piles, streams)), stream.rejections


def wide_below(stream, n):
    if n < 2**32:
        return stream.below(n)
    bits = (n - 1).bit_length()
    while True:
        value = sum(stream.word() << shift for shift in range(0, bits, 32)) % 2**bits
        if value < n:
            return value


def _grouped(pairs):
    groups = {}
    for key, member in pairs:
        groups.setdefault(key, []).append(member)
    return groups


def world(cards, rooms, allowed, key, number):
    """The place of each unknown card. `allowed` has a set of those cards for each place."""
    slots = [place for place, room in enumerate(rooms) for _ in range(room)]
    by_place = [
        (allowed[place], members)
        for place, members in _grouped(zip(slots, slots, strict=True)).items()
    ]
    by_set = list(_grouped((frozenset(allowed[place]), place) for place in slots).items())
    by_class = list(
        _grouped(
            (frozenset(it for it in slots if card in allowed[it]), card) for card in cards
        ).items()
    )

    def states(groups):
        return prod(len(members) + 1 for _, members in groups)

    groups = by_place if states(by_place) <= 2**16 else min(by_set, by_class, key=states)
    items = slots if groups is by_class else cards

    def choices(left):
        item = items[len(items) - sum(left)]
        for at, (allows, _) in enumerate(groups):
            if left[at] and item in allows:
                yield at, (*left[:at], left[at] - 1, *left[at + 1 :])

    @cache
    def ways(left):
        return sum(ways(after) for _, after in choices(left)) if any(left) else 1

    stream, left = ChaCha(key, number, 0, 7), tuple(len(members) for _, members in groups)
    r, owners = wide_below(stream, ways(left)), {}
    members = [iter(fisher_yates(it, stream) if len(set(it)) > 1 else it) for _, it in groups]
    for item in items:
        for at, after in choices(left):
            if r < ways(after):
                card, place = (next(members[at]), item)[:: 1 if groups is by_class else -1]
                owners[card], left = place, after
                break
            r -= ways(after)
    return owners


class Halves(ChaCha):
    def below(self, n):
        while True:
            high, low = divmod(self.half() * n, 2**16)
            if low >= 2**16 % n:
                return high

    def half(self):
        return int.from_bytes(self._cipher.update(bytes(2)), "little")


def partial_round(key, number, cards, lists, rooms):
    """256 tries. Each has a holding from every list, and then so many cards for each room."""
    rows, spare = Halves(key, number, 0, 9), Halves(key, number, 1, 9)

    def row(n):
        products = [divmod(rows.half() * n, 2**16) for _ in range(256)]
        return [high if low >= 2**16 % n else spare.below(n) for high, low in products]

    def clash(hands):
        return len({card for hand in hands for card in hand}) < sum(map(len, hands))

    tries = [[] for _ in range(256)]
    for holdings in lists:
        for hands, at in zip(tries, row(len(holdings)), strict=True):
            hands.append(holdings[at])
    for hands in tries:
        while clash(hands):
            hands.clear()
            while len(hands) < len(lists) and not clash(hands):
                hands.append(lists[len(hands)][spare.below(len(lists[len(hands)]))])
    left = [[it for it in cards if not any(it in hand for hand in hands)] for hands in tries]
    for room in rooms:
        for hands in tries:
            hands.append([])
        for _ in range(room):
            for hands, own, at in zip(tries, left, row(len(left[0])), strict=True):
                hands[-1].append(own.pop(at))
    return tries
