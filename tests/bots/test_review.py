"""What a review says of a game, recounted from its record."""

import json
import re
from itertools import islice, takewhile
from pathlib import Path
from random import Random
from statistics import fmean

import pytest
from helpers import RECORDS, card, random_play
from history.sittings import HABITS, records_of
from rich.cells import cell_len

from littlegames.bots.coach.judging import appraise
from littlegames.bots.coach.review import reviews_of
from littlegames.bots.coach.verdict import CLEARLY
from littlegames.bots.levels.psychic import Psychic
from littlegames.history.psychic_memory import psychic_for
from littlegames.mindreader import CARDS, CardSet, Game, RandomChance, Rules
from littlegames.mindreader.wording import list_cards
from littlegames.records import record_of
from littlegames.records.mindreader import replay, views_in
from littlegames.web.routes.replays import study_of

RING = {"attack": "throw", "throw": "block", "block": "attack"}


def played_out(rules, seed):
    *_, game = random_play(rules, seed)
    return record_of(game)


def resigned(seat):
    *_, game = islice(random_play(Rules(), 2), 6)
    game.resign(seat)
    return record_of(game) | {"fault": "both were late"}


GAMES = {
    "knockout": RECORDS[0],
    "draw": next(record for record in RECORDS if record["result"]["winner"] is None),
    "two decks": played_out(Rules(cards=("brawler", "fortress")), 1),
    "resigned": resigned(0),
    "both resigned": resigned(None),
}
any_game = pytest.mark.parametrize("record", GAMES.values(), ids=GAMES)


def shown(cli, record, *command):
    Path("game.json").write_text(json.dumps(record))
    status, out, err = cli(*command, "game.json")
    assert (status, err) == (0, "")
    return out


def flat(text):
    return " ".join(text.split())


def score(record, seat):
    return {seat: 1, None: 0.5}.get(record["result"]["winner"], 0)


@any_game
def test_the_split_adds_up_and_is_the_same_story_from_either_seat(record):
    first, second = splits = [each["split"] for each in reviews_of(record)]
    for seat, (split, views) in enumerate(zip(splits, views_in(record), strict=True)):
        assert sum(split.values()) == pytest.approx(score(record, seat) - 0.5)
        gains = 0
        for view, exchange in zip(views, views[-1].history, strict=False):
            _, after, mix, *_ = appraise(view)
            gains += after.get(exchange.mine, 0) - sum(mix[card] * after[card] for card in mix)
        if record["result"]["reason"] == "resigned" and score(record, seat) < 1:
            gains += (score(record, seat) - appraise(views[-2]).chance) * (1 - score(record, seat))
        assert split["mine"] == pytest.approx(gains, abs=0.002)
    mirrored = [-second[part] for part in ("deal", "theirs", "mine", "luck")]
    assert list(first.values()) == pytest.approx(mirrored)


@any_game
@pytest.mark.parametrize("seat", [0, 1])
def test_each_sentence_of_the_summary_is_true(cli, record, seat):
    out = shown(cli, record, "review", "--seat", seat)
    reviewed = json.loads(shown(cli, record, "review", "--json", "--seat", seat))
    turns, result = replay(record).turns, score(record, seat)
    moved = r"(?:made no difference|(gave|cost) you (\d+) point)"
    rows = re.findall(rf"^  ([A-Z][a-z ]+?) {moved}", out, re.M)
    points = {
        cause.lower(): int(figure or 0) * (-1 if verb == "cost" else 1)
        for cause, verb, figure in rows
    }
    assert list(points.values()) == pytest.approx(
        [100 * x for x in reviewed["split"].values()], abs=1.5
    )
    assert 50 + sum(points.values()) == 100 * result
    assert ("the decks and the deal" in points) == (record is GAMES["two decks"])
    verb = {0: "lost", 0.5: "drew", 1: "won"}[result]
    assert f"You {verb}." in out
    claims = re.findall(r"What (helped|hurt) most was (.*?)\.", flat(out))
    assert claims or result == 0.5
    for verb, cause in claims:
        assert points[cause] == (max if verb == "helped" else min)(points.values())
    won, lost, tied = ([turn.winner for turn in turns].count(x) for x in (seat, 1 - seat, None))
    assert f"(exchanges: {won} won, {lost} lost, {tied} tied)" in flat(out)

    chances = [appraise(view).chance for view in views_in(record)[seat]]
    swings = [abs(chances[n + 1] - chances[n]) for n in range(len(turns))]
    chance = r"(?:exactly )?(\d+%)"
    went = rf"Turn (\d+): ([^.;]*); your chance went from {chance} to {chance}"
    named = re.findall(went, flat(out))
    assert named or max(swings) < CLEARLY
    for number, exchange, *figures in named:
        turn, at = turns[int(number) - 1], int(number)
        assert swings[at - 1] in sorted(swings)[-3:]
        assert [int(x[:-1]) / 100 for x in figures] == pytest.approx(
            chances[at - 1 : at + 1], abs=0.0101
        )
        mine, theirs = turn.played[seat], turn.played[1 - seat]
        verb = {seat: "beat", None: "tied with"}.get(turn.winner, "lost to")
        if mine and theirs:
            assert exchange == f"your {mine.name} {verb} their {theirs.name}"
        else:
            assert (
                exchange
                == (f"your {mine.name}" if mine else f"their {theirs.name}") + " met no card"
            )


