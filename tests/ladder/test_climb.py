"""A climb's steps, its secrets, the tutorial and the streak."""

import json
import re
from copy import deepcopy
from datetime import date, timedelta

import pytest
from climbing import climb_at, play, started_and_played

from littlegames.bots.rivals.roster import RIVALS
from littlegames.ladder import climb as steps
from littlegames.ladder.games import rules_for
from littlegames.ladder.streak import streak_of
from littlegames.ladder.summary import summary_of
from littlegames.ladder.tutorial import tutorial_prompts
from littlegames.mindreader.cards import BEATEN_BY, BEATS, find_card
from littlegames.records.mindreader import views_in


def ended(rival, *, win):
    return steps.finish_game(*started_and_played(climb_at(rival), win=win))


def index_of_tell(climb):
    return climb["ending"]["guesses"].index(climb["tells"][climb["ending"]["rival"]])


def test_a_win_takes_you_up_with_the_deck_and_a_right_guess_earns_a_star():
    climb = ended("ram", win=True)
    before = deepcopy(climb)
    right, wrong = (steps.guess(climb, (index_of_tell(climb) + by) % 4) for by in (0, 1))
    assert climb == before
    assert (right["stars"], wrong["stars"]) == (["ram"], [])
    for after in (right, wrong, steps.pass_guess(climb)):
        assert summary_of(after)["next"] == "tortoise"
        assert summary_of(after)["ending"]["reveal"]
        with pytest.raises(ValueError, match="no tell to guess"):
            steps.guess(after, index_of_tell(climb))
    rules = rules_for(steps.start_game(steps.choose_deck(right, "brawler")))
    assert [each.name for each in rules.sets] == ["brawler", "fortress"]


def test_a_rival_that_wins_keeps_its_secret_unless_you_guess():
    climb = ended("parrot", win=False)
    assert summary_of(steps.pass_guess(climb))["ending"]["reveal"] is None
    for after, is_known in ((steps.pass_guess(climb), False), (steps.guess(climb, 0), True)):
        again = steps.start_game(after)
        assert (again["playing"], again["tells"]) == ("parrot", climb["tells"])
        assert bool(summary_of(again)["rivals"][1]["tell"]) == is_known


def test_a_tell_that_is_known_earns_no_star_but_a_beaten_rival_draws_another():
    climb = ended("parrot", win=False)
    told = steps.guess(climb, (index_of_tell(climb) + 1) % 4)
    beaten = steps.finish_game(*started_and_played(told, win=True))
    assert (beaten["ending"]["guesses"], beaten["stars"]) == ([], [])
    again = steps.finish_game(*started_and_played(beaten, win=True, rival="parrot"))
    assert again["tells"]["parrot"] != climb["tells"]["parrot"]
    assert steps.guess(again, index_of_tell(again))["stars"] == ["parrot"]


def test_a_game_that_shows_too_little_offers_no_guess_and_reveals_nothing():
    climb = steps.start_game(climb_at("crab"))
    ending = summary_of(steps.finish_game(climb, play(climb, {}, turns=1)))["ending"]
    assert (ending["guesses"], ending["waiting"], ending["reveal"]) == ([], False, None)
    assert "too little" in ending["verdict"]


def test_the_summary_is_the_same_whatever_the_secret_tells_are():
    playing, record = started_and_played(climb_at("parrot"), win=False)
    waiting = steps.finish_game(playing, record)
    for climb in (climb_at("parrot"), playing, waiting, steps.pass_guess(waiting)):
        others = steps.new_climb(2, climb)["tells"] | {"mouse": climb["tells"]["mouse"]}
        changed = climb | {"tells": others}
        if climb["ending"]:
            changed["ending"] = climb["ending"] | {"calls": []}
        assert summary_of(changed) == summary_of(climb)


