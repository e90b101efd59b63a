"""`littlegames ladder`, its stored progress, and what else the console does for the ladder."""

import json
import re
from datetime import timedelta

import pytest
from climbing import climb_at, play, started_and_played
from helpers import ROOT

from littlegames.bots.coach.puzzles import costly_choices, daily, puzzles_for, today_in_utc
from littlegames.bots.levels.psychic import Psychic
from littlegames.bots.rivals.tells import TELLS
from littlegames.history.climbing import Progress
from littlegames.history.saved import SavedGames
from littlegames.history.summaries import summarise
from littlegames.ladder import climb as steps
from littlegames.mindreader.cards import BEATEN_BY
from littlegames.records.mindreader import replay
from littlegames.support.errors import BadInputError

TO_THE_END = "1\n" * 80  # A number that is left over is no guess.


def progress(player="You"):
    return Progress(player, 1, pytest.fail)


def status(cli, *argv):
    return json.loads(cli("ladder", "--json", *argv).out)


def test_json_plays_nothing_and_leaves_nothing(cli, data_folder):
    shown = status(cli)
    assert (shown["beaten"], shown["rungs"]) == (0, 10)
    assert not any(rival["tell"] for rival in shown["rivals"])  # None has been drawn yet.
    assert not data_folder.exists()


def test_a_newcomer_who_follows_the_prompts_goes_up_across_restarts(cli):
    out = cli("ladder", "--seed", 1, typed="\n").out
    for turn in range(12):  # Each sitting plays one turn.
        if "You beat Mouse!" in out:
            break
        view = replay(progress().record).view(0)
        past = [exchange.from_other_seat() for exchange in view.history]
        answer = BEATEN_BY[TELLS[progress().climb["tells"]["mouse"]].calls_for(past)]
        advised = re.findall(r"\. (.+) would beat that", out.rpartition(f"Turn {view.turn} ")[2])
        card = next((each for each in view.legal if each.type == answer), view.legal[-1])
        out = cli("ladder", "--seed", turn, typed=f"{[*advised, card.name][0]}\n").out
    assert "Press Enter to play Parrot" in out
    assert (status(cli)["beaten"], status(cli, "--player", "Ann")["beaten"]) == (1, 0)
    assert "Against the ladder's rivals: won 1," in cli("history").out
    assert re.search(r"against Mouse \(won\).*Luck or reading", cli("review").out, re.S)
    assert "Review: You against Mouse (won)" in cli("ladder", typed="review\n").out


def test_leaving_in_mid_game_says_that_it_will_go_on_only_if_it_will(cli):
    assert "go on from here" not in cli("ladder").out
    assert "go on from here" in cli("ladder", "--seed", 1, typed="\n1\n").out
    out = cli("ladder").out
    assert "Turn 2 " in out
    assert "go on from here" in out
    cli("history", "--saving", "off")
    assert "go on from here" not in cli("ladder", typed="\n1\n").out


def test_a_guess_waits_for_the_next_sitting_and_no_tell_is_shown_before_it(cli):
    progress().update(climb_at("crab"), None)
    out = cli("ladder", "--seed", 1, typed=f"\nhint\n{TO_THE_END}").out
    climb = progress().climb
    tell = climb["tells"]["crab"]
    assert TELLS[tell].text not in out.partition("Game over")[0]
    assert "Crab's tell: " not in out
    out = cli("ladder", typed="abcd"[climb["ending"]["guesses"].index(tell)] + "\n").out
    assert f"Crab's tell: {TELLS[tell].text}" in out
    assert status(cli)["stars"] == 1


def test_the_strip_is_the_game_with_its_winners_in_capitals(cli):
    progress().update(climb_at("parrot"), None)
    out = cli("ladder", "--seed", 2, typed="\n1\n2\n1\n").out
    history = replay(progress().record).view(0).history
    its, mine = (re.findall(rf"^{who} +([a-zA-Z ]+)$", out, re.M)[-1] for who in ("Parrot", "You"))
    for row, side, won in ((mine, "mine", "won"), (its, "theirs", "lost")):
        types = [(getattr(each, side).type, each.outcome == won) for each in history]
        assert row.split() == [name.upper() if has_won else name for name, has_won in types]
    assert len(history) == 3


def test_skipping_decks_lower_rungs_and_a_new_climb(cli):
    assert "Press Enter to play Parrot" in cli("ladder", typed="skip\n").out
    progress().update(climb_at("tortoise"), None)
    out = cli(
        "ladder", typed="deck wildlife\nfox\nreview\nDeck Brawler\n2\nParrot\nresign\nnew\nn\n"
    ).out
    for told in ("not won that deck", "not reached", 'cannot "review"', "Your deck (brawler)"):
        assert told in out
    assert (status(cli)["beaten"], status(cli)["ending"]["rival"]) == (4, "parrot")
    cli("ladder", typed="new\ny\n")
    assert (status(cli)["climb"], status(cli)["beaten"]) == (2, 0)


