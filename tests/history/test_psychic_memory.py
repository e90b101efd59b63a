import re
from random import Random

import pytest
from helpers import cards
from history.sittings import HABITS, at_random, records_of

from littlegames.history.psychic_guesses import catch_up, guess, tell_guess
from littlegames.history.psychic_memory import REMEMBERED, psychic_for, remembered
from littlegames.mindreader import Game, RandomChance, Rules
from littlegames.records import record_of

OPENING = Game(chance=RandomChance(Random(1))).views()


def games_of(doing, games, seat=0):
    return [(record, seat) for record in records_of(HABITS[doing], games, seat=seat)]


@pytest.mark.parametrize("seat", [0, 1])
def test_it_expects_the_habit_of_earlier_games_until_a_new_one_replaces_it(seat):
    old, new = games_of("blocking", 4, seat), games_of("throwing", REMEMBERED, seat)
    assert guess(psychic_for(old, Random()), OPENING, 0).expected == "block"
    assert guess(psychic_for(old + new[:6], Random()), OPENING, 0).expected == "throw"
    faded, fresh = (psychic_for(games, Random()).expect(OPENING[1]) for games in (old + new, new))
    assert faded == fresh


@pytest.mark.parametrize(("turns", "games"), [(30, 10), (200, 3), (1000, 1)])
def test_it_reads_no_further_back_than_500_turns(turns, games):
    past = [({"turns": [{}] * turns, "number": number}, 0) for number in range(12)]
    newest_first = reversed(past)
    assert remembered(newest_first) == past[-games:]
    assert next(newest_first) == past[-games - 1]


def test_a_guess_does_not_see_the_hand():
    psychic, hand = psychic_for(games_of("blocking", 1), Random()), OPENING[0].deck[::8]
    other = OPENING[0]._replace(hand=hand, legal=hand), OPENING[1]
    assert guess(psychic, other, 0)[:3] == guess(psychic, OPENING, 0)[:3]


def test_it_claims_no_guess_when_only_one_type_can_be_played():
    psychic, hand = psychic_for(games_of("blocking", 1), Random()), cards("guard disarm")
    assert guess(psychic, (OPENING[0]._replace(hand=hand, legal=hand), OPENING[1]), 0) is None


@pytest.mark.parametrize("rules", [Rules(), Rules(hand=0)])
def test_the_count_is_true_and_neither_watching_nor_a_restart_changes_its_play(rules):
    rng, earlier = Random(3), [(record, 0) for record in records_of(at_random, 1)]
    watched, unwatched = psychic_for(earlier, rng), psychic_for(earlier, rng)
    game, guesses, right, by_chance = Game(rules, chance=RandomChance(rng)), [], 0, 0
    while not game.result:
        mine, its = game.views()
        restarted = psychic_for(earlier, rng)
        assert catch_up(restarted, record_of(game), 0) == guesses
        made = guess(watched, game.views(), 0)
        if its.legal:
            assert len({tuple(each.mix(its)) for each in (watched, unwatched, restarted)}) == 1
        card, _ = game.step(*(rng.choice(view.legal or [None]) for view in (mine, its))).played
        if len({each.type for each in mine.legal}) < 2:
            assert made is None
            tally = f" {right} of {len(guesses)} right" if guesses else ""
            assert f"no guess.{tally}" in tell_guess(guesses, game.view(0))[0]
            continue
        guesses.append(made)
        right += card.type == made.expected
        by_chance += [each.type for each in mine.legal].count(made.expected) / len(mine.legal)
        assert re.fullmatch(
            rf"{'I saw that coming' if card.type == made.expected else 'You fooled me'}: "
            rf"I expected an? {made.expected} \(\d+%\)\. "
            rf"{right} of {len(guesses)} right; chance would give {by_chance:.1f}\.",
            *tell_guess(guesses, game.view(0)),
        )
