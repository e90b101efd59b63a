"""The coach's grid, read back from its words and checked against the engine.

Words that match no claim here fail the test, and so does a kind of claim that is never made.
"""

import re
from collections import Counter
from itertools import combinations, count, islice
from random import Random

import pytest
from helpers import (
    ROOT,
    FirstCard,
    card,
    position,
    random_play,
    random_set_rules,
    replies_allowed_by,
)
from rich.cells import cell_len

from littlegames.bots.coach.grid import PLAYED, grid_for
from littlegames.bots.coach.hints import hint
from littlegames.bots.coach.shares import percent, whole_parts
from littlegames.bots.coach.verdict import Verdict
from littlegames.console.grid import forms_of
from littlegames.mindreader import CARDS, CardSet, RandomChance, Rules
from littlegames.mindreader.branches import branches
from littlegames.mindreader.cards import COUNTERS
from littlegames.mindreader.exchange import play_exchange
from littlegames.mindreader.wording import list_cards
from littlegames.records import read_record
from littlegames.records.mindreader import views_in

POSITIONS = 300
SEATS = {"you": 0, "they": 1}
UNITS = {"life": "lives", "card": "cards", "deck card": "deck cards"}
AMOUNT = re.compile(r"(you|they) (gain|lose) (\d+)(?:-(\d+))? ([a-z ]+)")
EITHER_WAY = re.compile(r"(you|they) lose 0-(\d+) ([a-z ]+) or gain (?:up to )?(\d+)")
ENDING = re.compile(r"GAME (MAY BE )?(WON|LOST|DRAWN)(?: against (.+))?")


def positions():
    """The first and the last turns of random games, most of them with made-up cards."""
    for seed in count():
        rng = Random(seed)
        classic = Rules(lives=rng.choice([3, 10, 30]), basics=1, specials=rng.choice([1, 2]))
        rules = random_set_rules(seed) if seed % 4 else classic
        if len(rules.kinds) <= len(CARDS):
            games = [game.copy(FirstCard()) for game in random_play(rules, seed)][:-1]
            yield from (game for game in games[:-3][1:4] + games[-3:] if game.players[0].legal)


def any_grid(view, seed=0):
    """With made-up chances, so that no network decides what is tested."""
    rng, legal = Random(seed), list(dict.fromkeys(view.legal))
    chances = dict(zip(legal, sorted((rng.random() for _ in legal), reverse=True), strict=True))
    return grid_for(view, Verdict(0.5, chances, {legal[0]: 1}))


def holding(game, hand):
    """The game, with the opponent's hidden cards dealt so that they have this hand."""
    twin = game.copy(FirstCard())
    them = twin.players[1]
    them.deck[:] = sorted((Counter(them.hand + them.deck) - Counter(hand)).elements())
    them.hand[:] = sorted(hand)
    return twin


class Trial:
    """One exchange, measured on the players themselves, before the next turn's draw."""

    def __init__(self, game, mine, theirs, rng):
        self.game, self.played = game, (mine, theirs)
        players, histories = game.copy(None).players, [view.history for view in game.views()]
        chance = RandomChance(rng)
        turn = play_exchange(players, self.played, histories, game.rules.tie_effects, chance)
        happened = {(event.kind, event.seat) for event in turn.events}
        self.amounts, self.effects = {}, set()
        for who, seat in SEATS.items():
            before, after = game.players[seat], players[seat]
            returned = ("returned", seat) in happened
            left_hand = self.played[seat] is not None and not returned
            drawn = len(after.drawn) - len(before.drawn)
            self.amounts[who, "lives"] = after.life - before.life
            self.amounts[who, "cards"] = len(after.hand) - len(before.hand) + left_hand
            self.amounts[who, "deck cards"] = len(after.deck) - len(before.deck) + drawn
            for name, now, earlier in zip(COUNTERS, after.counters, before.counters, strict=True):
                self.amounts[who, name] = now - earlier
            if returned:
                self.effects.add(f"{('your', 'their')[seat]} card returns")
            if after.banned:
                self.effects.add(f"{who} can't {after.banned} next")
            if ("probed", seat) in happened:
                self.effects.add(("they see your hand", "you see their hand")[seat])
        twin = game.copy(chance)
        twin.step(mine, theirs)
        self.result, self.reason = twin.view(0).result, twin.result and twin.result.reason

    def results(self):
        """With every pick of chance, where that can decide whether anybody has a card to play."""
        them = self.game.players[1]
        if them.deck or self.reason not in (None, "no-plays") or len(self.game.players[0].deck) > 3:
            return {self.result}
        return {game.view(0).result for _, game in islice(branches(self.game, *self.played), 60)}


