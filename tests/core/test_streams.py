import ctypes
import platform
import struct

import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st

from cardkit import Random
from cardkit.core.stream import Stream

pytestmark = pytest.mark.usefixtures("each_path")


def blocks(stream, skip):
    words = [stream.word() for _ in range(16 * skip + 16)]
    return struct.pack("<16I", *words[-16:]).hex()


def test_rfc_8439_block_function():
    # Section 2.3.2: the nonce 00 00 00 09 00 00 | 00 4a 00 00 00 | 00, at block 1.
    stream = Stream(bytes(range(32)), 0x09000000, 0x4A00, "shuffling")
    assert blocks(stream, 1) == (
        "10f1e7e4d13b5915500fdd1fa32071c4c7d1f4c733c068030422aa9ac3d46c4e"
        "d2826446079faa0914c2d705d98b02a2b5129cd1de164eb9cbd083e8a2503c4e"
    )


@pytest.mark.parametrize(
    ("key", "purpose", "block", "start"),
    [
        (bytes(32), "shuffling", 0, "76b8e0ada0f13d90405d6ae55386bd28"),
        (bytes(32), "shuffling", 1, "9f07e7be5551387a98ba977c732d080d"),
        (bytes(31) + b"\1", "shuffling", 1, "3aeb5224ecf849929b9d828db1ced4dd"),
        (b"\0\xff" + bytes(30), "shuffling", 2, "72d54dfbf12ec44b362692df94137f32"),
        (bytes(32), "after_deal", 0, "c2c64d378cd536374ae204b9ef933fcd"),
    ],
)
def test_rfc_8439_appendix_a1(key, purpose, block, start):
    assert blocks(Stream(key, 0, 0, purpose), block).startswith(start)


@given(
    st.binary(min_size=32, max_size=32),
    st.integers(0, 2**48 - 1),
    st.integers(0, 2**40 - 1),
    st.integers(1, 2**32 - 1),
)
def test_draws_match_another_chacha20(key, number, attempt, bound):
    ours, theirs = (
        Stream(key, number, attempt, "rnd"),
        reference.ChaCha(key, number, attempt, 4),
    )
    assert [ours.below(bound) for _ in range(140)] == [theirs.below(bound) for _ in range(140)]


def test_large_draws_join_words():
    ours, theirs = (
        Random(Stream(bytes(32), 1, 0, "shuffling")),
        reference.ChaCha(bytes(32), 1),
    )
    joined = ((theirs.word() | theirs.word() << 32) % 2**41 for _ in range(40))
    expected = [value for value in joined if value < 2**40 + 5]
    assert [ours.below(2**40 + 5) for _ in expected] == expected


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="needs glibc itself")
@given(st.integers(0, 2**32 - 1) | st.sampled_from([0, 2**31 - 1, 2**31, 2**32 - 1]))
def test_glibc_matches_the_real_rand(seed):
    libc, stream = (
        ctypes.CDLL(None),
        Stream(seed.to_bytes(32, "little"), 1, 0, "shuffling", "glibc"),
    )
    libc.srand(ctypes.c_uint(seed))
    assert [stream.word() for _ in range(70)] == [libc.rand() for _ in range(70)]
