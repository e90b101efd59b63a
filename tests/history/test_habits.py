"""Every sentence is read back, and recounted from the records."""

import json
import re
from collections import Counter

import pytest
from helpers import card, random_set_rules
from history.sittings import BEATEN_BY, HABITS, at_random, last, records_of

from littlegames.bots.coach.review import review
from littlegames.history import habits, wording
from littlegames.history.choices import choice_at
from littlegames.history.overview import overview
from littlegames.history.summaries import summarise
from littlegames.mindreader import Game, Rules
from littlegames.records.mindreader import views_in

LOSES_TO = {winner: loser for loser, winner in BEATEN_BY.items()}
VERBS = {"attacked": "attack", "blocked": "block", "threw": "throw"}


def held(view, card):
    return sum(other.type == card.type for other in view.legal)


def printed(view, card):
    """The damage for a win, read from the words of the clauses whose conditions hold."""
    words = [str(clause) for clause in card.clauses if view.holds(clause)]
    found = [re.fullmatch(r"(?!if it )(?:.*, )?(\d+) damage", each) for each in words]
    return sum(int(each[1]) for each in found if each)


# The habits of `HABITS`, as a sentence tells them.
TOLD = {
    "attacking": "attacked",
    "blocking": "blocked",
    "throwing": "threw",
    "repeating your last type of card": "repeated your last type of card",
    "copying the type of your opponent's last card": "copied the type of your opponent's last card",
    "playing the type that beats your opponent's last card": (
        "played the type that beats your opponent's last card"
    ),
}
MEANINGS = {did: HABITS[doing] for doing, did in TOLD.items()} | {
    **{f"avoided {kind}ing": lambda v, c, kind=kind: c.type != kind for kind in BEATEN_BY},
    "switched to another type of card": lambda v, c: c.type != last(v, "mine"),
    "went back to the type that you played two turns before": (
        lambda v, c: c.type == last(v, "mine", 2)
    ),
    "played the type that beats your own last card": lambda v, c: (
        LOSES_TO[c.type] == last(v, "mine")
    ),
    "played the type that loses to your own last card": lambda v, c: (
        BEATEN_BY[c.type] == last(v, "mine")
    ),
    "copied the type that your opponent played two turns before": (
        lambda v, c: c.type == last(v, "theirs", 2)
    ),
    "copied the type that your opponent played three turns before": (
        lambda v, c: c.type == last(v, "theirs", 3)
    ),
    "played the type that loses to your opponent's last card": (
        lambda v, c: BEATEN_BY[c.type] == last(v, "theirs")
    ),
    "played the card with the most damage printed on it": (
        lambda v, c: all(printed(v, c) >= printed(v, other) for other in v.legal)
    ),
    "played your first playable card": lambda v, c: c == v.legal[0],
    "played your last playable card": lambda v, c: c == v.legal[-1],
    "played the type of which you had the most playable cards": (
        lambda v, c: all(held(v, c) >= held(v, other) for other in v.legal)
    ),
}
WHEN = {
    "": lambda v: True,
    "after winning an exchange": lambda v: v.history and v.history[-1].outcome == "won",
    "after losing an exchange": lambda v: v.history and v.history[-1].outcome == "lost",
    "after a tie": lambda v: v.history and v.history[-1].outcome == "tied",
    **{f"after you {did}": lambda v, t=t: last(v, "mine") == t for did, t in VERBS.items()},
    **{
        f"after your opponent {did}": lambda v, t=t: last(v, "theirs") == t
        for did, t in VERBS.items()
    },
    "when you had as many lives as your opponent": lambda v: v.me.life == v.opponent.life,
    "when you had more lives than your opponent": lambda v: v.me.life > v.opponent.life,
    "when you had fewer lives than your opponent": lambda v: v.me.life < v.opponent.life,
    "when you had 4 lives or fewer": lambda v: v.me.life <= 4,
    "when your opponent had 4 lives or fewer": lambda v: v.opponent.life <= 4,
    "on odd turns": lambda v: v.turn in range(1, 999, 2),
    "on even turns": lambda v: v.turn in range(2, 999, 2),
    **{
        f"on turns {n}, {n + 3}, {n + 6} and so on": lambda v, n=n: v.turn in range(n, 999, 3)
        for n in (1, 2, 3)
    },
}
SENTENCE = re.compile(
    r"(?:in your last (?P<games>\d*) ?games?, )?(?:(?P<when>.*), )?you (?P<did>.*) on "
    r"(?:all|(?P<followed>\d+) of the) (?P<chances>\d+) turns? when you had the choice\."
)


def recount(text, games):
    """Hold a sentence to one seat's views of each game, and return its two figures."""
    said = SENTENCE.fullmatch(text[0].lower() + text[1:])
    means = MEANINGS.get(said["did"], lambda v, card: f"played {card.name}" == said["did"])
    followed = [
        means(view, exchange.mine)
        for views in (games if said["games"] is None else games[-int(said["games"] or 1) :])
        for view, exchange in zip(views, views[-1].history, strict=False)
        if WHEN[said["when"] or ""](view) and len({means(view, c) for c in view.legal}) == 2
    ]
    told = int(said["chances"]), int(said["followed"] or said["chances"])
    assert told == (len(followed), sum(followed)), text
    assert (said["followed"] is None) == all(followed)
    return len(followed), sum(followed)


def read(records, seat=0):
    shown = overview(json.loads(json.dumps([summarise(record, seat) for record in records])))
    games = [views_in(record)[seat] for record in records if record["result"]][-habits.RECENT :]
    for habit in shown["habits"]:
        assert recount(habit["text"], games) == (habit["chances"], habit["followed"])
    return shown


