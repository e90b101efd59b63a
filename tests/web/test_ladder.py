"""The ladder on the server: its secrets, its progress, and what is forgotten."""

import json
import sqlite3
from contextlib import closing

import pytest
from helpers import ROOT

from littlegames.bots.levels.psychic import Psychic
from littlegames.bots.rivals.roster import RUNGS
from littlegames.bots.rivals.tells import TELLS
from littlegames.history.strength import FEWEST_GAMES
from littlegames.ladder.climb import new_climb
from littlegames.web.storage.database import FILE, hashed
from littlegames.web.tables.psychic_worker import STILL_READING

KEY = "k" * 22
PLAYER = f"/api/players/{KEY}"
LADDER = f"{PLAYER}/ladder"
MOST_TRIES = 60


def climb_of(site):
    return site.client.get(LADDER).json()


def take_seat(site, **asked):
    return site.client.post(f"{LADDER}/games", json=asked).json()


def play(site, **asked):
    return site.sit(take_seat(site, **asked)["token"])


def change(site, **asked):
    return site.client.post(LADDER, json=asked)


def stored_climb(site):
    return json.loads(site.store.db.execute("SELECT climb FROM climbs").fetchone()[0])


def store_climb(site, text):
    site.store.db.execute("REPLACE INTO climbs VALUES (?, ?, NULL)", (hashed(KEY), text))


def start_at(site, rung, **changes):
    beaten = [each.id for each in RUNGS[:rung]]
    store_climb(site, json.dumps(new_climb(1) | {"beaten": beaten} | changes))


def play_out(seat):
    while not seat.table["view"]["result"]:
        seat.play()
    return seat.table["ladder"]["climb"]["ending"]


def until_a_guess(site):
    """A seat at which a game has ended, and the guess is waiting. Most games offer one."""
    start_at(site, 1)
    for _ in range(MOST_TRIES):
        if play_out(seat := play(site, rival=RUNGS[1].id))["waiting"]:
            return seat
    pytest.fail("no game offered a guess")


def test_a_tell_leaves_the_server_only_as_one_of_four_guesses_until_it_is_revealed(site):
    start_at(site, 1)
    seat = play(site)
    seat.play()
    seat.ask({"type": "hint"})
    seat.about("resign")  # One turn shows too little for a guess.
    record = f"/api/seats/{seat.token}/games/1"
    paths = [record, f"{record}/study", LADDER, PLAYER, f"{PLAYER}/games", f"{PLAYER}/export"]
    answers = [site.client.get(path).raise_for_status().text for path in paths]
    sent, climb = json.dumps(seat.heard) + "".join(answers), stored_climb(site)
    for rung in RUNGS[1:-1]:
        tell = climb["tells"][rung.id]
        assert TELLS[tell].text not in sent
        assert f'"{tell}"' not in sent.replace('"copies"', "")  # Cards have copies too.
    assert '"seed"' not in sent


def test_the_table_at_a_guess_is_the_same_whichever_of_the_four_is_right(make_site):
    seat = until_a_guess(site := make_site())
    climb, rival = stored_climb(site), RUNGS[1].id
    guesses = climb["ending"]["guesses"]
    assert len(guesses) == 4
    for tell in guesses:
        site.close()
        site, other = make_site(), climb | {"tells": climb["tells"] | {rival: tell}}
        site.store.db.execute("UPDATE climbs SET climb = ?", (json.dumps(other),))
        assert site.sit(seat.token).table == seat.table


def test_a_guess_waits_through_a_restart_and_counts_once(make_site):
    seat = until_a_guess(site := make_site())
    climb, ending = stored_climb(site), seat.table["ladder"]["climb"]["ending"]
    tell = TELLS[climb["tells"][RUNGS[1].id]].text
    right = ending["guesses"].index(tell)
    site.close()
    seat, other_tab = play(site := make_site()), play(site)
    assert seat.table["ladder"]["climb"]["ending"] == ending
    assert "not on offer" in seat.ask({"type": "guess", "choice": 4})
    for _ in range(2):
        assert seat.ask({"type": "guess", "choice": right, "id": "once"}) == ""
    assert "no tell to guess" in other_tab.ask({"type": "guess", "choice": (right + 1) % 4})
    assert other_tab.table["ladder"]["climb"]["ending"]["reveal"]["tell"] == tell
    assert climb_of(site)["stars"] == 1


