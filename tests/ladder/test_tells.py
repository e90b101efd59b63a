"""The tells, the rivals that follow them, and the truth of what is said about them."""

import json
import re
from random import Random

import pytest
from climbing import climb_at, play
from helpers import cards

from littlegames.bots import make_bot
from littlegames.bots.rivals.roster import RIVALS
from littlegames.bots.rivals.tells import TELLS
from littlegames.ladder.climb import finish_game, guess, start_game
from littlegames.ladder.games import SeededRival, rules_at
from littlegames.ladder.summary import summary_of
from littlegames.mindreader import Exchange, Game, RandomChance
from littlegames.records.mindreader import views_in

ON_RUNGS = [(rung.id, tell) for rung in RIVALS.values() for tell in rung.tells]
# Six turns from the rival's seat: its card, the player's, the outcome and both lives.
PAST = [
    Exchange(*cards("trip jab"), "lost", (4, 5)),
    Exchange(*cards("jab trip"), "won", (4, 4)),
    Exchange(*cards("trip jab"), "lost", (3, 4)),
    Exchange(*cards("guard guard"), "tied", (3, 4)),
    Exchange(*cards("guard trip"), "lost", (2, 4)),
    Exchange(*cards("haymaker"), None, "won", (2, 1)),
]
# What each tell calls for on turns 1 to 7, worked out from its words: attack, block, throw or none.
CALLS = {
    "copies": "-atabt-",
    "beats-yours": "-babta-",
    "cycles-up": "-abattb",
    "cycles-down": "-btbaat",
    "attack-throw": "atatata",
    "throw-block": "tbtbtbt",
    "block-throw": "btbtbtb",
    "block-attack": "bababab",
    "throw-throw-attack": "ttattat",
    "block-block-attack": "bbabbab",
    "copies-winner": "-aaa-ta",
    "copies-loser": "-ttt-b-",
    "beats-winner": "-bbb-ab",
    "repeats-wins": "--a-b-a",
    "avenges-losses": "-b-b-a-",
    "copies-losses": "-a-a-t-",
    "blocks-behind": "tbtbbbt",
    "throws-behind": "btbtttb",
    "echoes": "--atabt",
    "beats-echo": "--babta",
    "echoes-itself": "--tatbb",
    "copies-then-beats": "-ataba-",  # Copying lost on turns 3 and 5.
    "beats-then-copies": "-babta-",
    "cycles-then-reverses": "-abattb",  # It never lost with a card that this called for.
}


@pytest.mark.parametrize("tell", TELLS)
def test_a_tell_calls_for_what_its_words_say(tell):
    calls = [TELLS[tell].calls_for(PAST[:turns]) or "-" for turns in range(len(PAST) + 1)]
    assert "".join(call[0] for call in calls) == CALLS[tell]


def turns_named(lines, words):
    runs = [run for line in lines if words in line for run in re.findall(r"(\d+)(?:-(\d+))?", line)]
    return [turn for first, last in runs for turn in range(int(first), int(last or first) + 1)]


def kept_and_broken(tell, history):
    calls = [(TELLS[tell].calls_for(history[:n]), each.mine) for n, each in enumerate(history)]
    kept = [card is not None and card.type == wanted for wanted, card in calls if wanted]
    return kept.count(True), kept.count(False)


@pytest.mark.parametrize(("rival", "tell"), ON_RUNGS)
def test_all_that_is_said_of_a_tell_is_true_of_the_record(rival, tell):
    climb = start_game(climb_at(rival, tell) | {"known": []})
    ended, record = next(
        (ended, record)
        for record in (play(climb, {}, seed) for seed in range(10))
        if (ended := finish_game(climb, record))["ending"]["waiting"]
    )
    views = views_in(record)[1]
    history, ending = views[-1].history, summary_of(guess(ended, 0))["ending"]
    turns = {"as its tell says": [], "had no card": [], "chose another": []}
    for turn, (view, exchange) in enumerate(zip(views, history, strict=False), 1):
        if wanted := TELLS[tell].calls_for(view.history):
            if wanted not in {card.type for card in view.legal}:
                turns["had no card"].append(turn)
            else:
                is_kept = exchange.mine.type == wanted
                turns["as its tell says" if is_kept else "chose another"].append(turn)
    assert {words: turns_named(ending["reveal"]["lines"], words) for words in turns} == turns
    assert RIVALS[rival].follows < 1 or not turns["chose another"]
    assert ending["reveal"]["tell"] == TELLS[tell].text

    kept, broken = kept_and_broken(tell, history)
    wrong = [each for each in TELLS if TELLS[each].text in ending["guesses"] and each != tell]
    assert len(wrong) == 3
    assert TELLS[tell].text in ending["guesses"]
    for other_kept, other_broken in (kept_and_broken(other, history) for other in wrong):
        assert other_kept / (other_kept + other_broken) < kept / (kept + broken)
        assert other_kept - other_broken < kept - broken


def test_a_rival_strays_from_its_tell_about_as_often_as_is_said():
    climb = start_game(climb_at("owl", "echoes"))
    said = summary_of(climb)["rivals"][6]["how_often"]
    calls = []
    for game in range(20):
        another = climb | {"games": game}
        calls += finish_game(another, play(another, {}, game))["ending"]["calls"]
    followed = [call["followed"] for call in calls if call["could"]]
    assert 10 * sum(followed) / len(followed) == pytest.approx(
        int(re.findall(r"\d+", said)[0]), abs=1
    )


def test_a_rival_is_made_again_from_the_climb_and_its_view_alone():
    climb = start_game(climb_at("fox"))
    views = views_in(play(climb, {}))[1]
    for view, exchange in zip(views, views[-1].history, strict=False):
        if view.legal:
            assert SeededRival(json.loads(json.dumps(climb))).choose(view) == exchange.mine


@pytest.mark.parametrize("rival", RIVALS)
def test_any_rival_can_be_named_as_a_bot(rival):
    game = Game(rules_at(RIVALS[rival], "classic"), chance=RandomChance(Random(1)))
    assert make_bot(rival, Random(1)).choose(game.view(1)) in game.view(1).legal


def test_a_rival_plays_in_a_simulation(cli, tmp_path):
    argv = (
        "simulate mindreader --players easy Mouse --games 4 --seed 1 --workers 1 --records r.jsonl"
    )
    assert cli(*argv.split()).status == 0
    records = [json.loads(line) for line in (tmp_path / "r.jsonl").read_text().splitlines()]
    assert [record["seats"] for record in records] == [["easy", "mouse"]] * 4
    views = [view for record in records for view in views_in(record)[1]]
    history = views[-1].history
    kept = max(kept_and_broken(tell, history)[0] for tell in RIVALS["mouse"].tells)
    assert kept > len(history) / 2
