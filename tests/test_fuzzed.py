"""The inputs with which the fuzzer has found a fault, and the samples that it starts from."""

import warnings

import pytest
from fuzz_targets import TARGETS
from helpers import DATA


@pytest.mark.parametrize(
    "path", sorted(DATA.glob("fuzzed/*/*")), ids=lambda it: f"{it.parent.name}/{it.name}"
)
def test_a_fault_stays_mended(path):
    TARGETS[path.parent.name](path.read_bytes())


@pytest.mark.parametrize(
    "name", [it for it in TARGETS if it != "pbn"]
)  # some PBN is wrong on purpose
def test_the_samples_get_past_the_parser(name):
    with warnings.catch_warnings(action="ignore"):
        for sample in TARGETS[name].samples():
            TARGETS[name].parse(sample)