def test_a_game_goes_on_after_a_restart_and_play_leads_to_it_until_it_ends(make_site):
    first = take_seat(site := make_site(), token="t" * 22)
    assert take_seat(site, token="t" * 22) == first
    site.sit(first["token"]).play()
    site.close()
    seat = play(site := make_site())
    assert (seat.table["view"]["turn"], climb_of(site)["games"]) == (2, 1)
    assert "not over" in change(site, type="deck", deck="classic").json()["error"]
    seat.play()
    seat.about("resign")
    assert "table of its own" in seat.about("rematch")
    assert take_seat(site)["table"] != first["table"]
    seat.ask()
    assert (seat.table["closed"], seat.table["ladder"]["climb"]) == ("left", None)
    assert len(site.store.open_tables()) == 1


def test_only_what_has_been_reached_or_won_can_be_chosen(site):
    assert "not reached" in take_seat(site, rival="fox")["error"]
    assert "not won" in change(site, type="deck", deck="brawler").json()["error"]
    assert play(site).table["ladder"]["prompts"]
    for _ in range(2):
        assert change(site, type="skip").json()["next"] == RUNGS[1].id
    start_at(site, 4)
    change(site, type="deck", deck=RUNGS[3].deck)
    assert play(site).heard[0]["sets"] == [RUNGS[3].deck, RUNGS[4].deck]
    for _ in range(2):
        climb = change(site, type="restart", climb=1).json()
        assert (climb["climb"], climb["beaten"], climb["unfinished"]) == (2, 0, False)


def test_psychic_has_watched_every_game_of_this_climb_and_no_other(site, monkeypatch):
    play(site).about("resign")
    start_at(site, len(RUNGS) - 1)
    for _ in range(12):
        play(site, rival=RUNGS[1].id).about("resign")
    recalled = []
    monkeypatch.setattr(Psychic, "recall", lambda self, views: recalled.append(views))
    play(site).play()
    assert len(recalled) == 12


def test_its_games_are_in_the_history_with_reviews_but_not_in_the_strength(site):
    for _ in range(2 * FEWEST_GAMES):
        play_out(play(site, rival=RUNGS[0].id))
    game = site.client.get(f"{PLAYER}/games").json()["games"][0]
    assert game["against"] == RUNGS[0].name
    assert site.client.get(f"{PLAYER}/games/{game['table']}/1/study").json()["reviews"]
    while (past := site.client.get(PLAYER).json())["unjudged"]:
        pass
    assert (list(past["scores"]), past["strength"]) == (["rival"], None)


@pytest.mark.parametrize("recorded", [True, False])
def test_no_byte_of_a_forgotten_climb_is_left(site, recorded):
    def traces():
        data = b"".join(path.read_bytes() for path in site.store.folder.iterdir())
        return [word for word in (hashed(KEY), seed, "mouse", "Mouse") if word.encode() in data]

    play(site, recorded=recorded).play()
    seed = str(stored_climb(site)["seed"])
    assert len(traces()) == 4
    assert site.client.get(f"{PLAYER}/games").json()["total"] == recorded
    site.client.delete(PLAYER)
    assert climb_of(site)["games"] == 0
    assert traces() == []


def test_a_table_that_closes_when_idle_costs_the_climb_nothing(make_site):
    play(site := make_site(idle_hours=0.0001), recorded=False)
    site.store.db.execute("UPDATE tables SET touched = 0")
    site.close()
    assert play(make_site()).table["ladder"]["climb"]["games"] == 2


def test_a_damaged_climb_says_so_and_can_be_replaced(site):
    seat = take_seat(site)
    site.store.db.execute("UPDATE climbs SET climb = '{'")
    assert climb_of(site)["damaged"]
    assert "damaged" in take_seat(site)["error"]
    assert change(site, type="restart").json()["next"] == RUNGS[0].id
    assert site.sit(seat["token"]).table["closed"]


@pytest.mark.parametrize(("schema", "beaten"), [(3, 0), (4, 1)])
def test_a_stored_database_opens_at_its_place_on_the_ladder(make_site, tmp_path, schema, beaten):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / FILE)) as db:
        db.executescript((ROOT / f"tests/formats/server-{schema}.sql").read_text("utf-8"))
    (seat := play(site := make_site())).play()
    assert (climb_of(site)["beaten"], seat.table["view"]["turn"]) == (beaten, 2 + beaten)


def test_the_last_rungs_result_does_not_wait_for_psychics_read(site):
    start_at(site, len(RUNGS) - 1)
    (seat := play(site)).send({"type": "resign", "game": 1})
    assert seat.until("table")["read"] == STILL_READING
    assert seat.until("table")["read"] != STILL_READING
