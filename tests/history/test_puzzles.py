"""Trying a turn again, and puzzles: the rules of both, and the console."""

import json
import shutil
from datetime import date
from itertools import pairwise
from random import Random
from statistics import fmean

import pytest
from helpers import ROOT, cards, random_play, random_set_rules

from littlegames.bots.coach import puzzles, verdict
from littlegames.bots.coach.judging import POINTS, Appraisal, appraise
from littlegames.bots.coach.practice import try_again
from littlegames.bots.coach.review import reviews_of
from littlegames.history.saved import SavedGames
from littlegames.mindreader import Game, Player, Rules
from littlegames.records import record_of
from littlegames.records.mindreader import views_in

OWN, FRESH = "A puzzle from a game of yours", "A fresh puzzle"
SAMPLE = ROOT / "tests/formats/puzzles-1.txt"


def one_turn_game(played, seat=0, hand="jab guard trip suplex"):
    """Against only Guards, a throw wins and any other card draws, whatever the coach thinks."""
    step = -1 if seat else 1
    decks = [cards(hand), cards("guard guard guard guard")][::step]
    game = Game(Rules(cards=decks, max_turns=1), (Player("Ann"), Player("Computer"))[::step])
    game.step(*cards(f"{played} guard")[::step])
    return record_of(game) | {"seats": ["human", "hard"][::step]}


def believe(monkeypatch, **chances):
    """Make the coach misjudge the cards of a game that is not over."""
    after = {cards(name)[0]: chance for name, chance in chances.items()}

    def misjudged(view):
        if set(view.legal) != set(after):
            return appraise(view)
        return Appraisal(fmean(after.values()), after, dict.fromkeys(after, 1 / len(after)))

    monkeypatch.setattr(verdict, "appraise", misjudged)


@pytest.mark.parametrize("rules", [Rules(), random_set_rules(5), random_set_rules(7)])
@pytest.mark.parametrize("seat", [0, 1])
def test_trying_again_starts_from_what_that_seat_saw(rules, seat):
    *_, game = random_play(rules, 1)
    record = record_of(game)
    for view in views_in(record)[seat][:-1][:12]:
        assert try_again(record, seat, view.turn, Random(1)).view(seat) == view


def test_trying_again_deals_their_hidden_cards_afresh():
    *_, game = random_play(Rules(), 1)
    tries = [try_again(record_of(game), 1, 1, Random(seed)) for seed in range(10)]
    assert len({again.view(0).hand for again in tries}) > 5


def test_a_turn_tried_again_at_the_console_is_neither_scored_nor_saved(cli):
    typed = "1\ntry\ntry 2\ntry 1\nhint\n1\ntry1\nquit\nn\n"
    out = cli("mindreader", "--rule", "max_turns=1", typed=typed).out
    assert out.count("that game's turns are 1 to 1") == out.count("That was practice") == 2
    assert (out.count("Game over"), out.count("Score:")) == (2, 1)
    assert "Game over" in cli("review", "--try", 1, typed="1\n").out
    assert len(SavedGames().all_games()) == 1


@pytest.mark.parametrize("seat", [0, 1])
def test_a_costly_choice_comes_back_until_any_equally_good_card_solves_it(cli, seat):
    SavedGames().save(one_turn_game("jab", seat))
    for typed, said in [("guard", "Not Guard: "), ("resign", "\n"), ("trip", "Right: ")]:
        out = cli("puzzle", typed=f"{typed}\nmaybe\ny\nq\n").out
        assert out.index(OWN) < out.index(said, out.index(OWN)) < out.index(FRESH)
        assert "are about equally good" in out
        assert "In the game you played Jab." in out
    assert OWN not in cli("puzzle").out


def test_a_sound_choice_is_no_puzzle():
    assert list(puzzles.costly_choices(one_turn_game("trip"), 0)) == []


def test_an_answer_that_playing_out_does_not_confirm_is_never_asked(cli, monkeypatch):
    believe(monkeypatch, guard=1, jab=0.5, trip=0.5, suplex=0.5)
    (puzzle,) = puzzles.costly_choices(one_turn_game("trip"), 0)
    SavedGames().save(one_turn_game("trip"))
    assert OWN not in cli("puzzle").out
    assert SavedGames().puzzles_done("Ann") == {puzzle.id}


def test_playing_out_confirms_an_answer_and_never_changes_it(monkeypatch):
    believe(monkeypatch, guard=0.3, jab=0.2, trip=0.8, suplex=0.79)
    (puzzle,) = puzzles.costly_choices(one_turn_game("jab"), 0)
    assert not puzzle.verdict.exact
    assert puzzles.confirmed(puzzle) == puzzle