def check_cell(texts, trials, made):
    results = {reply: trial.results() for reply, trial in trials.items()}
    amounts, effects, endings = {}, set(), set()
    for text in texts:
        if found := ENDING.fullmatch(text):
            maybe, result, against = found[1], found[2].lower(), found[3]
            replies = [reply for reply in trials if result in results[reply]]
            assert bool(against) == (len(replies) < len(trials))
            if against:
                named = " or ".join(each.label for each in replies)
                assert against in (named, f"{len(replies)} of them")
            assert bool(maybe) == any(results[reply] != {result} for reply in replies)
            endings.add(result)
            made.update([result, "against" if against else "all"])
        elif found := AMOUNT.fullmatch(text):
            who, verb, small, large, unit = found.groups()
            sign, unit = -1 if verb == "lose" else 1, UNITS.get(unit, unit)
            amounts[who, unit] = sorted([sign * int(small), sign * int(large or small)])
            made.update([unit, verb])
        elif found := EITHER_WAY.fullmatch(text):
            amounts[found[1], found[3]] = [-int(found[2]), int(found[4])]
            made["either way"] += 1
        elif text.startswith("maybe "):
            assert any(text.removeprefix("maybe ") in each.effects for each in trials.values())
        elif text == "no effect":
            assert texts == [text]
            assert not any(trial.effects for trial in trials.values())
            made[text] += 1
        else:
            effects.add(text)
            made[text.split()[-1]] += 1

    # No ending is left out, unless it hangs on which hidden cards a ban meets.
    for reply, trial in trials.items():
        if not (trial.reason == "no-plays" and trial.game.players[1].deck):
            assert results[reply] - {None} <= endings
    is_over = all(None not in each for each in results.values()) and endings
    for key in next(iter(trials.values())).amounts:
        if key in amounts or key[1] == "lives" or not is_over:
            seen = [trial.amounts[key] for trial in trials.values()]
            assert amounts.get(key, [0, 0]) == [min(seen), max(seen)], key
    if not is_over:
        assert effects == set.intersection(*(trial.effects for trial in trials.values()))
    return endings, set.union(*results.values())


def check_sentence(sentence, view, marked, results, made):
    """`marked` has the endings in each card's row, and `results` has those on the engine."""
    winners = [each for each in marked if results[each] == marked[each] == {"won"}]
    risky = [each for each in marked if "lost" in marked[each]]
    my_ban = view.me.banned if view.legal != view.hand else None
    if winners:
        assert sentence == f"{winners[0].label} wins the game now, whatever they play."
        made["sure win"] += 1
    elif sentence == "The game is lost this turn, whatever you play.":
        assert all(each == {"lost"} for each in results.values())
        made["sure loss"] += 1
    elif sentence == "Whatever you play, you can lose the game this turn.":
        assert risky == list(marked)
        made["all risky"] += 1
    elif risky:
        names, rest = sentence.split(" can lose you the game this turn")
        named = re.split(", | and ", names)
        assert named in ([each.label for each in risky], [f"{len(risky)} different cards"])
        is_worth_it = risky[0] == next(iter(marked)) and len(risky) < len(marked)
        assert rest == (", but no safe card has a better chance." if is_worth_it else ".")
        made["worth the risk" if is_worth_it else "risk"] += 1
    else:
        bans = {who.lower(): ban for who, ban in re.findall(r"(\w+) may not (\w+)", sentence)}
        assert (bans.get("they"), bans.get("you")) == (view.opponent.banned, my_ban)
        assert bool(sentence) == bool(bans)
        made.update(f"ban on {who}" for who in bans)


def test_every_cell_and_sentence_is_true_and_every_kind_comes_up():
    rng, made = Random(1), Counter()
    for game in islice(positions(), POSITIONS):
        view = game.view(0)
        grid, hands = any_grid(view), replies_allowed_by(view)
        games = {reply: holding(game, hand) for reply, hand in hands.items()}
        types = {reply and reply.type for reply in hands}
        assert {column.type for column in grid.columns if column.possible} == types
        marked, results = {}, {}
        for row in grid.rows:
            marked[row.card], results[row.card] = set(), set()
            for column, cell in zip(grid.columns, row.cells, strict=True):
                replies = sorted(each for each in hands if each and each.type == column.type)
                replies = replies if column.type else [None]
                assert bool(replies) == bool(cell.lines)
                if replies:
                    trials = {each: Trial(games[each], row.card, each, rng) for each in replies}
                    endings, seen = check_cell([line.text for line in cell.lines], trials, made)
                    marked[row.card] |= endings
                    results[row.card] |= seen
        assert set(marked) == set(view.legal)
        check_sentence(grid.sentence, view, marked, results, made)
    expected = {"won", "lost", "drawn", "against", "all", "gain", "lose", "either way", "no effect"}
    expected |= {*UNITS.values(), *COUNTERS, "returns", "next", "hand"}
    expected |= {"sure win", "sure loss", "all risky", "risk", "ban on they", "ban on you"}
    expected |= {"worth the risk"}
    assert expected - set(made) == set()


