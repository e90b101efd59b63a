"""`replay --all` on one student's Mind Reading records."""

import json

import pytest
from student_programs import NAMES, checked, saved
from student_programs import mindreader_records as records

from littlegames.marking.mindreader_variations import MISTAKES

READINGS = {
    "stop at 0": "Lives stop at 0",
    "always returns": "always returns",
    "tied kept": "two blocks tie",
    "no base for haymaker": "Haymaker deals 2",
    "ties": "extra credit",
}
# The slips of a student's program, and words that only their diagnosis has.
SEEDED = [
    (["all-in keeps"], "All-In keeps the hand."),
    (["all-in keeps", "no bonus"], "All-In keeps the hand."),
    (["keeps unless it wins"], "keeps the hand unless it wins"),
    (["counts itself"], "must not count itself"),
    (["no bonus"], "All-In deals no extra damage"),
    (["1 a card"], "for every card that it discards"),
    (["no base for all-in"], "All-In deals only its extra damage"),
    (["haymaker costs"], "Haymaker discards the hand"),
    (["no base"], "Special cards deal only"),
    (["stop at 10"], "never rise above"),
    (["plain second-wind"], "Second Wind gains no lives"),
    (["armlock heals none"], "Armlock gains no lives"),
    (["flurry draws none"], "Flurry draws no card"),
    (["suplex draws none"], "Suplex draws no card"),
    (["flurry draws none", "suplex draws none"], "Neither Flurry nor Suplex"),
    (["deck is endless"], "not taken out of the deck"),
    (["no first draw"], "holds 3 cards"),
    (["blocks spent"], "A winning block is discarded"),
    (["specials spent"], "The special blocks are discarded"),
    (["lost kept"], "even when it loses"),
    (["plain disarm"], "Disarm does not"),
    (["plain pickpocket"], "Pickpocket does not"),
    (["needs no attack"], "needs a blocked attack"),
    (["suplex bans none", "armlock bans none", "mind-probe bans none"], "No special throw"),
    (["suplex bans none"], "Suplex does not stop"),
    (["armlock bans none"], "Armlock does not stop"),
    (["mind-probe bans none"], "Mind Probe does not stop"),
    (["bans last"], "until the next ban"),
    (["bans itself"], "bans its own player"),
    (["alive at 0"], "exactly 0 lives"),
    (["ends with a hand"], "as soon as one player cannot play"),
    (["ends with a deck"], "when a deck runs out"),
]
GAMES_NEEDED = {"needs no attack": 60}  # Few games hold a special block against no card.


def unnamed(games):
    return [{key: value for key, value in game.items() if key != "card_names"} for game in games]


def test_a_right_program_passes_and_gets_no_diagnosis(cli):
    found = checked(cli, records(60))
    assert (found["passed"], found["suspects"], found["readings"]) == (60, [], [])


@pytest.mark.parametrize(("slips", "words"), SEEDED, ids=[" and ".join(s) for s, _ in SEEDED])
def test_each_mistake_gets_its_own_diagnosis(cli, slips, words):
    found = checked(cli, records(GAMES_NEEDED.get(slips[0], 8), *slips))
    assert words in found["diagnosis"]
    assert found["readings"] == []


def test_every_mistake_is_seeded():
    unseeded = [m.sentence for m in MISTAKES if not any(words in m.sentence for _, words in SEEDED)]
    assert [sentence[:25] for sentence in unseeded] == [
        "Each player holds 5 cards",
        "Each player holds 6 cards",
    ]


@pytest.mark.parametrize("slips", [*([each] for each in READINGS), list(READINGS)[:4]], ids=str)
def test_a_fair_reading_passes_and_is_named(cli, slips):
    found = checked(cli, records(20, *slips))
    assert (found["passed"], found["suspects"]) == (20, [])
    for sentence, slip in zip(found["readings"], slips, strict=True):
        assert READINGS[slip] in sentence


def test_a_reading_must_hold_in_every_game(cli):
    found = checked(cli, records(6, "no base for haymaker") + records(6, first_seed=6))
    assert found["failures"]
    assert (found["readings"], found["suspects"]) == ([], [])


