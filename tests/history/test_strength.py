"""Strength and the kinds of mistake, recounted from the records."""

import json
import re
from collections import Counter
from pathlib import Path
from random import Random
from statistics import fmean

import pytest
from helpers import card as text_card
from history.sittings import BEATEN_BY, at_random, records_of

from littlegames.bots.coach.judging import appraise
from littlegames.bots.coach.verdict import CLEARLY, Verdict, verdict_on
from littlegames.bots.outlook import Outlook
from littlegames.card_tables.card_sets import parse_set
from littlegames.history import strength as module
from littlegames.history.mistake_kinds import KINDS, kind_of
from littlegames.history.strength import strength
from littlegames.history.summaries import summarise
from littlegames.history.wording import tell_strength
from littlegames.mindreader import Game, RandomChance, Rules
from littlegames.records import record_of
from littlegames.records.mindreader import views_in


@pytest.fixture(scope="module")
def records():
    return records_of(at_random, 11, level="hard")


def gain_in(record):
    views, gain = views_in(record)[0], 0
    for view, exchange in zip(views, views[-1].history, strict=False):
        after, mix = appraise(view).after, appraise(view).mix
        gain += after.get(exchange.mine, 0) - sum(mix[card] * after[card] for card in mix)
    return gain


def game(cost, **changes):
    usual = {"counts": True, "other_rules": False, "their_gain": 0}
    return usual | {"mistakes": {"sound": (1, cost)}} | changes


def test_strength_is_a_half_plus_the_mean_gain_and_the_kinds_add_up_to_it(cli, records):
    Path("games").write_text("\n".join(map(json.dumps, records)))
    shown, gains = json.loads(cli("history", "games", "--json").out), list(map(gain_in, records))
    found = shown["strength"]
    assert [each["gain"] for each in shown["played"]] == pytest.approx(gains, abs=1e-3)
    assert (found["score"], found["games"]) == (pytest.approx(0.5 + fmean(gains), abs=1e-3), 11)
    assert -sum(kind["cost"] for kind in found["mistakes"]) == pytest.approx(fmean(gains), abs=1e-3)
    assert [(each["first"], each["last"]) for each in found["over_time"]] == [(1, 5), (6, 11)]
    assert found["over_time"][1]["score"] == pytest.approx(0.5 + fmean(gains[5:]), abs=1e-3)
    bars = bars_in(cli("history", "games").out)
    assert list(bars) == ["You", "Easy", "Normal", "Hard", "Games 1-5", "Games 6-11"]
    assert bars["You"] == round(100 * found["score"])


def bars_in(shown):
    bars = re.findall(r"^(\S.*?)  +(\d+)% (#*)", shown, re.M)
    assert all(len(bar) == int(label) // 2 for _, label, bar in bars)
    return {name: int(label) for name, label, _ in bars}


def test_a_bots_file_has_no_chart_over_time(cli, records):
    by_a_bot = [record | {"seats": ["mybot.py", "hard"]} for record in records[:10]]
    Path("games").write_text("\n".join(map(json.dumps, by_a_bot)))
    assert list(bars_in(cli("history", "games").out)) == ["You", "Easy", "Normal", "Hard"]


@pytest.mark.parametrize("seat", [0, 1])
def test_a_games_figure_is_the_same_in_the_list_and_in_its_review(cli, records, seat):
    resigned = Game(chance=RandomChance(Random(1)))
    resigned.step(*(view.legal[0] for view in resigned.views()))
    resigned.resign(0)
    read = {"turn": 2, "expected": "attack", "share": 0.8, "hard": 0.3}
    against_psychic = records[1] | {"seats": ["human", "psychic"], "psychic_reads": [read]}
    games = [records[0], record_of(resigned), against_psychic]
    Path("games").write_text("\n".join(map(json.dumps, games)))
    played = json.loads(cli("history", "games", "--seat", seat, "--json").out)["played"]
    told = re.findall(r"choices (cost|gained) (\d+)", cli("history", "games", "--seat", seat).out)
    for game, (verb, points) in zip(played, told, strict=True):
        review = json.loads(
            cli("review", "games", "--game", game["game"], "--seat", seat, "--json").out
        )
        assert game["gain"] == review["split"]["mine"]
        assert int(points) * {"cost": -1, "gained": 1}[verb] == round(100 * game["gain"])


def test_every_kind_of_mistake_is_what_it_says(records):
    seen = Counter()
    rows = ("Haymaker,4\nGuard,4", "Trip,8")  # Sure wins are rare with the classic deck.
    decks = [parse_set(f"name,copies\n{each}") for each in rows]
    records = records + records_of(at_random, 3, rules=Rules(lives=3, cards=decks))
    for view in (view for record in records for view in views_in(record)[0] if view.legal):
        verdict, outlook = verdict_on(view), Outlook(view)
        after, sure = verdict.chances, verdict.forced_wins
        can_lose = {card: bool(outlook.replies_ending(card, "lost")) for card in after}
        for card in after:
            stronger = {each.type for each in after if after[each] - after[card] >= CLEARLY}
            prey = [each for each in outlook.replies if each and BEATEN_BY[each.type] == card.type]
            claims = {
                "sound": not stronger,
                "missed win": sure and card not in sure,
                "fatal risk": can_lose[card] and not all(can_lose.values()),
                "all in": card.id == "all-in" and len(view.hand) > 1,
                "beats nothing": not prey,
                "wrong card": card.type in stronger,
                card.type: stronger - {card.type},
            }
            seen[kind := kind_of(view, card, verdict)] += 1
            assert claims[kind]
    assert seen.keys() == KINDS.keys()


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("fast", "attack"),  # It beats their attack by its speed.
        ("slow", "beats nothing"),
        ("fast; win, lose or tie, discard your hand", "all in"),
        ("fast; discard your hand; +1 per card discarded", "attack"),
        ("fast; win, lose or tie, if you have more lives, discard your hand", "attack"),
    ],
)
def test_a_mistake_with_a_card_in_words_is_what_it_says(text, kind):
    played, best = text_card("Odd", "attack", text), text_card("Wall", "block")
    theirs = [text_card("Poke", "attack", "1 damage")] * 2
    view = Game(Rules(cards=[[played, best], theirs], hand=1)).view(0)
    assert kind_of(view, played, Verdict(0.6, {best: 0.6, played: 0.4}, {best: 1})) == kind