@pytest.mark.parametrize("whose", [(), ("--player", "ann")])
def test_forgetting_erases_the_climb(cli, data_folder, whose):
    cli("ladder", "--player", "Ann", typed="\nresign\nskip\n\n1\n")
    assert status(cli, "--player", "Ann")["games"] == 2
    cli("history", "--forget", *whose)
    assert status(cli, "--player", "Ann")["games"] == 0
    assert not any(b"ladder" in path.read_bytes() for path in data_folder.iterdir())
    assert not list(data_folder.glob("ladder*"))


def test_with_saving_off_nothing_is_kept(cli):
    cli("history", "--saving", "off")
    out = cli("ladder", typed="skip\n\nresign\n").out
    assert "will not be kept" in out
    assert status(cli)["games"] == 0


def test_a_stale_sitting_overwrites_nothing():
    stale = progress()
    progress().update(climb_at("fox"), None)
    with pytest.raises(BadInputError, match="elsewhere"):
        stale.update(steps.start_game(stale.climb), None)
    assert progress().climb == climb_at("fox")


def test_stored_progress_goes_on_and_a_damaged_file_is_named_and_left(cli):
    sample = (ROOT / "tests/formats/ladder-1.json").read_bytes()
    SavedGames().save_ladder("You", sample)
    shown = status(cli)
    assert [shown[key] for key in ("beaten", "stars", "playing")] == [4, 1, "tortoise"]
    assert "Resuming after turn 2" in cli("ladder").out
    SavedGames().save_ladder("You", sample[:-9])
    refused = cli("ladder")
    assert refused.status == 2
    assert re.search(r"ladder-\w+\.json: .*move this file away", refused.err)
    assert SavedGames().ladder("You") == sample[:-9]


def test_the_last_rival_has_watched_this_climb_and_no_other_game(cli, monkeypatch):
    ours = [started_and_played(climb_at("parrot") | {"games": n}, win=True)[1] for n in range(12)]
    other = started_and_played(climb_at("crab", seed=2), win=False)[1]
    for record in (*ours, other):
        SavedGames().save(record)
    progress().update(climb_at("psychic"), None)
    recalled = []
    monkeypatch.setattr(Psychic, "recall", lambda self, views: recalled.append(views[-1]))
    cli("ladder", typed="\n1\n")
    assert recalled == [replay(record).view(1) for record in ours]


def test_a_rivals_games_give_no_strength():
    record = started_and_played(climb_at("parrot"), win=False)[1]
    plain = {key: record[key] for key in record.keys() - {"ladder"}} | {"seats": ["human", "hard"]}
    last_rung = record | {"seats": ["human", "psychic"]}
    assert [summarise(each, 0)["counts"] for each in (plain, record, last_rung)] == [
        True,
        False,
        False,
    ]


def test_a_rivals_games_give_no_puzzles():
    climb = steps.start_game(climb_at("parrot"))
    records = (play(climb, {}, seed) for seed in range(20))
    record = next(each for each in records if any(costly_choices(each, 0)))
    plain = record | {"seats": ["human", "hard"]}
    assert next(puzzles_for([(plain, 0)], ())).played
    assert not next(puzzles_for([(record, 0)], ())).played


def test_the_daily_puzzle_shows_a_streak(cli):
    SavedGames().add_puzzle_done("You", str(today_in_utc() - timedelta(1)))
    right, wrong = daily().right[0].name, daily().wrong[0].name
    assert "Your streak is 1 day. Solve" in cli("puzzle", "--daily", typed=f"{wrong}\n").out
    for _ in range(2):
        assert "Your streak is 2 days." in cli("puzzle", "--daily", typed=f"{right}\n").out


def test_the_table_names_the_card_drawn_and_warns_of_the_turn_limit(cli, tmp_path):
    rules = "--rule max_turns=6 --rule lives=50 --rule specials=0 --rule basics=9 --record g.json"
    out = cli("mindreader", "--level", "easy", "--seed", 1, *rules.split(), typed="1\n" * 6).out
    draws = json.loads((tmp_path / "g.json").read_text())["draws"][0]
    assert re.findall(r"You drew (\w+)\.", out) == [card.title() for card in draws[4:]]
    left = re.findall(r"^(.*), then whoever has more lives wins", out, re.M)
    assert left == [*(f"{turns} turns left" for turns in (5, 4, 3, 2)), "Last turn"]