def test_a_mistake_is_named_beside_fair_readings(cli):
    found = checked(cli, records(12, "plain pickpocket", "tied kept", "no base for haymaker"))
    assert "Pickpocket does not" in found["diagnosis"]
    assert len(found["readings"]) == 2


def test_two_mistakes_get_no_diagnosis_and_a_reading_is_still_not_blamed(cli):
    mistakes = "plain second-wind", "armlock heals none"
    found = checked(cli, records(12, *mistakes, "no base for haymaker"))
    assert found["suspects"] == []
    assert "Haymaker deals 2" in found["readings"][0]
    for failure in found["failures"]:
        plays = failure["error"].splitlines()[-1]
        assert NAMES["second-wind"] in plays or NAMES["armlock"] in plays


def test_the_first_wrong_turn_is_shown_with_the_students_names(cli):
    game = records(1)[0] | {"result": None}
    game["draws"] = [
        ["Slam", "Punch", "Punch", "Spy", "Toss", "Rest"],
        ["Shield"] * 3 + ["Toss"] * 2,
    ]
    game["turns"] = [
        {"played": ["Slam", "Shield"], "life": [10, 8]},
        {"played": ["Punch", "Shield"], "life": [10, 8]},
    ]
    assert cli("replay", saved([game])).err.splitlines() == [
        "littlegames: g.jsonl: turn 2: the second player: Shield is banned: no blocks this turn",
        "  By the rules, the position before it is:",
        "  First player:  lives 10; deck 30",
        "                 holds Punch x2, Rest, Toss, Spy",
        "  Second player: lives 8; deck 31; may not block",
        "                 holds Shield x2, Toss x2",
        "  The record then plays Punch against Shield.",
    ]


def test_a_knockout_that_comes_too_soon_is_blamed_on_the_lives(cli):
    game = next(each for each in records() if each["result"]["reason"] == "knockout")
    game["rules"] = {"lives": 30}
    for turn in game["turns"][:-1]:
        turn["life"] = [life + 20 for life in turn["life"]]
    assert '"life" is given as' in cli("replay", saved([game])).err


def test_a_name_may_be_long_or_belong_to_another_of_our_cards(cli):
    text = json.dumps(records(3))
    for old, new in {"Smash": "guard", "Spy": "Discard", "Toss": "The Mighty Toss " * 3}.items():
        text = text.replace(f'"{old}"', f'"{new}"')
    assert checked(cli, json.loads(text))["passed"] == 3
    assert cli("replay", "g.jsonl", "--game", 2).status == 0


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ({"Punch": "jab"}, "each key must be one of jab, flurry"),
        ({"jab": "Punch", "trip": "Punch"}, "two cards are called 'Punch'"),
        (["Punch"], "must be an object"),
    ],
)
def test_a_bad_list_of_names_is_explained(cli, names, cause):
    assert cause in checked(cli, [records(1)[0] | {"card_names": names}])["failures"][0]["error"]


def test_names_that_are_not_listed_are_worked_out(cli):
    run = cli("replay", saved(unnamed(records(12, "stop at 0"))), "--all")
    assert run.status == 0
    for card_id, name in NAMES.items():
        assert f"{name} is {card_id}".lower().replace("-", " ") in run.out.lower().replace("-", " ")
    found = checked(cli, unnamed(records(12, "keeps unless it wins")))
    assert "unless it wins" in found["diagnosis"]


def test_names_are_not_guessed_when_they_would_leave_failures_unexplained(cli):
    run = cli("replay", saved(unnamed(records(6, "all-in keeps", "lost kept"))), "--all")
    assert "Passed: 0." in run.out
    assert '"card_names"' in run.out


def test_one_seed_has_not_passed(cli):
    found = checked(cli, records(1) * 3)
    assert (found["passed"], found["distinct"]) == (1, 1)


@pytest.mark.parametrize("key", ["draws", "turns", "result", "players", "rules"])
@pytest.mark.parametrize("value", [7, [[], 7], [{"played": [1, {}], "life": [1, 2]}]], ids=str)
def test_a_garbled_record_fails_alone(cli, key, value):
    good, bad = records(2)
    assert [each["game"] for each in checked(cli, [good, bad | {key: value}])["failures"]] == [2]