@pytest.mark.parametrize("hand", ["jab armlock trip suplex", "jab trip trip trip"])
def test_a_mistake_is_no_puzzle_if_most_of_the_cards_are_right(hand):
    record = one_turn_game("jab", hand=hand)
    assert reviews_of(record)[0]["mistakes"] == [1]
    assert list(puzzles.costly_choices(record, 0)) == []


def test_two_puzzles_in_a_row_do_not_teach_the_same_and_the_other_comes_later(cli):
    SavedGames().save(one_turn_game("jab"))
    SavedGames().save(one_turn_game("guard", hand="haymaker guard trip suplex"))
    out = cli("puzzle", typed="trip\ny\nq\n").out
    assert (out.count(OWN), out.count(FRESH)) == (1, 1)
    assert OWN in cli("puzzle").out


def test_the_race_to_run_out_is_played_to_its_end_and_an_opening_is_not():
    views = [game.view(0) for game in random_play(Rules(lives=100), 1)]
    opening, late = views[0], next(view for view in views if view.legal and len(view.deck) < 7)
    assert len(puzzles.play_out(opening, opening.legal[0], 1).turns) == puzzles.AHEAD
    assert puzzles.play_out(late, late.legal[0], 1).result


def test_a_mistyped_player_is_told_that_no_game_is_theirs(cli):
    SavedGames().save(one_turn_game("jab"))
    assert "No finished game of Anne" in cli("puzzle", "--player", "Anne").out
    assert "No finished game" not in cli("puzzle", "--player", "ann").out


@pytest.mark.parametrize("narrowed", [(), ("--player", "ANN")])
def test_erasing_takes_the_solved_puzzles_too(cli, data_folder, narrowed):
    SavedGames().save(one_turn_game("jab"))
    cli("puzzle", typed="suplex\n")
    (solved,) = data_folder.glob("puzzles-*")
    assert solved.stat().st_mode & 0o077 == 0
    cli("history", "--forget", *narrowed)
    assert not solved.exists()


def test_with_saving_off_nothing_is_stored(cli, data_folder):
    cli("history", "--saving", "off")
    assert "Right: " in cli("puzzle", "--daily", typed=puzzles.daily().right[0].id + "\n").out
    assert [path.name for path in data_folder.iterdir()] == ["history-off"]


def test_a_stored_file_of_solved_puzzles_still_opens(cli, data_folder):
    SavedGames().save(one_turn_game("jab"))
    shutil.copy(SAMPLE, data_folder / "puzzles-49915e0d7d4b402e.txt")
    assert OWN not in cli("puzzle").out


def test_puzzles_go_on_past_a_damaged_history(cli, data_folder):
    data_folder.mkdir()
    (data_folder / "history.sqlite3").write_text("not a database")
    run = cli("puzzle")
    assert (run.status, FRESH in run.out, "history.sqlite3" in run.err) == (0, True, True)


def test_each_day_has_its_own_puzzle_and_fresh_ones_are_those_of_days_gone(monkeypatch):
    def on(day):
        monkeypatch.setattr(puzzles, "today_in_utc", lambda: date(2027, 3, day))
        return puzzles.daily().id

    yesterday, today = on(1), on(2)
    assert yesterday != today
    assert next(puzzles.puzzles_for([], set())).id == yesterday


@pytest.fixture(scope="module")
def bank():
    return [puzzles.banked(number, "") for number in range(len(puzzles.bank()))]


def test_the_bank_has_over_a_year_of_puzzles_with_a_real_choice_and_no_lesson_twice_running(bank):
    assert len({puzzle.id for puzzle in bank}) == len(bank) > 366
    assert all(2 * len(puzzle.right) <= len(set(puzzle.view.legal)) for puzzle in bank)
    assert all(puzzle.is_fit for puzzle in bank)
    for one, following in pairwise([*bank, bank[0]]):
        assert one.right[0] != following.right[0]
        assert not (one.view.opponent.banned and following.view.opponent.banned)


def test_every_right_card_in_the_bank_scored_more_than_every_wrong_one(bank):
    for puzzle, line in zip(bank, puzzles.bank(), strict=True):
        scores = json.loads(line)["chances"]
        right, wrong = ([scores[c.id] for c in some] for some in (puzzle.right, puzzle.wrong))
        assert min(right) > max(wrong) + verdict.CLEARLY


def test_the_engine_bears_out_the_banks_latest_estimates(bank, monkeypatch):
    monkeypatch.setattr(puzzles, "AHEAD", 200)
    estimated = [puzzle for puzzle in bank if not puzzle.verdict.exact]
    leads = []
    for puzzle in sorted(estimated, key=lambda each: -each.view.turn)[:12]:
        for seed in range(10):
            pair = puzzle.right[0], puzzle.wrong[0]
            ends = (puzzles.play_out(puzzle.view, card, seed) for card in pair)
            best, next_best = (end.view(0).result for end in ends)
            leads.append(POINTS[best] - POINTS[next_best])
    assert fmean(leads) > 0.05
