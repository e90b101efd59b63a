import csv
import html
import json
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from helpers import COMMAND

from littlegames.card_tables.card_sets import parse_set
from littlegames.lab.balance import study
from littlegames.lab.balance.changes import changes_to
from littlegames.lab.balance.measuring import Survey, measure, varied_decks
from littlegames.lab.kernels.batch import Duels
from littlegames.lab.playing.batched_levels import Easy
from littlegames.lab.playing.on_kernels import play_matches
from littlegames.lab.statistics.tally import Tally
from littlegames.mindreader import Rules
from littlegames.mindreader.cards import find_card, make_card, read_text

PLANTED = """name,type,copies,damage
Poke,attack,3,1
Twin,attack,3,1
Better,attack,2,5
Guard,block,6
Trip,throw,4,2
"""


@pytest.fixture
def balance(cli):
    Path("planted.csv").write_text(PLANTED)

    def run(words):
        status, out, err = cli("balance", "--seed", 1, "--json", *words.split())
        assert status == 0, err
        return json.loads(out)

    return run


def values_by_id(rules, games, seed):
    *_, measured = measure(Survey(rules, (Easy, Easy), games, seed))
    return {card.id: value for card, value in measured.values().items()}


def gain_by_swapping(rules, card, games):
    """Play the definition out: the card takes the place of a random one in seat 0's deck."""
    rng, every = np.random.default_rng(2), np.arange(games)
    decks, _ = varied_decks(Survey(rules, (Easy, Easy), games, 2), games, rng)
    places = rng.integers(len(rules.deck()), size=(games, 1))
    decks[every, 0, (decks[:, 0].cumsum(axis=1) <= places).sum(axis=1)] -= 1
    decks[:, 0, rules.kinds.index(card)] += 1
    duels = Duels([rules], games, 2)
    duels.use_decks(every, decks)
    for _ in play_matches(duels, [Easy(games), Easy(games)], games, 1):
        pass
    return 50 * Tally.of("mindreader", duels.outcomes)["half-points"].total / games - 50


def test_twins_measure_alike_and_a_strictly_better_card_higher(balance):
    cards = balance("--cards planted.csv --players easy easy --games 12000 --no-trials")["cards"]
    low, high = cards["poke"]["value_ci95"]
    assert abs(cards["poke"]["value"] - cards["twin"]["value"]) < high - low < 2
    assert cards["better"]["value_ci95"][0] > high
    assert (cards["better"]["mark"], cards["poke"]["mark"]) == ("strong", None)
    assert sum(card["copies"] * card["value"] for card in cards.values()) == pytest.approx(0)


def test_a_value_is_what_the_swap_gains_when_it_is_played_out():
    rules = Rules(cards=parse_set(PLANTED))
    values = values_by_id(rules, 30_000, 1)
    for card in (each for each in rules.kinds if each.id in ("better", "guard")):
        gain = gain_by_swapping(rules, card, 30_000)
        assert abs(gain) > 1
        assert values[card.id].points == pytest.approx(gain, abs=0.8)


def test_the_interval_of_a_difference_holds_0_for_twins_95_times_in_100():
    rules = Rules(
        cards=parse_set("name,type,copies,damage\nPoke,attack,8,1\nTwin,attack,9,1\nTrip")
    )
    poke, twin, _ = rules.kinds
    held = []
    for seed in range(400):
        *_, measured = measure(Survey(rules, (Easy, Easy), 60, seed))
        points, (low, high) = measured.difference(poke, twin)
        values = measured.values()
        assert points == pytest.approx(values[poke].points - values[twin].points)
        held.append(low <= 0 <= high)
    assert 0.92 < np.mean(held) < 0.98


