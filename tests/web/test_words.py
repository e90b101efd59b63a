"""What the server says: names in sentences, refusals, decks and the workshop's checks."""

import json
import re

import pytest
from helpers import RECORDS, ROOT

from littlegames.card_tables.card_sets import parse_set, shipped_sets

ARABIC, BLANK = "\u0633\u0627\u0631\u0629", "\u3164"
SILLY = json.loads((ROOT / "tests/formats/record-1-silly.json").read_text())
BAD_GRAMMAR = re.compile(r"\byou (plays|wins|is|begins|loses|takes)\b", re.IGNORECASE)


def post(site, path, **body):
    return site.client.post(f"/api/{path}", json=body)


def study(site, names, seats=("human", "human")):
    return post(site, "studies", **RECORDS[0] | {"players": names, "seats": seats}).json()


def said(answer):
    return " ".join(
        [answer["verdict"], *(line for each in answer["moments"] for line in each["told"])]
    )


@pytest.mark.parametrize(
    "names", [["Sam", "Sam"], ["Sam", "s\u200bam"], ["You", "You"], ["you", "Ann"], ["Ann", "You"]]
)
def test_names_are_told_apart_and_nobody_else_is_you(site, names):
    winner = RECORDS[0]["result"]["winner"]
    reviewed, silly = study(site, names), post(site, "silly", names=names).json()
    for answer in (reviewed, silly):
        assert len({name.lower().replace("\u200b", "") for name in answer["names"]} - {"you"}) == 2
        assert not BAD_GRAMMAR.search(said(answer))
    assert reviewed["verdict"].startswith(f"{reviewed['names'][winner]} wins")
    assert silly["verdict"].startswith(silly["names"][silly["record"]["result"]["winner"]])
    assert silly["record"]["players"] == names


def test_the_person_who_played_the_computer_is_still_you(site):
    assert "You play " in said(study(site, ["You", "Hard"], ["human", "hard"]))


@pytest.mark.parametrize(
    ("name", "spoken"), [("YOU", "Your opponent"), (ARABIC, f"\u2068{ARABIC}\u2069")]
)
def test_a_friends_name_leaves_a_sentence_true_and_in_order(site, name, spoken):
    host = site.against("friend", name=name)
    path = f"invites/{host.table['invite']}"
    assert site.client.get(f"/api/{path}").json()["host"] in (ARABIC, "Your friend")
    guest = site.sit(post(site, path).json()["token"])
    guest.about("resign")
    assert guest.table["verdict"] == f"{spoken} wins the game by resignation."


def test_a_right_to_left_name_is_isolated_in_every_sentence(site):
    for answer in (study(site, [ARABIC, "Ann"]), post(site, "silly", names=[ARABIC, ""]).json()):
        assert said(answer).count(ARABIC) == said(answer).count(f"\u2068{ARABIC}\u2069") > 0


def test_a_blank_looking_name_is_refused_but_a_stored_one_opens(site):
    invite = f"invites/{site.against('friend').table['invite']}"
    for path in ("tables", invite, "silly"):
        refusal = post(site, path, opponent="easy", name=BLANK, names=[BLANK, ""]).json()
        assert "can be seen" in refusal["error"]
    assert study(site, [BLANK, "Ann"])["names"] == [BLANK, "Ann"]
    deal = {"names": [BLANK, "Ann"], "deck": str(SILLY["deck"]), "rules": SILLY["rules"]}
    assert post(site, "silly", **deal).is_success


def test_an_unfinished_silly_record_is_not_won(site):
    opened = post(site, "studies", **SILLY | {"result": None}).json()
    deal = {"names": SILLY["players"], "deck": str(SILLY["deck"]), "rules": SILLY["rules"]}
    assert post(site, "silly", **deal, unfinished=True).json() == opened
    assert (opened["unfinished"], opened["record"]["result"]) == (True, None)
    assert "wins" not in opened["verdict"]
    assert f"on turn {SILLY['result']['turns']}." in opened["verdict"]


def test_a_ban_does_not_outlast_the_game(site):
    seat = site.against(
        "easy", cards=["name,type,copies,ban\nPin,throw,9,block", "name,copies\nGuard,9"]
    )
    seat.play()
    seat.ask()
    assert "Pin" in seat.table["view"]["opponent"]["ban_reason"]
    assert seat.table["told"][-1].endswith("may not block for one turn.")
    seat.about("resign")
    opponent = seat.table["view"]["opponent"]
    assert (opponent["banned"], opponent["ban_reason"]) == (None, None)
    assert "may not" not in " ".join(seat.table["told"])


@pytest.mark.parametrize(
    ("path", "body", "words"),
    [
        (
            "rules",
            {"rules": {"basics": 1, "specials": 0}},
            "smaller than the deck, which has 3 cards",
        ),
        ("rules", {"rules": {"max_turns": 0}}, "the turn limit must be"),
        ("rules", {"game": "silly", "rules": {"hand": 40}}, "the starting hand must leave a card"),
        ("studies", RECORDS[0] | {"draws": [[], []]}, "the first player must draw"),
        ("studies", f"{json.dumps(RECORDS[0])}\n{json.dumps(RECORDS[1])}", "load one of them"),
        ("studies", " ".join(map(str, SILLY["deck"])), "is a deck"),
        ("silly", {"deck": json.dumps(SILLY)}, "load it as a record"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_is_in_the_pages_words(site, path, body, words):
    content = body if isinstance(body, str) else json.dumps(body)
    error = site.client.post(f"/api/{path}", content=content).json()["error"]
    assert words in error
    assert not re.search(r"--\w|\w=|seat \d|`|max_turns", error)


def test_house_rules_show_the_deck_that_they_make(site):
    assert post(site, "rules", rules={"basics": 2, "specials": 1}).json() == {
        "decks": [15, 15],
        "told": "Each deck has 15 cards: 5 attacks, 5 blocks and 5 throws.",
    }
    assert post(site, "rules", cards=["classic", "name,copies\nJab,7"]).json()["decks"] == [36, 7]
    assert post(site, "rules", game="silly", rules={"ranks": 5}).json()["decks"] == [20]
    assert post(site, "rules", rules={"basics": 1, "specials": 0}).json()["rule"] == "hand"


def test_the_workshop_gives_back_each_shipped_set(site):
    for each in site.client.get("/api/guide").json()["sets"]:
        rows = [card | {"copies": card["copies"][0]} for card in each["cards"]]
        draft = post(site, "sets/draft", rows=rows).json()
        assert (draft["cards"], draft["problems"]) == (each["cards"], [])
        assert parse_set(draft["text"]) == shipped_sets()[each["name"]]


def test_the_workshop_names_every_wrong_cell_and_draws_the_rest(site):
    rows = [
        {"name": "Jab", "type": "attack", "copies": "2", "damage": ""},
        {"name": "Hook", "type": "attack", "copies": 21, "damage": "lots"},
        {"name": " JAB ", "type": "throw"},
        {"name": "", "type": [7]},
        {"name": "help", "type": "block"},
    ]
    draft = post(site, "sets/draft", rows=rows).json()
    assert {(each["row"], each["column"]) for each in draft["problems"]} == {
        *((1, "copies"), (1, "damage"), (2, "name"), (3, "name"), (3, "type"), (4, "name"))
    }
    assert (draft["cards"][0]["damage"], draft["cards"][1:], draft["text"]) == (0, [None] * 4, None)
    assert post(site, "sets/draft", rows=[]).json()["problems"][0]["row"] is None