def test_too_few_games_give_no_strength_and_only_the_latest_count():
    assert strength([game(0.1)] * 4 + [game(0.1, counts=False)]) is None
    found = strength([game(0.4)] * 100 + [game(0.1)] * 100)
    assert (found["score"], found["games"], found["over_time"][0]["score"]) == (0.4, 100, 0.1)
    assert strength([game(0.7)] * 5)["score"] == 0


def test_the_interval_allows_for_more_than_luck():
    def reach(**changes):
        return strength([game(0.1, **changes)] * 50)["ci95"][1] - 0.4

    assert reach() == pytest.approx(module.COACH_ERROR)
    assert min(reach(other_rules=True), reach(their_gain=-0.2)) > reach() + 0.01
    (record,) = records_of(at_random, 1, level="easy", seat=1)
    assert summarise(record, 1)["their_gain"] == pytest.approx(gain_in(record), abs=1e-3)


@pytest.mark.parametrize(
    ("likely", "placed"),
    [
        (
            [0.35, 0.45],
            "You play better than Easy. You do not yet play as well as Hard. "
            "You may be about as strong as Normal.",
        ),
        ([0.0, 0.2], "You do not yet play as well as Easy, Normal and Hard."),
        (
            [0.2, 0.6],
            "It is too early to tell how you compare with Easy, Normal and Hard. "
            "Play 5 more games: those against Hard or Psychic tell the most.",
        ),
    ],
)
def test_a_player_is_placed_only_as_far_as_the_interval_goes(likely, placed):
    found = {"score": fmean(likely), "ci95": likely, "games": 9, "levels": module.LEVEL_SCORES}
    assert tell_strength(found | {"other_rules": 0}, [])[1:] == [placed]
    assert placed not in tell_strength(found | {"other_rules": 1}, [])


def test_a_beginner_is_told_how_many_more_games_it_takes():
    games = [game(0.1, result="lost")] * 3 + [game(0, result=None, counts=False)]
    assert tell_strength(strength(games), games) == ["Too early to tell. Finish 2 more games."]
    games += [game(0.1, result="lost", counts=False)]
    assert tell_strength(strength(games), games)[1].startswith("A game does not count if")
    assert strength(games + games[:2])


def test_a_game_counts_unless_it_was_resigned_early_or_settled_by_the_decks(records):
    assert summarise(records[0], 0)["counts"]
    early = Game()
    early.step(*(view.legal[0] for view in early.views()))
    early.resign(0)
    assert not summarise(record_of(early), 0)["counts"]
    uneven = Rules(cards=["classic", parse_set("name,copies\nJab,2\nGuard,2")])
    (record,) = records_of(at_random, 1, rules=uneven, level="easy")
    summary = summarise(record, 1)
    assert (summary["counts"], summary["other_rules"]) == (False, True)
    assert summary["decks"] == ("custom", "classic")