def test_intervals_hold_a_known_value_95_times_in_100():
    rules = Rules(cards=parse_set(PLANTED), lives=3)
    known = values_by_id(rules, 20_000, 0)
    held = [
        value.interval[0] <= known[card].points <= value.interval[1]
        for seed in range(1, 151)
        for card, value in values_by_id(rules, 100, seed).items()
    ]
    assert 0.925 < np.mean(held) < 0.975


def test_varied_decks_keep_their_size_and_are_the_set_on_average():
    survey = Survey(Rules(cards=parse_set(PLANTED)), (Easy, Easy), 1, 1)
    decks, _ = varied_decks(survey, 5000, np.random.default_rng(1))
    assert (decks.sum(axis=-1) == 18).all()
    assert decks.min() == 0
    assert decks.mean(axis=(0, 1)) == pytest.approx(survey.copies, abs=0.05)


def test_any_workers_give_the_same_figures(balance):
    words = "--games 4500 --no-trials --players easy normal --workers"
    one, three = (balance(f"{words} {workers}") for workers in (1, 3))
    assert one == three
    assert one["games"] == 4500


def test_a_trial_finds_the_change_that_evens_a_card(balance):
    Path("odd.csv").write_text("name,type,copies,damage\nJab\nHaymaker\nHit,attack,12,2\n")
    words = "--cards odd.csv --players easy easy --games 8000 --rule tie_effects=true"
    trials = balance(words)["trials"]
    for role, card, changes in [
        ("strongest", "haymaker", [("damage", 3, 2), ("text", None, "lose 1 life")]),
        ("weakest", "jab", [("damage", 1, 2), ("heal", 0, 1)]),
    ]:
        best = trials[role]["best"]
        assert trials[role]["card"] == card
        assert (best["column"], best["from"], best["to"]) in changes
        assert abs(best["value"]) < abs(trials[role]["unchanged"]["value"])


def test_no_trial_makes_a_card_stake_the_hand():
    assert "all_in" not in {
        change.summary()["column"]
        for stronger in (True, False)
        for change in changes_to(find_card("Guard"), stronger=stronger)
    }


def test_trials_never_use_the_network_that_knows_only_the_classic_cards(monkeypatch):
    classic = study.Study(Rules(lives=2), ("hard", "hard"), 40, 1)
    classic.measure_cards()
    monkeypatch.setitem(study.BATCHED, "hard", None)
    classic.try_changes()
    assert [trial.role for trial in classic.trials] == ["strongest", "weakest"]


def test_a_change_that_the_columns_can_say_is_named_by_its_column():
    summaries = [change.summary() for change in changes_to(find_card("All-In"), stronger=True)]
    assert [(each["column"], each["to"]) for each in summaries] == [
        *[("damage", 2), ("all_in", 1), ("all_in", 3), ("heal", 1), ("draw", 1)],
        *[("disarm", True), ("steal", True), ("probe", True)],
        *[("ban", "attack"), ("ban", "block"), ("ban", "throw")],
    ]


def test_a_strong_card_is_tried_with_each_number_moved_and_with_a_cost():
    text = "1 damage; if it loses, if you have 20 lives or fewer, draw 2 cards; fast"
    card = make_card("Odd", "throw", clauses=read_text(text))
    assert [change.changed_card.text for change in changes_to(card, stronger=False)] == [
        text.replace("1 damage", "2 damage"),
        text.replace("2 cards", "a card"),
        text.replace("2 cards", "3 cards"),
        text.replace("20 lives", "19 lives"),
        f"{text}; lose 1 life",
    ]


def test_trials_of_cards_in_words_are_told_in_words(balance):
    Path("odd.csv").write_text(
        'name,type,text\nSting,attack,"win, lose or tie, 3 damage"\nGuard\nTrip\nJab\n'
    )
    figures = balance(
        "--cards odd.csv --players easy easy --games 2000 --csv o.csv --report o.html"
    )
    old, new = "win, lose or tie, 3 damage", "win, lose or tie, 2 damage"
    trial = figures["trials"]["strongest"]
    told = {"column": "text", "from": old, "to": new, "words": f'"{old}" becomes "{new}"'}
    assert told.items() <= trial["tried"][0].items()
    rows = csv.DictReader(Path("o.csv").read_text().splitlines())
    assert trial["best"]["words"] in {row["trial"] for row in rows}
    assert trial["best"]["words"] in html.unescape(Path("o.html").read_text("utf-8"))