def test_a_second_climb_gives_every_rival_another_tell():
    first = ended("ram", win=True)
    second = steps.new_climb(first["seed"], first)
    assert all(second["tells"][rival] != first["tells"][rival] for rival in RIVALS)
    assert [summary_of(second)[key] for key in ("climb", "beaten", "decks")] == [2, 0, ["classic"]]


def test_an_abandoned_game_changes_nothing():
    climb = climb_at("crab")
    assert steps.abandon_game(steps.start_game(climb)) == climb | {"games": 1}


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (lambda climb: steps.start_game(climb, "fox"), "not reached"),
        (lambda climb: steps.start_game(steps.start_game(climb)), "game with Crab is not over"),
        (lambda climb: steps.choose_deck(climb, "brawler"), "not won that deck"),
        (lambda climb: steps.guess(climb, 0), "no tell to guess"),
        (lambda climb: steps.read_climb(json.dumps(climb | {"version": 2})), "newer"),
        (lambda climb: steps.read_climb(json.dumps(climb | {"playing": "yeti"})), "damaged"),
        (lambda climb: steps.read_climb(json.dumps(climb | {"tells": {}})), "damaged"),
    ],
)
def test_a_step_that_is_not_allowed_says_why(step, cause):
    with pytest.raises(ValueError, match=cause):
        step(climb_at("crab"))


@pytest.mark.parametrize("seed", range(8))
def test_the_tutorial_is_brief_and_its_advice_holds(seed):
    climb = steps.start_game(steps.new_climb(seed))
    mine, its = views_in(play(climb, {}, seed))
    prompts = [" ".join(tutorial_prompts(climb, view)) for view in mine]
    assert all(word in " ".join(prompts) for word in ("beats throw", "returns", "ban a type"))
    assert max(map(len, prompts)) <= 130
    for told, view, rivals_view, exchange in zip(
        prompts, mine, its, mine[-1].history, strict=False
    ):
        if advice := re.search(r"says an? (\w+)\. (.+) would (beat|tie)", told):
            coming, card = advice[1], find_card(advice[2], view.legal)
            assert coming == (BEATS[card.type] if advice[3] == "beat" else card.type)
            if any(each.type == coming for each in rivals_view.legal):
                assert exchange.theirs.type == coming


def test_the_tutorial_names_a_winning_card_whenever_the_tell_shows_one():
    named = set()
    for seed in range(60):
        climb = steps.start_game(steps.new_climb(seed))
        mine, its = views_in(play(climb, BEATEN_BY, seed))
        for view, rivals_view in zip(mine[:-1], its, strict=False):
            told = " ".join(tutorial_prompts(climb, view))
            if not (says := re.search(r"says an? (\w+)", told)):
                continue
            if "none to play" in told:
                assert all(card.type != says[1] for card in rivals_view.legal)
                continue
            all_in = 1 + (len(view.hand) - 1) // 2
            winners = {
                card.label
                for card in view.legal
                if BEATS[card.type] == says[1]
                and (all_in if card.id == "all-in" else card.figures.damage) >= view.opponent.life
            }
            advised = re.findall(r"\. ([\w -]+) would beat that and win", told)
            assert bool(advised) == bool(winners)
            assert set(advised) <= winners
            assert len(told) <= 130
            named.update(advised)
    assert {"All-In", "Haymaker"} <= named


def test_only_the_tutorial_has_prompts_and_it_can_be_skipped():
    climb = steps.start_game(steps.skip_tutorial(steps.new_climb(1)))
    assert (climb["playing"], climb["beaten"]) == ("parrot", [])
    assert tutorial_prompts(climb, views_in(play(climb, {}))[0][0]) == []


@pytest.mark.parametrize(
    ("days_ago", "streak"), [([], 0), ([0], 1), ([1, 2], 2), ([0, 1, 3], 2), ([2, 3], 0)]
)
def test_a_streak_stands_until_a_whole_day_is_missed(days_ago, streak):
    today = date(2027, 1, 1)
    assert streak_of({today - timedelta(days) for days in days_ago}, today) == streak