def texts(records, seat=0):
    return [habit["text"] for habit in read(records, seat)["habits"]]


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("doing", HABITS)
def test_the_very_habit_is_named_and_no_echo_of_it(doing, seat):
    (text,) = texts(records_of(HABITS[doing], 3, seat=seat), seat)
    assert re.fullmatch(rf"You {TOLD[doing]} on all \d+ turns when you had the choice\.", text)


@pytest.mark.parametrize("rules", [Rules(), *map(random_set_rules, range(8))])
def test_every_sentence_that_could_be_said_is_true(rules):
    records = records_of(at_random, 2, rules=rules, seat=1, level="easy")
    games = [views_in(record)[1] for record in records]
    for key, trials in habits.trials_in([summarise(record, 1) for record in records]).items():
        habit = habits.Habit(*key, 2, len(trials), sum(each.followed for each in trials), 0)
        recount(wording.tell_habit(habit, 2), games)


def test_a_conditional_habit_is_told_in_its_parts():
    def habit(view, card):
        return card.type == ("attack" if view.turn % 2 else "throw")

    odd, even = sorted(texts(records_of(habit, 6)), reverse=True)
    assert odd.startswith("On odd turns, you attacked")
    assert even.startswith("On even turns, you threw")


def test_habits_of_card_and_of_avoiding_are_read():
    hardest = "played the card with the most damage printed on it"
    assert hardest in texts(records_of(MEANINGS[hardest], 3))[0]
    never = texts(records_of(lambda view, card: card.type != "block", 5))[0]
    assert never.startswith("You avoided blocking on all ")


@pytest.mark.parametrize(("lives", "hardest"), [(3, "Last Stand"), (10, "Hook")])
def test_printed_damage_counts_the_clauses_that_a_win_would_set_off_now(lives, hardest):
    deck = [
        card("Hook", "attack", "2 damage"),
        card("Last Stand", "attack", "1 damage; if you have 3 lives or fewer, 4 damage"),
        card("Spite", "attack", "if it loses, 9 damage"),
    ]
    view = Game(Rules(cards=deck, hand=2, lives=lives)).view(0)
    sound = dict.fromkeys(deck, 1 / 3)
    taken = [each.name for each in deck if "hardest" in choice_at(view, each, sound)["taken"]]
    assert taken == [hardest]


def test_with_no_proof_it_is_not_sure_and_gives_every_card_played():
    records = records_of(at_random, 3, rules=Rules(hand=0))
    turns = [turn for record in records for turn in views_in(record)[0][-1].history]
    assert any(turn.mine and not turn.theirs for turn in turns)
    played = Counter(turn.mine.type for turn in turns if turn.mine)
    shown = read(records)
    assert shown["habits"] == []
    assert shown["read"] == [
        "I cannot read you yet, but I am counting.",
        f"In your last 3 games you played {played.total()} cards: {played['attack']} attacks, "
        f"{played['block']} blocks and {played['throw']} throws.",
    ]


def test_an_old_habit_gives_way():
    old = records_of(HABITS["attacking"], 10)
    assert texts(old + records_of(at_random, 5)) == []
    heading, text = read(old + records_of(HABITS["throwing"], 3))["read"]
    assert heading == "You have changed your play. Did you think I would not notice?"
    assert text.startswith("In your last 3 games, you threw")


def test_a_habit_that_is_steadily_followed_in_part_is_no_change():
    def game(followed, broken):
        kept = {"when": [], "taken": {"attack": 0.4}, "passed": {}}
        choices = [kept] * followed + [kept | {"taken": {}, "passed": {"attack": 0.4}}] * broken
        return {"result": "won", "choices": choices}

    for usual, lately, spans in [((9, 11), (15, 5), []), ((20, 0), (18, 2), [28])]:
        games = [game(*usual)] * 25 + [game(*lately)] * 3
        assert [habit.games for habit in habits.proven_habits(games)] == spans


def test_one_slip_ends_no_habit():
    games = [summarise(record, 0) for record in records_of(HABITS["attacking"], 3)]
    slip = games[0] | {"choices": [{"when": [], "taken": {}, "passed": {"attack": 0.5}}]}
    (habit,) = habits.proven_habits([*games, slip])
    assert (habit.way, habit.chances - habit.followed) == ("attack", 1)


def test_an_unfinished_game_gives_no_hand_away():
    (record,) = records_of(HABITS["attacking"], 1)
    game = views_in(record)[0]
    drawn = [36 - side.deck_size for side in (game[9].me, game[9].opponent)]
    draws = [cards[:count] for cards, count in zip(record["draws"], drawn, strict=True)]
    summary = summarise(record | {"turns": record["turns"][:9], "draws": draws, "result": None}, 0)
    assert (summary["turns"], summary["result"], summary["choices"]) == (9, None, [])


def test_scores_and_costs_are_those_of_the_games():
    records = records_of(at_random, 9, level="random") + records_of(at_random, 3, level="hard")
    shown = read(records)
    for level, some in (("easy", records[:9]), ("hard", records[9:])):
        winners = Counter(record["result"]["winner"] for record in some)
        assert shown["scores"][level] == {
            "won": winners[0],
            "lost": winners[1],
            "drawn": winners[None],
        }
    assert [(each["first"], each["last"]) for each in shown["costs"]] == [
        (first, first + 1) for first in range(1, 12, 2)
    ]
    costs = [
        turn["cost"]
        for views in (views_in(record)[0] for record in records[-2:])
        for view, turn in zip(views, review(views)["turns"], strict=False)
        if len(set(view.legal)) > 1
    ]
    assert shown["costs"][-1]["cost"] == pytest.approx(sum(costs) / len(costs), abs=1e-5)