def test_a_columns_head_is_true_of_every_hand_that_they_may_hold():
    named = 0
    for game in islice(positions(), 200):
        them = game.view(0).opponent
        if len(them.unseen) > 12:
            continue
        hidden = combinations(them.unseen, them.hand_size - len(them.known))
        hands = [them.known + each for each in hidden]
        for column in any_grid(game.view(0)).columns[:3]:
            assert (column.held == "banned") == (them.banned == column.type)
            held = [[each for each in hand if each.type == column.type] for hand in hands]
            least, most = min(map(len, held)), max(map(len, held))
            words = column.held.removeprefix("they hold ")
            if found := re.fullmatch(r"(\d+)(?:-(\d+))?(?:, including (.+))?", words):
                assert (int(found[1]), int(found[2] or found[1])) == (least, most)
                known = [each for each in them.known if each.type == column.type]
                assert found[3] in (None, list_cards(known))
                named += bool(found[3])
            elif words != "banned":
                assert {list_cards(hand) for hand in held} == {words}
    assert named


def test_the_grid_is_the_same_whatever_the_opponent_hides():
    rng, changed = Random(1), 0
    for game in islice(positions(), 40):
        them = game.view(0).opponent
        hidden = rng.sample(them.unseen, them.hand_size - len(them.known))
        twin = holding(game, [*them.known, *hidden])
        changed += twin.players[1].hand != game.players[1].hand
        assert hint(twin.view(0)) == hint(game.view(0))
    assert changed > 10


def test_on_one_life_the_card_that_heals_is_shown_to_lose_to_a_throw():
    view = views_in(read_record(ROOT / "tests/cases/one-life.json"))[0][7]
    grid = hint(view)
    (row,) = (row for row in grid.rows if row.card.id == "second-wind")
    assert re.fullmatch(r".*Second Wind.* can lose you the game this turn.*", grid.sentence)
    assert grid.tell_cells(row)[-1].startswith("If they throw: GAME LOST")


def test_all_in_shows_that_it_costs_the_hand_and_where_it_wins():
    game = position(["all-in jab jab guard trip", "guard trip"], ["", ""])
    game.players[1].life = 1
    grid = any_grid(game.view(0))
    (row,) = (row for row in grid.rows if row.card.id == "all-in")
    blocked, thrown = grid.tell_cells(row)
    assert blocked == "If they block: you lose 4 cards, their card returns."
    assert thrown.startswith("If they throw: GAME WON")


def test_an_ending_that_hangs_on_a_random_discard_is_not_called_sure():
    hold = card(
        "Hold", "throw", "opponent discards a random card; opponent may not block next turn"
    )
    kinds = CardSet(dict.fromkeys([hold, *CARDS], 2))
    game = position(["hold", "guard guard jab"], ["", ""], cards=kinds)
    game.players[0].life = 11
    grid = any_grid(game.view(0))
    assert grid.tell_cells(grid.rows[0])[1].startswith("If they block: GAME MAY BE WON")
    assert "wins" not in grid.sentence


def test_a_solved_endgame_names_its_forced_win_and_is_called_exact():
    """Armlock now would only tie with their last card. Kept, it lands unopposed and wins 4 to 3."""
    game = position(["pickpocket armlock", "trip"], ["", ""])
    game.players[0].life, game.players[1].life = 3, 4
    grid = hint(game.view(0))
    assert grid.sentence.startswith("Pickpocket forces a win")
    assert [row.chance for row in grid.rows] == ["100%", "0%"]
    assert grid.notes()[-1].startswith("Exact")
    assert not hint(position(["jab guard", "trip"]).view(0)).exact


def test_a_big_hand_shows_the_best_cards_and_your_own_and_names_the_rest():
    view = position(["jab flurry haymaker guard trip suplex armlock", "jab"]).view(0)
    grid = any_grid(view)
    grid = grid.marked({PLAYED: [grid.rows[-1].card]})
    assert grid.shown() == [*grid.rows[:2], grid.rows[-1]]
    assert all(f"{row.card.label} {row.chance}" in grid.notes()[0] for row in grid.rows[2:-1])


@pytest.mark.parametrize("width", [40, 72, 80])
def test_every_form_fits_the_console(width):
    for game in islice(positions(), 0, 60, 3):
        for lines in forms_of(any_grid(game.view(0)), width):
            texts = ["".join(text for text, _ in line).rstrip() for line in lines]
            assert max(map(cell_len, texts)) <= width


def test_only_a_certain_result_is_called_0_or_100_percent():
    assert [percent(chance, False) for chance in (0, 0.614, 1)] == ["1%", "61%", "99%"]
    assert [percent(chance, True) for chance in (0, 0.999, 1)] == ["0%", "99%", "100%"]


@pytest.mark.parametrize(
    ("shares", "tenths"), [([1, 1, 1], [4, 3, 3]), ([0.04, 0.96], [10]), ([0.26, 0.74], [7, 3])]
)
def test_how_often_to_play_each_card_adds_up_to_ten(shares, tenths):
    assert list(whole_parts(dict(zip(CARDS, shares, strict=False)), 10).values()) == tenths
