"""A stored climb that no screen could show is called damaged when it is read."""

import json

import pytest
from climbing import climb_at, started_and_played

from littlegames.ladder.climb import finish_game, read_climb


@pytest.mark.parametrize(
    ("in_climb", "in_ending"),
    [
        ({"known": ["psychic"]}, {}),
        ({}, {"rival": "psychic"}),
        ({}, {"guessed": "copies", "guesses": [], "waiting": False}),
        ({}, {"guesses": [], "waiting": True}),
    ],
)
def test_a_climb_that_contradicts_itself_is_damaged(in_climb, in_ending):
    climb = finish_game(*started_and_played(climb_at("crab"), win=True))
    assert read_climb(json.dumps(climb)) == climb
    damaged = climb | in_climb | {"ending": climb["ending"] | in_ending}
    with pytest.raises(ValueError, match="damaged"):
        read_climb(json.dumps(damaged))