@any_game
def test_both_hands_are_open_at_every_turn(cli, record):
    hands = []
    replay(record, watch=lambda game: hands.append([list(each.hand) for each in game.players]))
    hands = hands[: len(record["turns"])]
    ids = [[[card.id for card in hand] for hand in both] for both in hands]
    turns = json.loads(shown(cli, record, "review", "--json", "--seat", 1))["turns"]
    assert [[turn["their_hand"], turn["hand"]] for turn in turns] == ids
    assert [moment["hands"] for moment in study_of(record)["moments"][:-1]] == ids
    told = [list_cards(hand) if hand else "nothing" for both in hands for hand in both]
    for command in (["replay"], ["review", "--turns"]):
        held = re.findall(r" held (.*?)(?: \(\w+ banned\))?\.", flat(shown(cli, record, *command)))
        assert held[: len(told)] == told


def test_no_hand_of_an_unfinished_game_is_shown(cli):
    record = GAMES["resigned"] | {"result": None}
    assert " held " not in shown(cli, record, "replay")
    study = study_of(record)
    assert ({moment["hands"] for moment in study["moments"]}, study["reviews"]) == ({None}, [])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", ["Kick", "拳" * 23])
def test_the_summary_leaves_room_for_a_prompt_on_80_by_24(cli, name, seed):
    kinds = [
        card(f"{name}{number}", kind, damage=1 + number)
        for number, kind in enumerate([*RING, *RING])
    ]
    record = played_out(Rules(cards=CardSet(dict.fromkeys([*kinds, CARDS[3]], 5)), hand=12), seed)
    lines = shown(cli, record | {"players": ["拳" * 40, "W" * 40]}, "review").splitlines()
    summary = list(takewhile(bool, lines))  # A blank line comes before each grid.
    assert len(summary) <= 22
    assert max(map(cell_len, lines)) <= 80
    assert "--turns" in lines[-1]


def test_the_page_says_you_only_of_its_reader():
    record = GAMES["knockout"] | {"players": ["Ann", "Bob"]}
    for reader, whose in [
        (0, ["your", "their", "Bob's", "your"]),
        (None, ["Ann's", "Bob's", "Bob's", "Ann's"]),
    ]:
        stories = [each["story"] for each in study_of(record, reader)["reviews"]]
        assert [cause.split()[0] for each in stories for _, cause, _ in each["parts"][1:3]] == whose
        assert stories[1]["why"].startswith("Bob ")


def test_the_other_side_is_named_and_its_advice_is_quoted_at_the_console_as_in_the_page(cli):
    (record,) = records_of(HABITS["attacking"], 1, level="easy")
    other = study_of(record)["reviews"][1]
    assert other["costly"]
    assert "would tell" not in shown(cli, record, "review", "--turns")
    for told in other["told"]:
        assert not re.search(r"\b(you|they|their)", told, re.I)
    out = flat(shown(cli, record, "review", "--seat", 1))
    assert other["story"]["why"] in out
    assert other["told"][0] in out
    assert "The coach would tell" in shown(cli, record, "review", "--seat", 1, "--turns")


