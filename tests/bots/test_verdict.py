"""One verdict for one position, whichever part of the coach is asked."""

import json

import pytest
from helpers import ROOT, cards, position

from littlegames.bots.coach import puzzles, verdict
from littlegames.bots.coach.judging import Appraisal
from littlegames.bots.coach.review import reviews_of
from littlegames.bots.coach.story import THEY, YOU, story_of
from littlegames.bots.coach.verdict import CLEARLY, verdict_on
from littlegames.records.mindreader import views_in

JAB, GUARD, TRIP, SUPLEX = HAND = cards("jab guard trip suplex")


def case(name):
    return json.loads((ROOT / f"tests/cases/{name}.json").read_text())


def verdict_if(monkeypatch, chances, shares):
    after, mix = (dict(zip(HAND, figures, strict=True)) for figures in (chances, shares))
    chance = sum(after[card] * mix[card] for card in HAND)
    monkeypatch.setattr(verdict, "appraise", lambda view: Appraisal(chance, after, mix))
    return verdict_on(position(("jab guard trip suplex", "jab")).view(0))


def test_only_a_card_that_is_clearly_behind_is_wrong_and_costs_its_gap_to_the_best(monkeypatch):
    found = verdict_if(monkeypatch, [0.56, 0.58, 0.6, 0.3], [0.5, 0.3, 0.2, 0])
    assert (found.right, found.wrong) == ([TRIP, GUARD], [JAB, SUPLEX])
    assert [found.cost(card) for card in HAND] == [0.04, 0, 0, 0.3]
    assert [found.better_than(card) for card in HAND] == [[TRIP], [], [], [TRIP, GUARD]]


def test_a_wrong_card_is_never_advised_however_much_hard_likes_it(monkeypatch):
    found = verdict_if(monkeypatch, [0.56, 0.58, 0.6, 0.3], [0.5, 0.3, 0.2, 0])
    assert found.mix == pytest.approx({GUARD: 0.6, TRIP: 0.4})
    assert verdict_if(monkeypatch, [0.4, 0.4, 0.6, 0.3], [1, 0, 0, 0]).mix == {TRIP: 1}


def test_the_review_and_the_puzzles_of_a_game_agree():
    record = case("review-and-puzzle")
    views, reviewed = views_in(record)[0], reviews_of(record)[0]
    own = {puzzle.view.turn: puzzle for puzzle in puzzles.costly_choices(record, 0)}
    assert own.keys() & set(reviewed["mistakes"])
    for turn, puzzle in own.items():
        assert reviewed["turns"][turn - 1]["cost"] >= CLEARLY
        advised = reviewed["turns"][turn - 1]["mix"]
        assert set(advised) <= {card.id for card in puzzle.right}
    assert 12 in reviewed["mistakes"]
    for costly in reviewed["costly"]:
        rows = costly["grid"]["rows"] + costly["grid"]["others"]
        if puzzle := own.get(costly["turn"]):
            best = {row["card"] for row in rows if "best" in row["marks"]}
            assert best == {card.id for card in puzzle.right}
        found = verdict_on(views[costly["turn"] - 1])
        chances = {card.id: chance for card, chance in found.chances.items()}
        for better in costly["better"]:
            assert better in [card.id for card in found.right]
            assert chances[better] - chances[costly["played"]] >= CLEARLY


def test_psychic_claims_no_read_when_you_had_only_one_type_to_play():
    record = case("one-card")
    views, notes = views_in(record)[0], record["psychic_reads"]
    types = {n["turn"]: {card.type for card in views[n["turn"] - 1].legal} for n in notes}
    assert {turn: len(held) for turn, held in types.items()} == {3: 3, 25: 1, 28: 1}
    reviews = reviews_of(record)
    assert {read["turn"] for read in reviews[0]["reads"]} <= {3}
    assert reviews == reviews_of(record | {"psychic_reads": notes[:1]})


def test_a_review_admits_that_it_does_not_know_a_rivals_tell():
    def why(opponent):
        record = case("one-life") | {"seats": ["human", opponent]}
        return story_of(reviews_of(record)[0], views_in(record)[0][-1], YOU, THEY).why

    assert "rival's tell" in why("mouse")
    assert "tell" not in why("easy")
