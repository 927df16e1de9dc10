"""Microsoft's compiler has not been run on the C, so these keep out what it is known to lack."""

import re

import pytest
from helpers import ROOT

FORBIDDEN = re.compile(
    r"__int128|__builtin_|__attribute__|__asm__|\basm\b|\btypeof\b|__typeof__|\bvector_size\b"
    r"|\(\{|\?:|\bcase [^:]*\.\.\.|\b0b[01]|\blong\b|\bssize_t\b|<(unistd|alloca|pthread)\.h>"
    r"|\b(malloc|calloc|printf|fopen)\(|^static [^(]*;"
)


def what_msvc_reads(source):
    source = re.sub(r"/\*.*?\*/", "", source, flags=re.S)
    branch = r"^#(?:el)?if [^\n]*(?:__GNUC__|__clang__)[^\n]*\n.*?(?=^#(?:elif|else|endif))"
    return re.sub(branch, "", source, flags=re.S | re.M).splitlines()


@pytest.mark.parametrize("path", sorted((ROOT / "csrc").glob("*.[ch]")), ids=lambda it: it.name)
def test_no_gnu_extensions_globals_or_io(path):
    assert [line for line in what_msvc_reads(path.read_text()) if FORBIDDEN.search(line)] == []


def test_the_check_sees_outside_a_gnu_branch_only():
    source = "#if defined(__GNUC__)\n__builtin_a();\n#else\n__builtin_b();\n#endif\n"
    assert list(filter(FORBIDDEN.search, what_msvc_reads(source))) == ["__builtin_b();"]