def test_what_psychic_wins_by_reading_a_habit_is_not_called_luck(cli):
    habit, rng, records = HABITS["repeating your last type of card"], Random(1), []
    psychic = psychic_for([(record, 0) for record in records_of(habit, 3)], rng)
    for _ in range(12):
        game, reads = Game(chance=RandomChance(rng)), []
        while not game.result:
            mine, its = game.views()
            played = rng.choice([x for x in mine.legal if habit(mine, x)] or mine.legal or [None])
            game.step(played, psychic.choose_and_note(its, reads) if its.legal else None)
        psychic.game_over(game.view(1))
        records.append(record_of(game) | {"seats": ["human", "psychic"], "psychic_reads": reads})
    splits = [[each["split"] for each in reviews_of(record)] for record in records]
    assert fmean(mine["theirs"] for mine, _ in splits) < -0.1
    assert all(mine["theirs"] == -its["mine"] for mine, its in splits)
    assert "Their choices and reads" in shown(cli, records[0], "review")
    assert "and reads" not in shown(cli, records[0] | {"psychic_reads": []}, "review")


def test_reads_are_those_of_the_psychic_that_played(cli):
    """Its twin has the same memory, which the record does not hold."""
    earlier = [(record, 0) for record in records_of(HABITS["attacking"], 3)]
    psychic, twin = (psychic_for(earlier, Random(1)) for _ in range(2))
    game, reads, true, rng = Game(chance=RandomChance(Random(1))), [], {}, Random(1)
    while not game.result:
        mine, its = game.views()
        played = rng.choice([x for x in mine.legal if x.type == "attack"] or mine.legal or [None])
        answer = psychic.choose_and_note(its, reads) if its.legal else None
        expected = max(zip(twin.expect(its), ("attack", "block", "throw"), strict=True))[1]
        mix = dict(zip(game.rules.kinds, twin.mix(its), strict=False))
        game.step(played, answer)
        if played and answer and played.type == expected == RING[answer.type]:
            share, hard = (
                round(sum(each[x] for x in each if x.type == answer.type), 2)
                for each in (mix, appraise(its).mix)
            )
            if (
                share - hard >= 0.1
                and appraise(mine).chance - appraise(game.view(0)).chance >= 0.01
            ):
                true[mine.turn] = (played.type, f"{share:.0%}", answer.type, f"{hard:.0%}")
    record = record_of(game) | {"psychic_reads": reads}
    said = r"Psychic expected an? (\w+), .*? was (\S+) likely to (\w+), where Hard .*? (\d+%)"
    turns = flat(shown(cli, record, "review", "--turns"))
    assert re.findall(said, turns) == list(true.values()) != []
    named = re.search("gained by it, on turns? (.*)", shown(cli, record, "review"))[1]
    assert list(map(int, re.findall(r"\d+", named))) == list(true)
    assert "Psychic" not in shown(cli, record, "review", "--seat", 1)
    for unknown in (None, 7, [7, {"turn": 1}, reads[0] | {"turn": 999}, reads[0] | {"share": "x"}]):
        assert "Psychic" not in shown(cli, record | {"psychic_reads": unknown}, "review")


def test_the_console_keeps_a_games_reads_when_resumed_and_out_of_the_next(cli, monkeypatch):
    def always_reads(self, view, reads):
        reads.append({"turn": view.turn, "expected": "block", "share": 0.9, "hard": 0.1})
        return view.legal[0]

    monkeypatch.setattr(Psychic, "choose_and_note", always_reads)
    cli("mindreader", "--seed", 1, "--record", "a.json", typed="1\nquit\n")
    cli("mindreader", "--resume", "a.json", typed="1\n2\n3\nresign\ny\nresign\nn\n")
    first, second = (json.loads(Path(name).read_text()) for name in ("a.json", "a-2.json"))
    turns = [read["turn"] for read in first["psychic_reads"]]
    assert turns == list(range(1, len(first["turns"]) + 1)) != [1]
    assert "psychic_reads" not in second