@pytest.mark.parametrize(
    ("table", "words", "ids"),
    [
        ("name,copies\nJab,20", "--games 40", ["jab"]),
        ("name,copies\nGuard,5\nDisarm,5", "--games 40", ["guard", "disarm"]),
        ("name,copies\nJab,20\nTrip,1", "--games 40 --rule hand=20", ["jab", "trip"]),
        ("name,copies\nJab,1\nTrip,1", "--games 1 --rule hand=0", ["jab", "trip"]),
    ],
)
def test_odd_sets_are_measured(balance, cli, table, words, ids):
    Path("odd.csv").write_text(table)
    assert list(balance(f"--cards odd.csv {words}")["cards"]) == ids
    assert cli("balance", "--cards", "odd.csv", *words.split(), "--csv", "out.csv").status == 0


def test_house_rules_shape_the_deck(balance):
    figures = balance("--games 40 --no-trials --rule specials=0 --rule basics=5")
    assert {key: card["copies"] for key, card in figures["cards"].items()} == dict.fromkeys(
        ["jab", "guard", "trip"], 5
    )


def test_the_report_and_the_rows_tell_the_same_figures(balance):
    Path("planted.csv").write_text(PLANTED.replace("Twin", "=<b>$a^$"))
    figures = balance("--cards planted.csv --games 300 --csv out.csv --report out.html")
    rows = list(csv.DictReader(Path("out.csv").read_text().splitlines()))
    page = Path("out.html").read_text("utf-8")
    own = {row["card"].lstrip("'"): float(row["value"]) for row in rows if not row["trial"]}
    assert own == {card["name"]: card["value"] for card in figures["cards"].values()}
    assert "'=<b>$a^$" in {row["card"] for row in rows}
    assert all(f"{value:+.2f} [" in page for value in own.values())
    for text in ("hard against hard", "balance of planted", "=&lt;b&gt;$a^$"):
        assert text in page


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--players psychic hard", "invalid choice"),
        ("--cards planted.csv --csv planted.csv", "overwritten"),
        ("--report no/folder.html", "cannot write"),
        ("--cards planted.csv --rule basics=2", "only the classic deck"),
    ],
)
def test_bad_arguments_are_named(balance, cli, words, cause):
    status, out, err = cli("balance", *words.split())
    assert (status, out) == (2, "")
    assert cause in err


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_costs_neither_the_figures_nor_the_other_file(cli):
    words = "balance --games 40 --no-trials --json --csv /dev/full --report out.html"
    status, out, err = cli(*words.split())
    assert (status, json.loads(out)["games"]) == (2, 40)
    assert "cannot write /dev/full" in err
    assert "</html>" in Path("out.html").read_text("utf-8")


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_gives_the_figures_so_far(tmp_path, number, status):
    argv = [*COMMAND, "balance", "--games", "1000000000", "--json", "--csv", tmp_path / "out.csv"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    (tmp_path / "out.csv").write_text("a whole run")
    with subprocess.Popen(argv, **pipes) as child:
        assert "games" in child.stderr.readline()
        child.send_signal(number)
        out, err = child.communicate(timeout=60)
    figures = json.loads(out)
    assert (child.returncode, figures["interrupted"]) == (status, True)
    assert f"after {figures['games']:,} games" in err
    assert (tmp_path / "out.csv").read_text() == "a whole run"
    lines = (tmp_path / "out.partial.csv").read_text().splitlines()
    assert [line.split(",")[-1] for line in lines] == ["interrupted", *["True"] * 12]
