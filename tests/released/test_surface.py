"""Whatever a released program could name or call, it still can."""

import json

import pytest
from helpers import ROOT
from released import surface

PINNED = json.loads((ROOT / "tests/released/surface.json").read_text())
NAMES = {name: calls for name, calls in PINNED.items() if " " not in name}
FLAGS = {flag: terms for flag, terms in PINNED.items() if " " in flag}


@pytest.fixture(scope="module")
def names():
    return surface.names()


def test_every_released_name_and_member_is_there(names):
    assert NAMES.keys() - names.keys() == set()


def test_every_released_call_is_still_taken(names):
    for name, released in NAMES.items():
        if released is not None:
            assert names[name][: len(released)] == released, name
            for _, kind, default in names[name][len(released) :]:
                assert default is not None or kind.startswith("VAR_"), name


def test_every_released_flag_is_there_and_none_has_become_required():
    flags = surface.flags()
    assert FLAGS.keys() - flags.keys() == set()
    for flag, terms in flags.items():
        if released := FLAGS.get(flag):
            assert released["required"] or not terms["required"], flag
            assert not terms["choices"] or set(released["choices"]) <= set(terms["choices"]), flag
        elif f"{flag.rpartition(' ')[0]} --help" in FLAGS:
            assert not terms["required"], flag
